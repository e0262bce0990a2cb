//! Newtypes, `custom` types and aliases as fields.

use std::fmt;

use gpu_instr::{gpu_instr, i6, u3, u7};

use crate::enums::Channel;

#[gpu_instr(bits = 8, custom_debug)]
struct Reg(u8);

impl fmt::Debug for Reg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}", self.0)
    }
}

#[gpu_instr(bits = 8)]
struct Swizzle([Channel; 4]);

#[gpu_instr(bits = 32)]
struct Scale(f32);

#[gpu_instr(bits = 3, custom)]
#[derive(Clone, Copy, Debug, PartialEq)]
enum Predicate {
    Always,
    Flag(u8),
}

impl Predicate {
    const fn from_bits(bits: u3) -> Self {
        match bits.get() {
            0 => Self::Always,
            flag => Self::Flag(flag - 1),
        }
    }

    const fn to_bits(self) -> u3 {
        match self {
            Self::Always => u3::ZERO,
            Self::Flag(flag) => u3::new(flag + 1).expect("one of seven flags"),
        }
    }
}

type Offset = i6;

#[gpu_instr(bits = 64)]
struct Operand {
    reg: Reg,
    swizzle: Swizzle,
    predicate: Predicate,
    offset: Offset,
    scale: Scale,
    _pad: u7,
}

#[test]
fn own_types_are_fields_and_print_as_they_like() {
    let word = Operand::new()
        .with_reg(Reg(5))
        .with_swizzle(Swizzle::from_bits(0xe4))
        .with_predicate(Predicate::Flag(2))
        .with_offset(i6!(-1))
        .with_scale(Scale(0.5));
    assert_eq!(word.to_bits(), 0x3f00_0000 << 25 | 0x1fb_e405);
    assert_eq!((word.predicate(), word.offset()), (Predicate::Flag(2), i6!(-1)));
    assert_eq!(
        format!("{word:?}"),
        "Operand { reg: r5, swizzle: Swizzle([X, Y, Z, W]), predicate: Flag(2), offset: -1, scale: Scale(0.5) }"
    );
}
