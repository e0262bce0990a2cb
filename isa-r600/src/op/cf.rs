//! Control flow opcodes.

use gpu_instr::u4;

use super::{NONE, by_number};
use crate::Target;

/// `CF_INST` of the prefix that gives an ALU clause four constant sets.
pub(crate) const ALU_EXT: u4 = u4!(12);

/// What a control flow opcode's words hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CfKind {
    /// Runs an ALU clause. These are numbered apart from the others.
    Alu,
    /// Runs a fetch clause.
    Fetch,
    /// Exports a pixel, a position or a parameter.
    Export,
    /// Writes to a ring, a stream or scratch memory.
    Mem,
    /// Writes to a random access target.
    Rat,
    /// Starts, ends or leaves a loop.
    Loop,
    /// Jumps, or works on the stack.
    Branch,
    /// Calls a subroutine of the same program.
    Call,
    /// Emits a vertex or cuts a strip, on the stream in `count`.
    Emit,
    /// Has no clause and no target.
    Other,
}
use CfKind as K;

/// The properties of a [`CfOp`].
#[derive(Clone, Copy, Debug)]
pub struct CfInfo {
    /// What its words hold.
    pub kind: CfKind,
    numbers: [u8; 4],
}

const fn op(kind: CfKind, numbers: [u8; 4]) -> CfInfo {
    CfInfo { kind, numbers }
}

impl CfOp {
    /// `CF_INST` on a class. `None` if the class lacks it.
    #[inline]
    pub const fn number(self, target: Target) -> Option<u8> {
        match self.info().numbers[target as usize] {
            NONE => None,
            number => Some(number),
        }
    }

    /// Whether Mesa lets it carry the end of program. On `CALL_FS` that hangs the GPU.
    pub(crate) fn can_end(self) -> bool {
        !self.has_target() && self != Self::CallFs
    }

    /// What its words hold.
    #[inline]
    pub const fn kind(self) -> CfKind {
        self.info().kind
    }

    /// Whether its address is that of another control flow instruction.
    #[inline]
    pub const fn has_target(self) -> bool {
        matches!(self.kind(), K::Loop | K::Branch | K::Call)
    }

    /// Whether its target is, as a rule, the instruction after it.
    pub(crate) const fn falls_through(self) -> bool {
        matches!(self, Self::Push | Self::Pop | Self::PushWqm | Self::PopWqm)
    }

    /// Whether it opens a loop.
    pub const fn starts_loop(self) -> bool {
        matches!(self, Self::LoopStart | Self::LoopStartDx10 | Self::LoopStartNoAl)
    }

    /// The opcode that has this [`number`](Self::number), among the ALU clauses or the others.
    #[inline]
    pub fn from_number(target: Target, alu: bool, number: u8) -> Option<Self> {
        static OPS: [[Option<CfOp>; 512]; 4] = by_number!(CfOp, 512, |op, target| {
            match op.number(target) {
                Some(number) => Some(matches!(op.kind(), K::Alu) as u16 * 256 + number as u16),
                None => None,
            }
        });
        OPS[target as usize][usize::from(alu) * 256 + usize::from(number)]
    }
}

