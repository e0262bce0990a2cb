//! `{field=value, ...}`: the bits of an instruction that its reference syntax hides.
//!
//! A printer works out the bits that the assembler would choose for the text that it wrote. Where
//! the real bits differ, it names the fields. The names come from the words' layouts, without a
//! leading `_`, and without the member of a tagged union that is in use anyway.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use gpu_instr::layout::{Kind, Place, Role};

use super::number::range_of;
use super::{AsmError, Cursor, Sink, Token, is_word_byte};
use crate::PlacedWord;

/// An annotation under way. It writes nothing unless it gets a field.
pub struct Annotation<'s, 'a> {
    out: &'s mut Sink<'a>,
    opened: bool,
}

impl<'a> Sink<'a> {
    /// Starts an annotation, for a printer that names the fields itself.
    #[inline]
    pub fn annotation(&mut self) -> Annotation<'_, 'a> {
        Annotation { out: self, opened: false }
    }

    /// Annotates each field of `words` in which the `found` bytes differ from the `assumed` ones.
    ///
    /// This goes through reflection, so compare the words first. A plain listing gets nothing.
    #[cold]
    pub fn annotate(&mut self, words: &[PlacedWord], found: &[u8], assumed: &[u8]) {
        self.annotation().differences(words, found, assumed);
    }
}

impl<'a> Annotation<'_, 'a> {
    /// Writes `name=`, and leaves the value to the caller.
    #[inline]
    pub fn name(&mut self, name: &str) -> &mut Sink<'a> {
        self.separate().str(name).str("=")
    }

    /// Writes `name=value`: in decimal below 256, else in hex.
    #[inline]
    pub fn field(&mut self, name: &str, value: impl Into<u64>) {
        write_value(self.name(name), value.into().into());
    }

    /// As [`Sink::annotate`], within this annotation.
    pub fn differences(&mut self, words: &[PlacedWord], found: &[u8], assumed: &[u8]) {
        if self.out.is_plain() {
            return;
        }
        // An instruction that fits one number has its unchanged fields passed over with a shift.
        let changed = if found.len().max(assumed.len()) <= size_of::<u128>() {
            let bytes = found.iter().zip(assumed).rev();
            bytes.fold(0, |bits, (a, b)| bits << u8::BITS | u128::from(a ^ b))
        } else {
            u128::MAX
        };
        let both = Both { found, assumed, changed };
        for word in words.iter().filter(|word| both.differ(word.place())) {
            let path = Path { parent: None, step: Step::Name(word.name) };
            self.compare(word.place(), &path, &both);
        }
    }

    #[inline]
    pub(super) fn separate(&mut self) -> &mut Sink<'a> {
        let opened = core::mem::replace(&mut self.opened, true);
        self.out.str(if opened { ", " } else { " {" })
    }

    /// Names what differs within a place that does.
    fn compare(&mut self, place: Place, path: &Path<'_>, both: &Both<'_>) {
        let (parent, found) = (Some(path), both.found);
        match place.layout.kind {
            Kind::Union { tagged: false, .. } => {}
            Kind::Union { .. } => {
                match (place.active_member(found), place.active_member(both.assumed)) {
                    (Some(a), Some(b)) if a.name == b.name => {
                        self.compare(place.child(a), path, both)
                    }
                    _ => self.leaf(place, path, found),
                }
            }
            Kind::Struct { fields } => {
                for field in fields {
                    let child = place.child(field);
                    if both.differ(child) && child.takes_space() {
                        let step = Step::Name(field.name.trim_start_matches('_'));
                        self.compare(child, &Path { parent, step }, both);
                    }
                }
            }
            Kind::Array { len, .. } => {
                for (index, element) in (0..len).filter_map(|i| Some((i, place.element(i)?))) {
                    if both.differ(element) {
                        let step = Step::Index(index);
                        self.compare(element, &Path { parent, step }, both);
                    }
                }
            }
            _ => self.leaf(place, path, found),
        }
    }

    fn leaf(&mut self, place: Place, path: &Path<'_>, found: &[u8]) {
        if let Some(value) = place.read_int(found) {
            let out = self.separate();
            path.write(out);
            write_value(out.str("="), value);
        }
    }
}

impl Drop for Annotation<'_, '_> {
    #[inline]
    fn drop(&mut self) {
        self.out.str_if(self.opened, "}");
    }
}

#[inline]
pub(super) fn write_value(out: &mut Sink<'_>, value: i128) {
    match (u8::try_from(value), u64::try_from(value)) {
        (Ok(small), _) => out.unsigned(small),
        (_, Ok(large)) => out.str("0x").hex(large, 1),
        _ => out.show(value),
    };
}

/// An instruction's real bytes, and those that the assembler would choose.
struct Both<'b> {
    found: &'b [u8],
    assumed: &'b [u8],
    /// The bits that differ; all, if they are too many for this.
    changed: u128,
}

