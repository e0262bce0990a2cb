//! Reads the instructions of fetch clauses.

use gpu_instr::u6;
use isa_common::{AsmError, Cursor, Token};

use super::operand::{self, INDEX, cf_index, flag, letters, sees_index, sels, value, variant};
use crate::instr::{Format, join_slots};
use crate::operand::{CfIndex, Chan, ChanMask, Elem, FetchType, NumFormat, R0, Reg, Sel, Swizzle};
use crate::text::hidden::placed;
use crate::{Fetch, FetchOp, Gds, MemRead, Target, Tex, Vtx};

pub(super) fn parse(
    target: Target,
    op: FetchOp,
    name: Token<'_>,
    line: &mut Cursor<'_>,
) -> Result<[u8; 16], AsmError> {
    let mut fetch = Fetch::blank(op);
    match &mut fetch {
        Fetch::Tex(instr) => tex(line, instr)?,
        Fetch::Vtx(instr) => vtx(line, target, instr)?,
        Fetch::MemRead(instr) => mem_read(line, instr)?,
        Fetch::Gds(instr) => gds(line, instr)?,
    }
    let bits = fetch.encode(target).map_err(|error| line.error_since(name.start, error))?;
    let shown = |bits| Fetch::decode_fields(target, bits).map(|fetch| fetch.shown(target));
    let mut bytes = bits.to_le_bytes();
    super::annotate(
        line,
        || placed(fetch.layouts(target), 0),
        &mut bytes,
        |bytes| shown(join_slots(bytes.as_chunks().0)) == shown(bits),
    )?;
    Ok(bytes)
}

/// `R5`, or `R[5+AL]`.
fn register(line: &mut Cursor<'_>) -> Result<Reg, AsmError> {
    if !line.eat("R[") {
        return operand::register(line);
    }
    let reg = R0.with_gpr(line.integer("a register")?).relative();
    ["+", "AL", "]"].iter().try_for_each(|text| line.expect(text)).map(|()| reg)
}

fn destination(line: &mut Cursor<'_>) -> Result<(Reg, Swizzle), AsmError> {
    let dst = (register(line)?, Swizzle::of(sels(line)?));
    line.expect(",").map(|()| dst)
}

/// `R1.x`, or with Cayman's second channel `R1.xy`.
fn address(line: &mut Cursor<'_>) -> Result<(Elem, Chan), AsmError> {
    let reg = register(line)?;
    line.expect(".")?;
    let (chan, expected) = (|_, letter| Sel::from_letter(letter)?.chan(), "one or two of `xyzw`");
    let [first, second] = match { *line }.word().text.len() {
        1 => [letters::<_, 1>(line, expected, chan)?[0], Chan::X],
        _ => letters(line, expected, chan)?,
    };
    Ok((reg.chan(first), second))
}

/// The `:SQ_CF_INDEX_0` after an option's name.
fn index(line: &mut Cursor<'_>) -> Result<CfIndex, AsmError> {
    line.expect(":")?;
    cf_index(line, INDEX)?.ok_or_else(|| line.expected("`SQ_CF_INDEX_0` or `SQ_CF_INDEX_1`"))
}

fn unknown(name: Token<'_>, known: &[&'static str]) -> AsmError {
    name.unknown("option for this instruction", known.iter().copied())
}

/// `(DTA:35 NUM:2 COMP:0 MODE:0)`, after `FMT`.
fn format(line: &mut Cursor<'_>) -> Result<Format, AsmError> {
    use NumFormat::{Int, Norm, Reserved, Scaled};
    let mut format = Format::NONE;
    line.expect("(")?;
    let mut options = operand::Options::default();
    while let Some(name) = options.next(line)? {
        match () {
            () if name.is("DTA") => format.data = value(line, name)?,
            () if name.is("NUM") => {
                format.num = variant(line, name, [Norm, Int, Scaled, Reserved])?
            }
            () if name.is("COMP") => format.signed = flag(line, name)?,
            () if name.is("MODE") => format.no_zero = flag(line, name)?,
            () => return Err(unknown(name, &["DTA", "NUM", "COMP", "MODE"])),
        }
    }
    line.expect(")").map(|()| format)
}

