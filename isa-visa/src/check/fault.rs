//! The ways in which a program breaks the rules.

use alloc::string::String;

use isa_common::{Rule, Severity, Unlisted};

use crate::op::{CachingError, Classes, Platform, Sizes, Types};
use crate::program::EncodeError;
use crate::word::{ExecSize, LabelKind, Modifier, OperandClass, Type};

/// A broken rule, and what breaks it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{subject}: {broken}")]
pub struct Fault {
    /// The declaration, instruction or operand, with its names from the listing.
    pub subject: String,
    /// The rule.
    pub broken: Broken,
}

/// The rule of a [`Fault`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what the fields are")]
pub enum Broken {
    /// The program has no bytes.
    #[error(transparent)]
    Encode(#[from] EncodeError),
    /// A variable, label or string has no declaration.
    #[error("it is not declared")]
    Undeclared,
    /// A field's value means nothing.
    #[error("{value} is no defined value of {what}")]
    Undefined { what: &'static str, value: u32 },
    /// A number is outside its limits.
    #[error("{what} is {value}, but must be {min} to {max}")]
    Range { what: &'static str, value: u32, min: u32, max: u32 },
    /// A rule of one operation or declaration, which the text states.
    #[error("it needs {0}")]
    Needs(&'static str),
    /// As [`Needs`](Self::Needs), for a rule that Intel's verifier lets pass. It is a warning.
    #[error("Intel's documents ask for {0}")]
    Documented(&'static str),
    /// The target is too old.
    #[error("it needs {first} or later, not {target}")]
    TooOld { first: Platform, target: Platform },
    /// The target has dropped the operation.
    #[error("{target} has no {what}")]
    Dropped { what: &'static str, target: Platform },
    /// The operation does not take the execution size. It is a warning unless `strict`.
    #[error("the execution size is {found}, but must be {allowed}")]
    Size { found: ExecSize, allowed: Sizes, strict: bool },
    /// The slot does not take this class of operand.
    #[error("the operand is {found}, but must be {allowed}")]
    Class { found: OperandClass, allowed: Classes },
    /// The slot does not take the type. It is a warning unless `strict`.
    #[error("the type is {found}, but must be {allowed}")]
    Type { found: Type, allowed: Types, strict: bool },
    /// Arithmetic mixes types that only `mov` converts between.
    #[error("a {found} source can't give a {dst} result; convert it with `mov`")]
    Mixed { found: Type, dst: Type },
    /// The operand can't take the modifier.
    #[error("it can't take the modifier `{0}`")]
    Modifier(Modifier),
    /// An operand reaches past the end of its variable.
    #[error("it needs {needed} {unit}, but the variable has {size}")]
    Bounds { needed: u32, size: u32, unit: &'static str },
    /// As [`Bounds`](Self::Bounds), where shipped programs do the same. It is a warning.
    #[error("it covers {needed} bytes, but the variable has {size}")]
    Overhang { needed: u32, size: u32 },
    /// Something does not start where it must.
    #[error("it starts at byte {offset}, which is no multiple of {align}")]
    Misaligned { offset: u32, align: u32 },
    /// A predefined variable is written that can't be.
    #[error("it is read-only")]
    ReadOnly,
    /// Two inputs share bytes.
    #[error("it starts at byte {offset}, within an input that ends at byte {end}")]
    Overlap { offset: u32, end: u32 },
    /// A branch leads to a label that no instruction places.
    #[error("the label has no place")]
    Unbound,
    /// Two instructions place one label.
    #[error("the label is placed twice")]
    BoundTwice,
    /// A label marks the wrong kind of place.
    #[error("the label marks a {found}, not a {expected}")]
    LabelKind { found: LabelKind, expected: LabelKind },
    /// An LSC operation can't take the cache policies.
    #[error(transparent)]
    Caching(#[from] CachingError),
    /// Intel's tools of 2022 refuse the attribute; later ones may know it. It is a warning.
    #[error("no such attribute is known")]
    UnknownAttribute,
    /// The findings that are only counted.
    #[error(transparent)]
    Unlisted(Unlisted),
}

impl Rule for Fault {
    fn severity(&self) -> Severity {
        match self.broken {
            Broken::Size { strict: false, .. }
            | Broken::Type { strict: false, .. }
            | Broken::LabelKind { expected: LabelKind::Block, .. }
            | Broken::Documented(_)
            | Broken::Unlisted(Unlisted { errors: 0, .. })
            | Broken::Overhang { .. }
            | Broken::UnknownAttribute => Severity::Warning,
            _ => Severity::Error,
        }
    }
}

impl Broken {
    /// The fault of a number that is outside its limits, if it is.
    pub(super) fn range(
        what: &'static str,
        value: impl Into<u32>,
        min: u32,
        max: u32,
    ) -> Option<Self> {
        let value = value.into();
        (!(min..=max).contains(&value)).then_some(Self::Range { what, value, min, max })
    }

    pub(super) fn undefined(what: &'static str, value: impl Into<u32>) -> Self {
        Self::Undefined { what, value: value.into() }
    }

    /// The fault of an offset that is not aligned, if it isn't.
    pub(super) fn alignment(offset: u32, align: u32) -> Option<Self> {
        (!offset.is_multiple_of(align)).then_some(Self::Misaligned { offset, align })
    }
}
