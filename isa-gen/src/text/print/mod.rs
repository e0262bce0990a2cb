//! One instruction's text, straight from its word.
//!
//! Decoding an [`Instr`] and packing it again costs more than printing. So the printer notes whether
//! it met anything that the text might hide, and only then are the hidden bits worked out.

mod operand;

use isa_common::{Sink, Text, texts};

use super::describe;
use super::hidden::is_shown;
use crate::instr::{
    Controls, DecodeError, Fetched, Function, NATIVE_BYTES, Native, Spare, put_immediate, read,
    scalar_swizzle,
};
use crate::op::{Form, Opcode, PredControl, Sfid};
use crate::operand::{ExecSize, Flag, HorizStride, ImmType, Src, SrcReg};
use crate::word::{AccessMode, GenericGen5, RegFile, ThreadControl};
use crate::{Instr, Target};

/// What a label's number follows.
pub(super) const LABEL: &str = "LABEL";
/// The numbers of the labels at an instruction's JIP and UIP.
pub(super) type JumpLabels = [Option<u32>; 2];

/// Where the operands start.
const COLUMNS: [usize; 4] = [16, 32, 48, 64];
const UIP_COLUMN: usize = 38;
const OPTIONS_COLUMN: usize = 64;
/// On a send's second line.
const DESCRIBED_OPTIONS_COLUMN: usize = 76;
const DESCRIPTION_INDENT: &str = "                            ";

static EXEC_SIZES: [Text<4>; ExecSize::ALL.len()] = texts!(ExecSize::ALL.len(), |n| Text::new("(")
    .and(ExecSize::ALL[n].name())
    .and(")"));

static FLAGS: [Text<4>; 4] = texts!(4, |n| Text::new("f")
    .and_number(n / 2)
    .and(".")
    .and_number(n % 2));

const fn channel_group(size: usize, nibble: usize) -> Text<4> {
    match size {
        _ if size < 8 || nibble % 2 == 1 => Text::new(" ").and_number(nibble + 1).and("N"),
        8 => Text::new(" ").and_number(nibble / 2 + 1).and("Q"),
        16 => Text::new(" ").and_number(nibble / 4 + 1).and("H"),
        _ => Text::EMPTY,
    }
}

/// An instruction's line or lines, up to the `;`.
pub(super) struct Line<'p, 'a, N> {
    out: &'p mut Sink<'a>,
    target: Target,
    word: N,
    op: Opcode,
    compacted: bool,
    /// Whether the text so far surely assembles to the very same bits.
    complete: bool,
}

impl<'p, 'a, N: Native> Line<'p, 'a, N> {
    #[inline(always)]
    pub fn new(out: &'p mut Sink<'a>, target: Target, found: &Fetched, op: Opcode) -> Self {
        let complete = found.spare == Spare::NONE;
        Self {
            out,
            target,
            word: N::of(found.native),
            op,
            compacted: found.compacted,
            complete,
        }
    }

    /// Writes an instruction with a destination and sources, and says whether it surely hides nothing.
    #[inline(always)]
    pub fn computing(mut self, form: Form) -> Result<bool, DecodeError> {
        let ternary = form == Form::Ternary;
        let controls = self.word.controls(ternary)?;
        let (mode, function) = (controls.mode, self.head(&controls)?);
        self.complete &= self.word.start_is_clear(ternary);
        self.out.pad_to(COLUMNS[0]);
        if ternary {
            self.three_operands(mode)?;
        } else {
            self.dst(mode)?;
            self.out.pad_to(COLUMNS[1]);
            if form == Form::Unary {
                self.last_source(0, mode)?;
            } else {
                self.register(0, &read::register(self.word, 0, mode)?, mode);
                self.out.pad_to(COLUMNS[2]);
                match function {
                    Function::Send(sfid) => self.message(sfid, mode),
                    _ => self.last_source(1, mode)?,
                }
            }
        }
        self.options(&controls, form == Form::Send);
        Ok(self.complete)
    }

