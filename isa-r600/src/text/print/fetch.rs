//! Prints the instructions of fetch clauses.

use isa_common::Sink;

use super::{cf_index, sels, swizzle};
use crate::instr::{Format, Slot64, join_slots};
use crate::operand::{Chan, Elem, FetchType, R0, Reg, Swizzle};
use crate::text::hidden::placed;
use crate::{Fetch, Gds, MemRead, Target, Tex, Vtx};

const OPERAND_COLUMN: usize = 21;

/// `own` is the instruction's bits.
#[inline(always)]
pub(in crate::text) fn fetch(out: &mut Sink<'_>, target: Target, fetch: &Fetch, own: &[Slot64]) {
    out.put(fetch.op().text()).pad_to(OPERAND_COLUMN);
    match fetch {
        Fetch::Tex(instr) => tex(out, instr),
        Fetch::Vtx(instr) => vtx(out, target, instr),
        Fetch::MemRead(instr) => mem_read(out, target, instr),
        Fetch::Gds(instr) => gds(out, instr),
    }
    if !out.is_plain()
        && let Ok(assumed) = fetch.shown(target).encode_inline(target)
        && assumed != join_slots(own)
    {
        out.annotate(&placed(fetch.layouts(target), 0), own.as_flattened(), &assumed.to_le_bytes());
    }
}

#[inline(always)]
fn register(out: &mut Sink<'_>, reg: Reg) {
    if reg.rel() {
        out.str("R[").unsigned(reg.gpr()).str("+AL]");
    } else {
        out.str("R").unsigned(reg.gpr());
    }
}

fn destination(out: &mut Sink<'_>, reg: Reg, sel: Swizzle) {
    register(out, reg);
    swizzle(out, sel);
    out.str(", ");
}

fn address(out: &mut Sink<'_>, target: Target, src: Elem, second: Chan) {
    register(out, src.reg);
    sels(out, &[src.chan.into(), second.into()][..1 + usize::from(target == Target::Cayman)]);
}

fn format(out: &mut Sink<'_>, use_const_fields: bool, format: Format) {
    out.str(" UCF:").unsigned(use_const_fields);
    out.str(" FMT(DTA:").unsigned(format.data).str(" NUM:").unsigned(format.num as u8);
    out.str(" COMP:").unsigned(format.signed).str(" MODE:").unsigned(format.no_zero).str(")");
}

fn tex(out: &mut Sink<'_>, tex: &Tex) {
    destination(out, tex.dst, tex.dst_sel);
    register(out, tex.src);
    swizzle(out, tex.src_sel);
    out.str(",   RID:").unsigned(tex.resource_id).str(", SID:").unsigned(tex.sampler_id);
    if tex.lod_bias.get() != 0 {
        out.str(" LB:").signed(tex.lod_bias);
    }
    out.str(" CT:");
    for normalised in tex.coord_type.flags() {
        out.char(if normalised { 'N' } else { 'U' });
    }
    for (chan, offset) in Chan::ALL.iter().zip(tex.offset).filter(|(_, offset)| offset.get() != 0) {
        out.str(" O").put(chan.text()).str(":").signed(offset);
    }
    cf_index(out, " RIM:SQ_CF_INDEX_", tex.resource_index_mode);
    cf_index(out, " SID:SQ_CF_INDEX_", tex.sampler_index_mode);
}

fn vtx(out: &mut Sink<'_>, target: Target, vtx: &Vtx) {
    destination(out, vtx.dst, vtx.dst_sel);
    address(out, target, vtx.src, vtx.src_sel_y);
    if vtx.offset != 0 {
        out.str(" + ").unsigned(vtx.offset).str("b ");
    }
    out.str(",   RID:").unsigned(vtx.buffer_id).str("  ");
    out.str_if(vtx.fetch_type == FetchType::Vertex, "VERTEX");
    out.str_if(vtx.fetch_type == FetchType::Instance, "INSTANCE");
    if let Some(count) = vtx.mega_fetch_count.filter(|count| count.get() != 0) {
        out.str(" MFC:").unsigned(count);
    }
    out.str_if(vtx.fetch_whole_quad, " FWQ");
    cf_index(out, " RIM:SQ_CF_INDEX_", vtx.buffer_index_mode);
    format(out, vtx.use_const_fields, vtx.format);
}

fn mem_read(out: &mut Sink<'_>, target: Target, mem: &MemRead) {
    destination(out, mem.dst, mem.dst_sel);
    address(out, target, mem.src, mem.src_sel_y);
    // The syntax is that of a vertex fetch, with zeros for the fields that these words lack.
    out.str(",   RID:0  VERTEX").str_if(mem.fetch_whole_quad, " FWQ");
    format(out, false, mem.format);
    out.str(", ELEM_SIZE:").unsigned(mem.elem_size);
    out.str_if(mem.uncached, ", UNCACHED").str_if(mem.indexed, ", INDEXED");
    if mem.burst_count.get() != 0 {
        out.str(", BURST_COUNT:").unsigned(mem.burst_count);
    }
    out.str(", ARRAY_BASE:").unsigned(mem.array_base).str(", ARRAY_SIZE:").unsigned(mem.arr_size);
}

fn gds(out: &mut Sink<'_>, gds: &Gds) {
    if gds.op.has_dst() {
        destination(out, R0.with_gpr(gds.dst_gpr), gds.dst_sel);
    }
    register(out, R0.with_gpr(gds.src_gpr));
    sels(out, &gds.src_sel);
    out.str(" UAV:").unsigned(gds.uav_id);
    cf_index(out, " UAV:SQ_CF_INDEX_", gds.uav_index_mode);
    out.str_if(gds.bcast_first_req, " BFQ").str_if(gds.alloc_consume, " AC");
}
