//! The text of registers and immediates.

use gpu_instr::u4;
use isa_common::{Sink, Text, f16, texts};

use crate::op::Opcode;
use crate::operand::{
    Arf, ArfNr, Dst, File, GRF_BYTES, HorizStride, Imm, ImmType, Location, Reg, Region, Src,
    SrcReg, Swizzle, Type, VertStride, Width, WriteMask,
};
use crate::word::AccessMode;

const COMMENT_COLUMN: usize = 48;

pub(super) static GRFS: [Text<4>; 256] = texts!(256, |n| Text::new("g").and_number(n));
/// By a type's code. A reserved one has no text.
pub(super) static TYPES: [Text<2>; 16] =
    texts!(16, |n| if n < Type::ALL.len() { Text::new(Type::ALL[n].name()) } else { Text::EMPTY });
pub(super) static STRIDES_AND_TYPES: [Text<8>; 16 * 4] = texts!(16 * 4, |n| {
    Text::new("<").and(HorizStride::ALL[n % 4].name()).and(">").and(TYPES[n / 4].as_str())
});

/// By [`region_index`].
pub(super) static REGIONS: [Text; 16 * 8 * 4] = {
    let mut table = [Text::EMPTY; 16 * 8 * 4];
    let mut n = 0;
    while n < VertStride::ALL.len() * Width::ALL.len() * 4 {
        let (vert, width) =
            (VertStride::ALL[n / 4 / Width::ALL.len()], Width::ALL[n / 4 % Width::ALL.len()]);
        let horiz = HorizStride::ALL[n % 4];
        table[region_index(Region { vert, width, horiz })] = Text::new("<")
            .and(vert.name())
            .and(",")
            .and(width.name())
            .and(",")
            .and(horiz.name())
            .and(">");
        n += 1;
    }
    table
};

static MASKS: [Text<4>; 16] = texts!(16, |n| {
    let mask = WriteMask::from_bits(u4::wrapping_new(n as u8));
    if mask.x() && mask.y() && mask.z() && mask.w() {
        Text::EMPTY
    } else {
        Text::new(".")
            .and_if(mask.x(), "x")
            .and_if(mask.y(), "y")
            .and_if(mask.z(), "z")
            .and_if(mask.w(), "w")
    }
});

static SWIZZLES: [Text<8>; 256] = texts!(256, |n| {
    let [x, y, z, w] = Swizzle::from_bits(n as u8).channels();
    let first = Text::new(".").and(x.name());
    if n as u8 == Swizzle::XYZW.to_bits() {
        Text::EMPTY
    } else if n as u8 == Swizzle::of([x; 4]).to_bits() {
        first
    } else {
        first.and(y.name()).and(z.name()).and(w.name())
    }
});

#[inline(always)]
const fn region_index(region: Region) -> usize {
    (region.vert as usize * 8 + region.width as usize) * 4 + region.horiz as usize
}

#[inline(always)]
pub(super) fn dst(out: &mut Sink<'_>, dst: &Dst, mode: AccessMode) {
    if !register(out, &dst.reg) {
        return;
    }
    let ty = dst.reg.ty;
    match mode {
        AccessMode::Align1 => out.put(&STRIDES_AND_TYPES[ty as usize * 4 + dst.stride as usize]),
        AccessMode::Align16 => {
            out.str("<1>").put(&MASKS[usize::from(dst.mask.to_bits()) % 16]).put(ty.text())
        }
    };
}

/// A subregister's text, and whether the type exists and the offset is a whole number of elements.
#[inline(always)]
pub(super) fn element(byte: u16, ty: u8) -> (&'static Text<4>, bool) {
    static ELEMENTS: [(Text<4>, bool); 16 * GRF_BYTES] = {
        let mut table = [(Text::EMPTY, false); 16 * GRF_BYTES];
        let mut n = 0;
        while n < Type::ALL.len() * GRF_BYTES {
            let (byte, size) = (n % GRF_BYTES, Type::ALL[n / GRF_BYTES].size());
            if byte != 0 {
                table[n].0 = Text::new(".").and_number(byte / size);
            }
            table[n].1 = byte % size == 0;
            n += 1;
        }
        table
    };
    let (text, shown) = &ELEMENTS[usize::from(ty) * GRF_BYTES + usize::from(byte) % GRF_BYTES];
    (text, *shown)
}

/// What stands before a source. Where `negate` `inverts` the bits, it is `~`.
#[inline(always)]
pub(super) fn modifiers(negate: bool, abs: bool, inverts: bool) -> &'static Text<8> {
    static MODIFIERS: [Text<8>; 8] = texts!(8, |n| Text::EMPTY
        .and_if(n / 2 % 2 == 1, ["-", "~"][n / 4])
        .and_if(n % 2 == 1, "(abs)"));
    &MODIFIERS[usize::from(inverts) * 4 + usize::from(negate) * 2 + usize::from(abs)]
}

