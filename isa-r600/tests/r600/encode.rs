//! What a class lacks is an error there, and Mesa's faults are not ours.

use Target::{Cayman, Evergreen, R600, R700};
use gpu_instr::{u6, u7};
use isa_r600::prelude::*;

fn classes(encodes: impl Fn(Target) -> bool) -> Vec<Target> {
    Target::ALL.iter().copied().filter(|target| encodes(*target)).collect()
}

#[test]
fn an_alu_field_encodes_only_where_it_exists() {
    let mov = Alu::mov(R1.x(), R0.x());
    let kill = Alu::op2(AluOp::Killgt, Dst::none(Chan::X), R0.x(), 0);
    let with = |mut alu: Alu, change: fn(&mut Alu)| {
        change(&mut alu);
        alu
    };
    let muladd = |a: Src| Alu::op3(AluOp::Muladd, R1.x(), a, R0.y(), R0.z());
    for (alu, expected) in [
        (with(mov, |alu| alu.fog_merge = true), &[R600][..]),
        (with(mov, |alu| alu.idx_offset = u6!(1)), &[]),
        (with(kill, |alu| alu.execute_mask_op = ExecuteMaskOp::Kill), &[Cayman]),
        (kill.scaled(Omod::Mul2), &[R600, R700, Evergreen]),
        (Alu::mova(MovaDst::CfIdx0, R0.x()), &[Cayman]),
        (Alu::mov(R1.x(), Src::cfile(3, Chan::X)), &[R600, R700]),
        (Alu::mov(R1.x(), Src::param(u6!(0), Chan::X)), &[Evergreen, Cayman]),
        (Alu::mov(R1.x(), Src::kcache(u2!(2), u5!(0), Chan::X)), &[Evergreen, Cayman]),
        (Alu::op2(AluOp::LdsAdd, Dst::none(Chan::X), R0.x(), R0.y()), &[Evergreen, Cayman]),
        (Alu::op2(AluOp::LdsAdd, Dst::none(Chan::X), -R0.x(), R0.y()), &[]),
        (Alu::op1(AluOp::Add, R1.x(), R0.x()), &[]),
        (Alu::mov(R1.x(), 2.5), &[]),
        (muladd(-R0.x()), Target::ALL),
        (muladd(R0.x().abs()), &[]),
        (muladd(-R0.x()).scaled(Omod::Div2), &[]),
        (with(muladd(-R0.x()), |alu| alu.dst.write = false), &[]),
        (with(muladd(-R0.x()), |alu| alu.update_pred = true), &[]),
    ] {
        assert_eq!(classes(|target| alu.encode(target, true).is_ok()), expected, "{alu:?}");
    }
}

#[test]
fn a_control_flow_field_encodes_only_where_it_exists() {
    let flags = CfFlags::BARRIER;
    let (nop, clause, export) =
        (Flow::new(CfOp::Nop), AluClause::new(CfOp::Alu), Export::pixel(u3!(0), R0));
    let scratch = MemWrite::new(CfOp::MemScratch, u13!(0), R0);
    let cases: [(Cf, &[Target]); _] = [
        (Flow { count: u6!(8), ..CfOp::Tex.into() }.into(), &[R700, Evergreen, Cayman]),
        (Flow { count: u6!(16), ..CfOp::Tex.into() }.into(), &[Evergreen, Cayman]),
        (Flow { addr: 1 << 24, ..nop }.into(), &[R600, R700]),
        (Flow { call_count: u6!(1), ..nop }.into(), &[R600, R700]),
        (
            Flow { flags: CfFlags { end_of_program: true, ..flags }, ..nop }.into(),
            &[R600, R700, Evergreen],
        ),
        (Flow::new(CfOp::Export).into(), &[]),
        (AluClause { uses_waterfall: true, ..clause }.into(), &[R600]),
        (AluClause { force_ext: true, ..clause }.into(), &[Evergreen, Cayman]),
        (
            Export { flags: CfFlags { whole_quad_mode: true, ..flags }, ..export }.into(),
            &[R600, R700],
        ),
        (Export { flags: CfFlags { mark: true, ..flags }, ..export }.into(), &[Evergreen, Cayman]),
        (MemWrite { kind: MemType::Read, ..scratch }.into(), &[R600]),
        (MemWrite { rat_id: u4!(1), ..scratch }.into(), &[]),
        (MemWrite::rat(RatInst::StoreRaw, u4!(1), R0, u7!(1)).into(), &[Evergreen, Cayman]),
    ];
    for (cf, expected) in cases {
        assert_eq!(classes(|target| cf.encode(target).is_ok()), expected, "{cf:?}");
    }
}

