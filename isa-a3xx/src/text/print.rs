//! The printer.

use isa_common::{PositionSet, Sink, Text, texts};

use super::hidden::{assumed, words_in_use};
use super::suffix::{AddressMove, ROUNDINGS, TEXTURE_FLAGS};
use crate::op::{Cat0Opc, Cat2Opc, Cat4Opc, Cat5Opc, Cat6Opc, MemForm, Opc};
use crate::operand::{File, Operand, Value};
use crate::program::{INSTR_BYTES, Truncated};
use crate::word::*;

/// Mesa prints larger `u32` immediates in hex.
const LARGEST_DECIMAL: i64 = 0x1000;

static GPRS: [Text<7>; 256] = texts!(256, |index| {
    let register = Reg8::from_bits(index as u8);
    let name = match register.num().get() as u32 {
        REG_A0 => Text::new("a0"),
        REG_P0 => Text::new("p0"),
        num => Text::new("r").and_number(num as usize),
    };
    name.and(".").and(register.comp().name())
});

/// Lists whole instructions, and then any bytes that are left over.
pub(crate) fn print_bytes(program: &[u8], out: &mut Sink<'_>) {
    let (words, rest) = program.as_chunks();
    print_all(words.iter().map(|word| Instr::from_le_bytes(*word)), out);
    if !rest.is_empty() {
        let cut = Truncated::at_end_of(program);
        out.raw(cut.offset, rest, INSTR_BYTES, cut);
    }
}

pub(super) fn print_all(instrs: impl ExactSizeIterator<Item = Instr> + Clone, out: &mut Sink<'_>) {
    let len = instrs.len();
    let mut targets = PositionSet::default();
    if !out.is_plain() {
        targets = PositionSet::up_to(len);
        for (index, instr) in instrs.clone().enumerate() {
            if let Some(target) = instr.branch_target(index).filter(|target| *target <= len) {
                targets.insert(target);
            }
        }
    }
    let define = |index: usize, out: &mut Sink<'_>| {
        if targets.contains(index) {
            out.str("L").unsigned(index as u64).str(":").newline();
        }
    };
    for (index, instr) in instrs.enumerate() {
        define(index, out);
        let label = || {
            instr
                .branch_target(index)
                .filter(|target| targets.contains(*target))
        };
        line(instr, index * INSTR_BYTES, label, out);
    }
    define(len, out);
}

#[inline(always)]
fn line(instr: Instr, offset: usize, label: impl Fn() -> Option<usize>, out: &mut Sink<'_>) {
    match instr.opc() {
        Ok(opc) => {
            out.begin(offset, &instr.to_le_bytes(), INSTR_BYTES);
            instruction(instr, opc, label, out);
            out.newline();
        }
        Err(undefined) => out.raw(offset, &instr.to_le_bytes(), INSTR_BYTES, undefined),
    }
}

/// `label` gives the number of a branch's label, if it has one.
#[inline(always)]
pub(super) fn instruction(
    instr: Instr,
    opc: Opc,
    label: impl Fn() -> Option<usize>,
    out: &mut Sink<'_>,
) {
    match opc {
        Opc::Cat0(opc) => flow(instr.cat0(), opc, label, out),
        Opc::Cat1 => mov(instr.cat1(), out),
        Opc::Cat2(opc) => alu(instr.cat2(), opc, out),
        Opc::Cat3(_) => alu3(instr.cat3(), out),
        Opc::Cat4(opc) => sfu(instr.cat4(), opc, out),
        Opc::Cat5(opc) => texture(instr.cat5(), opc, out),
        Opc::Cat6(opc) => memory(instr.cat6(), opc, out),
    }
    let assumed = assumed(instr, opc);
    if assumed != instr {
        annotate(instr, assumed, out);
    }
}

#[cold]
fn annotate(instr: Instr, assumed: Instr, out: &mut Sink<'_>) {
    out.annotate(
        &words_in_use(instr),
        &instr.to_le_bytes(),
        &assumed.to_le_bytes(),
    );
}

