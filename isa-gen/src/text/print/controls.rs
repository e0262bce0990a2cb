//! The text before and after the operands.

use isa_common::{Sink, Text, texts};

use super::{COLUMNS, Line, OPTIONS_COLUMN};
use crate::instr::{Function, Native, Scattered, read};
use crate::op::{Form, Opcode, PredControl};
use crate::operand::{ExecSize, Flag};
use crate::word::{AccessMode, GenericGen5, ThreadControl};

const SIZES: usize = 8;
/// Groups of four channels.
const NIBBLES: usize = 8;

static FLAGS: [Text<8>; 4] =
    texts!(4, |n| Text::new(".f").and_number(n / 2).and(".").and_number(n % 2));
/// By sign and flag.
static PREDICATES: [Text<8>; 8] = texts!(8, |n| Text::new(["(+f", "(-f"][n / 4])
    .and_number(n / 2 % 2)
    .and(".")
    .and_number(n % 2));
static EXEC_SIZES: [Text<4>; SIZES] =
    texts!(SIZES, |n| Text::new("(").and_number(1 << (n % ExecSize::ALL.len())).and(")"));

/// By opcode and execution size: the text up to the first operand, where nothing else is set.
static BARE_HEADS: [Text; Opcode::ALL.len() * SIZES] = texts!(Opcode::ALL.len() * SIZES, |n| {
    let mut text = Text::new(Opcode::ALL[n / SIZES].name()).and(EXEC_SIZES[n % SIZES].as_str());
    while text.as_str().len() < COLUMNS[0] {
        text = text.and(" ");
    }
    text
});

/// By execution size, first channel, access mode, `WE_all` and compaction: the options, where
/// none of the rare ones is set.
static COMMON_OPTIONS: [Text<48>; 8 * SIZES * NIBBLES] = texts!(8 * SIZES * NIBBLES, |n| {
    let group = channel_group(n / 8 / NIBBLES, n / 8 % NIBBLES);
    Text::new(opening(n / 4 % 2 == 1, n / 2 % 2 == 1).as_str())
        .and(group.as_str())
        .and_if(n % 2 == 1, " compacted")
        .and(" };")
});

/// By execution size and first channel: whether the size exists, and the text has the channel.
static SHOWN_GROUPS: [bool; SIZES * NIBBLES] = {
    let mut shown = [false; SIZES * NIBBLES];
    let mut n = 0;
    while n < ExecSize::ALL.len() * NIBBLES {
        let (channels, first) = (ExecSize::ALL[n / NIBBLES].get(), n % NIBBLES * 4);
        shown[n] = channels <= 8 || first % channels == 0;
        n += 1;
    }
    shown
};

const fn opening(align16: bool, we_all: bool) -> Text {
    Text::new("{ ").and(AccessMode::ALL[align16 as usize].name()).and_if(we_all, " WE_all")
}

const fn channel_group(size_code: usize, nibble: usize) -> Text<4> {
    match 1 << size_code {
        size if size < 8 || nibble % 2 == 1 => Text::new(" ").and_number(nibble + 1).and("N"),
        8 => Text::new(" ").and_number(nibble / 2 + 1).and("Q"),
        16 => Text::new(" ").and_number(nibble / 4 + 1).and("H"),
        _ => Text::EMPTY,
    }
}

impl<N: Native> Line<N> {
    /// Everything before the first operand.
    #[inline(always)]
    pub(super) fn head(&self, out: &mut Sink<'_>, form: Form) -> bool {
        let (codes, flag) = (self.codes(), self.word.scattered(form == Form::Ternary).flag);
        let flagged = (codes.predicate().get() != 0) | codes.inverse() | (flag != Flag::F0_0);
        let has_function =
            (codes.function().get() != 0 && form != Form::Send) || self.op == Opcode::Math;
        if flagged | codes.saturate() | codes.breakpoint() || has_function {
            return self.any_head(out, form) == Some(true);
        }
        out.put(&BARE_HEADS[self.op as usize * SIZES + usize::from(codes.exec())]);
        true
    }

