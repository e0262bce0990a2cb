//! The printer.

use isa_common::{PositionSet, Sink, Text, texts};

use super::hidden::{self, words_in_use};
use super::suffix::{AddressMove, ROUNDINGS, TEXTURE_FLAGS};
use super::usual;
use crate::instr::Undecodable;
use crate::op::{Cat0Opc, Cat2Opc, Cat4Opc, Cat5Opc, Cat6Opc, MemForm};
use crate::operand::{File, Operand, Value};
use crate::program::{INSTR_BYTES, truncated};
use crate::word::*;

/// Mesa prints larger `u32` immediates in hex.
const LARGEST_DECIMAL: i64 = 0x1000;

/// How many registers, and how many constants, are printed from a table.
const TABLED: u32 = 64;

/// By number, component and file. Looking up both files alike spares a branch that is hard to guess.
static REGISTERS: [Text<8>; TABLED as usize * 8] = texts!(TABLED as usize * 8, |index| {
    let (num, comp, file) = (index / 8, Comp::ALL[index / 2 % 4], File::ALL[index % 2]);
    let name = match (file, num as u32) {
        (File::Gpr, REG_A0) => Text::new("a0"),
        (File::Gpr, REG_P0) => Text::new("p0"),
        _ => Text::new(file.name()).and_number(num),
    };
    name.and(".").and(comp.name())
});

/// What stands before an operand, by comma, `half`, `(r)`, `(abs)` and `(neg)`.
static MODIFIERS: [Text; 32] = texts!(32, |index| {
    let sign = ["", "(neg)", "(abs)", "(absneg)"][index % 4];
    let text = Text::EMPTY.and_if(index >= 16, ", ").and(sign);
    text.and_if(index / 4 % 2 == 1, "(r)").and_if(index / 8 % 2 == 1, "h")
});

/// By the source's type and the destination's.
static MOVES: [Text; Type::ALL.len().pow(2)] = texts!(Type::ALL.len().pow(2), |index| {
    let (from, to) = (index / Type::ALL.len(), index % Type::ALL.len());
    let verb = Text::new(if from == to { "mov." } else { "cov." });
    verb.and(Type::ALL[from].name()).and(Type::ALL[to].name())
});

/// By opcode and condition, up to the first operand.
static ALU_MNEMONICS: [[Text; 8]; 1 << Cat2Opc::BITS] = {
    let (mut table, mut rest) = ([[Text::EMPTY; 8]; 1 << Cat2Opc::BITS], Cat2Opc::ALL);
    while let [opc, tail @ ..] = rest {
        let (name, compares) = (Text::new(opc.name()), opc.info().compares);
        table[*opc as usize] = texts!(8, |cond| {
            let cond = Cond::ALL[cond % Cond::ALL.len()].name();
            name.and_if(compares, ".").and_if(compares, cond).and(" ")
        });
        rest = tail;
    }
    table
};

/// Lists whole instructions, and then any bytes that are left over.
pub(crate) fn print_bytes(program: &[u8], out: &mut Sink<'_>) {
    let (words, rest) = program.as_chunks();
    print_all(words, Instr::from_le_bytes, out);
    if !rest.is_empty() {
        let cut = truncated(program);
        out.raw(cut.offset, rest, INSTR_BYTES, cut.reason);
    }
}

/// `instr_of` makes an instruction of each of the `words`.
pub(super) fn print_all<W: Copy>(words: &[W], instr_of: impl Fn(W) -> Instr, out: &mut Sink<'_>) {
    let mut targets = PositionSet::default();
    if !out.is_plain() {
        targets = PositionSet::up_to(words.len());
        for index in PositionSet::of(words, |word| steers(instr_of(*word))).iter() {
            let target = instr_of(words[index]).branch_target(index);
            if let Some(target) = target.filter(|target| *target <= words.len()) {
                targets.insert(target);
            }
        }
    }
    let mut start = 0;
    for label in targets.iter().map(Some).chain([None]) {
        let end = label.unwrap_or(words.len());
        for (index, word) in (start..).zip(&words[start..end]) {
            line(instr_of(*word), index, &targets, out);
        }
        if let Some(label) = label {
            define(label, out);
        }
        start = end;
    }
}

/// Whether it is flow control but no `nop`, which takes fewer steps to tell than a branch.
#[inline(always)]
fn steers(instr: Instr) -> bool {
    let is_nop = instr.cat0() == instr.cat0().with_opc(Cat0Opc::Nop);
    matches!(instr.kind(), InstrKind::Cat0(_)) & !is_nop
}

