//! Source text to operations. Each value gets a register of its own.

use std::collections::HashMap;

use isa_common::{AsmError, AsmErrorKind, AsmErrors, Cursor, Token};

use super::{Binary, Condition, Op, Reg, Relation, Shader, Source, Unary};

/// The most inputs, and the most outputs.
pub const MAX_PORTS: usize = 16;
/// How deep blocks and brackets nest.
pub const MAX_DEPTH: usize = 32;
/// A float counts this far exactly.
const MAX_ROUNDS: u32 = 16_000_000;

#[derive(Debug, thiserror::Error)]
enum Mistake {
    #[error("a shader has at most {MAX_PORTS} inputs and {MAX_PORTS} outputs")]
    TooManyPorts,
    #[error("blocks and brackets nest at most {MAX_DEPTH} deep")]
    TooDeep,
    #[error("this is a constant; declare it with `let` to change it")]
    Constant,
}

#[derive(Clone, Copy)]
enum Meaning {
    Variable(Reg),
    Constant(f32),
}

type Parsed<T> = Result<T, AsmError>;

/// Reads a shader.
///
/// # Errors
/// The first fault in the text, with its line and column.
pub fn parse(source: &str) -> Result<Shader, AsmErrors> {
    let mut parser = Parser {
        text: Cursor::new(source, Some(b'#')),
        names: HashMap::new(),
        declared: Vec::new(),
        ops: Vec::new(),
        temporary: None,
        registers: 0,
        depth: 0,
    };
    parser.shader().map_err(|error| AsmErrors::new(source, vec![error]))
}

struct Parser<'s> {
    text: Cursor<'s>,
    names: HashMap<&'s str, Meaning>,
    /// The names in scope, oldest first.
    declared: Vec<&'s str>,
    /// The block under way.
    ops: Vec<Op>,
    /// What the last expression's last operation wrote.
    temporary: Option<Reg>,
    registers: u32,
    depth: usize,
}

impl<'s> Parser<'s> {
    fn shader(&mut self) -> Parsed<Shader> {
        while self.text.eat_word("in") {
            self.ports(self.registers as usize, |parser| {
                let (name, reg) = (parser.name()?, parser.fresh());
                parser.declare(name, Meaning::Variable(reg))
            })?;
        }
        let inputs = self.registers;
        while !self.text.eat_word("out") {
            self.statement("a statement or `out`")?;
        }
        let outputs = self.ports(0, |parser| parser.sum().map(|value| parser.copy(value)))?;
        if self.text.skip_lines() {
            return Err(self.text.expected("the end of the shader"));
        }
        Ok(Shader {
            inputs,
            body: std::mem::take(&mut self.ops),
            outputs,
            registers: self.registers,
        })
    }

