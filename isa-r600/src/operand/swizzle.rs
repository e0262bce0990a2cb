//! Channels, and choices among them.

use gpu_instr::gpu_instr;

isa_common::table! {
    /// One of a register's four 32-bit channels.
    #[gpu_instr(bits = 2)]
    pub enum Chan {
        X = 0, "x";
        Y = 1, "y";
        Z = 2, "z";
        W = 3, "w";
    }
}

isa_common::table! {
    /// What one channel of a fetch or an export takes.
    #[gpu_instr(bits = 3)]
    pub enum Sel {
        X = 0, "x";
        Y = 1, "y";
        Z = 2, "z";
        W = 3, "w";
        Zero = 4, "0";
        One = 5, "1";
        /// Reserved.
        Reserved = 6, "?";
        /// Nothing: the channel is left as it is.
        Mask = 7, "_";
    }
}

impl Sel {
    /// The channel that it reads, if it reads one.
    pub fn chan(self) -> Option<Chan> {
        Chan::ALL.get(self as usize).copied()
    }

    /// The selector that a listing spells with this character, in any letter case.
    #[inline]
    pub(crate) const fn from_letter(letter: u8) -> Option<Self> {
        Some(match letter.to_ascii_lowercase() {
            b'x' => Self::X,
            b'y' => Self::Y,
            b'z' => Self::Z,
            b'w' => Self::W,
            b'0' => Self::Zero,
            b'1' => Self::One,
            b'?' => Self::Reserved,
            b'_' => Self::Mask,
            _ => return None,
        })
    }
}

impl From<Chan> for Sel {
    fn from(chan: Chan) -> Self {
        Self::ALL[chan as usize]
    }
}

/// A [`Sel`] for each of four channels. [`swizzle!`](crate::swizzle!) writes one as text.
#[gpu_instr(bits = 12)]
pub struct Swizzle {
    /// What x takes.
    #[bits(3)]
    pub x: Sel,
    /// What y takes.
    #[bits(3)]
    pub y: Sel,
    /// What z takes.
    #[bits(3)]
    pub z: Sel,
    /// What w takes.
    #[bits(3)]
    pub w: Sel,
}

impl Swizzle {
    /// Each channel takes itself.
    pub const XYZW: Self = Self::of([Sel::X, Sel::Y, Sel::Z, Sel::W]);

    /// The swizzle with these selectors for x, y, z and w.
    #[inline]
    pub const fn of([x, y, z, w]: [Sel; 4]) -> Self {
        Self::from_fields(SwizzleFields { x, y, z, w })
    }

    /// The selectors for x, y, z and w.
    #[inline]
    pub const fn sels(self) -> [Sel; 4] {
        [self.x(), self.y(), self.z(), self.w()]
    }

    /// The swizzle that four of `xyzw01_` spell.
    pub const fn from_letters(letters: &str) -> Option<Self> {
        let &[x, y, z, w] = letters.as_bytes() else {
            return None;
        };
        match (Sel::from_letter(x), Sel::from_letter(y), Sel::from_letter(z), Sel::from_letter(w)) {
            (Some(x), Some(y), Some(z), Some(w)) => Some(Self::of([x, y, z, w])),
            _ => None,
        }
    }

    /// As a source: the channels that it reads.
    pub fn selected(self) -> ChanMask {
        self.sels().into_iter().filter_map(Sel::chan).collect()
    }

    /// As a destination: the channels that it writes.
    pub fn unmasked(self) -> ChanMask {
        ChanMask::of(self.sels().map(|sel| sel != Sel::Mask))
    }
}

/// A [`Swizzle`] from four of `xyzw01_`, checked at compile time.
///
/// ```
/// use isa_r600::operand::Sel;
///
/// assert_eq!(isa_r600::swizzle!("xy01").w(), Sel::One);
/// ```
#[macro_export]
macro_rules! swizzle {
    ($letters:literal) => {{
        const SWIZZLE: $crate::operand::Swizzle = $crate::operand::Swizzle::from_letters($letters)
            .expect("a swizzle is four of `xyzw01_`");
        SWIZZLE
    }};
}

/// A set of channels.
#[gpu_instr(bits = 4)]
pub struct ChanMask {
    /// Whether it has x.
    pub x: bool,
    /// Whether it has y.
    pub y: bool,
    /// Whether it has z.
    pub z: bool,
    /// Whether it has w.
    pub w: bool,
}

impl ChanMask {
    /// All four.
    pub const XYZW: Self = Self::of([true; 4]);

    /// The set that has x, y, z and w as given.
    #[inline]
    pub const fn of([x, y, z, w]: [bool; 4]) -> Self {
        Self::from_fields(ChanMaskFields { x, y, z, w })
    }

    /// Whether it has x, y, z and w.
    #[inline]
    pub const fn flags(self) -> [bool; 4] {
        [self.x(), self.y(), self.z(), self.w()]
    }

    /// Its channels, from x up.
    pub fn iter(self) -> impl Iterator<Item = Chan> {
        let chans = Chan::ALL.iter().copied();
        chans.filter(move |chan| self.flags()[*chan as usize])
    }
}

impl FromIterator<Chan> for ChanMask {
    fn from_iter<I: IntoIterator<Item = Chan>>(chans: I) -> Self {
        let mut flags = [false; 4];
        for chan in chans {
            flags[chan as usize] = true;
        }
        Self::of(flags)
    }
}