    /// Writes any other instruction, which was decoded as `instr`.
    #[inline(never)]
    pub fn steering(mut self, instr: &Instr, labels: JumpLabels) -> Result<(), DecodeError> {
        let form = self.op.form();
        if form == Form::Nop {
            let marked = self.compacted && !self.out.is_plain();
            self.out
                .str("nop")
                .pad_to(OPTIONS_COLUMN)
                .str_if(marked, "{ compacted }")
                .str(";");
            return Ok(());
        }
        let controls = self.word.controls(false)?;
        self.head(&controls)?;
        self.out.pad_to(COLUMNS[0]);
        if form.has_dst() {
            operand::dst(self.out, &instr.dst, instr.mode);
            self.out.pad_to(COLUMNS[1]);
        }
        match (instr.jip, instr.sources()) {
            (Some(jip), _) => self.jumps(jip, instr.uip, labels),
            (None, [source]) => operand::any_source(self.out, source, instr.mode, self.op),
            _ => {}
        }
        self.options(&controls, false);
        Ok(())
    }

    /// Everything before the operands.
    #[inline(always)]
    fn head(&mut self, controls: &Controls) -> Result<Function, DecodeError> {
        let (out, op, flag) = (&mut *self.out, self.op, controls.scattered.flag);
        let (pred, function) = (controls.pred()?, controls.function(op)?);
        let mut shows_flag = pred.is_some();
        match pred {
            Some(pred) => {
                out.str(if pred.inverse { "(-" } else { "(+" })
                    .put(&FLAGS[flag.index()]);
                if pred.control != PredControl::Normal {
                    out.str(".").put(pred.control.text());
                }
                out.str(") ");
            }
            None => self.complete &= !controls.inverse,
        }
        out.put(op.text());
        if controls.saturate | controls.breakpoint {
            out.str_if(controls.saturate && op.form() != Form::Send, ".sat")
                .str_if(controls.breakpoint, ".breakpoint");
            self.complete &= op.form() != Form::Send;
        }
        if let Function::Cond(cond) = function {
            out.str(".").put(cond.text());
            if function.writes_flag(op) {
                out.str(".").put(&FLAGS[flag.index()]);
                shows_flag = true;
            }
        } else if let Function::Math(function) = function {
            out.str(" ").put(function.text());
        }
        out.put(&EXEC_SIZES[controls.exec as usize]);
        self.complete &= shows_flag || flag == Flag::F0_0;
        Ok(function)
    }

    #[inline(always)]
    fn dst(&mut self, mode: AccessMode) -> Result<(), DecodeError> {
        let dst = self.word.dst(mode)?;
        self.complete &=
            is_shown(dst.reg) && (mode == AccessMode::Align1 || dst.stride == HorizStride::H1);
        operand::dst(self.out, &dst, mode);
        Ok(())
    }

    #[inline(always)]
    fn register(&mut self, index: usize, source: &SrcReg, mode: AccessMode) {
        self.complete &= is_shown(source.reg) && self.word.source_is_clear(index, mode);
        operand::source(self.out, source, mode, || self.op.inverts_on(self.target));
    }

    #[inline(always)]
    fn last_source(&mut self, index: usize, mode: AccessMode) -> Result<(), DecodeError> {
        if self.word.class(index).0 != RegFile::Imm {
            self.register(index, &read::register(self.word, index, mode)?, mode);
            self.complete &=
                index == 1 || (self.word.class(1), self.word.dword3()) == ((RegFile::Arf, 0), 0);
            return Ok(());
        }
        let imm = read::immediate(self.word, index, self.op)?;
        let mut usual = self.word;
        if index == 0 {
            usual.clear_sources();
        }
        self.complete &= put_immediate(&mut usual, index, imm, self.op, self.compacted).is_ok()
            && usual == self.word;
        operand::immediate(self.out, imm, self.op);
        Ok(())
    }

    #[inline(always)]
    fn three_operands(&mut self, mode: AccessMode) -> Result<(), DecodeError> {
        read::allow_three_sources(self.target, mode, self.compacted)?;
        let dst = read::dst_of_three(self.word)?;
        self.complete &= is_shown(dst.reg);
        operand::dst(self.out, &dst, mode);
        self.one_of_three(0)?;
        self.one_of_three(1)?;
        self.one_of_three(2)
    }

    #[inline(always)]
    fn one_of_three(&mut self, index: usize) -> Result<(), DecodeError> {
        let (source, bits) = (
            read::one_of_three(self.word, index)?,
            read::source_word(self.word, index),
        );
        let usual_swizzle = !bits.rep_ctrl() || bits.swizzle() == scalar_swizzle(self.compacted);
        self.complete &= is_shown(source.reg) && usual_swizzle && !bits.subreg_nr_w();
        operand::one_of_three(self.out.pad_to(COLUMNS[index + 1]), &source);
        Ok(())
    }

