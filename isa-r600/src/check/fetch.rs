//! The rules of fetch clauses.

use super::{Fault, Report};
use crate::operand::{CfIndex, FetchType, NumFormat, Sel};
use crate::{CfOp, Fetch, Target};

pub(super) fn check(
    target: Target,
    clause: CfOp,
    cf_slot: usize,
    start: usize,
    fetches: &[Fetch],
    report: &mut Report,
) {
    let (found, max) = (fetches.len(), target.max_fetches());
    report.add_if(!start.is_multiple_of(2), cf_slot, Fault::Misaligned(2 * start));
    report.add_if(found > max, cf_slot, Fault::TooManyFetches { found, max });
    for (at, fetch) in fetches.iter().enumerate() {
        let slot = start + 2 * at;
        report.add_if(
            !runs_in(target, clause, fetch),
            slot,
            Fault::WrongClause { op: fetch.op(), clause },
        );
        report.add_if(fetch.stray() != 0, slot, Fault::ReservedBits(fetch.stray()));
        if let Some(field) = reserved_field(fetch) {
            report.add(slot, Fault::ReservedValue(field));
        }
        if let Some(elem) = fetches[..at].iter().find_map(|earlier| fetch.needs(earlier)) {
            report.add(slot, Fault::FetchNotReady(elem));
        }
    }
}

fn runs_in(target: Target, clause: CfOp, fetch: &Fetch) -> bool {
    let is_texture_clause = matches!(clause, CfOp::Tex | CfOp::TexAck);
    match fetch {
        Fetch::Gds(_) => clause == CfOp::Gds,
        _ if clause == CfOp::Gds => false,
        Fetch::Tex(_) => is_texture_clause,
        Fetch::Vtx(_) => !is_texture_clause || target != Target::R600,
        Fetch::MemRead(_) => true,
    }
}

fn reserved_field(fetch: &Fetch) -> Option<&'static str> {
    let (dst_sel, index_modes) = match fetch {
        Fetch::Tex(tex) if tex.src_sel.sels().contains(&Sel::Reserved) => {
            return Some("channel selector");
        }
        Fetch::Vtx(vtx) if vtx.fetch_type == FetchType::Reserved => return Some("fetch type"),
        Fetch::Vtx(vtx) if vtx.format.num == NumFormat::Reserved => return Some("number format"),
        Fetch::MemRead(mem) if mem.format.num == NumFormat::Reserved => {
            return Some("number format");
        }
        Fetch::Tex(tex) => (tex.dst_sel, [tex.resource_index_mode, tex.sampler_index_mode]),
        Fetch::Vtx(vtx) => (vtx.dst_sel, [vtx.buffer_index_mode; 2]),
        Fetch::MemRead(mem) => (mem.dst_sel, [CfIndex::None; 2]),
        Fetch::Gds(gds) => (gds.dst_sel, [gds.uav_index_mode; 2]),
    };
    if dst_sel.sels().contains(&Sel::Reserved) {
        return Some("channel selector");
    }
    index_modes.contains(&CfIndex::Reserved).then_some("index register")
}
