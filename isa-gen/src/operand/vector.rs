//! The four-component operands of Align16.

use gpu_instr::gpu_instr;

isa_common::table! {
    /// A component of a vector.
    #[gpu_instr(bits = 2)]
    pub enum Channel {
        X = 0, "x";
        Y = 1, "y";
        Z = 2, "z";
        W = 3, "w";
    }
}

/// The component that is read for each of x, y, z and w.
#[gpu_instr(bits = 8)]
pub struct Swizzle {
    /// Read for x.
    #[bits(2)]
    pub x: Channel,
    /// Read for y.
    #[bits(2)]
    pub y: Channel,
    /// Read for z.
    #[bits(2)]
    pub z: Channel,
    /// Read for w.
    #[bits(2)]
    pub w: Channel,
}

impl Swizzle {
    /// Each component in its place.
    pub const XYZW: Self = Self::of([Channel::X, Channel::Y, Channel::Z, Channel::W]);
    /// `.x`.
    pub const X: Self = Self::of([Channel::X; 4]);
    /// `.y`.
    pub const Y: Self = Self::of([Channel::Y; 4]);
    /// `.z`.
    pub const Z: Self = Self::of([Channel::Z; 4]);
    /// `.w`.
    pub const W: Self = Self::of([Channel::W; 4]);

    /// The swizzle that reads these components.
    #[inline]
    pub const fn of([x, y, z, w]: [Channel; 4]) -> Self {
        Self::new().with_x(x).with_y(y).with_z(z).with_w(w)
    }

    /// The components that it reads.
    #[inline]
    pub const fn channels(self) -> [Channel; 4] {
        [self.x(), self.y(), self.z(), self.w()]
    }
}

/// A set of components.
#[gpu_instr(bits = 4)]
pub struct WriteMask {
    /// Has x.
    pub x: bool,
    /// Has y.
    pub y: bool,
    /// Has z.
    pub z: bool,
    /// Has w.
    pub w: bool,
}

impl WriteMask {
    /// No component.
    pub const NONE: Self = Self::new();
    /// `.x`.
    pub const X: Self = Self::NONE.with_x(true);
    /// `.y`.
    pub const Y: Self = Self::NONE.with_y(true);
    /// `.z`.
    pub const Z: Self = Self::NONE.with_z(true);
    /// `.w`.
    pub const W: Self = Self::NONE.with_w(true);
    /// `.xy`.
    pub const XY: Self = Self::X.with_y(true);
    /// `.xyz`.
    pub const XYZ: Self = Self::XY.with_z(true);
    /// Every component.
    pub const XYZW: Self = Self::XYZ.with_w(true);

    /// Whether it has the component.
    pub const fn contains(self, channel: Channel) -> bool {
        [self.x(), self.y(), self.z(), self.w()][channel as usize]
    }

    /// The set with one more component.
    #[must_use]
    pub const fn and(self, channel: Channel) -> Self {
        match channel {
            Channel::X => self.with_x(true),
            Channel::Y => self.with_y(true),
            Channel::Z => self.with_z(true),
            Channel::W => self.with_w(true),
        }
    }

    /// Its components, in order.
    pub fn channels(self) -> impl Iterator<Item = Channel> {
        Channel::ALL.iter().copied().filter(move |channel| self.contains(*channel))
    }

    /// The components that it lacks.
    #[must_use]
    pub const fn complement(self) -> Self {
        Self::new().with_x(!self.x()).with_y(!self.y()).with_z(!self.z()).with_w(!self.w())
    }
}
