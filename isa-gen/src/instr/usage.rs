//! The registers that an instruction reads and writes.

use core::ops::{BitOr, BitOrAssign, Range};

use super::{Function, Instr, Options};
use crate::Target;
use crate::op::{Form, MathFn, Opcode, PredControl, Traits};
use crate::operand::{Arf, ArfNr, File, Flag, GRF_BYTES, GRF_COUNT, Location, Reg, SrcReg, Type};
use crate::word::AccessMode;

/// The channels that one [`Flag`] has bits for.
const FLAG_CHANNELS: usize = 16;

/// A set of whole registers. A partial write counts as a write.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RegSet {
    grfs: u128,
    flags: u8,
    /// The other architecture registers, by kind.
    arfs: u16,
}

impl RegSet {
    /// Whether it has general register `nr`.
    pub fn has_grf(self, nr: u8) -> bool {
        self.grfs.checked_shr(nr.into()).is_some_and(|rest| rest % 2 == 1)
    }

    /// Its general registers, in order.
    pub fn grfs(self) -> impl DoubleEndedIterator<Item = u8> {
        (0..GRF_COUNT as u8).filter(move |nr| self.has_grf(*nr))
    }

    /// Whether it has the flag.
    pub fn has_flag(self, flag: Flag) -> bool {
        self.flags & (1 << flag.index()) != 0
    }

    /// Whether it has an architecture register of this kind.
    pub fn has_arf(self, kind: Arf) -> bool {
        if kind == Arf::Flag { self.flags != 0 } else { self.arfs & (1 << kind as u8) != 0 }
    }

    /// Whether the sets share a register, so that their instructions can't be reordered.
    pub fn overlaps(self, other: Self) -> bool {
        self.grfs & other.grfs != 0 || self.flags & other.flags != 0 || self.arfs & other.arfs != 0
    }

    fn add_grfs(&mut self, numbers: Range<usize>) {
        for nr in numbers.start..numbers.end.min(GRF_COUNT) {
            self.grfs |= 1 << nr;
        }
    }

    fn add_flags(&mut self, numbers: Range<usize>) {
        for nr in numbers.start..numbers.end.min(4) {
            self.flags |= 1 << nr;
        }
    }

    fn add_arf(&mut self, kind: Arf) {
        self.arfs |= u16::from(kind != Arf::Null) << kind as u8;
    }

    /// Adds what holds these bytes, counted from an operand's first element.
    fn add(&mut self, reg: Reg, bytes: Range<usize>) {
        let Location::Direct { file, nr, byte } = reg.location else {
            self.grfs = u128::MAX;
            return;
        };
        let (start, end) = (usize::from(byte) + bytes.start, usize::from(byte) + bytes.end);
        match (file, reg.arf_kind()) {
            (File::Grf, _) => self.add_grfs(
                usize::from(nr) + start / GRF_BYTES..usize::from(nr) + end.div_ceil(GRF_BYTES),
            ),
            (_, Some(Arf::Flag)) => {
                let first = 2 * usize::from(ArfNr::from_bits(nr).index());
                self.add_flags(first + start / 2..first + end.div_ceil(2));
            }
            (_, Some(kind)) => self.add_arf(kind),
            _ => {}
        }
    }
}

impl BitOr for RegSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            grfs: self.grfs | other.grfs,
            flags: self.flags | other.flags,
            arfs: self.arfs | other.arfs,
        }
    }
}

impl BitOrAssign for RegSet {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Target {
    /// The bytes that a region counts as one element. Gen7 runs a `DF` as two channels of 4 bytes.
    pub(crate) fn element_size(self, ty: Type) -> usize {
        if self == Self::Gen7 { ty.size().min(4) } else { ty.size() }
    }
}

impl Instr {
    /// The registers that it may read, named or not. An indirect source may read any general one.
    ///
    /// With a computed descriptor, a payload counts as the longest there is.
    pub fn reads(&self, target: Target) -> RegSet {
        let mut set = RegSet::default();
        for (index, source) in self.sources_read().iter().enumerate() {
            if let Some(source) = source.as_reg() {
                self.add_source(&mut set, target, index, source);
            }
        }
        let mut operands = self
            .sources_read()
            .iter()
            .filter_map(|source| Some(source.as_reg()?.reg))
            .chain([self.dst.reg]);
        if operands.any(|reg| reg.byte().is_none()) {
            set.add_arf(Arf::Address);
        }
        if self.op.is(Traits::READS_ACC) || self.uses_macro_accumulators() {
            set.add_arf(Arf::Accumulator);
        }
        if self.op == Opcode::Wait {
            set.add_arf(Arf::Notification);
        }
        match self.pred {
            Some(pred) if matches!(pred.control, PredControl::AnyV | PredControl::AllV) => {
                set.add_flags(0..4)
            }
            Some(pred) => {
                // A group of 32 spans two flags, however few channels the instruction has.
                let all = matches!(pred.control, PredControl::Any32H | PredControl::All32H);
                set.add_flags(self.flags_used(pred.flag, if all { 32 } else { self.exec.get() }));
            }
            None => {}
        }
        set
    }

