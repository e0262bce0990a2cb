//! Whole words from an opcode and operands. The assembler goes through these too.

use super::pack::fit;
use super::{OperandError, Problem};
use crate::op::{
    Cat0Opc, Cat2Opc, Cat3Opc, Cat4Opc, Cat5Opc, Cat6Opc, Domain, MemForm, Opc, TexSource,
};
use crate::operand::{File, Operand, Register, Slot, Value};
use crate::word::*;

/// How a texture instruction names its sampler and texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    /// By number. One that the opcode doesn't name has to be 0.
    Fixed {
        /// `s#N`.
        sampler: u32,
        /// `t#N`.
        texture: u32,
    },
    /// `.s2en`: in this half register and the next.
    Indirect(Register),
}

/// A register plus an offset: `r(1).x().at(8)`, or just the register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    /// The register.
    pub base: Register,
    /// What is added to it.
    pub offset: i32,
}

impl Register {
    /// The address in this register, plus an offset.
    pub const fn at(self, offset: i32) -> Address {
        Address { base: self, offset }
    }
}

impl From<Register> for Address {
    fn from(base: Register) -> Self {
        base.at(0)
    }
}

impl Opc {
    /// Names the operand that has a problem.
    fn at<T>(self, slot: Slot, packed: Result<T, Problem>) -> Result<T, OperandError> {
        packed.map_err(|problem| OperandError { opc: self, slot, problem })
    }

    /// Refuses an integer where category 2 computes with floats, and the reverse. Zero is both.
    ///
    /// Those have encodings, but `1` is not `1.0`, and no known compiler mixes them.
    #[inline]
    pub(crate) fn typed(self, slot: Slot, source: Operand) -> Result<Operand, OperandError> {
        let domain = match self {
            // Its first source is the number of an input.
            Self::Cat2(opc) if opc != Cat2Opc::BaryF => opc.info().domain,
            _ => return Ok(source),
        };
        let allowed = match (source.value, domain) {
            (Value::Int(0) | Value::Table(Flut::Zero) | Value::F32(0.0), _) => return Ok(source),
            (Value::Int(_), Domain::Float) => "a float, as in `1.0`",
            (Value::Table(_) | Value::F32(_) | Value::F16(_), Domain::Integer | Domain::Signed) => {
                "an integer"
            }
            _ => return Ok(source),
        };
        self.at(slot, Err(source.wrong_kind(allowed)))
    }

    /// Confirms that an operand is there exactly if the opcode has it.
    fn wants<T>(
        self,
        slot: Slot,
        wanted: bool,
        given: Option<T>,
    ) -> Result<Option<T>, OperandError> {
        match (wanted, &given) {
            (true, None) => self.at(slot, Err(Problem::Missing)),
            (false, Some(_)) => self.at(slot, Err(Problem::Extra)),
            _ => Ok(given),
        }
    }
}

/// An ALU instruction's width: that of its registers, else that of its first immediate.
fn is_half(sources: &[Option<Operand>]) -> bool {
    let mut sources = sources.iter().flatten();
    let register = sources.clone().find(|source| source.file().is_some());
    let integer = sources.clone().find(|source| matches!(source.value, Value::Int(_)));
    register.or(integer).or(sources.next()).is_some_and(|source| source.half)
}

impl Cat0 {
    /// A flow instruction, with a predicate (`P0`, `-P0.y()`) if the opcode tests one.
    ///
    /// # Errors
    /// The predicate is missing, surplus or no component of `p0`.
    pub fn build(opc: Cat0Opc, predicate: Option<Operand>) -> Result<Self, OperandError> {
        let (word, name) = (Self::new().with_opc(opc), Opc::Cat0(opc));
        let Some(predicate) = name.wants(Slot::Src1, opc.info().predicated, predicate)? else {
            return Ok(word);
        };
        match name.at(Slot::Src1, predicate.only(&["(neg)"]))?.value {
            Value::Direct(File::Gpr, REG_P0, comp) => {
                Ok(word.with_comp(comp).with_inv(predicate.neg))
            }
            _ => name.at(Slot::Src1, Err(predicate.wrong_kind("a component of `p0`"))),
        }
    }

