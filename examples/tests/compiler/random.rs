//! Seeded random shaders.

use std::fmt::Write;

use fastrand::Rng;

/// The source of a shader that every target has the registers for.
pub fn shader(seed: u64) -> String {
    shader_of(seed, (seed % 12) as u32)
}

/// As [`shader`], with so many statements at the top.
pub fn shader_of(seed: u64, statements: u32) -> String {
    let mut writer =
        Writer { rng: Rng::with_seed(seed), text: String::new(), variables: Vec::new(), made: 0 };
    let inputs: Vec<_> = (0..writer.rng.usize(1..6)).map(|_| writer.declare()).collect();
    writeln!(writer.text, "in {}\nconst k = {}", inputs.join(", "), writer.rng.f32()).unwrap();
    writer.block(statements, 0);
    let outputs: Vec<_> = (0..writer.rng.usize(1..6)).map(|_| writer.expression(2)).collect();
    writer.text + "out " + &outputs.join(", ") + "\n"
}

struct Writer {
    rng: Rng,
    text: String,
    variables: Vec<String>,
    made: usize,
}

impl Writer {
    fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
        choices[rng.usize(..choices.len())].clone()
    }

    fn declare(&mut self) -> String {
        self.made += 1;
        self.variables.push(format!("v{}", self.made));
        format!("v{}", self.made)
    }

    fn expression(&mut self, depth: u32) -> String {
        match self.rng.u32(..if depth == 0 { 5 } else { 14 }) {
            0 => Self::pick(&mut self.rng, &["0", "1", "0.5", "2", "3.25", "1e-3", "1000.1", "k"])
                .into(),
            1..5 => Self::pick(&mut self.rng, &self.variables),
            5 => format!("-{}", self.expression(depth - 1)),
            6 => format!("sqrt({})", self.expression(depth - 1)),
            choice => {
                let (a, b) = (self.expression(depth - 1), self.expression(depth - 1));
                match choice {
                    7 => format!("min({a}, {b})"),
                    8 => format!("max({a}, {b})"),
                    _ => format!("({a} {} {b})", Self::pick(&mut self.rng, &["+", "-", "*", "/"])),
                }
            }
        }
    }

    fn block(&mut self, statements: u32, depth: u32) {
        for _ in 0..statements {
            let value = self.expression(3);
            match self.rng.u32(..if depth < 4 { 8 } else { 5 }) {
                0 | 1 if self.variables.len() < 12 => {
                    let name = self.declare();
                    writeln!(self.text, "let {name} = {value}").unwrap();
                }
                ..5 => {
                    writeln!(self.text, "{} = {value}", Self::pick(&mut self.rng, &self.variables))
                        .unwrap()
                }
                5 => {
                    let head = format!("repeat {}", self.rng.u32(1..5));
                    self.nested(&head, depth);
                }
                choice => {
                    let relation = Self::pick(&mut self.rng, &["<", "<=", ">", ">=", "==", "!="]);
                    let head = format!("if {value} {relation} {}", self.expression(1));
                    self.nested(&head, depth);
                    if choice == 6 {
                        self.nested("else", depth);
                    }
                }
            }
        }
    }

    fn nested(&mut self, head: &str, depth: u32) {
        let scope = self.variables.len();
        writeln!(self.text, "{head} {{").unwrap();
        let statements = self.rng.u32(..4);
        self.block(statements, depth + 1);
        self.text.push_str("}\n");
        self.variables.truncate(scope);
    }
}
