//! Reads control flow instructions.

use gpu_instr::{u2, u4, u6, u7, u13};
use isa_common::{AsmError, Cursor, Token};

use super::operand::{self, address, cf_index, letters, register, sels, value, variant};
use crate::instr::{Kcache, SLOT};
use crate::op::CfKind;
use crate::operand::{CfIndex, ChanMask, Cond, KcacheMode, Swizzle};
use crate::text::SyntaxError;
use crate::{AluClause, Cf, CfOp, Export, MemWrite, Target};

const OPTIONS: &[&str] = &[
    "NO_BARRIER",
    "VPM",
    "WQM",
    "EOP",
    "MARK",
    "CND",
    "POP",
    "STREAM",
    "KC",
    "ALU_EXT",
    "ES",
    "OP",
    "SHARED",
];

/// A control flow instruction, and what its line says about its layout.
pub(super) struct Line<'s> {
    pub cf: Cf,
    pub count: Option<u8>,
    /// In slots.
    pub addr: Option<usize>,
    pub label: Option<Token<'s>>,
    pub is_shared: bool,
}

pub(super) fn parse<'s>(
    target: Target,
    op: CfOp,
    name: Token<'s>,
    line: &mut Cursor<'s>,
) -> Result<Line<'s>, AsmError> {
    let mut read = Line { cf: op.into(), count: None, addr: None, label: None, is_shared: false };
    match &mut read.cf {
        Cf::Export(instr) => export(line, instr)?,
        Cf::Mem(instr) => mem_write(line, instr)?,
        _ => read.place(line)?,
    }
    let mut options = operand::Options::default();
    while let Some(option) = options.next(line)? {
        read.option(option, line)?;
    }
    if op.has_target() && !op.falls_through() && read.addr.is_none() && read.label.is_none() {
        return Err(name.error(SyntaxError::NoTarget(op)));
    }
    let size = read.cf.size();
    let mut bytes =
        read.cf.encode(target).map_err(|error| line.error_since(name.start, error))?.to_le_bytes();
    let plain = read.cf;
    super::annotate(
        line,
        || plain.placed_words(target),
        &mut bytes[..size * SLOT],
        |bytes| {
            let annotated = Cf::decode(target, bytes).filter(|cf| cf.shown() == plain.shown());
            annotated.inspect(|cf| read.cf = *cf).is_some()
        },
    )?;
    Ok(read)
}

impl<'s> Line<'s> {
    /// The count, and the address or label, each of which may be left out.
    fn place(&mut self, line: &mut Cursor<'s>) -> Result<(), AsmError> {
        let op = self.cf.op();
        if self.cf.clause().is_some() && line.peek().is_ascii_digit() {
            let max = if op.kind() == CfKind::Alu { u7::MAX.get() } else { u6::MAX.get() };
            self.count = Some(line.integer_in("a clause's count", 1..=max + 1)?);
        }
        let has_at = line.eat("@");
        let mut after = *line;
        let word = after.word();
        let is_name = word.text.starts_with(|first: char| !first.is_ascii_digit());
        if op.has_target() && is_name && (has_at || !OPTIONS.iter().any(|option| word.is(option))) {
            (self.label, *line) = (Some(word), after);
        } else if has_at {
            let slot = address(line)?;
            self.addr = Some(slot);
            if let Cf::Flow(flow) = &mut self.cf {
                flow.addr = slot as u32;
            }
        }
        Ok(())
    }

    fn option(&mut self, name: Token<'s>, line: &mut Cursor<'s>) -> Result<(), AsmError> {
        let has_clause = self.cf.clause().is_some();
        match &mut self.cf {
            Cf::Flow(flow) if name.is("POP") => flow.pop_count = value(line, name)?,
            Cf::Flow(flow) if name.is("CND") => {
                flow.cond =
                    variant(line, name, [Cond::Active, Cond::False, Cond::Bool, Cond::NotBool])?;
            }
            Cf::Flow(flow) if name.is("STREAM") && flow.op.kind() == CfKind::Emit => {
                flow.count = line.integer("a stream")?
            }
            Cf::Alu(clause) if name.is("KC") => kcache(line, clause)?,
            Cf::Alu(clause) if name.is("ALU_EXT") => clause.force_ext = true,
            Cf::Mem(mem) if name.is("ES") => mem.elem_size = value(line, name)?,
            Cf::Mem(mem) if name.is("OP") => mem.rat_inst = value(line, name)?,
            cf if name.is("EOP") => cf.flags_mut().end_of_program = true,
            cf if name.is("VPM") => cf.flags_mut().valid_pixel_mode = true,
            cf if name.is("WQM") => cf.flags_mut().whole_quad_mode = true,
            cf if name.is("MARK") => cf.flags_mut().mark = true,
            cf if name.is("NO_BARRIER") => cf.flags_mut().barrier = false,
            _ if name.is("SHARED") && has_clause => self.is_shared = true,
            _ => {
                return Err(name.unknown(
                    "option for this instruction",
                    OPTIONS.iter().copied().filter(|option| !name.is(option)),
                ));
            }
        }
        Ok(())
    }
}

