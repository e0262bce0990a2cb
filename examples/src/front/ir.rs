//! What a backend gets: scalar float operations on registers, in structured control flow.

/// A register that holds one float, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reg(pub u32);

/// A register's value, or its negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Source {
    /// The register.
    pub reg: Reg,
    /// Its sign is flipped.
    pub negate: bool,
}

/// An operation on one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    /// `a`.
    Move,
    /// `sqrt(a)`.
    Sqrt,
    /// `1 / a`.
    Reciprocal,
}

/// An operation on two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    /// `a + b`.
    Add,
    /// `a * b`.
    Mul,
    /// The smaller.
    Min,
    /// The larger.
    Max,
}

/// How two values are compared. `>` and `>=` swap their sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// `a < b`.
    Less,
    /// `a <= b`.
    LessOrEqual,
    /// `a == b`.
    Equal,
    /// `a != b`.
    NotEqual,
}

/// A comparison of `a` with `b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition {
    /// What is asked.
    pub relation: Relation,
    /// The left side.
    pub a: Source,
    /// The right side.
    pub b: Source,
}

/// One step. Its destination, which comes first, may be one of its sources.
#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    /// Loads a number.
    Const(Reg, f32),
    /// Computes from one value.
    Unary(Reg, Unary, Source),
    /// Computes from two values.
    Binary(Reg, Binary, Source, Source),
    /// Runs the first block if the condition holds, else the second. Either may be empty.
    If(Condition, Vec<Op>, Vec<Op>),
    /// Runs the block, and again as long as the condition holds after it.
    DoWhile(Vec<Op>, Condition),
}

/// A whole shader.
#[derive(Clone, Debug, PartialEq)]
pub struct Shader {
    /// How many inputs there are. The backend puts input `n` in `Reg(n)`.
    pub inputs: u32,
    /// The work.
    pub body: Vec<Op>,
    /// Where the results are afterwards. There is at least one, and each has its own register.
    pub outputs: Vec<Reg>,
    /// How many registers it uses.
    pub registers: u32,
}

impl From<Reg> for Source {
    fn from(reg: Reg) -> Self {
        Self { reg, negate: false }
    }
}

impl std::ops::Neg for Source {
    type Output = Self;

    fn neg(self) -> Self {
        Self { negate: !self.negate, ..self }
    }
}