    /// With the target so many instructions away, sign-extended as Mesa writes it.
    pub const fn with_distance(self, distance: i16) -> Self {
        self.with_immed(distance).with_dummy1(if distance < 0 { u16::MAX } else { 0 })
    }
}

impl Cat1 {
    /// A move, which converts if the types differ.
    ///
    /// # Errors
    /// An operand has no encoding here, or not its type's width.
    pub fn build(
        src_type: Type,
        dst_type: Type,
        dst: Operand,
        src: Operand,
    ) -> Result<Self, OperandError> {
        Ok(Self::new()
            .with_dst(Opc::Cat1.at(Slot::Dst, dst.cat1_dst(dst_type))?)
            .with_dst_rel(dst.is_relative())
            .with_dst_type(dst_type)
            .with_src(Opc::Cat1.at(Slot::Src1, src.cat1_src(src_type))?)
            .with_src_type(src_type)
            .with_src_c(matches!(src.value, Value::Direct(File::Const, ..)))
            .with_src_im(src.file().is_none())
            .with_src_r(src.advance))
    }
}

impl Cat2 {
    /// Arithmetic with one or two sources. A comparison, and only that, has a condition.
    ///
    /// # Errors
    /// An operand is missing, surplus or has no encoding here, or the sources differ in width.
    pub fn build(
        opc: Cat2Opc,
        cond: Option<Cond>,
        dst: Operand,
        src1: Operand,
        src2: Option<Operand>,
    ) -> Result<Self, OperandError> {
        let (name, needed) = (Opc::Cat2(opc), opc.info().compares);
        if cond.is_some() != needed {
            return name.at(Slot::Src1, Err(Problem::Condition { needed }));
        }
        let src2 = name.wants(Slot::Src2, opc.info().sources == 2, src2)?;
        let half = is_half(&[Some(src1), src2]);
        let (dst, dst_half) = name.at(Slot::Dst, dst.alu_dst(half))?;
        Ok(Self::new()
            .with_opc(opc)
            .with_cond(cond.unwrap_or(Cond::Lt))
            .with_full(!half)
            .with_dst(dst)
            .with_dst_half(dst_half)
            .with_src1(name.at(Slot::Src1, src1.src(half))?)
            .with_src1_r(src1.advance)
            .with_src2(
                name.at(Slot::Src2, src2.map_or(Ok(Src::from_bits(0)), |src| src.src(half)))?,
            )
            .with_src2_r(src2.is_some_and(|src| src.advance)))
    }
}

impl Cat3 {
    /// Arithmetic with three sources, whose width the opcode fixes.
    ///
    /// # Errors
    /// An operand has no encoding here, or the wrong width.
    pub fn build(
        opc: Cat3Opc,
        dst: Operand,
        [src1, src2, src3]: [Operand; 3],
    ) -> Result<Self, OperandError> {
        let (name, half) = (Opc::Cat3(opc), !opc.info().full);
        let (dst, dst_half) = name.at(Slot::Dst, dst.alu_dst(half))?;
        Ok(Self::new()
            .with_opc(opc)
            .with_dst(dst)
            .with_dst_half(dst_half)
            .with_src1(name.at(Slot::Src1, src1.cat3_src(half))?)
            .with_src1_neg(src1.neg)
            .with_src1_r(src1.advance)
            .with_src2(name.at(Slot::Src2, src2.cat3_src2(half))?)
            .with_src2_c(src2.file() == Some(File::Const))
            .with_src2_neg(src2.neg)
            .with_src2_r(src2.advance)
            .with_src3(name.at(Slot::Src3, src3.cat3_src(half))?)
            .with_src3_neg(src3.neg)
            .with_src3_r(src3.advance))
    }
}

