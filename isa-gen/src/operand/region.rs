//! How many channels run, and where each finds its element.

use core::fmt;

use gpu_instr::gpu_instr;

/// Declares a field whose codes stand for counts.
macro_rules! counts {
    ($(#[$doc:meta])* $name:ident in $bits:tt { $($(#[$row:meta])* $variant:ident = $code:literal, $text:literal, $count:expr;)+ }) => {
        isa_common::table! {
            $(#[$doc])*
            #[gpu_instr(bits = $bits)]
            pub enum $name {
                $($(#[$row])* $variant = $code, $text;)+
            }
        }

        impl $name {
            /// The number that the code stands for.
            #[inline]
            pub const fn get(self) -> usize {
                match self {
                    $(Self::$variant => $count,)+
                }
            }

            /// The code for a number, if there is one.
            #[inline]
            pub const fn of(count: usize) -> Option<Self> {
                $(if count == $count { return Some(Self::$variant); })+
                None
            }
        }
    };
}

counts! {
    /// How many channels an instruction has.
    ExecSize in 3 {
        X1 = 0, "1", 1;
        X2 = 1, "2", 2;
        X4 = 2, "4", 4;
        X8 = 3, "8", 8;
        X16 = 4, "16", 16;
        X32 = 5, "32", 32;
    }
}

counts! {
    /// Elements between the starts of a region's rows.
    VertStride in 4 {
        V0 = 0, "0", 0;
        V1 = 1, "1", 1;
        V2 = 2, "2", 2;
        V4 = 3, "4", 4;
        V8 = 4, "8", 8;
        V16 = 5, "16", 16;
        V32 = 6, "32", 32;
        /// Each row has its own address, in consecutive subregisters of `a0`. It counts as 0.
        VxH = 15, "VxH", 0;
    }
}

counts! {
    /// Elements in a region's row.
    Width in 3 {
        W1 = 0, "1", 1;
        W2 = 1, "2", 2;
        W4 = 2, "4", 4;
        W8 = 3, "8", 8;
        W16 = 4, "16", 16;
    }
}

counts! {
    /// Elements between neighbours in a row.
    HorizStride in 2 {
        H0 = 0, "0", 0;
        H1 = 1, "1", 1;
        H2 = 2, "2", 2;
        H4 = 3, "4", 4;
    }
}

/// The elements that a source reads: `<vert,width,horiz>`.
///
/// In Align16 the width is always 4 and the horizontal stride 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Region {
    /// Elements between the starts of rows.
    pub vert: VertStride,
    /// Elements in a row.
    pub width: Width,
    /// Elements between neighbours in a row.
    pub horiz: HorizStride,
}

impl Region {
    /// One element for every channel.
    pub const SCALAR: Self = Self::of::<0, 1, 0>();
    /// Consecutive elements.
    pub const PACKED: Self = Self::of::<8, 8, 1>();
    /// Consecutive vectors of four.
    pub const VECTORS: Self = Self::of::<4, 4, 1>();
    /// Each channel has its own address: `<VxH,1,0>`.
    pub const GATHER: Self = Self { vert: VertStride::VxH, ..Self::SCALAR };

    /// The region with these numbers, if the hardware has codes for them.
    pub const fn new(vert: usize, width: usize, horiz: usize) -> Option<Self> {
        match (VertStride::of(vert), Width::of(width), HorizStride::of(horiz)) {
            (Some(vert), Some(width), Some(horiz)) => Some(Self { vert, width, horiz }),
            _ => None,
        }
    }

    /// As [`new`](Self::new), but numbers without a code fail the build.
    pub const fn of<const VERT: usize, const WIDTH: usize, const HORIZ: usize>() -> Self {
        const {
            Self::new(VERT, WIDTH, HORIZ).expect(
                "a region is <0 or a power of two to 32, a power of two to 16, 0, 1, 2 or 4>",
            )
        }
    }

    /// The Align16 region whose vectors are so far apart.
    pub const fn vectors(vert: VertStride) -> Self {
        Self { vert, ..Self::VECTORS }
    }

    /// How many elements from the origin a channel reads.
    #[inline]
    pub const fn element(self, channel: usize) -> usize {
        let width = self.width.get();
        channel / width * self.vert.get() + channel % width * self.horiz.get()
    }

    /// The step from each channel's element to the next, if it is always the same.
    pub const fn step(self) -> Option<usize> {
        match (self.vert, self.width) {
            (VertStride::VxH, _) => None,
            (vert, Width::W1) => Some(vert.get()),
            (vert, width) if vert.get() == width.get() * self.horiz.get() => Some(self.horiz.get()),
            _ => None,
        }
    }
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{},{},{}>", self.vert, self.width, self.horiz)
    }
}