#[test]
fn a_fetch_field_encodes_only_where_it_exists() {
    let (tex, vtx) =
        (Tex::new(FetchOp::Sample, R1, R0, 0, u5!(0)), Vtx::new(R1, R0.x(), 0, Format::NONE));
    let cases: [(Fetch, &[Target]); _] = [
        (Tex { bc_frac_mode: true, ..tex }.into(), &[R600, R700]),
        (Tex { alt_const: true, ..tex }.into(), &[R700, Evergreen, Cayman]),
        (Tex { inst_mod: u2!(1), ..tex }.into(), &[Evergreen, Cayman]),
        (Tex { op: FetchOp::Vfetch, ..tex }.into(), &[]),
        (vtx.into(), Target::ALL),
        (Vtx { mega_fetch: Some(true), ..vtx }.into(), &[R600, R700, Evergreen]),
        (Vtx { src_sel_y: Chan::Y, ..vtx }.into(), &[Cayman]),
        (MemRead::new(FetchOp::ReadScratch, R1, u13!(0)).into(), &[R700, Evergreen, Cayman]),
        (Gds::new(FetchOp::GdsAdd, u7!(0), [Sel::X; 3]).into(), &[Evergreen, Cayman]),
    ];
    for (fetch, expected) in cases {
        assert_eq!(classes(|target| fetch.encode(target).is_ok()), expected, "{fetch:?}");
    }
}

#[test]
fn cayman_keeps_the_destination_of_a_predicate() {
    let test = Alu::op2(AluOp::PredSetne, R5.y(), R0.x(), 0);
    let bits = test.encode(Cayman, true).unwrap();
    assert_eq!(Alu::decode(Cayman, bits).unwrap().writes(), Some(R5.y()));
}

#[test]
fn lds_add_is_not_add() {
    assert_eq!(Alu::decode(Evergreen, 0x0002_2000_8000_0000).unwrap().op, AluOp::LdsAdd);
}

#[test]
fn llvms_layout_and_slots_are_kept() {
    let source = "ALU @12\n 1 y: MOV R0.y, 1\n t: FLT_TO_INT R1.y, R0.x\nTEX @8\n VFETCH R0.x___, R0.x\nNOP EOP\nNOP EOP";
    let bytes = Evergreen.assemble(source).unwrap();
    let program = Program::decode(Evergreen, &bytes).unwrap();
    assert_eq!((program.nodes().len(), program.encode().unwrap()), (3, bytes));
    assert_eq!(*program.groups().next().unwrap().slots(Evergreen), [Slot::Y, Slot::T]);
}

#[test]
fn registers_read_and_written() {
    let tex = Fetch::from(Tex {
        dst_sel: swizzle!("x_1_"),
        src_sel: swizzle!("yw00"),
        ..Tex::new(FetchOp::Sample, R1, R2, 0, u5!(0))
    });
    assert_eq!(Vec::from_iter(tex.reads()), [R2.y(), R2.w()]);
    assert_eq!(Vec::from_iter(tex.writes()), [R1.x(), R1.z()]);
    let burst = Cf::from(Export {
        burst_count: u4!(1),
        ..Export::param(u5!(0), R3).swizzled(swizzle!("z001"))
    });
    assert_eq!(Vec::from_iter(burst.reads()), [R3.z(), R4.z()]);
    let ring = Cf::from(MemWrite::new(CfOp::MemRing, u13!(0), R1).indexed(u7!(9)));
    assert_eq!(ring.reads().last(), Some(R9.x()));
}
