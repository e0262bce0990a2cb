//! One instruction's text.

mod operand;

use isa_common::{Sink, Text, texts};

use super::{describe, hidden};
use crate::instr::{Fetched, Function, NATIVE_BYTES, Options};
use crate::op::{Form, Opcode, PredControl, Sfid};
use crate::operand::{ExecSize, Flag, Src};
use crate::word::AccessMode;
use crate::{Instr, Target};

/// What a label's number follows.
pub(super) const LABEL: &str = "LABEL";
/// The numbers of the labels at an instruction's JIP and UIP.
pub(super) type JumpLabels = [Option<u32>; 2];

/// Where the operands start.
const COLUMNS: [usize; 4] = [16, 32, 48, 64];
const UIP_COLUMN: usize = 38;
const OPTIONS_COLUMN: usize = 64;
const DESCRIPTION_INDENT: &str = "                            ";

static EXEC_SIZES: [Text<4>; ExecSize::ALL.len()] = texts!(ExecSize::ALL.len(), |n| Text::new("(")
    .and(ExecSize::ALL[n].name())
    .and(")"));

/// By execution size and first channel in fours.
static CHANNEL_GROUPS: [Text<4>; 8 * 8] = texts!(8 * 8, |n| {
    let (size, nibble) = (1 << (n / 8), n % 8);
    match size {
        _ if size < 8 || nibble % 2 == 1 => Text::new(" ").and_number(nibble + 1).and("N"),
        8 => Text::new(" ").and_number(nibble / 2 + 1).and("Q"),
        16 => Text::new(" ").and_number(nibble / 4 + 1).and("H"),
        _ => Text::EMPTY,
    }
});

/// Writes the instruction's line or lines. It leaves `instr` as its text alone would assemble.
#[inline]
pub(super) fn line(
    out: &mut Sink<'_>,
    target: Target,
    instr: &mut Instr,
    found: &Fetched,
    labels: JumpLabels,
) {
    let form = instr.op.form();
    head(out, instr, form);
    let inverts = instr.op.inverts_on(target);
    match form {
        Form::Unary | Form::Binary | Form::Wait => {
            operand::dst(out.pad_to(COLUMNS[0]), &instr.dst, instr.mode);
            for (source, column) in instr.src[..form.sources()].iter().zip(&COLUMNS[1..]) {
                operand::source(out.pad_to(*column), source, instr, inverts);
            }
        }
        Form::Ternary => {
            operand::dst(out.pad_to(COLUMNS[0]), &instr.dst, instr.mode);
            for (source, column) in instr.src.iter().zip(&COLUMNS[1..]) {
                operand::one_of_three(out.pad_to(*column), source);
            }
        }
        Form::Send => send(out, target, instr, found),
        Form::Jump | Form::Call | Form::Return => flow(out, instr, found, labels),
        Form::Nop | Form::Bare => {}
    }
    out.pad_to(OPTIONS_COLUMN);
    match form {
        Form::Nop if out.is_plain() || !instr.has(Options::COMPACTED) => out.str(";"),
        Form::Nop => out.str("{ compacted };"),
        _ => options(out, instr),
    };
    if !out.is_plain() {
        hidden::annotate(out, target, instr, found, labels[0].is_some());
    }
    out.newline();
}

/// Everything before the operands.
#[inline(always)]
fn head(out: &mut Sink<'_>, instr: &Instr, form: Form) {
    if let Some(pred) = instr.pred {
        flag(out.str(if pred.inverse { "(-" } else { "(+" }), pred.flag);
        if pred.control != PredControl::Normal {
            out.str(".").put(pred.control.text());
        }
        out.str(") ");
    }
    out.put(instr.op.text());
    if instr.has(Options::SATURATE.union(Options::BREAKPOINT)) {
        out.str_if(instr.has(Options::SATURATE) && form != Form::Send, ".sat");
        out.str_if(instr.has(Options::BREAKPOINT), ".breakpoint");
    }
    match instr.function {
        Function::Cond(cond) => {
            out.str(".").put(cond.text());
            if instr.writes_flag() {
                flag(out.str("."), instr.flag);
            }
        }
        Function::Math(function) => {
            out.str(" ").put(function.text());
        }
        Function::None | Function::Send(_) => {}
    }
    out.put_if(form != Form::Nop, &EXEC_SIZES[instr.exec as usize]);
}