fn tex(line: &mut Cursor<'_>, tex: &mut Tex) -> Result<(), AsmError> {
    (tex.dst, tex.dst_sel) = destination(line)?;
    (tex.src, tex.src_sel) = (register(line)?, Swizzle::of(sels(line)?));
    let mut options = operand::Options::default();
    while let Some(name) = options.next(line)? {
        match () {
            () if name.is("RID") => tex.resource_id = value(line, name)?,
            () if name.is("SID") && sees_index(*line) => tex.sampler_index_mode = index(line)?,
            () if name.is("SID") => tex.sampler_id = value(line, name)?,
            () if name.is("CT") => {
                line.expect(":")?;
                let normalised =
                    |_, letter| matches!(letter, b'n' | b'u').then_some(letter == b'n');
                tex.coord_type = ChanMask::of(letters(line, "four of `N` and `U`", normalised)?);
            }
            () if name.is("LB") => tex.lod_bias = value(line, name)?,
            () if name.is("Ox") => tex.offset[0] = value(line, name)?,
            () if name.is("Oy") => tex.offset[1] = value(line, name)?,
            () if name.is("Oz") => tex.offset[2] = value(line, name)?,
            () if name.is("RIM") => tex.resource_index_mode = index(line)?,
            () => {
                return Err(unknown(name, &["RID", "SID", "CT", "LB", "Ox", "Oy", "Oz", "RIM"]));
            }
        }
    }
    Ok(())
}

fn vtx(line: &mut Cursor<'_>, target: Target, vtx: &mut Vtx) -> Result<(), AsmError> {
    (vtx.dst, vtx.dst_sel) = destination(line)?;
    (vtx.src, vtx.src_sel_y) = address(line)?;
    vtx.fetch_type = FetchType::NoIndexOffset;
    vtx.mega_fetch_count = (target != Target::Cayman).then_some(u6::MIN);
    if line.eat("+") {
        vtx.offset = line.integer("the offset")?;
        line.eat_word("b");
    }
    let mut options = operand::Options::default();
    while let Some(name) = options.next(line)? {
        match () {
            () if name.is("RID") => vtx.buffer_id = value(line, name)?,
            () if name.is("MFC") => vtx.mega_fetch_count = Some(value(line, name)?),
            () if name.is("UCF") => vtx.use_const_fields = flag(line, name)?,
            () if name.is("FMT") => vtx.format = format(line)?,
            () if name.is("VERTEX") => vtx.fetch_type = FetchType::Vertex,
            () if name.is("INSTANCE") => vtx.fetch_type = FetchType::Instance,
            () if name.is("FWQ") => vtx.fetch_whole_quad = true,
            () if name.is("RIM") => vtx.buffer_index_mode = index(line)?,
            () => {
                return Err(unknown(
                    name,
                    &["RID", "MFC", "UCF", "FMT", "VERTEX", "INSTANCE", "FWQ", "RIM"],
                ));
            }
        }
    }
    Ok(())
}

fn mem_read(line: &mut Cursor<'_>, mem: &mut MemRead) -> Result<(), AsmError> {
    (mem.dst, mem.dst_sel) = destination(line)?;
    (mem.src, mem.src_sel_y) = address(line)?;
    mem.uncached = false;
    let mut options = operand::Options::default();
    while let Some(name) = options.next(line)? {
        match () {
            // Listings have these, though the words don't.
            () if name.is("VERTEX") => {}
            () if name.is("RID") || name.is("UCF") => {
                line.expect(":")?;
                line.integer_in("this option of a memory read", 0..=0u8)?;
            }
            () if name.is("FMT") => mem.format = format(line)?,
            () if name.is("FWQ") => mem.fetch_whole_quad = true,
            () if name.is("ELEM_SIZE") => mem.elem_size = value(line, name)?,
            () if name.is("UNCACHED") => mem.uncached = true,
            () if name.is("INDEXED") => mem.indexed = true,
            () if name.is("BURST_COUNT") => mem.burst_count = value(line, name)?,
            () if name.is("ARRAY_BASE") => mem.array_base = value(line, name)?,
            () if name.is("ARRAY_SIZE") => mem.arr_size = value(line, name)?,
            () => {
                return Err(unknown(
                    name,
                    &[
                        "FMT",
                        "FWQ",
                        "ELEM_SIZE",
                        "UNCACHED",
                        "INDEXED",
                        "BURST_COUNT",
                        "ARRAY_BASE",
                        "ARRAY_SIZE",
                    ],
                ));
            }
        }
    }
    Ok(())
}

fn gds(line: &mut Cursor<'_>, gds: &mut Gds) -> Result<(), AsmError> {
    if gds.op.has_dst() {
        (gds.dst_gpr, gds.dst_sel) = (operand::register(line)?.gpr(), Swizzle::of(sels(line)?));
        line.expect(",")?;
    }
    (gds.src_gpr, gds.src_sel) = (operand::register(line)?.gpr(), sels(line)?);
    let mut options = operand::Options::default();
    while let Some(name) = options.next(line)? {
        match () {
            () if name.is("UAV") && sees_index(*line) => gds.uav_index_mode = index(line)?,
            () if name.is("UAV") => gds.uav_id = value(line, name)?,
            () if name.is("BFQ") => gds.bcast_first_req = true,
            () if name.is("AC") => gds.alloc_consume = true,
            () => return Err(unknown(name, &["UAV", "BFQ", "AC"])),
        }
    }
    Ok(())
}
