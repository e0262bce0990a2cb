// Ported from words.h by `gpu-isa port`.
// `list` is skipped: `links.next` is a pointer.
// `huge` is skipped: it is 8192 bits wide, and the limit is 4096.

use gpu_instr::{gpu_instr, i2, i10, i11, u1, u2, u3, u4, u5, u6, u15, u20, u24, u26, u29, u30};

/// `cond`.
#[gpu_instr(bits = 2)]
#[doc(alias = "cond")]
pub enum Cond {
    Lt = 0,
    Le = 1,
    Gt = 2,
    Ge = 3,
    // Too large for the field: `COND_COUNT`.
}

/// `cond`.
#[gpu_instr(bits = 3)]
#[doc(alias = "cond")]
pub enum CondIn3Bits {
    Lt = 0,
    Le = 1,
    Gt = 2,
    Ge = 3,
    Count = 4,
}

/// `op_t`.
#[gpu_instr(bits = 3)]
#[doc(alias = "op_t")]
pub enum Op {
    Nop = 0,
    Add = 2,
    Mul = 5,
}

impl Op {
    pub const PLUS: Self = Self::Add;
}

// `shift`, which has negative values.
pub const SHIFT_DOWN: i8 = -1;
pub const SHIFT_NONE: i8 = 0;
pub const SHIFT_UP: i8 = 1;

/// `unit`.
#[gpu_instr(bits = 8)]
#[doc(alias = "unit")]
pub enum Unit {
    Alu = 0x1,
    Tex = 0xc8,
}

pub const MAX_REGS: u8 = 64;

/// `reg_t`, `same_as_reg`.
#[gpu_instr(bits = 8)]
#[doc(alias = "reg_t")]
#[doc(alias = "same_as_reg")]
pub struct Reg {
    pub comp: u2,
    pub num: u6,
}

/// `alu_t.{reg, ..}`.
#[gpu_instr(bits = 16)]
pub struct AluRegParts {
    pub reg: u15,
    pub neg: bool,
}

/// `alu_t.rel`.
#[gpu_instr(bits = 16)]
pub struct AluRegRel {
    pub offset: i10,
    _pad_at_10: u6,
}

/// `alu_t.short_reg`.
#[gpu_instr(bits = 16)]
pub struct AluRegShortReg {
    pub short_reg: Reg,
    _pad_at_8: u8,
}

/// `alu_t.imm`.
#[gpu_instr(bits = 16)]
pub struct AluRegImm {
    pub imm: i11,
    _pad_at_11: u5,
}

/// `alu_t.{reg, ..}`.
#[gpu_instr(bits = 16)]
pub union AluReg {
    pub parts: AluRegParts,
    pub rel: AluRegRel,
    pub short_reg: AluRegShortReg,
    pub imm: AluRegImm,
}

/// `alu_t`.
#[gpu_instr(bits = 64)]
#[doc(alias = "alu_t")]
pub struct Alu {
    /// what to do with src\[0\]
    pub op: Result<Op, u3>,
    /// when to do it
    pub cond: Cond,
    pub shift: i2,
    pub r#type: bool,
    pub dst: Reg,
    pub reg: AluReg,
    pub src: [Reg; 2],
    #[doc(alias = "self")]
    pub self_: u3,
    pub unaligned: u8,
    #[doc(alias = "isLast")]
    pub is_last: u5,
}

/// `slips.first.a`.
#[gpu_instr(bits = 32)]
pub struct SlipsFirstA {
    pub low: u16,
    pub high: u15,
    // Warning: `slips.first.a` fills 31 of its 32 bits: 1 bit missing.
    _missing_at_31: u1,
}

/// `slips.first`.
#[gpu_instr(bits = 32)]
pub union SlipsFirst {
    pub a: SlipsFirstA,
    pub b: SlipsFirstA,
    pub raw: u32,
}

