//! Rules about which bytes the channels read and write.

use super::{Checker, Fault};
use crate::Target;
use crate::instr::Operand;
use crate::op::Form;
use crate::operand::{GRF_BYTES, GRF_COUNT, Reg, Region, SrcReg, VertStride};
use crate::word::AccessMode;

const OWORD_BYTES: usize = 16;

impl Checker<'_> {
    pub(super) fn regions(&mut self) {
        let instr = self.instr;
        let before = self.broken;
        let stride = instr.dst.stride.get();
        if !instr.dst.reg.is_null() {
            let bad_stride = stride == 0 || (instr.mode == AccessMode::Align16 && stride != 1);
            // Intel's tools leave the stride 0 where the write mask names an accumulator.
            self.forbid(
                bad_stride
                    && !(instr.mode == AccessMode::Align16 && instr.uses_macro_accumulators()),
                Fault::DstStride { found: stride, wanted: 1 },
            );
            self.extent(
                Operand::Dst,
                instr.dst.reg,
                instr.dst_bytes(self.target),
                instr.bytes_written(self.target),
            );
        }
        for (operand, source) in self.register_sources() {
            match instr.mode {
                _ if source.region.vert == VertStride::VxH => {
                    let allowed = operand == Operand::Src(0)
                        && source.reg.byte().is_none()
                        && instr.mode == AccessMode::Align1;
                    self.forbid(!allowed, Fault::Gather { operand });
                    continue;
                }
                AccessMode::Align1 => self.rows(operand, source),
                AccessMode::Align16 if instr.op.form() == Form::Ternary => {}
                AccessMode::Align16 => {
                    let stride = source.region.vert.get();
                    let allowed =
                        matches!(stride, 0 | 4) || (stride == 2 && self.target > Target::Gen7);
                    self.forbid(!allowed, Fault::VectorStride { operand, stride });
                }
            }
            let bytes = self.source_bytes(source);
            let block = match operand {
                Operand::Src(index) => instr.block_read(self.target, index, source),
                Operand::Dst => None,
            };
            self.extent(operand, source.reg, bytes, block.unwrap_or(bytes));
        }
        // The split rules presume operands that are sound by themselves.
        if instr.mode == AccessMode::Align1
            && instr.dst.reg.grf().is_some()
            && self.broken == before
        {
            self.splits();
        }
    }

    /// A region's `bytes` must be aligned elements in at most two registers. All that the opcode
    /// has `used` from there must exist.
    fn extent(&mut self, operand: Operand, reg: Reg, bytes: usize, used: usize) {
        // At best, an indirect operand starts a register.
        let byte = reg.byte().unwrap_or(0);
        let unit = self.target.element_size(reg.ty);
        self.forbid(!byte.is_multiple_of(unit), Fault::Misaligned { operand, byte, unit });
        let registers = (byte + bytes).div_ceil(GRF_BYTES);
        self.forbid(registers > 2, Fault::Span { operand, registers });
        self.within_file(operand, reg, (byte + used).div_ceil(GRF_BYTES));
    }

    pub(super) fn within_file(&mut self, operand: Operand, first: Reg, registers: usize) {
        if let Some(first) = first.grf() {
            let nr = usize::from(first) + registers.saturating_sub(1);
            self.forbid(nr >= GRF_COUNT, Fault::PastLastRegister { operand, nr });
        }
    }

    /// The bytes from a source's first element to the end of its furthest.
    fn source_bytes(&self, source: SrcReg) -> usize {
        (source.region.element(self.instr.exec.get() - 1) + 1)
            * self.target.element_size(source.reg.ty)
    }

    fn rows(&mut self, operand: Operand, source: SrcReg) {
        let (found, channels) = (source.region, self.instr.exec.get());
        let (vert, width, horiz) = (found.vert.get(), found.width.get(), found.horiz.get());
        self.forbid(width > channels, Fault::WideRow { operand, width, channels });
        let wanted = match () {
            () if found == Region::SCALAR => None,
            () if (channels, width) == (1, 1) || (vert, horiz) == (0, 0) => Some("<0,1,0>"),
            () if width == 1 && horiz != 0 => Some("with horizontal stride 0"),
            () if width == channels && horiz != 0 && vert != width * horiz => {
                Some("with the row's length as vertical stride")
            }
            () => None,
        };
        if let Some(wanted) = wanted {
            self.forbid(true, Fault::RegionSpelling { operand, found, wanted });
        }
        let crosses =
            source.row_crosses_register(self.instr.exec, self.target.element_size(source.reg.ty));
        self.forbid(crosses, Fault::RowCrossesRegister { operand });
    }

    /// An instruction over two registers runs as two halves, which the operands must allow.
    fn splits(&mut self) {
        let (instr, target) = (self.instr, self.target);
        let (origin, channels) = (instr.dst.reg.byte().unwrap_or(0), instr.exec.get());
        let step = instr.dst.stride.get() * target.element_size(instr.dst.reg.ty);
        let channels_below = |byte: usize| byte.saturating_sub(origin).div_ceil(step).min(channels);
        let is_double = |source: SrcReg| {
            source.reg.byte().is_some_and(|byte| byte + self.source_bytes(source) > GRF_BYTES)
        };
        let (part, lower) = match channels_below(GRF_BYTES) {
            lower if lower < channels => ("register", lower),
            _ if self.register_sources().any(|(_, source)| is_double(source)) => {
                ("half of its register", channels_below(OWORD_BYTES))
            }
            _ => return,
        };
        let upper = channels - lower;
        self.forbid(
            lower != 0 && upper != 0 && lower != upper,
            Fault::UnevenSplit { part, lower, upper },
        );
        if target < Target::Gen8 && channels_below(GRF_BYTES) * 2 == channels {
            for (operand, source) in self.register_sources() {
                self.forbid(!self.feeds_both_halves(source), Fault::SplitSource { operand });
            }
        }
    }

    /// Before Gen8, the second half reads as the first does, one register on.
    fn feeds_both_halves(&self, source: SrcReg) -> bool {
        let (instr, size) = (self.instr, self.target.element_size(source.reg.ty));
        let (Some(origin), Some(_)) = (source.reg.byte(), source.reg.grf()) else {
            return true;
        };
        let half = instr.exec.get() / 2;
        let at = |channel: usize| origin + source.region.element(channel) * size;
        let widens_words = size == 2
            && source.region.step() == Some(1)
            && instr.dst.reg.ty.size() == 4
            && instr.dst.stride.get() == 1;
        if at(2 * half - 1) < GRF_BYTES {
            return source.region.step() == Some(0) || widens_words;
        }
        let same_offset = at(half) == origin + GRF_BYTES;
        at(half - 1) < GRF_BYTES
            && at(half) >= GRF_BYTES
            && (same_offset || instr.sources_read().len() == 1)
    }
}