#[inline(always)]
fn flag(out: &mut Sink<'_>, flag: Flag) {
    static FLAGS: [Text<4>; 4] = texts!(4, |n| Text::new("f")
        .and_number(n / 2)
        .and(".")
        .and_number(n % 2));
    out.put(&FLAGS[flag.index()]);
}

#[inline(always)]
fn options<'s, 'a>(out: &'s mut Sink<'a>, instr: &Instr) -> &'s mut Sink<'a> {
    static OPENINGS: [Text; 4] = texts!(4, |n| Text::new("{ ")
        .and(AccessMode::ALL[n / 2].name())
        .and_if(n % 2 == 1, " WE_all"));
    let has = |option| instr.has(option);
    out.put(&OPENINGS[2 * instr.mode as usize + usize::from(has(Options::WE_ALL))]);
    if has(Options::NO_DD_CLEAR.union(Options::NO_DD_CHECK)) {
        out.str_if(has(Options::NO_DD_CLEAR), " NoDDClr");
        if has(Options::NO_DD_CHECK) {
            out.str(if has(Options::NO_DD_CLEAR) {
                ",NoDDChk"
            } else {
                " NoDDChk"
            });
        }
    }
    out.put(&CHANNEL_GROUPS[instr.exec as usize * 8 + usize::from(instr.first_channel / 4 % 8)]);
    out.str_if(has(Options::COMPACTED), " compacted");
    const LAST: Options = Options::ATOMIC
        .union(Options::SWITCH)
        .union(Options::BRANCH_CONTROL)
        .union(Options::ACC_WRITE)
        .union(Options::EOT);
    if has(LAST) {
        out.str_if(has(Options::ATOMIC), " atomic")
            .str_if(has(Options::SWITCH), " switch")
            .str_if(has(Options::BRANCH_CONTROL), " BranchCtrl")
            .str_if(has(Options::ACC_WRITE), " AccWrEnable")
            .str_if(has(Options::EOT), " EOT");
    }
    out.str(" };")
}

fn send(out: &mut Sink<'_>, target: Target, instr: &Instr, found: &Fetched) {
    operand::dst(out.pad_to(COLUMNS[0]), &instr.dst, instr.mode);
    operand::source(out.pad_to(COLUMNS[1]), &instr.src[0], instr, false);
    out.pad_to(COLUMNS[2]);
    if let Src::Reg(_) = instr.src[1] {
        operand::source(out, &instr.src[1], instr, false);
        out.pad_to(COLUMNS[3]);
    }
    out.str("0x").hex(found.dword3(), 8).newline();
    out.begin(0, &[], NATIVE_BYTES).str(DESCRIPTION_INDENT);
    let sfid = if let Function::Send(sfid) = instr.function {
        sfid
    } else {
        Sfid::Null
    };
    out.put(sfid.text()).str(" MsgDesc:");
    let as_mesa = out.is_plain();
    describe::message(out, target, sfid, instr.descriptor(), as_mesa);
    // Mesa's columns leave out 12 of the spaces that start this line.
    if out.column() + 1 < OPTIONS_COLUMN + 12 {
        out.pad_to(OPTIONS_COLUMN + 11);
    }
}

fn flow(out: &mut Sink<'_>, instr: &Instr, found: &Fetched, labels: JumpLabels) {
    out.pad_to(COLUMNS[0]);
    if instr.op.form() == Form::Call {
        operand::dst(out, &instr.dst, instr.mode);
        out.pad_to(COLUMNS[1]);
    }
    let Some(jip) = instr.jip else {
        return operand::source(out, &instr.src[0], instr, false);
    };
    let jump = |out: &mut Sink<'_>, distance: i32, label: Option<u32>| {
        match label {
            Some(number) => out.str(LABEL).unsigned(number),
            None => out.signed(distance),
        };
    };
    match (instr.op, labels[0]) {
        (Opcode::Jmpi, None) => {
            out.signed(found.dword3().cast_signed()).str("D");
        }
        (Opcode::Jmpi, label) => jump(out, jip, label),
        (_, label) => jump(out.str("JIP:  "), jip, label),
    }
    if let Some(uip) = instr.uip {
        jump(out.pad_to(UIP_COLUMN).str("UIP:  "), uip, labels[1]);
    }
}
