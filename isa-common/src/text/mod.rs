//! Text out ([`Sink`]) and text in ([`Cursor`]).

mod annotation;
mod backlog;
mod burst;
mod cursor;
mod error;
mod field_names;
mod float;
mod number;
mod piece;
mod recent;
mod sink;
mod symbols;
mod token;

pub use annotation::Annotation;
pub use backlog::Backlog;
pub use burst::Burst;
pub use cursor::{Cursor, is_word_byte};
pub use error::{AsmError, AsmErrorKind, AsmErrors};
pub use field_names::FieldNames;
pub use float::Float;
pub use number::range_of;
pub use piece::{Text, width_for};
pub use recent::Recent;
pub use sink::{Mark, Sink};
pub use symbols::Symbols;
pub use token::Token;
