//! A field's position in a whole word, and its bits in little-endian bytes.

use core::fmt;

use super::{Field, Kind, Layout, Role, Value};
use crate::OutOfRange;

/// A field at any depth, with its position in the outermost word.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// The lowest bit. A join has that of its first part.
    pub lsb: u32,
    /// The field's type.
    pub layout: &'static Layout,
    /// What the field is for.
    pub role: Role,
}

impl Layout {
    /// The whole word as a place.
    #[must_use]
    pub const fn place(&'static self) -> Place {
        Place { lsb: 0, layout: self, role: Role::Plain }
    }

    /// The field at a path such as `src1.gpr.reg` or `srcs[2].neg`, as [`Node`](super::Node) prints it.
    #[must_use]
    pub fn find(&'static self, path: &str) -> Option<Place> {
        path.split('.').try_fold(self.place(), |parent, segment| {
            let mut pieces = segment.split('[');
            let named = parent.field(pieces.next()?)?;
            pieces.try_fold(named, |array, index| {
                array.element(index.strip_suffix(']')?.parse().ok()?)
            })
        })
    }

    /// The member of this tagged union that `bytes` select.
    #[must_use]
    pub fn active_member(&'static self, bytes: &[u8]) -> Option<&'static Field> {
        self.place().active_member(bytes)
    }
}

impl Place {
    /// The width in bits.
    #[must_use]
    pub const fn width(&self) -> u32 {
        self.layout.bits
    }

    /// Whether the field has bits of its own, which a join and a shared field do not.
    #[must_use]
    pub const fn takes_space(&self) -> bool {
        !matches!(self.role, Role::Join(_) | Role::Shared)
    }

    /// The place of `field`, which is one of this place's `layout.fields()`.
    #[must_use]
    pub const fn child(&self, field: &Field) -> Self {
        Self { lsb: self.lsb + field.lsb, layout: field.layout, role: field.role }
    }

    /// The field called `name` within this one. The parts of a join are scattered, so it has none.
    #[must_use]
    pub fn field(&self, name: &str) -> Option<Self> {
        let field = self.layout.fields().iter().find(|field| field.name == name)?;
        (!matches!(self.role, Role::Join(_))).then(|| self.child(field))
    }

    /// An element of this array.
    #[must_use]
    pub const fn element(&self, index: u32) -> Option<Self> {
        match self.layout.kind {
            Kind::Array { element, len } if index < len => Some(Self {
                lsb: self.lsb + index * element.bits,
                layout: element,
                role: Role::Plain,
            }),
            _ => None,
        }
    }

    /// The runs of bits that hold the field, as `(lsb, width)`, least significant first.
    /// Only a join has more than one.
    pub fn ranges(&self) -> impl Iterator<Item = (u32, u32)> + use<> {
        let (whole, parts) = match self.role {
            Role::Join(parts) => (None, parts),
            _ => (Some((self.lsb, self.width())), &[][..]),
        };
        let parent = self.lsb.saturating_sub(parts.first().map_or(0, |part| part.lsb));
        whole.into_iter().chain(parts.iter().map(move |part| (parent + part.lsb, part.width)))
    }

    /// The field's bits cut at byte boundaries: the byte, the shift and mask within it, and
    /// the shift within the value. `None` if `len` bytes or a `u128` are too few.
    fn pieces(&self, len: usize) -> Option<impl Iterator<Item = (usize, u32, u8, u32)> + use<>> {
        let inside = self.ranges().all(|(lsb, width)| (lsb + width).div_ceil(8) as usize <= len);
        let mut done = 0;
        let pieces = self.ranges().flat_map(move |(lsb, width)| {
            let (below, end) = (done, lsb + width);
            done += width;
            (lsb / 8..end.div_ceil(8)).map(move |byte| {
                let (from, to) = (lsb.max(byte * 8), end.min(byte * 8 + 8));
                let mask = ((1u16 << (to - from)) - 1) as u8;
                (byte as usize, from % 8, mask, below + from - lsb)
            })
        });
        (inside && self.width() <= 128).then_some(pieces)
    }

    /// The field's raw bits in the word `bytes`. `None` if it lies beyond them or has over 128 bits.
    #[must_use]
    pub fn read(&self, bytes: &[u8]) -> Option<u128> {
        // Most fields are one run of bits within eight bytes.
        if let Some(own) =
            bytes.get(self.lsb as usize / 8..(self.lsb + self.width()).div_ceil(8) as usize)
            && own.len() <= size_of::<u64>()
            && !matches!(self.role, Role::Join(_))
        {
            let bits = own.iter().rfold(0, |bits, byte| bits << u8::BITS | u64::from(*byte));
            return Some(
                (bits >> (self.lsb % 8) & u64::MAX.unbounded_shr(u64::BITS - self.width())).into(),
            );
        }
        Some(self.pieces(bytes.len())?.fold(0, |raw, (byte, shift, mask, at)| {
            raw | u128::from(bytes[byte] >> shift & mask) << at
        }))
    }

