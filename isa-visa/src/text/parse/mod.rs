//! The assembler. Each instruction is written as soon as it is read.

mod declarations;
mod instr;
mod literal;
mod operand;

use alloc::vec::Vec;

use isa_common::{AsmError, AsmErrorKind, AsmErrors, Cursor, Symbols, Token};

use super::canonical::SharedStrings;
use crate::operand::{Operand, Storage};
use crate::program::codec::{Arrangement, Writer};
use crate::program::{LabelDecl, Routine, RoutineKind, StringId, Version};
use crate::word::LabelKind;
use crate::{Instr, Op, Target};

type Parsed<T = ()> = Result<T, AsmError>;

/// Text that is well formed, and still has no bytes.
#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("`{0}` takes no predicate")]
    Predicate(Op),
    #[error("this is {found}, but {expected} is needed here")]
    Class { expected: &'static str, found: &'static str },
    #[error("the offset must be a multiple of the element's {0} bytes, within 256 registers")]
    AddressOffset(u32),
    #[error(
        "Intel's parser takes a whole number here for the float's bits; write a decimal point, or `0x` and the bits"
    )]
    WholeFloat,
    #[error("a file has one format, and an earlier line made it {0}")]
    Version(Version),
    #[error("this is no UTF-8; write other bytes as `\\xNN`")]
    Encoding,
    #[error("a string holds at most {0} bytes here")]
    LongString(usize),
    #[error("a name can't have a zero byte")]
    Zero,
    #[error("a routine has at most {0} of these")]
    TooMany(usize),
    #[error("a function has no inputs; it gets its arguments in `%arg`")]
    FunctionInput,
    #[error("nested scopes are not supported; give each variable a name of its own")]
    Scope,
}

impl From<Refusal> for AsmErrorKind {
    fn from(refusal: Refusal) -> Self {
        Self::isa(refusal)
    }
}

/// Turns text with any number of routines into a file.
///
/// It does not judge the program, which [`Program::check`](crate::Program::check) does.
///
/// # Errors
/// Every fault in the text.
pub fn assemble(target: Target, source: &str) -> Result<Vec<u8>, AsmErrors> {
    let mut file = File {
        target,
        version: None,
        open: None,
        routines: Vec::new(),
        code: Vec::new(),
        errors: Vec::new(),
    };
    let start = Cursor::new(source, None);
    let mut errors = start.statements(|line| file.statement(line));
    file.close();
    errors.append(&mut file.errors);
    if errors.is_empty() && file.version.is_none() {
        errors.push(start.expected("`.kernel`"));
    }
    AsmErrors::check(source, errors)?;

    let mut writer = Writer::new(file.version.unwrap_or(Version::LATEST));
    writer.file(&file.routines, &Arrangement::default(), |writer, index| {
        writer.put(&file.code[index])
    });
    let written = writer.finish();
    let errors = written.as_ref().err().map(|error| AsmError::new(0..0, AsmErrorKind::isa(*error)));
    AsmErrors::check(source, errors.into_iter().collect())?;
    Ok(written.unwrap_or_default())
}

struct File<'s> {
    target: Target,
    version: Option<Version>,
    open: Option<Parser<'s>>,
    routines: Vec<Routine>,
    code: Vec<Vec<u8>>,
    errors: Vec<AsmError>,
}

/// The state within one routine.
struct Parser<'s> {
    target: Target,
    routine: Routine,
    code: Writer,
    instr: Instr,
    variables: Symbols<'s, Storage>,
    /// Each label's number, from its first mention on.
    labels: Symbols<'s, u16>,
    /// The labels that have a place.
    bound: Symbols<'s, ()>,
    /// Each label's first mention.
    mentions: Vec<Token<'s>>,
    /// The strings that instructions name.
    strings: SharedStrings,
    /// Whether the text has said that its `.divS` is inverted.
    inverts: bool,
}