#[inline(always)]
fn prefixes(instr: Instr, repeat: u8, out: &mut Sink<'_>) {
    if instr.sync() | instr.ss() | instr.jmp_tgt() | instr.sat() {
        out.str_if(instr.sync(), "(sy)").str_if(instr.ss(), "(ss)");
        out.str_if(instr.jmp_tgt(), "(jp)")
            .str_if(instr.sat(), "(sat)");
    }
    if repeat != 0 {
        out.str("(rpt").unsigned(repeat).str(")");
    }
    if instr.ul() {
        out.str("(ul)");
    }
}

#[inline(always)]
fn flow(word: Cat0, opc: Cat0Opc, label: impl Fn() -> Option<usize>, out: &mut Sink<'_>) {
    let info = opc.info();
    let hides_repeat = (info.predicated || info.branches) && out.is_plain();
    prefixes(
        word.into(),
        if hides_repeat { 0 } else { word.repeat().get() },
        out,
    );
    out.put(opc.text());
    if info.predicated {
        out.str(" ")
            .str_if(word.inv(), "!")
            .str("p0.")
            .put(word.comp().text());
        out.str_if(info.branches, ",");
    }
    if info.branches {
        match label() {
            Some(target) => out.str(" #L").unsigned(target as u64),
            None => out.str(" #").signed(word.immed()),
        };
    }
}

#[inline(always)]
fn mov(word: Cat1, out: &mut Sink<'_>) {
    prefixes(word.into(), word.repeat().get(), out);
    let (from, to, mova) = (word.src_type(), word.dst_type(), AddressMove::of(word));
    match mova {
        Some(mova) => out.str(mova.mnemonic),
        None if from == to => out.str("mov.").put(from.text()).put(to.text()),
        None => out.str("cov.").put(from.text()).put(to.text()),
    };
    out.str(" ");
    if word.even() | word.pos_inf() {
        out.str(ROUNDINGS[usize::from(word.pos_inf())][usize::from(word.even())]);
    }
    match mova {
        Some(mova) => _ = out.str(mova.dst),
        None => operand(word.destination(), out),
    }
    out.str(", ");
    match word.source() {
        Operand {
            value: Value::Int(value),
            advance,
            ..
        } if from == Type::U32 && value > LARGEST_DECIMAL => {
            out.str_if(advance, "(r)")
                .str("0x")
                .hex(value.cast_unsigned(), 1);
        }
        source => operand(source, out),
    }
}

#[inline(always)]
fn alu(word: Cat2, opc: Cat2Opc, out: &mut Sink<'_>) {
    prefixes(word.into(), word.repeat().get(), out);
    out.put(opc.text());
    if let (true, Ok(cond)) = (opc.info().compares, word.cond()) {
        out.str(".").put(cond.text());
    }
    out.str(" ").str_if(word.ei(), "(ei)");
    operand(word.dst().alu_dst(word.full(), word.dst_half()), out);
    further(word.src1().operand(word.full(), word.src1_r()), out);
    if opc.info().sources == 2 {
        further(word.src2().operand(word.full(), word.src2_r()), out);
    }
}

#[inline(always)]
fn alu3(word: Cat3, out: &mut Sink<'_>) {
    prefixes(word.into(), word.repeat().get(), out);
    out.put(word.opc().text()).str(" ");
    operand(word.dst().alu_dst(word.full(), word.dst_half()), out);
    let [src1, src2, src3] = word.sources();
    operand_with(src1, true, out.str(", "));
    operand_with(src2, true, out.str(", "));
    operand_with(src3, true, out.str(", "));
}

#[inline(always)]
fn sfu(word: Cat4, opc: Cat4Opc, out: &mut Sink<'_>) {
    prefixes(word.into(), word.repeat().get(), out);
    out.put(opc.text()).str(" ");
    operand(word.dst().alu_dst(word.full(), word.dst_half()), out);
    further(word.src().operand(word.full(), word.src_r()), out);
}