    fn ports<T>(
        &mut self,
        earlier: usize,
        port: impl Fn(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut ports = Vec::new();
        while ports.is_empty() || self.text.eat(",") {
            let start = self.text.position();
            ports.push(port(self)?);
            if earlier + ports.len() > MAX_PORTS {
                return Err(self.text.error_since(start, AsmErrorKind::isa(Mistake::TooManyPorts)));
            }
        }
        self.end_statement().map(|()| ports)
    }

    fn end_statement(&mut self) -> Parsed<()> {
        if !self.text.eat(";") && !self.text.sees("}") {
            self.text.expect_line_end()?;
        }
        self.text.skip_lines();
        Ok(())
    }

    fn statement(&mut self, expected: &str) -> Parsed<()> {
        if self.text.eat_word("if") {
            return self.conditional();
        } else if self.text.eat_word("repeat") {
            return self.counted_loop();
        } else if self.text.eat_word("const") {
            let name = self.name()?;
            self.text.expect("=")?;
            let value = self.text.float()?;
            self.declare(name, Meaning::Constant(value))?;
        } else if self.text.eat_word("let") {
            let name = self.name()?;
            self.text.expect("=")?;
            let reg = self.sum().map(|value| self.copy(value))?;
            self.declare(name, Meaning::Variable(reg))?;
        } else {
            let name = self.text.expect_word(expected)?;
            let Meaning::Variable(reg) = self.meaning(name)? else {
                return Err(name.error(AsmErrorKind::isa(Mistake::Constant)));
            };
            self.text.expect("=")?;
            let value = self.sum()?;
            self.assign(reg, value);
        }
        self.end_statement()
    }

    fn conditional(&mut self) -> Parsed<()> {
        const OPERATORS: [(&str, Relation, bool); 6] = [
            ("<=", Relation::LessOrEqual, false),
            (">=", Relation::LessOrEqual, true),
            ("<", Relation::Less, false),
            (">", Relation::Less, true),
            ("==", Relation::Equal, false),
            ("!=", Relation::NotEqual, false),
        ];
        let left = self.sum()?;
        let Some((_, relation, swapped)) =
            OPERATORS.into_iter().find(|(text, ..)| self.text.eat(text))
        else {
            return Err(self.text.expected("a comparison"));
        };
        let right = self.sum()?;
        let (a, b) = if swapped { (right, left) } else { (left, right) };
        let then = self.block()?;
        let otherwise = if !self.text.eat_word("else") {
            Vec::new()
        } else if self.text.eat_word("if") {
            let outer = std::mem::take(&mut self.ops);
            self.nested("", "", Self::conditional)?;
            std::mem::replace(&mut self.ops, outer)
        } else {
            self.block()?
        };
        self.ops.push(Op::If(Condition { relation, a, b }, then, otherwise));
        Ok(())
    }

    fn counted_loop(&mut self) -> Parsed<()> {
        let rounds = self.text.integer_in("the number of rounds", 1..=MAX_ROUNDS)?;
        let (left, one) = (self.constant(rounds as f32), self.constant(1.0));
        let mut body = self.block()?;
        body.push(Op::Binary(left.reg, Binary::Add, left, -one));
        self.ops.push(Op::DoWhile(
            body,
            Condition { relation: Relation::LessOrEqual, a: one, b: left },
        ));
        Ok(())
    }

    fn block(&mut self) -> Parsed<Vec<Op>> {
        let (outer, scope) = (std::mem::take(&mut self.ops), self.declared.len());
        self.text.skip_lines();
        self.nested("{", "}", |parser| {
            parser.text.skip_lines();
            while !parser.text.sees("}") {
                parser.statement("a statement or `}`")?;
            }
            Ok(())
        })?;
        self.text.eat(";");
        self.text.skip_lines();
        for name in self.declared.drain(scope..) {
            self.names.remove(name);
        }
        Ok(std::mem::replace(&mut self.ops, outer))
    }

    fn nested<T>(
        &mut self,
        open: &str,
        close: &str,
        inside: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let start = self.text.position();
        self.text.expect(open)?;
        if self.depth == MAX_DEPTH {
            return Err(self.text.error_since(start, AsmErrorKind::isa(Mistake::TooDeep)));
        }
        self.depth += 1;
        let value = inside(self)?;
        self.depth -= 1;
        self.text.expect(close).map(|()| value)
    }

    fn sum(&mut self) -> Parsed<Source> {
        let mut sum = self.product()?;
        // A minus is left for the product, which it negates.
        while self.text.eat("+") || self.text.sees("-") {
            let term = self.product()?;
            sum = self.binary(Binary::Add, sum, term);
        }
        Ok(sum)
    }

    fn product(&mut self) -> Parsed<Source> {
        let mut product = self.factor()?;
        loop {
            let factor = if self.text.eat("*") {
                self.factor()?
            } else if self.text.eat("/") {
                self.factor().map(|divisor| self.unary(Unary::Reciprocal, divisor))?
            } else {
                return Ok(product);
            };
            product = self.binary(Binary::Mul, product, factor);
        }
    }

    fn factor(&mut self) -> Parsed<Source> {
        let mut negate = false;
        while self.text.eat("-") {
            negate = !negate;
        }
        let value = match self.text.peek() {
            b'(' => self.nested("(", ")", Self::sum)?,
            b'0'..=b'9' | b'.' => self.text.float().map(|number| self.constant(number))?,
            _ if self.text.eat_word("sqrt") => {
                self.nested("(", ")", Self::sum).map(|a| self.unary(Unary::Sqrt, a))?
            }
            _ if self.text.eat_word("min") => self.pair(Binary::Min)?,
            _ if self.text.eat_word("max") => self.pair(Binary::Max)?,
            _ => match self.text.expect_word("a value").and_then(|name| self.meaning(name))? {
                Meaning::Variable(reg) => reg.into(),
                Meaning::Constant(number) => self.constant(number),
            },
        };
        Ok(if negate { -value } else { value })
    }

    fn pair(&mut self, op: Binary) -> Parsed<Source> {
        self.nested("(", ")", |parser| {
            let a = parser.sum()?;
            parser.text.expect(",")?;
            parser.sum().map(|b| parser.binary(op, a, b))
        })
    }

    fn name(&mut self) -> Parsed<Token<'s>> {
        const KEYWORDS: [&str; 10] =
            ["in", "out", "const", "let", "if", "else", "repeat", "sqrt", "min", "max"];
        let mut ahead = self.text;
        if self.text.peek().is_ascii_digit() || KEYWORDS.iter().any(|word| ahead.eat_word(word)) {
            return Err(self.text.expected("a name"));
        }
        self.text.expect_word("a name")
    }

    fn declare(&mut self, name: Token<'s>, meaning: Meaning) -> Parsed<()> {
        self.declared.push(name.text);
        match self.names.insert(name.text, meaning) {
            Some(_) => Err(name.error(AsmErrorKind::Redefined { name: name.text.into() })),
            None => Ok(()),
        }
    }

    fn meaning(&self, name: Token<'s>) -> Parsed<Meaning> {
        let meaning = self.names.get(name.text).copied();
        meaning.ok_or_else(|| name.unknown("name", self.declared.iter().copied()))
    }

    fn fresh(&mut self) -> Reg {
        self.registers += 1;
        Reg(self.registers - 1)
    }

    fn emit(&mut self, op: impl FnOnce(Reg) -> Op) -> Source {
        let dst = self.fresh();
        self.ops.push(op(dst));
        self.temporary = Some(dst);
        dst.into()
    }

    fn constant(&mut self, number: f32) -> Source {
        self.emit(|dst| Op::Const(dst, number))
    }

    fn unary(&mut self, op: Unary, a: Source) -> Source {
        self.emit(|dst| Op::Unary(dst, op, a))
    }

    fn binary(&mut self, op: Binary, a: Source, b: Source) -> Source {
        self.emit(|dst| Op::Binary(dst, op, a, b))
    }

    /// The value in a register that nothing else changes.
    fn copy(&mut self, value: Source) -> Reg {
        let reg = self.fresh();
        self.assign(reg, value);
        reg
    }

    /// A value that was just computed goes straight to its place, which saves a move.
    fn assign(&mut self, reg: Reg, value: Source) {
        let is_temporary = !value.negate && self.temporary == Some(value.reg);
        match self.ops.last_mut() {
            Some(Op::Const(dst, _) | Op::Unary(dst, ..) | Op::Binary(dst, ..)) if is_temporary => {
                *dst = reg
            }
            _ => self.ops.push(Op::Unary(reg, Unary::Move, value)),
        }
    }
}