/// `slips`.
#[gpu_instr(bits = 96)]
#[doc(alias = "slips")]
pub struct Slips {
    pub first: SlipsFirst,
    pub most: u30,
    // Warning: `slips` has 2 bits missing before `pushed`, which starts at bit 64.
    _missing_at_62: u2,
    pub pushed: u4,
    _pad_at_68: u20,
    // Warning: `slips` fills 88 of its 96 bits: 8 bits missing.
    _missing_at_88: u8,
}

/// Gaps that are meant. See <https://example.com/abi>.
///
/// \- this is no list
///
/// `padded`.
#[gpu_instr(bits = 224)]
#[doc(alias = "padded")]
pub struct Padded {
    pub a: u3,
    _pad_at_3: u2,
    pub b: bool,
    _pad_at_6: u26,
    #[doc(alias = "new")]
    pub new_: u8,
    _pad_at_40: u24,
    /// Multiplies the result.
    pub scale: f32,
    /// rows,
    /// then columns
    pub grid: [[i16; 3]; 2],
    pub wide_cond: Result<CondIn3Bits, u3>,
    _pad_at_195: u29,
    // Left out, as holding nothing: `more`.
}

/// `same_as_reg`.
pub type SameAsReg = Reg;

#[cfg(test)]
mod tests {
    use super::*;

    /// Each field's name, lowest bit and width, as the C compiler laid them out.
    #[test]
    #[rustfmt::skip]
    fn fields_are_where_c_has_them() {
        check(Reg::LAYOUT, 8, &[
            ("comp", 0, 2), ("num", 2, 6),
        ]);
        check(AluRegParts::LAYOUT, 16, &[
            ("reg", 0, 15), ("neg", 15, 1),
        ]);
        check(AluRegRel::LAYOUT, 16, &[
            ("offset", 0, 10),
        ]);
        check(AluRegShortReg::LAYOUT, 16, &[
            ("short_reg", 0, 8),
        ]);
        check(AluRegImm::LAYOUT, 16, &[
            ("imm", 0, 11),
        ]);
        check(AluReg::LAYOUT, 16, &[
            ("parts", 0, 16), ("rel", 0, 16), ("short_reg", 0, 16), ("imm", 0, 16),
        ]);
        check(Alu::LAYOUT, 64, &[
            ("op", 0, 3), ("cond", 3, 2), ("shift", 5, 2), ("type", 7, 1), ("dst", 8, 8),
            ("reg", 16, 16), ("src", 32, 16), ("self_", 48, 3), ("unaligned", 51, 8),
            ("is_last", 59, 5),
        ]);
        check(SlipsFirstA::LAYOUT, 32, &[
            ("low", 0, 16), ("high", 16, 15),
        ]);
        check(SlipsFirst::LAYOUT, 32, &[
            ("a", 0, 32), ("b", 0, 32), ("raw", 0, 32),
        ]);
        check(Slips::LAYOUT, 96, &[
            ("first", 0, 32), ("most", 32, 30), ("pushed", 64, 4),
        ]);
        check(Padded::LAYOUT, 224, &[
            ("a", 0, 3), ("b", 5, 1), ("new_", 32, 8), ("scale", 64, 32), ("grid", 96, 96),
            ("wide_cond", 192, 3),
        ]);
    }

    /// A field may gain a leading `_`, or keep its old name as a `#[doc(alias)]`.
    #[track_caller]
    fn check(layout: &gpu_instr::Layout, bits: u32, fields: &[(&str, u32, u32)]) {
        assert_eq!(layout.bits, bits, "the width of {layout}");
        for &(name, lsb, width) in fields {
            let found = layout.fields().iter().find(|field| {
                field.name.trim_start_matches('_') == name || field.aliases.contains(&name)
            });
            let place = found.map(|field| (field.lsb, field.width()));
            assert_eq!(place, Some((lsb, width)), "{layout}.{name}");
        }
    }
}