impl Cat4 {
    /// A special function.
    ///
    /// # Errors
    /// An operand has no encoding here.
    pub fn build(opc: Cat4Opc, dst: Operand, src: Operand) -> Result<Self, OperandError> {
        let name = Opc::Cat4(opc);
        let (dst, dst_half) = name.at(Slot::Dst, dst.alu_dst(src.half))?;
        Ok(Self::new()
            .with_opc(opc)
            .with_full(!src.half)
            .with_dst(dst)
            .with_dst_half(dst_half)
            .with_src(name.at(Slot::Src1, src.src(src.half))?)
            .with_src_r(src.advance))
    }
}

impl Cat5 {
    /// A texture instruction. A second source that the opcode doesn't need holds offsets (`.o`).
    ///
    /// # Errors
    /// An operand is missing, surplus or has no encoding here, or has the wrong width.
    pub fn build(
        opc: Cat5Opc,
        result: Type,
        wrmask: WriteMask,
        dst: Operand,
        [src1, src2]: [Option<Operand>; 2],
        binding: Binding,
    ) -> Result<Self, OperandError> {
        let (name, info) = (Opc::Cat5(opc), opc.info());
        let dst = name.at(Slot::Dst, dst.holding(result.is_half()).and_then(Operand::reg8))?;
        let src1 = name.wants(Slot::Src1, info.src1 != TexSource::None, src1)?;
        let src2 = name.wants(Slot::Src2, info.has_src2 || src2.is_some(), src2)?;
        let word = Self::new().with_opc(opc).with_type(result).with_wrmask(wrmask).with_dst(dst);
        let word = word.with_is_o(src2.is_some() && !info.has_src2);

        let half = src1.or(src2).is_none_or(|src| src.half);
        let absent = Reg8::new().operand(half);
        let src1 = name.at(Slot::Src1, src1.unwrap_or(absent).reg8())?;
        let src2 = name.at(Slot::Src2, src2.unwrap_or(absent).of_width(half))?;
        let src = match binding {
            Binding::Fixed { sampler, texture } => {
                name.wants(Slot::Sampler, info.has_samp || sampler == 0, Some(()))?;
                name.wants(Slot::Texture, info.has_tex || texture == 0, Some(()))?;
                Cat5Src::from(Cat5Norm::from(Cat5NormFields {
                    full: !half,
                    src1,
                    src2: name.at(Slot::Src2, src2.reg8())?,
                    samp: name.at(Slot::Sampler, fit("number", sampler))?,
                    tex: name.at(Slot::Texture, fit("number", texture))?,
                }))
            }
            Binding::Indirect(src3) => Cat5Src::from(Cat5S2en::from(Cat5S2enFields {
                full: !half,
                src1,
                src2: name.at(Slot::Src2, src2.reg11())?,
                src3: name
                    .at(Slot::Src3, Operand::from(src3).of_width(true).and_then(Operand::reg8))?,
            })),
        };
        Ok(word.with_src(src).with_is_s2en(matches!(binding, Binding::Indirect(_))))
    }
}

impl Cat6 {
    /// A memory instruction that moves `count` components. All but `prefetch` have `data`.
    ///
    /// # Errors
    /// An operand is missing, surplus or has no encoding here, or has the wrong width.
    pub fn build(
        opc: Cat6Opc,
        r#type: Type,
        address: Address,
        data: Option<Operand>,
        count: u8,
    ) -> Result<Self, OperandError> {
        let (name, info) = (Opc::Cat6(opc), opc.info());
        let base = Operand::from(address.base).of_width(info.space.is_none());
        let base = name.at(Slot::Src1, base.and_then(Operand::reg8))?;
        let off = name.at(Slot::Src1, fit("offset", address.offset))?;
        let slot = if info.form == MemForm::Store { Slot::Src2 } else { Slot::Dst };
        let data = match name.wants(slot, info.form != MemForm::Prefetch, data)? {
            Some(data) => name.at(slot, data.holding(r#type.is_half()).and_then(Operand::reg8))?,
            None => Reg8::new(),
        };
        let word = match info.form {
            MemForm::Store => Self::from(Cat6b::new().with_dst(base).with_off(off).with_src(data)),
            _ => Self::from(Cat6a::new().with_src(base).with_off(off).with_dst(data)),
        };
        Ok(word.with_opc(opc).with_type(r#type).with_iim_val(count))
    }
}