    /// The field as a number, with its sign if it is signed. `None` where [`Self::read`] gives
    /// none, and above `i128::MAX`.
    #[must_use]
    pub fn read_int(&self, bytes: &[u8]) -> Option<i128> {
        let raw = self.read(bytes)?;
        if self.layout.is_signed() {
            let spare = 128 - self.width();
            Some((raw as i128) << spare >> spare)
        } else {
            raw.try_into().ok()
        }
    }

    /// Sets the field's raw bits in the word `bytes`.
    ///
    /// # Errors
    ///
    /// If `raw` doesn't fit or the field can't be reached. Then `bytes` are unchanged.
    pub fn write(&self, bytes: &mut [u8], raw: u128) -> Result<(), WriteError> {
        let pieces = self.pieces(bytes.len()).ok_or(self.unreachable(bytes))?;
        if raw.unbounded_shr(self.width()) != 0 {
            return Err(WriteError::Value(OutOfRange::new(false, raw, self.width(), false)));
        }
        for (byte, shift, mask, at) in pieces {
            bytes[byte] = bytes[byte] & !(mask << shift) | ((raw >> at) as u8 & mask) << shift;
        }
        Ok(())
    }

    /// Sets the field to a number, which may be negative if the field is signed.
    ///
    /// # Errors
    ///
    /// As [`Self::write`].
    pub fn write_int(&self, bytes: &mut [u8], value: i128) -> Result<(), WriteError> {
        let Some(spare) = 128u32.checked_sub(self.width()) else {
            return Err(self.unreachable(bytes));
        };
        match OutOfRange::of(value, self.width(), self.layout.is_signed()) {
            Some(error) => Err(WriteError::Value(error)),
            None => self.write(bytes, (value as u128) << spare >> spare),
        }
    }

    fn unreachable(&self, bytes: &[u8]) -> WriteError {
        WriteError::Unreachable { lsb: self.lsb, width: self.width(), len: bytes.len() }
    }

    /// The field's value in `bytes`, to print: a number, a variant's name, a whole struct.
    #[must_use]
    pub const fn value<'a>(&self, bytes: &'a [u8]) -> Value<'a> {
        Value { place: *self, bytes }
    }

    /// Whether this is a `#[must_be]` field that has another value in `bytes`.
    #[must_use]
    pub fn is_violated(&self, bytes: &[u8]) -> bool {
        matches!(self.role, Role::MustBe(value) if !self.holds(bytes, value))
    }

    /// Whether the field's bits in `bytes` are `value`, however wide the field is.
    pub(super) fn holds(&self, bytes: &[u8], value: u128) -> bool {
        if self.width() <= u128::BITS {
            return self.read(bytes) == Some(value);
        }
        (0..self.width()).all(|bit| {
            let (at, expected) = (self.lsb + bit, value.unbounded_shr(bit) as u8 & 1);
            let byte = bytes.get(at as usize / 8);
            byte.is_some_and(|byte| byte >> (at % 8) & 1 == expected)
        })
    }

    /// The member that `bytes` select, if this is a tagged union and a member claims them.
    #[must_use]
    pub fn active_member(&self, bytes: &[u8]) -> Option<&'static Field> {
        let Kind::Union { fields, tagged: true } = self.layout.kind else {
            return None;
        };
        let claims = |field: &&Field| field.role == Role::Member && self.child(field).claims(bytes);
        fields.iter().find(claims).or_else(|| fields.iter().find(|f| f.role == Role::Fallback))
    }

    /// Whether the tags of this struct, or of some member of this union, are in `bytes`.
    fn claims(&self, bytes: &[u8]) -> bool {
        if let Kind::Union { fields, .. } = self.layout.kind {
            return fields
                .iter()
                .any(|member| member.lends_tags() && self.child(member).claims(bytes));
        }
        let by_union = |union| self.child(union).claims(bytes);
        self.holds_tags(bytes)
            && (self.layout.has_tags() || self.layout.tag_union().is_some_and(by_union))
    }

    /// Whether every tag of this struct, and of the structs within it, is in `bytes`.
    fn holds_tags(&self, bytes: &[u8]) -> bool {
        self.layout.fields().iter().all(|field| match field.role {
            Role::Tag(value) => self.child(field).holds(bytes, value),
            _ => !field.lends_tags() || self.child(field).holds_tags(bytes),
        })
    }
}

/// Why a [`Place`] wasn't written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WriteError {
    /// The value doesn't fit the field.
    Value(OutOfRange),
    /// The field lies beyond the bytes, or has over 128 bits.
    Unreachable {
        /// The field's lowest bit.
        lsb: u32,
        /// The field's width.
        width: u32,
        /// The number of bytes given.
        len: usize,
    },
}

impl fmt::Display for WriteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Value(error) => error.fmt(f),
            Self::Unreachable { width: width @ 129.., .. } => {
                write!(f, "the field has {width} bits, and at most 128 can be written at once")
            }
            Self::Unreachable { lsb, width, len } => {
                write!(f, "the {width}-bit field at bit {lsb} lies beyond the {len} bytes given")
            }
        }
    }
}

impl core::error::Error for WriteError {}
