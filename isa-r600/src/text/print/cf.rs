//! Prints control flow instructions.

use isa_common::Sink;

use super::{cf_index, label, sels, swizzle};
use crate::instr::{CfFlags, Kcache, Slot64, join_slots};
use crate::op::CfKind;
use crate::operand::{Cond, KcacheMode, Sel};
use crate::{AluClause, Cf, Export, Flow, MemWrite, Target};

/// Where an export's or a memory write's type starts.
const TYPE_COLUMN: usize = 19;

/// `own` is the instruction's bits, and `to` the slot of its target's label.
#[inline(always)]
pub(in crate::text) fn cf(
    out: &mut Sink<'_>,
    target: Target,
    cf: &Cf,
    own: &[Slot64],
    to: Option<usize>,
    is_shared: bool,
) {
    let shown = cf.shown();
    out.put(cf.op().text());
    match shown {
        Cf::Flow(instr) => flow(out, &instr, to),
        Cf::Alu(instr) => alu_clause(out, &instr),
        Cf::Export(instr) => export(out, &instr),
        Cf::Mem(instr) => mem_write(out, &instr),
    }
    let flags = shown.flags();
    if flags != CfFlags::BARRIER || is_shared {
        options(out, flags, is_shared);
    }
    if !out.is_plain()
        && let Ok(assumed) = shown.encode_inline(target)
        && assumed != join_slots(own)
    {
        annotate(out, target, own, assumed);
    }
}

/// Decodes afresh, so that the caller's instruction can stay in registers.
#[cold]
fn annotate(out: &mut Sink<'_>, target: Target, own: &[Slot64], assumed: u128) {
    let found = own.as_flattened();
    if let Some(cf) = Cf::decode(target, found) {
        out.annotate(&cf.placed_words(target), found, &assumed.to_le_bytes()[..found.len()]);
    }
}

fn options(out: &mut Sink<'_>, flags: CfFlags, is_shared: bool) {
    out.str_if(flags.mark, " MARK")
        .str_if(!flags.barrier, "  NO_BARRIER")
        .str_if(flags.valid_pixel_mode, "  VPM")
        .str_if(flags.whole_quad_mode, "  WQM")
        .str_if(flags.end_of_program, "  EOP")
        .str_if(is_shared, "  SHARED");
}

#[inline(always)]
fn flow(out: &mut Sink<'_>, flow: &Flow, to: Option<usize>) {
    let count = flow.count.get();
    if flow.op.kind() == CfKind::Fetch {
        out.str(" ").unsigned(count + 1);
    }
    out.str(" @");
    match to {
        Some(slot) => label(out, slot),
        None => out.unsigned(2 * u64::from(flow.addr)),
    };
    if flow.cond != Cond::Active {
        out.str(" CND:").unsigned(flow.cond as u8);
    }
    if flow.pop_count.get() != 0 {
        out.str(" POP:").unsigned(flow.pop_count);
    }
    if count != 0 && flow.op.kind() == CfKind::Emit {
        out.str(" STREAM").unsigned(count);
    }
}

#[inline(always)]
fn alu_clause(out: &mut Sink<'_>, clause: &AluClause) {
    out.str(" ").unsigned(clause.count.get() + 1).str(" @").unsigned(2 * clause.addr.get());
    let [a, b, c, d] = clause.kcache;
    for (number, set) in [(0, a), (1, b), (2, c), (3, d)] {
        if set.mode != KcacheMode::Nop {
            kcache(out, number, set);
        }
    }
    let forced = clause.force_ext && !out.is_plain();
    out.str_if(forced, " ALU_EXT");
}

fn kcache(out: &mut Sink<'_>, number: u8, set: Kcache) {
    let first = u16::from(set.addr) * Kcache::LINE;
    out.str(" KC").unsigned(number).str("[CB").unsigned(set.bank).str(":").unsigned(first);
    out.str("-").unsigned(first + set.mode as u16 * Kcache::LINE - 1);
    cf_index(out, " CF_INDEX_", set.index_mode);
    out.str("]");
}

fn export(out: &mut Sink<'_>, export: &Export) {
    let range = |out: &mut Sink<'_>, first: u16| {
        out.unsigned(first);
        if export.burst_count.get() != 0 {
            out.str("-").unsigned(first + u16::from(export.burst_count));
        }
    };
    out.pad_to(TYPE_COLUMN);
    let start = out.column();
    range(out.put(export.kind.text()).pad_to(start + "PIXEL ".len()), export.array_base.get());
    range(out.pad_to(start + "PIXEL 0-15  ".len()).str("R"), export.rw.gpr().into());
    swizzle(out, export.sel);
}

#[inline(always)]
fn mem_write(out: &mut Sink<'_>, mem: &MemWrite) {
    out.pad_to(TYPE_COLUMN).put(mem.kind.text()).str(" ");
    let register_column = out.column() + "8191  ".len();
    out.unsigned(mem.array_base).pad_to(register_column).str("R").unsigned(mem.rw.gpr());
    let written = mem.comp_mask.flags();
    sels(
        out,
        &core::array::from_fn::<_, 4, _>(
            |chan| {
                if written[chan] { Sel::ALL[chan] } else { Sel::Mask }
            },
        ),
    );
    if mem.kind.is_indexed() {
        if mem.op.kind() == CfKind::Rat {
            out.str(", @R").unsigned(mem.index_gpr).str(".xyz");
        }
        out.str(", @R").unsigned(mem.index_gpr).str(".x");
    }
    out.str("  ES:").unsigned(mem.elem_size).str(" OP:").unsigned(mem.rat_inst);
}
