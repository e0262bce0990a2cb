//! Rules about the operands' types, and the strides that conversions need.

use super::{Checker, Fault};
use crate::instr::{Function, Operand, Options};
use crate::op::{Form, Opcode, Traits};
use crate::operand::{ExecSize, ImmType, Src, Type};
use crate::word::AccessMode;
use crate::{Instr, Target};

/// What a vector immediate's destination is aligned to.
const VECTOR_ALIGNMENT: usize = 16;

impl Instr {
    pub(super) fn operand_types(&self) -> impl Iterator<Item = Type> {
        self.source_types().chain([self.dst.reg.ty])
    }

    fn source_types(&self) -> impl Iterator<Item = Type> {
        self.sources_read().iter().map(|source| source.ty())
    }

    /// The bytes that a channel computes in: those of the widest source, and at least a word.
    fn execution_size(&self) -> usize {
        self.source_types().map(Type::size).fold(2, usize::max)
    }

    /// Whether it has both `HF` and `F` operands, and no others.
    fn mixes_floats(&self) -> bool {
        let has = |wanted| self.operand_types().any(|ty| ty == wanted);
        has(Type::HF)
            && has(Type::F)
            && self.operand_types().all(|ty| matches!(ty, Type::HF | Type::F))
    }

    /// Whether it copies bytes to bytes unchanged.
    fn moves_bytes(&self) -> bool {
        let plain = self.src[0]
            .as_reg()
            .is_some_and(|source| source.reg.ty.size() == 1 && !source.negate && !source.abs);
        self.op == Opcode::Mov
            && plain
            && !self.has(Options::SATURATE)
            && self.dst.reg.ty.size() == 1
    }
}

impl Checker<'_> {
    pub(super) fn types(&mut self) {
        self.source_kinds();
        let instr = self.instr;
        let to = instr.dst.reg.ty;
        let is_narrow = |ty: Type| ty.size() == 1 || ty == Type::HF;
        // Intel's compiler does mix bytes with a 64-bit source, which is no direct conversion.
        let from = instr.source_types().max_by_key(|ty| ty.size()).unwrap_or(to);
        if (is_narrow(from) && to.size() == 8) || (from.size() == 8 && is_narrow(to)) {
            return self.forbid(true, Fault::Conversion { from, to });
        }
        self.forbid(instr.mixes_floats() && instr.op != Opcode::Mov, Fault::MixedFloats(instr.op));
        if instr.op.form() == Form::Ternary {
            return;
        }
        if let Some(Src::Imm(imm)) = instr.sources_read().last()
            && imm.ty().is_vector()
        {
            let (found, wanted) =
                (to.size() * instr.dst.stride.get(), if imm.ty() == ImmType::VF { 4 } else { 2 });
            self.forbid(found != wanted, Fault::VectorImmediate { found, wanted });
            self.dst_alignment(VECTOR_ALIGNMENT, 0);
        }
        if instr.exec != ExecSize::X1 {
            self.narrowing(from);
        }
        if let (Target::Gen8, AccessMode::Align16, 8, 4..) =
            (self.target, instr.mode, to.size(), instr.exec.get())
            && let Some(from) = instr.source_types().find(|ty| ty.size() < 8)
        {
            self.forbid(true, Fault::VectorConversion { from, to });
        }
    }

    fn source_kinds(&mut self) {
        let (instr, op) = (self.instr, self.instr.op);
        let (integer, float) = match instr.function {
            Function::Math(function) => (function.is_integer(), !function.is_integer()),
            _ => (op.is(Traits::INTEGER | Traits::LOGIC), op.is(Traits::FLOAT)),
        };
        for (index, found) in instr.source_types().enumerate() {
            let wanted = if integer { "integers" } else { "floats" };
            let wrong = if found.is_float() { integer } else { float };
            self.forbid(
                wrong,
                Fault::SourceType { operand: Operand::Src(index), op, found, wanted },
            );
        }
        if let (false, [first, second]) = (integer || float, instr.sources_read()) {
            let (first, second) = (first.ty(), second.ty());
            self.forbid(
                (first.is_float() || second.is_float()) && first != second && !instr.mixes_floats(),
                Fault::MixedSources(first, second),
            );
        }
    }

    /// A narrower destination keeps each element within the bytes that its channel computes in.
    fn narrowing(&mut self, from: Type) {
        let instr = self.instr;
        let (to, found) = (instr.dst.reg.ty, instr.dst.stride.get());
        if to.size() == 1 && found == 1 {
            return self.forbid(!instr.moves_bytes(), Fault::PackedBytes);
        }
        let half_and_integer = instr.mode == AccessMode::Align1
            && instr.operand_types().any(|ty| ty == Type::HF)
            && instr.operand_types().any(|ty| !ty.is_float());
        let lane =
            if half_and_integer { instr.execution_size().max(4) } else { instr.execution_size() };
        // Gen7 runs a `DF` as two channels, which a dword destination fills.
        let fills =
            lane <= to.size() || (self.target == Target::Gen7 && (lane, to.size()) == (8, 4));
        if fills && !half_and_integer {
            return;
        }
        if instr.mode == AccessMode::Align16 {
            return self.forbid(true, Fault::VectorConversion { from, to });
        }
        let wanted = lane.div_ceil(to.size());
        self.forbid(found != wanted && !instr.moves_bytes(), Fault::DstStride { found, wanted });
        if !fills {
            self.dst_alignment(lane, usize::from(to.size() == 1 && !half_and_integer));
        }
    }

    fn dst_alignment(&mut self, unit: usize, slack: usize) {
        if let Some(byte) = self.instr.dst.reg.byte() {
            self.forbid(
                byte % unit > slack,
                Fault::Misaligned { operand: Operand::Dst, byte, unit },
            );
        }
    }
}
