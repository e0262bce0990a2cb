//! Annotations without reflection, for instructions that often have one.

use gpu_instr::Layout;
use gpu_instr::layout::{Kind, Place};

use super::{Annotation, Text};

/// The field that holds each bit of a 64-bit instruction, worked out at compile time.
pub struct FieldNames([Field; 64]);

#[derive(Clone, Copy)]
struct Field {
    path: Text<32>,
    mask: u64,
}

impl FieldNames {
    /// The table of these words, which follow one another from bit 0.
    ///
    /// # Panics
    /// Unless they are 64 bits of structs and unsigned fields. In a constant that is a compile error.
    pub const fn new(mut words: &[&'static Layout]) -> Self {
        let mut names = Self([Field { path: Text::EMPTY, mask: 0 }; 64]);
        let mut lsb = 0;
        while let [word, rest @ ..] = words {
            names.add(Place { lsb, ..word.place() }, Text::EMPTY);
            lsb += word.bits;
            words = rest;
        }
        assert!(lsb == u64::BITS, "the words must have 64 bits");
        names
    }

    const fn add(&mut self, place: Place, path: Text<32>) {
        match place.layout.kind {
            Kind::Struct { mut fields } => {
                let path = path.and_if(!path.is_empty(), ".");
                while let [field, rest @ ..] = fields {
                    let name = match field.name.as_bytes() {
                        [b'_', ..] => field.name.split_at(1).1,
                        _ => field.name,
                    };
                    if place.child(field).takes_space() {
                        self.add(place.child(field), path.and(name));
                    }
                    fields = rest;
                }
            }
            Kind::Bool | Kind::Unsigned | Kind::Enum { .. } => {
                let mask = u64::MAX >> (u64::BITS - place.width()) << place.lsb;
                let mut bit = place.lsb;
                while bit < place.lsb + place.width() {
                    self.0[bit as usize] = Field { path: path.and("="), mask };
                    bit += 1;
                }
            }
            _ => panic!("only structs and unsigned fields have a table"),
        }
    }
}

impl Annotation<'_, '_> {
    /// As [`differences`](Self::differences), by table. The caller tests for a plain listing.
    #[inline]
    pub fn differences_in(&mut self, names: &FieldNames, found: u64, assumed: u64) {
        let mut changed = found ^ assumed;
        while let Some(Field { path, mask }) = names.0.get(changed.trailing_zeros() as usize) {
            let value = (found & mask) >> mask.trailing_zeros();
            super::annotation::write_value(self.separate().put(path), value.into());
            changed &= !mask;
        }
    }
}