    #[inline(always)]
    fn message(&mut self, sfid: Sfid, mode: AccessMode) {
        let immediate = self.word.class(1) == (RegFile::Imm, ImmType::UD as u8);
        self.complete &= immediate;
        let register = if immediate {
            None
        } else {
            read::descriptor(self.word, mode).as_reg()
        };
        message(
            self.out,
            self.target,
            sfid,
            self.word.dword3(),
            register.map(|register| (register, mode)),
        );
    }

    #[inline(always)]
    fn jumps(&mut self, jip: i32, uip: Option<i32>, labels: JumpLabels) {
        match (self.op, labels[0]) {
            (Opcode::Jmpi, None) => _ = self.out.signed(self.word.dword3().cast_signed()).str("D"),
            (Opcode::Jmpi, label) => jump(self.out, jip, label),
            (_, label) => jump(self.out.str("JIP:  "), jip, label),
        }
        if let Some(uip) = uip {
            jump(self.out.pad_to(UIP_COLUMN).str("UIP:  "), uip, labels[1]);
        }
    }

    #[inline(always)]
    fn options(&mut self, controls: &Controls, is_send: bool) {
        static OPENINGS: [Text; 4] = texts!(4, |n| Text::new("{ ")
            .and(AccessMode::ALL[n / 2].name())
            .and_if(n % 2 == 1, " WE_all"));
        /// By execution size, first channel in fours, and compaction.
        static GROUPS: [Text; 128] = texts!(128, |n| {
            Text::new(channel_group(1 << (n / 16), n / 2 % 8).as_str())
                .and_if(n % 2 == 1, " compacted")
        });
        let out = self.out.pad_to(OPTIONS_COLUMN);
        out.put(&OPENINGS[2 * controls.mode as usize + usize::from(controls.scattered.we_all)]);
        let (clear, check) = (
            controls.dependency.no_dd_clear(),
            controls.dependency.no_dd_check(),
        );
        if clear | check {
            out.str_if(clear, " NoDDClr")
                .str_if(clear && check, ",NoDDChk")
                .str_if(!clear && check, " NoDDChk");
        }
        let first = usize::from(controls.first_channel());
        out.put(&GROUPS[controls.exec as usize * 16 + first / 4 * 2 + usize::from(self.compacted)]);
        self.complete &=
            first == 0 || controls.exec.get() <= 8 || first.is_multiple_of(controls.exec.get());
        let ends = is_send && GenericGen5::from_bits(self.word.dword3()).end_of_thread();
        if controls.thread != ThreadControl::Normal || controls.acc_write || ends {
            let branches = self.op.has_branch_control(self.target);
            out.str_if(controls.thread == ThreadControl::Atomic, " atomic")
                .str_if(controls.thread == ThreadControl::Switch, " switch")
                .str_if(controls.acc_write && branches, " BranchCtrl")
                .str_if(controls.acc_write && !branches, " AccWrEnable")
                .str_if(ends, " EOT");
        }
        out.str(" };");
    }
}

/// A send's descriptor, and its second line up to the options.
#[inline(never)]
fn message(
    out: &mut Sink<'_>,
    target: Target,
    sfid: Sfid,
    bits: u32,
    register: Option<(SrcReg, AccessMode)>,
) {
    if let Some((register, mode)) = register {
        operand::any_source(out, &Src::Reg(register), mode, Opcode::Send);
        out.pad_to(COLUMNS[3]);
    }
    out.str("0x").hex(bits, 8).newline();
    out.begin(0, &[], NATIVE_BYTES)
        .str(DESCRIPTION_INDENT)
        .put(sfid.text())
        .str(" MsgDesc:");
    let (descriptor, as_mesa) = (
        register.is_none().then_some(GenericGen5::from_bits(bits)),
        out.is_plain(),
    );
    describe::message(out, target, sfid, descriptor, as_mesa);
    if out.column() + 1 < DESCRIBED_OPTIONS_COLUMN {
        out.pad_to(DESCRIBED_OPTIONS_COLUMN - 1);
    }
}

#[inline(always)]
fn jump(out: &mut Sink<'_>, distance: i32, label: Option<u32>) {
    match label {
        Some(number) => out.str(LABEL).unsigned(number),
        None => out.signed(distance),
    };
}