impl<'s> File<'s> {
    #[inline]
    fn statement(&mut self, line: &mut Cursor<'s>) -> Parsed {
        if line.peek() == b'.' {
            if line.eat_word(".version") {
                return self.version(line);
            }
            for (directive, kind) in
                [(".kernel", RoutineKind::Kernel), (".global_function", RoutineKind::FUNCTION)]
            {
                if line.eat_word(directive) {
                    let name = match kind {
                        RoutineKind::Kernel => literal::name(line),
                        RoutineKind::Function { .. } => literal::function(line),
                    };
                    self.start(kind, name.as_ref().map_or(&[], |(name, _)| name));
                    return name.map(drop);
                }
            }
        }
        let Some(parser) = &mut self.open else {
            self.start(RoutineKind::Kernel, &[]);
            let missing = line.expected("`.kernel` or `.global_function`");
            // The line still counts, so that what it declares is no further error.
            return self.statement(line).and(Err(missing));
        };
        match line.peek() {
            b'.' => parser.directive(line),
            b'{' | b'}' => Err(line.take(1).error(Refusal::Scope)),
            _ => parser.statement(line),
        }
    }

    fn version(&mut self, line: &mut Cursor<'s>) -> Parsed {
        let number = line.take_while(|byte| byte.is_ascii_digit() || byte == b'.');
        let version = Version::from_name(number.text).ok_or_else(|| {
            line.rewind(number.start);
            line.expected("a format from 3.1 to 4.1")
        })?;
        match *self.version.get_or_insert(version) {
            first if first == version => Ok(()),
            first => Err(number.error(Refusal::Version(first))),
        }
    }

    fn start(&mut self, kind: RoutineKind, name: &[u8]) {
        self.close();
        self.open = Some(Parser {
            target: self.target,
            routine: Routine::new(kind, name),
            code: Writer::new(*self.version.get_or_insert(Version::LATEST)),
            instr: Instr::new(Op::Barrier),
            variables: Symbols::default(),
            labels: Symbols::default(),
            bound: Symbols::default(),
            mentions: Vec::new(),
            strings: SharedStrings::default(),
            inverts: false,
        });
    }

    fn close(&mut self) {
        let Some(parser) = self.open.take() else {
            return;
        };
        for (mention, label) in parser.mentions.iter().zip(&parser.routine.labels) {
            if label.kind != Ok(LabelKind::Composed) {
                self.errors.extend(parser.bound.resolve("label", *mention).err());
            }
        }
        // Each line has reported its own misfits.
        self.code.push(parser.code.finish().unwrap_or_default());
        self.routines.push(parser.routine);
    }
}

impl<'s> Parser<'s> {
    /// The number of a label, which its first mention declares.
    fn label(&mut self, name: Token<'s>) -> Parsed<u16> {
        if let Some(label) = self.labels.get(name.text) {
            return Ok(*label);
        }
        let label = u16::try_from(self.mentions.len()).ok().filter(|label| *label < u16::MAX);
        let label = label.ok_or_else(|| name.error(Refusal::TooMany(u16::MAX.into())))?;
        let name_id = self.add_string(name.text.as_bytes(), name)?;
        self.labels.define(name, label)?;
        self.mentions.push(name);
        self.routine.labels.push(LabelDecl {
            name: name_id,
            kind: Ok(LabelKind::Block),
            attributes: Vec::new(),
        });
        Ok(label)
    }

    /// Places a label here. `name:` after `.function name` adds nothing.
    fn bind(&mut self, name: Token<'s>, kind: LabelKind) -> Parsed {
        let label = self.label(name)?;
        let restates = kind == LabelKind::Block
            && self.instr.op == Op::Func
            && self.instr.defined_label() == Some(label);
        if restates {
            return Ok(());
        }
        self.bound.define(name, ())?;
        self.routine.labels[usize::from(label)].kind = Ok(kind);
        self.instr.clear(if kind == LabelKind::Block { Op::Label } else { Op::Func });
        self.instr.operands.push(Operand::Label(label));
        self.code.instr(&self.instr);
        Ok(())
    }

    fn add_string(&mut self, string: &[u8], source: Token<'_>) -> Parsed<StringId> {
        literal::confirm_name(string, source)?;
        Ok(self.routine.strings.push(string))
    }

    fn shared_string(&mut self, string: &[u8]) -> Operand {
        self.strings.add(string, &mut self.routine.strings).into()
    }
}