/// `0[CB1:16-47 CF_INDEX_0]`, after `KC`.
fn kcache(line: &mut Cursor<'_>, clause: &mut AluClause) -> Result<(), AsmError> {
    let set: u2 = line.integer("a set of constants")?;
    line.expect("[")?;
    line.expect("CB")?;
    let bank = line.integer("a constant buffer")?;
    line.expect(":")?;
    let start = line.position();
    let first: u16 = line.integer("a constant")?;
    line.expect("-")?;
    let last: u16 = line.integer("a constant")?;
    let modes = [KcacheMode::Lock1, KcacheMode::Lock2, KcacheMode::LockLoopIndex];
    let mode = modes
        .into_iter()
        .find(|mode| last.checked_sub(first) == Some(*mode as u16 * Kcache::LINE - 1));
    let addr =
        u8::try_from(first / Kcache::LINE).ok().filter(|_| first.is_multiple_of(Kcache::LINE));
    let (Some(mode), Some(addr)) = (mode, addr) else {
        return Err(line.error_since(
            start,
            SyntaxError::Range("start at a multiple of 16 below 4096, and hold 16 or 32 constants"),
        ));
    };
    let index_mode = cf_index(line, "CF_INDEX_")?.unwrap_or(CfIndex::None);
    clause.kcache[usize::from(set)] = Kcache { mode, bank, addr, index_mode };
    line.expect("]")
}

/// How much further a range such as `2-5` runs, after its first number.
fn further(line: &mut Cursor<'_>, first: u16) -> Result<u4, AsmError> {
    if !line.eat("-") {
        return Ok(u4::MIN);
    }
    let last = line.integer_in("the end of a burst", first..=first + u16::from(u4::MAX))?;
    Ok(u4::wrapping_new((last - first) as u8))
}

fn export(line: &mut Cursor<'_>, export: &mut Export) -> Result<(), AsmError> {
    export.kind = line.named("export type")?;
    export.array_base = line.integer("an export's number")?;
    export.burst_count = further(line, export.array_base.get())?;
    line.eat(",");
    let start = line.position();
    export.rw = register(line)?;
    if further(line, export.rw.gpr().into())? != export.burst_count {
        return Err(line.error_since(start, SyntaxError::Range("have a register for each export")));
    }
    export.sel = Swizzle::of(sels(line)?);
    Ok(())
}

fn mem_write(line: &mut Cursor<'_>, mem: &mut MemWrite) -> Result<(), AsmError> {
    mem.kind = line.named("kind of access")?;
    mem.array_base = line.integer::<u13>("the array's base")?;
    line.eat(",");
    mem.rw = register(line)?;
    line.expect(".")?;
    mem.comp_mask = ChanMask::of(letters(
        line,
        "`xyzw`, with `_` for each channel left out",
        |chan, letter| (letter == b"xyzw"[chan] || letter == b'_').then_some(letter != b'_'),
    )?);
    if !mem.kind.is_indexed() {
        return Ok(());
    }
    line.expect(",")?;
    line.expect("@")?;
    mem.index_gpr = register(line)?.gpr();
    if mem.op.kind() == CfKind::Rat {
        line.expect(".xyz")?;
        // Listings name a RAT's index register a second time.
        let mut after = *line;
        if !(after.eat(",") && after.eat("@")) {
            return Ok(());
        }
        *line = after;
        line.expect("R")?;
        line.integer_in("the same index register", mem.index_gpr.get()..=mem.index_gpr.get())?;
    }
    line.expect(".")?;
    letters::<_, 1>(line, "`x`", |_, letter| (letter == b'x').then_some(())).map(drop)
}