/// For the rare places, where one copy of the code is enough.
#[inline(never)]
pub(super) fn any_source(out: &mut Sink<'_>, operand: &Src, mode: AccessMode, op: Opcode) {
    match operand {
        Src::Reg(register) => source(out, register, mode, false),
        Src::Imm(imm) => immediate(out, *imm, op),
    }
}

#[inline(always)]
pub(super) fn source(out: &mut Sink<'_>, source: &SrcReg, mode: AccessMode, inverts: bool) {
    out.put(modifiers(source.negate, source.abs, inverts));
    if !register(out, &source.reg) {
        return;
    }
    match mode {
        AccessMode::Align1 => out.put(&REGIONS[region_index(source.region)]),
        AccessMode::Align16 => out
            .str("<")
            .put(source.region.vert.text())
            .str(">")
            .put(&SWIZZLES[usize::from(source.swizzle.to_bits())]),
    };
    out.put(source.reg.ty.text());
}

/// A source of an instruction that has three.
#[inline(always)]
pub(super) fn one_of_three(out: &mut Sink<'_>, source: &SrcReg) {
    out.put(modifiers(source.negate, source.abs, false));
    register(out, &source.reg);
    out.str_if(source.region == Region::SCALAR && source.reg.byte() == Some(0), ".0")
        .put(&REGIONS[region_index(source.region)])
        .put(&SWIZZLES[usize::from(source.swizzle.to_bits())])
        .put(source.reg.ty.text());
}

/// Says whether a region and a type follow.
#[inline(always)]
fn register(out: &mut Sink<'_>, reg: &Reg) -> bool {
    match reg.location {
        Location::Direct { file, nr, byte } => {
            if file == File::Grf {
                out.put(&GRFS[usize::from(nr)]);
            } else if !other_register(out, file, nr) {
                return false;
            }
            if byte != 0 {
                out.put(element(byte, reg.ty as u8).0);
            }
        }
        Location::Indirect { subreg, offset } => indirect(out, subreg, offset),
    }
    true
}

#[inline(never)]
fn other_register(out: &mut Sink<'_>, file: File, nr: u8) -> bool {
    let arf = ArfNr::from_bits(nr);
    match (file, arf.kind()) {
        (File::Mrf, _) => out.str("m").unsigned(nr),
        (_, Ok(Arf::Null)) => out.str("null"),
        (_, Ok(kind)) if kind.is_bare() => {
            out.put(kind.text()).str_if(kind == Arf::ThreadDependency, "0");
            return false;
        }
        (_, Ok(kind)) => out.put(kind.text()).unsigned(arf.index().get()),
        (_, Err(_)) => out.str("ARF").unsigned(nr),
    };
    true
}

#[inline(never)]
fn indirect(out: &mut Sink<'_>, subreg: u8, offset: i16) {
    out.str("g[a0");
    if subreg != 0 {
        out.str(".").unsigned(subreg);
    }
    if offset != 0 {
        out.str(" ").signed(offset);
    }
    out.str("]");
}

#[inline(always)]
pub(super) fn immediate(out: &mut Sink<'_>, imm: Imm, op: Opcode) {
    let (ty, bits) = (imm.ty(), imm.bits());
    // `bits` has only the type's width, so these casts lose nothing.
    match ty {
        ImmType::D => out.signed(bits as i32).str("D"),
        ImmType::W => out.signed(bits as i16).str("W"),
        ImmType::UD => out.str("0x").hex(bits, 8).str("UD"),
        ImmType::UW => out.str("0x").hex(bits, 4).str("UW"),
        ImmType::UV | ImmType::V => out.str("0x").hex(bits, 8).put(ty.text()),
        ImmType::UQ | ImmType::Q => out.str("0x").hex(bits, 16).put(ty.text()),
        ImmType::F => {
            out.str("0x").hex(bits, 1).str("F").pad_to(COMMENT_COLUMN);
            out.str(" /* ").short_float(f32::from_bits(bits as u32)).str("F */")
        }
        ImmType::HF | ImmType::DF | ImmType::VF => rare_float(out, imm, op),
    };
}

#[inline(never)]
fn rare_float<'s, 'a>(out: &'s mut Sink<'a>, imm: Imm, op: Opcode) -> &'s mut Sink<'a> {
    let (ty, bits) = (imm.ty(), imm.bits());
    let (digits, suffix) = match ty {
        ImmType::DF if op == Opcode::Dim => (1, "F"),
        ImmType::VF => (1, "VF"),
        _ => (ty.width() as usize / 4, ty.name()),
    };
    out.str("0x").hex(bits, digits).str(suffix).pad_to(COMMENT_COLUMN).str("/* ");
    match imm.as_vf() {
        Some(elements) => {
            for (index, element) in elements.into_iter().enumerate() {
                out.str(if index == 0 { "[" } else { ", " }).short_float(element).str("F");
            }
            out.str("]")
        }
        None if ty == ImmType::HF => out.short_float(f16::from_bits(bits as u16)),
        None => out.short_float(f64::from_bits(bits)),
    };
    out.str(suffix).str(" */")
}
