// Ported from classes.hpp by `gpu-isa port`.
// `isa::Visitor` is skipped: it has virtual methods.

use gpu_instr::{gpu_instr, i12, u4, u7, u9, u12, u48};

/// `isa::Size`.
#[gpu_instr(bits = 2)]
pub enum Size {
    Byte = 0,
    Half = 1,
    Word = 2,
    Quad = 3,
}

/// `isa::Load::Mode`.
#[gpu_instr(bits = 1)]
pub enum Mode {
    Direct = 0,
    Indirect = 1,
}

/// `isa::Header`.
#[gpu_instr(bits = 16)]
pub struct Header {
    pub opcode: u7,
    _pad_at_7: u9,
}

/// `isa::Imm<12>`.
#[gpu_instr(bits = 16)]
#[doc(alias = "Imm<12>")]
pub struct Imm12 {
    pub value: i12,
    pub scale: u4,
}

/// `isa::Load`.
#[gpu_instr(bits = 64)]
pub struct Load {
    pub opcode: u7,
    _pad_at_7: u9,
    pub size: Size,
    pub mode: Mode,
    pub cached: bool,
    _pad_at_20: u12,
    pub bank: u16,
    pub offset: Imm12,
}

/// `isa::Any.header`.
#[gpu_instr(bits = 64)]
pub struct AnyHeader {
    pub header: Header,
    _pad_at_16: u48,
}

/// `isa::Any`.
#[gpu_instr(bits = 64)]
pub union Any {
    pub load: Load,
    pub header: AnyHeader,
    pub number: f64,
}

/// `isa::v1::Inst`.
#[gpu_instr(bits = 16)]
#[doc(alias = "Inst")]
pub struct V1Inst {
    pub bytes: [u8; 2],
}

/// `isa::v2::Inst`.
#[gpu_instr(bits = 32)]
#[doc(alias = "Inst")]
pub struct V2Inst {
    pub halves: [Imm12; 2],
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each field's name, lowest bit and width, as the C compiler laid them out.
    #[test]
    #[rustfmt::skip]
    fn fields_are_where_c_has_them() {
        check(Header::LAYOUT, 16, &[
            ("opcode", 0, 7),
        ]);
        check(Imm12::LAYOUT, 16, &[
            ("value", 0, 12), ("scale", 12, 4),
        ]);
        check(Load::LAYOUT, 64, &[
            ("opcode", 0, 7), ("size", 16, 2), ("mode", 18, 1), ("cached", 19, 1),
            ("bank", 32, 16), ("offset", 48, 16),
        ]);
        check(AnyHeader::LAYOUT, 64, &[
            ("header", 0, 16),
        ]);
        check(Any::LAYOUT, 64, &[
            ("load", 0, 64), ("header", 0, 64), ("number", 0, 64),
        ]);
        check(V1Inst::LAYOUT, 16, &[
            ("bytes", 0, 16),
        ]);
        check(V2Inst::LAYOUT, 32, &[
            ("halves", 0, 32),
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