#[inline(never)]
fn texture(word: Cat5, opc: Cat5Opc, out: &mut Sink<'_>) {
    let (info, mask) = (opc.info(), word.wrmask());
    prefixes(word.into(), 0, out);
    out.put(opc.text());
    for (suffix, is_set, _) in TEXTURE_FLAGS {
        if is_set(word) {
            out.str(".").str(suffix);
        }
    }
    out.str_if(word.is_s2en(), ".uniform").str(" (");
    if info.has_type {
        out.put(word.r#type().text()).str(")(");
    }
    // Mesa spells two of the masks backwards.
    let z_leads = mask.z() && !mask.w() && mask.x() != mask.y();
    out.str_if(z_leads, "z")
        .str_if(mask.x(), "x")
        .str_if(mask.y(), "y");
    out.str_if(mask.z() && !z_leads, "z")
        .str_if(mask.w(), "w")
        .str(")");
    operand(word.dst().operand(word.r#type().is_half()), out);
    for source in word.sources() {
        further(source, out);
    }
    if info.has_samp && !word.is_s2en() {
        out.str(", s#").unsigned(word.src().norm().samp());
    }
    if info.has_tex && !word.is_s2en() {
        out.str(", t#").unsigned(word.src().norm().tex());
    }
}

#[inline(never)]
fn memory(word: Cat6, opc: Cat6Opc, out: &mut Sink<'_>) {
    let info = opc.info();
    let (base, offset, data) = word.parts(info.form);
    let data = data.operand(info.shows_half && word.r#type().is_half());
    prefixes(word.into(), 0, out);
    out.put(opc.text())
        .str(".")
        .put(word.r#type().text())
        .str(" ");
    if info.form == MemForm::Load {
        operand(data, out);
        out.str(", ");
    }
    if let Some(space) = info.space {
        out.put(space.text()).str("[");
    }
    operand(base.operand(info.space.is_none()), out);
    if offset != 0 {
        out.str_if(offset > 0, "+").signed(offset);
    }
    out.str_if(info.space.is_some(), "]");
    further((info.form == MemForm::Store).then_some(data), out);
    out.str(", ").unsigned(word.iim_val());
}

#[inline(always)]
fn further(source: Option<Operand>, out: &mut Sink<'_>) {
    if let Some(source) = source {
        operand(source, out.str(", "));
    }
}

#[inline(always)]
pub(super) fn operand(operand: Operand, out: &mut Sink<'_>) {
    operand_with(operand, false, out);
}

/// Category 3 `shows_zero` offsets.
#[inline(always)]
fn operand_with(operand: Operand, shows_zero: bool, out: &mut Sink<'_>) {
    let Operand {
        value,
        half,
        neg,
        abs,
        advance,
    } = operand;
    if neg | abs | advance {
        modifiers(neg, abs, advance, out);
    }
    if half {
        out.str("h");
    }
    match value {
        Value::Direct(File::Gpr, num @ ..64, comp) => {
            out.put(&GPRS[num as usize * 4 + comp as usize])
        }
        Value::Direct(file, num, comp) => {
            out.put(file.text()).unsigned(num).str(".").put(comp.text())
        }
        Value::Table(entry) => out.put(entry.text()),
        Value::Int(value) => out.str_if(half, "(").signed(value).str_if(half, ")"),
        Value::F32(value) => out.str("(").float(value).str(")"),
        Value::F16(value) => out.str("(").float(value).str(")"),
        Value::Relative(file, offset) => relative(file, offset, shows_zero, out),
    };
}

#[inline(never)]
fn modifiers(neg: bool, abs: bool, advance: bool, out: &mut Sink<'_>) {
    if neg | abs {
        out.str("(").str_if(abs, "abs").str_if(neg, "neg").str(")");
    }
    out.str_if(advance, "(r)");
}

#[inline(never)]
fn relative<'s, 'a>(
    file: File,
    offset: i64,
    shows_zero: bool,
    out: &'s mut Sink<'a>,
) -> &'s mut Sink<'a> {
    out.put(file.text()).str("<a0.x");
    if offset != 0 || shows_zero {
        out.str(" + ").signed(offset);
    }
    out.str(">")
}
