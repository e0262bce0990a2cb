//! Text out ([`Sink`]) and text in ([`Cursor`]).

mod annotation;
mod burst;
mod cursor;
mod error;
mod field_names;
mod float;
mod number;
mod piece;
mod sink;
mod token;

pub use annotation::Annotation;
pub use burst::Burst;
pub use cursor::{Cursor, is_word_byte};
pub use error::{AsmError, AsmErrorKind, AsmErrors};
pub use field_names::FieldNames;
pub use float::Float;
pub use number::range_of;
pub use piece::{MAX_TEXT, Text, width_for};
pub use sink::{Mark, Sink};
pub use token::{Symbols, Token};
