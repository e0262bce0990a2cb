//! One instruction's text, straight from its word.
//!
//! Decoding an [`Instr`] and packing it again costs more than printing. So the printer notes whether
//! it met anything that the text might hide, and only then are the hidden bits worked out.

mod codes;
mod controls;
mod direct;
mod jump;
mod operand;

use core::cell::Cell;

use isa_common::Sink;

use self::codes::Codes;
pub(super) use self::jump::{BlankJumps, JumpLabels};
use super::describe;
use super::hidden::is_shown;
use crate::instr::{NATIVE_BYTES, Native, put_immediate, read, scalar_swizzle};
use crate::op::{Form, Opcode, Sfid};
use crate::operand::{HorizStride, ImmType};
use crate::word::{AccessMode, GenericGen5, RegFile};
use crate::{Instr, Target};

/// What a label's number follows.
pub(super) const LABEL: &str = "LABEL";

/// Where the operands start.
const COLUMNS: [usize; 4] = [16, 32, 48, 64];
const OPTIONS_COLUMN: usize = 64;
/// On a send's second line.
const DESCRIBED_OPTIONS_COLUMN: usize = 76;
const DESCRIPTION_INDENT: &str = "                            ";

/// An instruction to be written, up to its `;`.
///
/// Each part's method says whether its text surely hides nothing. One that meets a reserved code
/// says no, and decoding then names the fault.
pub(super) struct Line<N> {
    pub word: N,
    pub target: Target,
    pub op: Opcode,
    pub compacted: bool,
    /// Hidden bits that are so common that they are noted here, and don't count as hiding.
    pub stray: Cell<u128>,
}

impl<N: Native> Line<N> {
    /// Writes an instruction with a destination and sources.
    #[inline(always)]
    pub fn computing(&self, out: &mut Sink<'_>, form: Form) -> bool {
        // Each arm is compiled for its own sources.
        let direct = match (form, self.word.class(0).0, self.word.class(1).0) {
            (Form::Binary, _, RegFile::Imm) => self.direct(out, Form::Binary, 1),
            (Form::Binary, ..) => self.direct(out, Form::Binary, 2),
            (Form::Unary, RegFile::Imm, _) => self.direct(out, Form::Unary, 0),
            (Form::Unary, ..) => self.direct(out, Form::Unary, 1),
            (Form::Send, ..) => self.direct(out, Form::Send, 1),
            _ => return self.with_three_sources(out) == Some(true),
        };
        direct.unwrap_or_else(|| self.with_any_operands(out, form))
    }

    #[inline(never)]
    fn with_any_operands(&self, out: &mut Sink<'_>, form: Form) -> bool {
        let mut complete =
            self.word.start_is_clear(false) & self.head(out, form) & self.any_dst(out);
        out.pad_to(COLUMNS[1]);
        if form != Form::Unary {
            complete &= self.any_register(out, 0);
            out.pad_to(COLUMNS[2]);
        }
        let last = usize::from(form != Form::Unary);
        complete &= if form == Form::Send || self.word.class(last).0 == RegFile::Imm {
            self.immediate_or_message(out, form)
        } else {
            self.any_register(out, last) & (last == 1 || self.lacks_source_1())
        };
        complete & self.options(out, form)
    }

    #[inline(always)]
    fn lacks_source_1(&self) -> bool {
        (self.word.class(1) == (RegFile::Arf, 0)) & (self.word.dword3() == 0)
    }

    /// A last source that is no register.
    #[inline(always)]
    fn immediate_or_message(&self, out: &mut Sink<'_>, form: Form) -> bool {
        match form {
            Form::Send => self.message(out) == Some(true),
            Form::Unary => self.immediate(out, 0),
            _ => self.immediate(out, 1),
        }
    }

    /// Writes any other instruction, which was decoded as `instr`.
    #[inline(always)]
    pub fn steering(&self, out: &mut Sink<'_>, instr: &Instr, labels: JumpLabels) {
        let form = self.op.form();
        if form == Form::Nop {
            let marked = self.compacted && !out.is_plain();
            out.str("nop").pad_to(OPTIONS_COLUMN).str_if(marked, "{ compacted }").str(";");
            return;
        }
        self.head(out, form);
        if form.has_dst() {
            self.any_dst(out);
            out.pad_to(COLUMNS[1]);
        }
        match (instr.jip, instr.sources()) {
            (Some(jip), _) => self.jumps(out, jip, instr.uip, labels),
            (None, [source]) => operand::any_source(out, source, instr.mode, self.op),
            _ => {}
        }
        self.options(out, form);
    }