impl Both<'_> {
    #[inline(always)]
    fn differ(&self, place: Place) -> bool {
        if self.changed == u128::MAX {
            return self.differ_at_length(place);
        }
        self.changed.unbounded_shr(place.lsb).trailing_zeros() < place.width()
    }

    fn differ_at_length(&self, place: Place) -> bool {
        let bytes = place.lsb as usize / 8..(place.lsb + place.width()).div_ceil(8) as usize;
        self.found.get(bytes.clone()) != self.assumed.get(bytes)
            && place.read(self.found).is_none_or(|raw| Some(raw) != place.read(self.assumed))
    }
}

enum Step {
    Name(&'static str),
    Index(u32),
}

struct Path<'a> {
    parent: Option<&'a Path<'a>>,
    step: Step,
}

impl Path<'_> {
    /// Says whether it wrote anything.
    fn write(&self, out: &mut Sink<'_>) -> bool {
        let nested = self.parent.is_some_and(|parent| parent.write(out));
        match self.step {
            Step::Name("") => return nested,
            Step::Name(name) => out.str_if(nested, ".").str(name),
            Step::Index(index) => out.str_if(nested, ".").unsigned(index),
        };
        true
    }
}

impl<'s> Cursor<'s> {
    /// Takes `{name=value, ...}` if it is next. `field` gets each name, and reads the value.
    ///
    /// # Errors
    /// The syntax is wrong, or `field` fails.
    #[inline]
    pub fn each_annotation(
        &mut self,
        mut field: impl FnMut(Token<'s>, &mut Self) -> Result<(), AsmError>,
    ) -> Result<(), AsmError> {
        if !self.eat("{") {
            return Ok(());
        }
        loop {
            let name = self.take_while(|byte| is_word_byte(byte) || byte == b'.');
            if name.text.is_empty() {
                return Err(self.expected("the name of a field"));
            }
            self.expect("=")?;
            field(name, self)?;
            if !self.eat(",") {
                return self.expect("}");
            }
        }
    }

    /// Takes an annotation if one is next, and sets its fields of `words` in `bytes`.
    ///
    /// The text is the truth, so the caller then confirms that only hidden bits have changed, and
    /// reports [`Overrides`](crate::AsmErrorKind::Overrides) if not.
    ///
    /// # Errors
    /// The syntax is wrong, a field is unknown, or a value doesn't fit.
    pub fn annotations(&mut self, words: &[PlacedWord], bytes: &mut [u8]) -> Result<(), AsmError> {
        self.each_annotation(|name, cursor| cursor.annotated_field(name, words, bytes))
    }

    /// Takes the value for the field `name` of `words`, and sets it in `bytes`.
    ///
    /// # Errors
    /// The field is unknown, or the value doesn't fit.
    pub fn annotated_field(
        &mut self,
        name: Token<'s>,
        words: &[PlacedWord],
        bytes: &mut [u8],
    ) -> Result<(), AsmError> {
        let Some(place) = words.iter().find_map(|word| find(word, name.text, bytes)) else {
            return Err(name.unknown("field", field_names(words).iter().map(String::as_str)));
        };
        let value = self.bounded(name.text, range_of(place.layout))?;
        let written = place.write_int(bytes, value);
        written.map_err(|error| name.error(crate::AsmErrorKind::isa(error)))
    }
}

fn find(word: &PlacedWord, path: &str, bytes: &[u8]) -> Option<Place> {
    let mut steps = path.split('.');
    for prefix in word.name.split_terminator('.') {
        steps.next().filter(|step| step.eq_ignore_ascii_case(prefix))?;
    }
    let place = steps.try_fold(word.place(), |mut place, step| {
        while let Some(member) = place.active_member(bytes) {
            place = place.child(member);
        }
        match place.layout.kind {
            Kind::Struct { fields } => {
                let mut named = fields.iter().filter(|field| !matches!(field.role, Role::Join(_)));
                let field =
                    named.find(|f| f.name.trim_start_matches('_').eq_ignore_ascii_case(step));
                Some(place.child(field?))
            }
            _ => place.element(step.parse().ok()?),
        }
    })?;
    let is_value =
        !matches!(place.layout.kind, Kind::Struct { .. } | Kind::Union { tagged: false, .. });
    is_value.then_some(place)
}

fn field_names(words: &[PlacedWord]) -> Vec<String> {
    let mut names = Vec::new();
    for word in words {
        let dot = if word.name.is_empty() { "" } else { "." };
        let fields = word.layout.fields().iter().filter(|f| f.layout.fields().is_empty());
        names.extend(
            fields.map(|f| format!("{}{dot}{}", word.name, f.name.trim_start_matches('_'))),
        );
    }
    names
}