isa_common::table! {
    /// What a control flow instruction does.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum CfOp: CfInfo {
        Nop, "NOP", op(K::Other, [0x00, 0x00, 0x00, 0x00]);
        Tex, "TEX", op(K::Fetch, [0x01, 0x01, 0x01, 0x01]);
        Vtx, "VTX", op(K::Fetch, [0x02, 0x02, 0x02, NONE]);
        VtxTc, "VTX_TC", op(K::Fetch, [0x03, 0x03, NONE, NONE]);
        Gds, "GDS", op(K::Fetch, [NONE, NONE, 0x03, 0x03]);
        LoopStart, "LOOP_START", op(K::Loop, [0x04, 0x04, 0x04, 0x04]);
        LoopEnd, "LOOP_END", op(K::Loop, [0x05, 0x05, 0x05, 0x05]);
        LoopStartDx10, "LOOP_START_DX10", op(K::Loop, [0x06, 0x06, 0x06, 0x06]);
        LoopStartNoAl, "LOOP_START_NO_AL", op(K::Loop, [0x07, 0x07, 0x07, 0x07]);
        LoopContinue, "LOOP_CONTINUE", op(K::Loop, [0x08, 0x08, 0x08, 0x08]);
        LoopBreak, "LOOP_BREAK", op(K::Loop, [0x09, 0x09, 0x09, 0x09]);
        Jump, "JUMP", op(K::Branch, [0x0a, 0x0a, 0x0a, 0x0a]);
        Push, "PUSH", op(K::Branch, [0x0b, 0x0b, 0x0b, 0x0b]);
        PushElse, "PUSH_ELSE", op(K::Branch, [0x0c, 0x0c, NONE, NONE]);
        Else, "ELSE", op(K::Branch, [0x0d, 0x0d, 0x0d, 0x0d]);
        Pop, "POP", op(K::Branch, [0x0e, 0x0e, 0x0e, 0x0e]);
        PopJump, "POP_JUMP", op(K::Branch, [0x0f, 0x0f, NONE, NONE]);
        PopPush, "POP_PUSH", op(K::Branch, [0x10, 0x10, NONE, NONE]);
        PopPushElse, "POP_PUSH_ELSE", op(K::Branch, [0x11, 0x11, NONE, NONE]);
        Call, "CALL", op(K::Call, [0x12, 0x12, 0x12, 0x12]);
        CallFs, "CALL_FS", op(K::Other, [0x13, 0x13, 0x13, 0x13]);
        Ret, "RET", op(K::Other, [0x14, 0x14, 0x14, 0x14]);
        EmitVertex, "EMIT_VERTEX", op(K::Emit, [0x15, 0x15, 0x15, 0x15]);
        EmitCutVertex, "EMIT_CUT_VERTEX", op(K::Emit, [0x16, 0x16, 0x16, 0x16]);
        CutVertex, "CUT_VERTEX", op(K::Emit, [0x17, 0x17, 0x17, 0x17]);
        Kill, "KILL", op(K::Other, [0x18, 0x18, 0x18, 0x18]);
        EndProgram, "END_PROGRAM", op(K::Other, [0x19, 0x19, 0x19, 0x19]);
        WaitAck, "WAIT_ACK", op(K::Other, [NONE, 0x1a, 0x1a, 0x1a]);
        TexAck, "TEX_ACK", op(K::Fetch, [NONE, 0x1b, 0x1b, 0x1b]);
        VtxAck, "VTX_ACK", op(K::Fetch, [NONE, 0x1c, 0x1c, NONE]);
        VtxTcAck, "VTX_TC_ACK", op(K::Fetch, [NONE, 0x1d, NONE, NONE]);
        Jumptable, "JUMPTABLE", op(K::Branch, [NONE, NONE, 0x1d, 0x1d]);
        WaveSync, "WAVE_SYNC", op(K::Other, [NONE, NONE, 0x1e, 0x1e]);
        Halt, "HALT", op(K::Other, [NONE, NONE, 0x1f, 0x1f]);
        CfEnd, "CF_END", op(K::Other, [NONE, NONE, NONE, 0x20]);
        LdsDealloc, "LDS_DEALLOC", op(K::Other, [NONE, NONE, NONE, 0x21]);
        PushWqm, "PUSH_WQM", op(K::Branch, [NONE, NONE, NONE, 0x22]);
        PopWqm, "POP_WQM", op(K::Branch, [NONE, NONE, NONE, 0x23]);
        ElseWqm, "ELSE_WQM", op(K::Branch, [NONE, NONE, NONE, 0x24]);
        JumpAny, "JUMP_ANY", op(K::Branch, [NONE, NONE, NONE, 0x25]);
        Reactivate, "REACTIVATE", op(K::Other, [NONE, NONE, NONE, 0x26]);
        ReactivateWqm, "REACTIVATE_WQM", op(K::Other, [NONE, NONE, NONE, 0x27]);
        Interrupt, "INTERRUPT", op(K::Other, [NONE, NONE, NONE, 0x28]);
        InterruptAndSleep, "INTERRUPT_AND_SLEEP", op(K::Other, [NONE, NONE, NONE, 0x29]);
        SetPriority, "SET_PRIORITY", op(K::Other, [NONE, NONE, NONE, 0x2a]);
        MemStream0Buf0, "MEM_STREAM0_BUF0", op(K::Mem, [NONE, NONE, 0x40, 0x40]);
        MemStream0Buf1, "MEM_STREAM0_BUF1", op(K::Mem, [NONE, NONE, 0x41, 0x41]);
        MemStream0Buf2, "MEM_STREAM0_BUF2", op(K::Mem, [NONE, NONE, 0x42, 0x42]);
        MemStream0Buf3, "MEM_STREAM0_BUF3", op(K::Mem, [NONE, NONE, 0x43, 0x43]);
        MemStream1Buf0, "MEM_STREAM1_BUF0", op(K::Mem, [NONE, NONE, 0x44, 0x44]);
        MemStream1Buf1, "MEM_STREAM1_BUF1", op(K::Mem, [NONE, NONE, 0x45, 0x45]);
        MemStream1Buf2, "MEM_STREAM1_BUF2", op(K::Mem, [NONE, NONE, 0x46, 0x46]);
        MemStream1Buf3, "MEM_STREAM1_BUF3", op(K::Mem, [NONE, NONE, 0x47, 0x47]);
        MemStream2Buf0, "MEM_STREAM2_BUF0", op(K::Mem, [NONE, NONE, 0x48, 0x48]);
        MemStream2Buf1, "MEM_STREAM2_BUF1", op(K::Mem, [NONE, NONE, 0x49, 0x49]);
        MemStream2Buf2, "MEM_STREAM2_BUF2", op(K::Mem, [NONE, NONE, 0x4a, 0x4a]);
        MemStream2Buf3, "MEM_STREAM2_BUF3", op(K::Mem, [NONE, NONE, 0x4b, 0x4b]);
        MemStream3Buf0, "MEM_STREAM3_BUF0", op(K::Mem, [NONE, NONE, 0x4c, 0x4c]);
        MemStream3Buf1, "MEM_STREAM3_BUF1", op(K::Mem, [NONE, NONE, 0x4d, 0x4d]);
        MemStream3Buf2, "MEM_STREAM3_BUF2", op(K::Mem, [NONE, NONE, 0x4e, 0x4e]);
        MemStream3Buf3, "MEM_STREAM3_BUF3", op(K::Mem, [NONE, NONE, 0x4f, 0x4f]);
        MemStream0, "MEM_STREAM0", op(K::Mem, [0x20, 0x20, NONE, NONE]);
        MemStream1, "MEM_STREAM1", op(K::Mem, [0x21, 0x21, NONE, NONE]);
        MemStream2, "MEM_STREAM2", op(K::Mem, [0x22, 0x22, NONE, NONE]);
        MemStream3, "MEM_STREAM3", op(K::Mem, [0x23, 0x23, NONE, NONE]);
        MemScratch, "MEM_SCRATCH", op(K::Mem, [0x24, 0x24, 0x50, 0x50]);
        MemReduct, "MEM_REDUCT", op(K::Mem, [0x25, 0x25, NONE, NONE]);
        MemRing, "MEM_RING", op(K::Mem, [0x26, 0x26, 0x52, 0x52]);
        Export, "EXPORT", op(K::Export, [0x27, 0x27, 0x53, 0x53]);
        ExportDone, "EXPORT_DONE", op(K::Export, [0x28, 0x28, 0x54, 0x54]);
        MemExport, "MEM_EXPORT", op(K::Mem, [NONE, 0x3a, 0x55, 0x55]);
        MemRat, "MEM_RAT", op(K::Rat, [NONE, NONE, 0x56, 0x56]);
        MemRatNocache, "MEM_RAT_NOCACHE", op(K::Rat, [NONE, NONE, 0x57, 0x57]);
        MemRing1, "MEM_RING1", op(K::Mem, [NONE, NONE, 0x58, 0x58]);
        MemRing2, "MEM_RING2", op(K::Mem, [NONE, NONE, 0x59, 0x59]);
        MemRing3, "MEM_RING3", op(K::Mem, [NONE, NONE, 0x5a, 0x5a]);
        MemMemCombined, "MEM_MEM_COMBINED", op(K::Mem, [NONE, NONE, 0x5b, 0x5b]);
        MemRatCombinedNocache, "MEM_RAT_COMBINED_NOCACHE", op(K::Rat, [NONE, NONE, 0x5c, 0x5c]);
        MemRatCombined, "MEM_RAT_COMBINED", op(K::Rat, [NONE, NONE, NONE, 0x5d]);
        ExportDoneEnd, "EXPORT_DONE_END", op(K::Export, [NONE, NONE, NONE, 0x5e]);
        Alu, "ALU", op(K::Alu, [0x08, 0x08, 0x08, 0x08]);
        AluPushBefore, "ALU_PUSH_BEFORE", op(K::Alu, [0x09, 0x09, 0x09, 0x09]);
        AluPopAfter, "ALU_POP_AFTER", op(K::Alu, [0x0a, 0x0a, 0x0a, 0x0a]);
        AluPop2After, "ALU_POP2_AFTER", op(K::Alu, [0x0b, 0x0b, 0x0b, 0x0b]);
        AluContinue, "ALU_CONTINUE", op(K::Alu, [0x0d, 0x0d, 0x0d, NONE]);
        AluBreak, "ALU_BREAK", op(K::Alu, [0x0e, 0x0e, 0x0e, NONE]);
        AluValidPixelMode, "ALU_VALID_PIXEL_MODE", op(K::Alu, [NONE, NONE, NONE, 0x0e]);
        AluElseAfter, "ALU_ELSE_AFTER", op(K::Alu, [0x0f, 0x0f, 0x0f, 0x0f]);
    }
}