    #[inline(never)]
    fn with_three_sources(&self, out: &mut Sink<'_>) -> Option<bool> {
        read::allow_three_sources(self.target, self.mode(), self.compacted).ok()?;
        let mut complete = self.word.start_is_clear(true) & self.head(out, Form::Ternary);
        let dst = read::dst_of_three(self.word).ok()?;
        operand::dst(out, &dst, AccessMode::Align16);
        complete &= is_shown(dst.reg)
            & self.one_of_three(out, 0)?
            & self.one_of_three(out, 1)?
            & self.one_of_three(out, 2)?;
        Some(complete & self.options(out, Form::Ternary))
    }

    #[inline(always)]
    fn one_of_three(&self, out: &mut Sink<'_>, index: usize) -> Option<bool> {
        let (source, bits) =
            (read::one_of_three(self.word, index).ok()?, read::source_word(self.word, index));
        operand::one_of_three(out.pad_to(COLUMNS[index + 1]), &source);
        let usual_swizzle = !bits.rep_ctrl() || bits.swizzle() == scalar_swizzle(self.compacted);
        Some(is_shown(source.reg) && usual_swizzle && !bits.subreg_nr_w())
    }

    #[inline(never)]
    fn any_dst(&self, out: &mut Sink<'_>) -> bool {
        let mode = self.mode();
        let Ok(dst) = self.word.dst(mode) else {
            return false;
        };
        operand::dst(out, &dst, mode);
        is_shown(dst.reg) && (mode == AccessMode::Align1 || dst.stride == HorizStride::H1)
    }

    #[inline(never)]
    fn any_register(&self, out: &mut Sink<'_>, index: usize) -> bool {
        let mode = self.mode();
        let Ok(source) = read::register(self.word, index, mode) else {
            return false;
        };
        operand::source(out, &source, mode, self.op.inverts_on(self.target));
        is_shown(source.reg) & self.word.source_is_clear(index, mode)
    }

    #[inline(always)]
    fn immediate(&self, out: &mut Sink<'_>, index: usize) -> bool {
        let Ok(imm) = read::immediate(self.word, index, self.op) else {
            return false;
        };
        operand::immediate(out, imm, self.op);
        if index == 1 && imm.ty().width() == 32 {
            return true;
        }
        let mut usual = self.word;
        if index == 0 {
            usual.clear_sources();
        }
        put_immediate(&mut usual, index, imm, self.op, self.compacted).is_ok()
            && (usual == self.word || self.note_stray(usual))
    }

    /// Notes where the word differs from the `usual` one. Says whether those fields' names are sure.
    #[inline(always)]
    fn note_stray(&self, usual: N) -> bool {
        self.stray.set(self.stray.get() | (usual.bits() ^ self.word.bits()));
        !self.codes().align16() && self.op != Opcode::Dim
    }

    /// A send's descriptor, and its second line up to the options.
    #[inline(never)]
    fn message(&self, out: &mut Sink<'_>) -> Option<bool> {
        let sfid = Sfid::from_bits(self.codes().function()).ok()?;
        let (bits, class) = (self.word.dword3(), self.word.class(1));
        let descriptor = (class.0 == RegFile::Imm).then_some(GenericGen5::from_bits(bits));
        if descriptor.is_none() {
            operand::any_source(
                out,
                &read::descriptor(self.word, self.mode()),
                self.mode(),
                self.op,
            );
            out.pad_to(COLUMNS[3]);
        }
        out.str("0x").hex(bits, 8).newline();
        out.begin(0, &[], NATIVE_BYTES).str(DESCRIPTION_INDENT).put(sfid.text()).str(" MsgDesc:");
        let as_mesa = out.is_plain();
        describe::message(out, self.target, sfid, descriptor, as_mesa);
        if out.column() + 1 < DESCRIBED_OPTIONS_COLUMN {
            out.pad_to(DESCRIBED_OPTIONS_COLUMN - 1);
        }
        Some(class == (RegFile::Imm, ImmType::UD as u8))
    }

    #[inline(always)]
    fn codes(&self) -> Codes {
        Codes::from_bits(self.word.bits())
    }

    #[inline(always)]
    fn mode(&self) -> AccessMode {
        AccessMode::from_bits(self.codes().align16().into())
    }
}