    /// The registers that it may write, named or not, reckoned as for [`reads`](Self::reads).
    pub fn writes(&self, target: Target) -> RegSet {
        let mut set = RegSet::default();
        let bytes = self.bytes_written(target);
        if self.op.form().has_dst() && bytes > 0 {
            set.add(self.dst.reg, 0..bytes);
        }
        if self.has(Options::ACC_WRITE)
            || self.op.is(Traits::WRITES_ACC)
            || self.uses_macro_accumulators()
        {
            set.add_arf(Arf::Accumulator);
        }
        if self.writes_flag() {
            set.add_flags(self.flags_used(self.flag, self.exec.get()));
        }
        if matches!(self.op.form(), Form::Jump | Form::Call | Form::Return) {
            set.add_arf(Arf::Ip);
        }
        set
    }

    /// As [`dst_bytes`](Self::dst_bytes), with what the opcode writes beyond its region.
    pub(crate) fn bytes_written(&self, target: Target) -> usize {
        let span = self.dst_bytes(target);
        match (self.op.form(), self.function) {
            (Form::Send, _) => {
                self.descriptor().map_or(31, |word| word.response_length().into()) * GRF_BYTES
            }
            (Form::Call, _) => 8,
            (_, Function::Math(MathFn::IntDivMod)) => 2 * span.next_multiple_of(GRF_BYTES),
            _ => span,
        }
    }

    /// The bytes from the destination's first element to the end of its last.
    pub(crate) fn dst_bytes(&self, target: Target) -> usize {
        ((self.exec.get() - 1) * self.dst.stride.get() + 1) * target.element_size(self.dst.reg.ty)
    }

    /// Whether its swizzles and write mask name special accumulators instead of components.
    pub(crate) fn uses_macro_accumulators(&self) -> bool {
        self.op == Opcode::Madm
            || matches!(self.function, Function::Math(function) if function.is_macro())
    }

    fn flags_used(&self, flag: Flag, channels: usize) -> Range<usize> {
        let first = flag.index() * FLAG_CHANNELS + usize::from(self.first_channel);
        first / FLAG_CHANNELS..(first + channels).div_ceil(FLAG_CHANNELS)
    }

    fn add_source(&self, set: &mut RegSet, target: Target, index: usize, source: SrcReg) {
        let size = target.element_size(source.reg.ty);
        if let Some(bytes) = self.block_read(target, index, source) {
            return set.add(source.reg, 0..bytes);
        }
        for channel in 0..self.exec.get() {
            let start = source.region.element(channel) * size;
            set.add(source.reg, start..start + size);
        }
    }

    /// How many bytes it reads from a source, where the region does not say.
    pub(crate) fn block_read(&self, target: Target, index: usize, source: SrcReg) -> Option<usize> {
        let size = target.element_size(source.reg.ty);
        Some(match (self.op, index) {
            (Opcode::Send | Opcode::Sendc, 0) => {
                self.descriptor().map_or(15, |word| word.msg_length().into()) * GRF_BYTES
            }
            (Opcode::Ret, _) => 8,
            (Opcode::Pln | Opcode::Line, 0) => 16,
            // It reads both barycentric coordinates.
            (Opcode::Pln, _) => 2 * self.exec.get().max(8) * size,
            // The two halves of 64-bit vectors are laid out one after the other.
            _ if self.mode == AccessMode::Align16 && size == 8 && source.region.vert.get() != 0 => {
                self.exec.get() * size
            }
            _ => return None,
        })
    }
}