#[inline(always)]
fn line(instr: Instr, index: usize, targets: &PositionSet, out: &mut Sink<'_>) {
    if out.options().addresses && instr.opc().is_ok() {
        out.begin(index * INSTR_BYTES, &instr.to_le_bytes(), INSTR_BYTES);
    }
    let label = |branch: Instr| branch.branch_target(index).filter(|to| targets.contains(*to));
    match instruction(instr, label, out) {
        Ok(()) => _ = out.newline(),
        Err(undefined) => {
            out.raw(index * INSTR_BYTES, &instr.to_le_bytes(), INSTR_BYTES, undefined)
        }
    }
}

#[inline(never)]
fn define(label: usize, out: &mut Sink<'_>) {
    out.str("L").unsigned(label as u64).str(":").newline();
}

/// Prints all of an instruction or nothing. `label` gives a branch's label, if it has one.
#[inline(always)]
pub(super) fn instruction(
    instr: Instr,
    label: impl Fn(Instr) -> Option<usize>,
    out: &mut Sink<'_>,
) -> Result<(), Undecodable> {
    macro_rules! if_usual {
        ($($shape:ident)*) => {$(
            if let Some(instr) = usual::$shape.of(instr) {
                return any_category(instr, &label, out);
            }
        )*};
    }
    if_usual!(ALU NOP ALU3 MOVE MOVE_IMMEDIATE BRANCH SFU);
    unusual(instr, &label, out)
}

#[inline(never)]
fn unusual(
    instr: Instr,
    label: &impl Fn(Instr) -> Option<usize>,
    out: &mut Sink<'_>,
) -> Result<(), Undecodable> {
    any_category(instr, label, out)
}

/// Each [usual] shape has a copy of this, and the other words share one.
#[inline(always)]
fn any_category(
    instr: Instr,
    label: &impl Fn(Instr) -> Option<usize>,
    out: &mut Sink<'_>,
) -> Result<(), Undecodable> {
    // Each printer returns the word that the assembler would make of its text.
    let assumed: Instr = match instr.kind() {
        InstrKind::Cat0(word) => flow(word, word.defined_opc()?, || label(instr), out).into(),
        InstrKind::Cat1(word) => mov(word, out).into(),
        InstrKind::Cat2(word) => alu(word, word.defined_opc()?, out).into(),
        InstrKind::Cat3(word) => alu3(word, out).into(),
        InstrKind::Cat4(word) => sfu(word, word.defined_opc()?, out).into(),
        InstrKind::Cat5(word) => texture(word, word.defined_opc()?, out).into(),
        InstrKind::Cat6(word) => memory(word, word.defined_opc()?, out).into(),
        InstrKind::Unclaimed => return Err(Undecodable::Category),
    };
    annotate(instr, assumed, out);
    Ok(())
}

#[inline(always)]
fn annotate(instr: Instr, assumed: Instr, out: &mut Sink<'_>) {
    if assumed != instr {
        name_differences(instr, assumed, out);
    }
}

#[cold]
fn name_differences(instr: Instr, assumed: Instr, out: &mut Sink<'_>) {
    out.annotate(&words_in_use(instr), &instr.to_le_bytes(), &assumed.to_le_bytes());
}

/// The flags, the repeat and the mnemonic.
#[inline(always)]
fn head<const N: usize>(instr: Instr, repeat: u8, mnemonic: &Text<N>, out: &mut Sink<'_>) {
    static FLAGS: [Text; 8] = texts!(8, |n| Text::EMPTY
        .and_if(n / 4 == 1, "(sy)")
        .and_if(n % 2 == 1, "(ss)")
        .and_if(n / 2 % 2 == 1, "(jp)"));
    static REPEATS: [Text<8>; 8] = texts!(8, |count| match count {
        0 => Text::EMPTY,
        _ => Text::new("(rpt").and_number(count).and(")"),
    });
    let flags = index_of([instr.sync(), instr.jmp_tgt(), instr.ss()]);
    out.burst(
        #[inline(always)]
        |out| {
            out.put(&FLAGS[flags]);
            if instr.sat() {
                out.str("(sat)");
            }
            out.put(&REPEATS[usize::from(repeat)]);
            if instr.ul() {
                out.str("(ul)");
            }
            out.put(mnemonic);
        },
    );
}

/// The number that has these bits, from the top down.
#[inline(always)]
fn index_of<const N: usize>(bits: [bool; N]) -> usize {
    bits.iter().fold(0, |index, set| index << 1 | usize::from(*set))
}

#[inline(always)]
fn flow(word: Cat0, opc: Cat0Opc, label: impl Fn() -> Option<usize>, out: &mut Sink<'_>) -> Cat0 {
    let info = opc.info();
    let hides_repeat = (info.predicated || info.branches) && out.is_plain();
    head(word.into(), if hides_repeat { 0 } else { word.repeat().get() }, opc.text(), out);
    if info.predicated {
        out.str(" ").str_if(word.inv(), "!").str("p0.").put(word.comp().text());
        out.str_if(info.branches, ",");
    }
    if info.branches {
        match label() {
            Some(target) => out.str(" #L").unsigned(target as u64),
            None => out.str(" #").signed(word.immed()),
        };
    }
    hidden::flow(word, opc)
}

