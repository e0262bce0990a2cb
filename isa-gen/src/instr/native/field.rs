//! Between the fields of an operand and its type.

use gpu_instr::{OutOfRange, i6, i10, u1, u5};

use crate::instr::{Problem, Undecodable};
use crate::operand::{File, Flag, Location, Reg, Region, SrcReg, Swizzle, Type};
use crate::word::{AccessMode, AddressMode, Bits3Da1, Bits3Da16, RegFile};

/// The bytes of an Align16 vector, which its offsets count.
pub const VECTOR: u8 = 16;

#[inline(always)]
pub fn valid<T>(field: &'static str, value: Result<T, impl Into<u8>>) -> Result<T, Undecodable> {
    value.map_err(|code| Undecodable::reserved(field, code))
}

#[inline(always)]
pub fn flag(reg: u1, subreg: u1) -> Flag {
    Flag::new().with_reg(reg).with_subreg(subreg)
}

#[inline(always)]
pub fn register_file(file: RegFile) -> Option<File> {
    match file {
        RegFile::Arf => Some(File::Arf),
        RegFile::Grf => Some(File::Grf),
        RegFile::Mrf => Some(File::Mrf),
        RegFile::Imm => None,
    }
}

#[inline(always)]
pub fn register_type(code: u8) -> Result<Type, Undecodable> {
    valid("register type", Type::ALL.get(usize::from(code)).copied().ok_or(code))
}

#[inline(always)]
pub fn file_of(reg: Reg) -> RegFile {
    match reg.location {
        Location::Direct { file: File::Arf, .. } => RegFile::Arf,
        Location::Direct { file: File::Mrf, .. } => RegFile::Mrf,
        _ => RegFile::Grf,
    }
}

#[inline(always)]
pub fn address_mode(reg: Reg) -> AddressMode {
    match reg.location {
        Location::Direct { .. } => AddressMode::Direct,
        Location::Indirect { .. } => AddressMode::Indirect,
    }
}

#[inline(always)]
pub fn direct1(file: File, nr: u8, byte: u5) -> Location {
    Location::Direct { file, nr, byte: byte.into() }
}

#[inline(always)]
pub fn direct16(file: File, nr: u8, upper_half: bool) -> Location {
    Location::Direct { file, nr, byte: u16::from(upper_half) * u16::from(VECTOR) }
}

#[inline(always)]
pub fn indirect1(subreg: u8, offset: i10) -> Location {
    Location::Indirect { subreg, offset: offset.get() }
}

#[inline(always)]
pub fn indirect16(subreg: u8, vectors: i6) -> Location {
    Location::Indirect { subreg, offset: i16::from(vectors) * i16::from(VECTOR) }
}

/// Reads which elements a source selects, and its modifiers.
#[inline(always)]
pub fn source(da1: Bits3Da1, reg: Reg, mode: AccessMode) -> Result<SrcReg, Undecodable> {
    let vert = valid("vertical stride", da1.src1_vert_stride())?;
    let (region, swizzle) = match mode {
        AccessMode::Align1 => {
            let width = valid("region width", da1.src1_width())?;
            (Region { vert, width, horiz: da1.src1_horiz_stride() }, Swizzle::XYZW)
        }
        AccessMode::Align16 => {
            let da16 = Bits3Da16::from_bits(da1.to_bits());
            let channels =
                [da16.src1_swz_x(), da16.src1_swz_y(), da16.src1_swz_z(), da16.src1_swz_w()];
            (Region::vectors(vert), Swizzle::of(channels))
        }
    };
    Ok(SrcReg { reg, region, swizzle, negate: da1.src1_negate(), abs: da1.src1_abs() })
}

/// Writes what [`source`] reads.
#[inline(always)]
pub fn selection(source: &SrcReg, mode: AccessMode) -> Bits3Da1 {
    let da1 = Bits3Da1::new()
        .with_src1_abs(source.abs)
        .with_src1_negate(source.negate)
        .with_src1_address_mode(address_mode(source.reg))
        .with_src1_vert_stride(source.region.vert);
    match mode {
        AccessMode::Align1 => {
            da1.with_src1_width(source.region.width).with_src1_horiz_stride(source.region.horiz)
        }
        AccessMode::Align16 => {
            let [x, y, z, w] = source.swizzle.channels();
            let da16 = Bits3Da16::from_bits(da1.to_bits());
            let da16 =
                da16.with_src1_swz_x(x).with_src1_swz_y(y).with_src1_swz_z(z).with_src1_swz_w(w);
            Bits3Da1::from_bits(da16.to_bits())
        }
    }
}

#[inline(always)]
pub fn fit<V, T: TryFrom<V, Error = OutOfRange>>(
    what: &'static str,
    value: V,
) -> Result<T, Problem> {
    T::try_from(value).map_err(|error| Problem::Range(what, error))
}

/// An offset in bytes, for a field that counts larger units.
#[inline(always)]
pub fn in_units<T: TryFrom<i32, Error = OutOfRange>>(bytes: i32, unit: u8) -> Result<T, Problem> {
    if bytes % i32::from(unit) != 0 {
        return Err(Problem::Misaligned { found: bytes, unit });
    }
    fit(
        if unit == VECTOR { "offset in vectors" } else { "offset in dwords" },
        bytes / i32::from(unit),
    )
}

#[inline(always)]
pub fn upper_half(byte: u16) -> Result<bool, Problem> {
    in_units::<u1>(byte.into(), VECTOR).map(bool::from)
}
