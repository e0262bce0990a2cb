//! The rules of single memory, sampler and control instructions.

use super::{Broken, Checker, payload};
use crate::Instr;
use crate::op::{Op, Platform, Sizes, Types};
use crate::operand::{Operand, Surface};
use crate::word::{
    Atomic, AtomicOp, AtomicWidth, ExecSize, Precision, SamplerFunction, SendDescriptor, Type,
};

/// The most bytes that a media block has, with its rows padded to a power of two.
const MEDIA_BLOCK_BYTES: u32 = 256;

impl Checker<'_> {
    pub(super) fn message(&mut self, instr: &Instr, channels: u32) {
        let option = |name| instr.option(name).unwrap_or(0);
        let target = self.platform;
        match instr.op {
            Op::Switchjmp if matches!(target, Platform::Tgllp | Platform::XeHp | Platform::Dg2) => {
                self.at_instr(instr, Broken::Dropped { what: "indexed jump", target });
            }
            Op::MediaLd | Op::MediaSt => {
                let pitch = payload::media_pitch(option("width"));
                if let Some(broken) = Broken::range(
                    "the height at this width",
                    option("height"),
                    0,
                    MEDIA_BLOCK_BYTES / pitch,
                ) {
                    self.at_instr(instr, broken);
                }
            }
            Op::OwordLd | Op::OwordLdUnaligned | Op::OwordSt
                if target < Platform::Icllp
                    && instr.get("surface") == Some(Surface::SLM.into()) =>
            {
                self.at_operand(
                    instr,
                    "surface",
                    Broken::TooOld { first: Platform::Icllp, target },
                );
            }
            Op::Gather4Typed | Op::Scatter4Typed => {
                self.require(
                    instr,
                    instr.get("surface") != Some(Surface::SCRATCH.into()),
                    "a typed surface",
                );
            }
            Op::DwordAtomic => self.atomic(instr),
            Op::Sample3d | Op::Load3d | Op::Gather43d => {
                if option("pixel_null_mask") != 0 && target < Platform::Skl {
                    self.at_instr(instr, Broken::TooOld { first: Platform::Skl, target });
                }
                use SamplerFunction::{Lod, Sample, SampleB, SampleBC, SampleC};
                let derives = matches!(
                    SamplerFunction::from_code(option("function")),
                    Some(Sample | SampleB | SampleC | SampleBC | Lod)
                );
                let holds = option("cps") == 0 || (derives && matches!(channels, 8 | 16));
                self.require(
                    instr,
                    holds,
                    "8 or 16 channels and an implicit level of detail for `.cps`",
                );
            }
            Op::RawSend => {
                let Some(bits) = instr.immediate("descriptor") else {
                    return;
                };
                let descriptor = SendDescriptor::from_bits(bits as u32);
                let source = Broken::range(
                    "the descriptor's message length",
                    descriptor.message_length().get(),
                    0,
                    option("src_registers"),
                );
                let result = Broken::range(
                    "the descriptor's response length",
                    descriptor.response_length().get(),
                    0,
                    option("dst_registers"),
                );
                source.into_iter().chain(result).for_each(|broken| self.at_instr(instr, broken));
            }
            Op::Dpas | Op::Dpasw => {
                let size = if target >= Platform::Pvc { ExecSize::S16 } else { ExecSize::S8 };
                if let Some(found) = instr.exec.size().ok().filter(|found| *found != size) {
                    self.at_instr(
                        instr,
                        Broken::Size { found, allowed: Sizes::of(&[size]), strict: true },
                    );
                }
                let precisions = ["src1_precision", "src2_precision"].map(option);
                let pairs = precisions[0] == precisions[1]
                    || !precisions.contains(&(Precision::Tf32 as u32));
                self.require(instr, pairs, "`tf32` for both sources or for neither");
                if instr.op == Op::Dpasw && target >= Platform::Pvc {
                    self.at_instr(instr, Broken::Dropped { what: "fused threads", target });
                }
            }
            Op::Lifetime => match instr.lifetime_variable() {
                Ok(storage) if self.routine.knows(storage) => {}
                Ok(storage) => self.report(
                    format_args!("{} of `lifetime`", self.name(storage)),
                    Broken::Undeclared,
                ),
                Err(class) => {
                    self.at_instr(instr, Broken::undefined("the class of variable", class.get()))
                }
            },
            _ => {}
        }
    }

    fn atomic(&mut self, instr: &Instr) {
        let atomic = Atomic::from_bits(instr.field(0) as u8);
        // Intel's verifier knows the rules for 32 bits only.
        let (Ok(op), Ok(AtomicWidth::W32)) = (atomic.op(), atomic.width()) else {
            return;
        };
        let allowed = match op {
            AtomicOp::Imin | AtomicOp::Imax => Types::of(&[Type::D]),
            AtomicOp::Add | AtomicOp::Sub => Types::DWORD,
            AtomicOp::Fmax
            | AtomicOp::Fmin
            | AtomicOp::Fcmpwr
            | AtomicOp::Fadd
            | AtomicOp::Fsub => Types::of(&[Type::F]),
            _ => Types::of(&[Type::Ud]),
        };
        for (name, used) in [("src0", op.sources() > 0), ("src1", op.sources() > 1), ("dst", true)]
        {
            let Some(Operand::Raw(raw)) = instr.get(name).filter(|operand| !operand.is_null())
            else {
                continue;
            };
            let found = self.routine.variable(raw.var).map(|variable| variable.ty.ty());
            if !used {
                self.at_operand(instr, name, Broken::Needs("to be `%null`"));
            } else if let Some(found) = found.filter(|found| !allowed.contains(*found)) {
                self.at_operand(instr, name, Broken::Type { found, allowed, strict: true });
            }
        }
    }
}