    #[inline(never)]
    fn any_head(&self, out: &mut Sink<'_>, form: Form) -> Option<bool> {
        let (codes, scattered) = (self.codes(), self.word.scattered(form == Form::Ternary));
        let (flag, predicate) =
            (scattered.flag, read::predicate(codes.predicate(), self.mode()).ok()?);
        let function = read::function(codes.function(), self.op).ok()?;
        let saturates = codes.saturate() && form != Form::Send;
        let names_flag = matches!(function, Function::Cond(_)) && function.writes_flag(self.op);
        out.burst(
            #[inline(always)]
            |out| {
                if let Some(control) = predicate {
                    out.put(&PREDICATES[4 * usize::from(codes.inverse()) + flag.index()]);
                    if control != PredControl::Normal {
                        out.str(".").put(control.text());
                    }
                    out.str(") ");
                }
                out.put(self.op.text());
                if saturates | codes.breakpoint() {
                    out.str_if(saturates, ".sat").str_if(codes.breakpoint(), ".breakpoint");
                }
                match function {
                    Function::Cond(cond) => _ = out.str(".").put(cond.text()),
                    Function::Math(function) => _ = out.str(" ").put(function.text()),
                    Function::None | Function::Send(_) => {}
                }
                out.put_if(names_flag, &FLAGS[flag.index()]);
                out.put(&EXEC_SIZES[usize::from(codes.exec())]);
            },
        );
        out.pad_to(COLUMNS[0]);
        let shows_flag = predicate.is_some() | names_flag;
        let mut complete =
            (predicate.is_some() | !codes.inverse()) & (saturates == codes.saturate());
        if !shows_flag && flag != Flag::F0_0 {
            let mut usual = self.word;
            usual.put_scattered(Scattered { flag: Flag::F0_0, ..scattered }, form == Form::Ternary);
            complete &= self.note_stray(usual);
        }
        Some(complete)
    }

    /// From the last operand to the `;`.
    #[inline(always)]
    pub(super) fn options(&self, out: &mut Sink<'_>, form: Form) -> bool {
        let (codes, scattered) = (self.codes(), self.word.scattered(false));
        let nibble = usize::from(codes.quarter()) * 2 + usize::from(scattered.nibble);
        let group = usize::from(codes.exec()) * NIBBLES + nibble;
        let ends = form == Form::Send && GenericGen5::from_bits(self.word.dword3()).end_of_thread();
        out.pad_to(OPTIONS_COLUMN);
        if (self.word.dependency().to_bits().get() != 0)
            | (codes.thread().get() != 0)
            | codes.acc_write()
            || ends
        {
            return self.any_options(out, group, ends) && SHOWN_GROUPS[group];
        }
        let switches = (usize::from(codes.align16()) * 2 + usize::from(scattered.we_all)) * 2
            + usize::from(self.compacted);
        out.put(&COMMON_OPTIONS[group * 8 + switches]);
        SHOWN_GROUPS[group]
    }

    #[inline(never)]
    fn any_options(&self, out: &mut Sink<'_>, group: usize, ends: bool) -> bool {
        static OPENINGS: [Text; 4] = texts!(4, |n| opening(n / 2 == 1, n % 2 == 1));
        static GROUPS: [Text<4>; SIZES * NIBBLES] =
            texts!(SIZES * NIBBLES, |n| channel_group(n / NIBBLES, n % NIBBLES));
        let Ok(controls) = self.word.controls(false) else {
            return false;
        };
        let (clear, check) = (controls.dependency.no_dd_clear(), controls.dependency.no_dd_check());
        let branches = self.op.has_branch_control(self.target);
        out.put(&OPENINGS[2 * controls.mode as usize + usize::from(controls.scattered.we_all)])
            .str_if(clear, " NoDDClr")
            .str_if(check, if clear { ",NoDDChk" } else { " NoDDChk" })
            .put(&GROUPS[group])
            .str_if(self.compacted, " compacted")
            .str_if(controls.thread == ThreadControl::Atomic, " atomic")
            .str_if(controls.thread == ThreadControl::Switch, " switch")
            .str_if(controls.acc_write, if branches { " BranchCtrl" } else { " AccWrEnable" })
            .str_if(ends, " EOT")
            .str(" };");
        true
    }
}