#[inline(always)]
fn mov(word: Cat1, out: &mut Sink<'_>) -> Cat1 {
    let (from, to, mova) = (word.src_type(), word.dst_type(), AddressMove::of(word));
    let usual = &MOVES[from as usize * Type::ALL.len() + to as usize];
    head(word.into(), word.repeat().get(), mova.map_or(usual, |mova| &mova.mnemonic), out);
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
        Operand { value: Value::Int(value), advance, .. }
            if from == Type::U32 && value > LARGEST_DECIMAL =>
        {
            out.str_if(advance, "(r)").str("0x").hex(value.cast_unsigned(), 1);
        }
        source => operand(source, out),
    }
    hidden::mov(word)
}

#[inline(always)]
fn alu(word: Cat2, opc: Cat2Opc, out: &mut Sink<'_>) -> Cat2 {
    let cond = word.cond().map_or(0, |cond| cond as usize);
    head(word.into(), word.repeat().get(), &ALU_MNEMONICS[opc as usize][cond], out);
    if word.ei() {
        out.str("(ei)");
    }
    operand(word.dst().alu_dst(word.full(), word.dst_half()), out);
    source(word.src1(), word.full(), word.src1_r(), out);
    if opc.info().sources == 2 {
        source(word.src2(), word.full(), word.src2_r(), out);
    }
    hidden::alu(word, opc)
}

#[inline(always)]
fn alu3(word: Cat3, out: &mut Sink<'_>) -> Cat3 {
    head(word.into(), word.repeat().get(), word.opc().text(), out);
    out.str(" ");
    operand(word.dst().alu_dst(word.full(), word.dst_half()), out);
    let [src1, src2, src3] = word.sources();
    operand_with(src1, true, true, out);
    operand_with(src2, true, true, out);
    operand_with(src3, true, true, out);
    hidden::alu3(word)
}

#[inline(always)]
fn sfu(word: Cat4, opc: Cat4Opc, out: &mut Sink<'_>) -> Cat4 {
    head(word.into(), word.repeat().get(), opc.text(), out);
    out.str(" ");
    operand(word.dst().alu_dst(word.full(), word.dst_half()), out);
    source(word.src(), word.full(), word.src_r(), out);
    hidden::sfu(word)
}

#[inline(never)]
fn texture(word: Cat5, opc: Cat5Opc, out: &mut Sink<'_>) -> Cat5 {
    let (info, mask) = (opc.info(), word.wrmask());
    head(word.into(), 0, opc.text(), out);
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
    out.str_if(z_leads, "z").str_if(mask.x(), "x").str_if(mask.y(), "y");
    out.str_if(mask.z() && !z_leads, "z").str_if(mask.w(), "w").str(")");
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
    hidden::texture(word, opc)
}

#[inline(never)]
fn memory(word: Cat6, opc: Cat6Opc, out: &mut Sink<'_>) -> Cat6 {
    let info = opc.info();
    let (base, offset, data) = word.parts(info.form);
    let data = data.operand(info.shows_half && word.r#type().is_half());
    head(word.into(), 0, opc.text(), out);
    out.str(".").put(word.r#type().text()).str(" ");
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
    hidden::memory(word, opc)
}

#[inline(always)]
fn source(src: Src, full: bool, advance: bool, out: &mut Sink<'_>) {
    // Only the usual kinds are compiled into the loop.
    match src.direct(full, advance) {
        direct @ Some(_) => further(direct, out),
        _ => rare_source(src, full, advance, out),
    }
}

#[inline(never)]
fn rare_source(src: Src, full: bool, advance: bool, out: &mut Sink<'_>) {
    further(src.operand(full, advance), out);
}

#[inline(always)]
fn further(source: Option<Operand>, out: &mut Sink<'_>) {
    if let Some(source) = source {
        operand_with(source, true, false, out);
    }
}

#[inline(always)]
pub(super) fn operand(operand: Operand, out: &mut Sink<'_>) {
    operand_with(operand, false, false, out);
}

/// Category 3 `shows_zero` offsets.
#[inline(always)]
fn operand_with(operand: Operand, comma: bool, shows_zero: bool, out: &mut Sink<'_>) {
    let Operand { value, half, neg, abs, advance } = operand;
    let modifiers = index_of([comma, half, advance, abs, neg]);
    if let Value::Direct(file, num @ ..TABLED, comp) = value {
        let register = &REGISTERS[(num as usize * 4 + comp as usize) * 2 + file as usize];
        out.burst(
            #[inline(always)]
            |burst| _ = burst.put(&MODIFIERS[modifiers]).put(register),
        );
        return;
    }
    out.put(&MODIFIERS[modifiers]);
    match value {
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
