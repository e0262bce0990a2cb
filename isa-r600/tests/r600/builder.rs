//! What the builder does for its caller.

use Target::{Cayman, Evergreen, R600, R700};
use isa_r600::prelude::*;

fn build(target: Target, steps: impl FnOnce(&mut Builder)) -> Result<Program, BuildError> {
    let mut b = Builder::new(target);
    steps(&mut b);
    b.finish()
}

#[track_caller]
fn listing(target: Target, steps: impl FnOnce(&mut Builder)) -> Vec<String> {
    crate::lines(&format!("{:#}", build(target, steps).unwrap()))
}

/// The lines of control flow.
#[track_caller]
fn flow(target: Target, steps: impl FnOnce(&mut Builder)) -> Vec<String> {
    let listing = format!("{:#}", build(target, steps).unwrap());
    listing.lines().filter(|line| !line.starts_with(' ')).flat_map(crate::lines).collect()
}

#[track_caller]
fn error(target: Target, steps: impl FnOnce(&mut Builder)) -> String {
    build(target, steps).unwrap_err().to_string()
}

fn mov() -> Alu {
    Alu::mov(R1.x(), R0.x())
}

fn test() -> Alu {
    Alu::test(AluOp::PredSetgt, R0.x(), 0)
}

fn sample(dst: Reg, src: Reg) -> Tex {
    Tex::new(FetchOp::Sample, dst, src, 0, u5!(0))
}

fn constant(bank: u8, index: u16) -> Src {
    Src::constant(u4::new(bank).unwrap(), u12::new(index).unwrap(), Chan::X)
}

#[test]
fn each_class_gets_its_own_end() {
    let export = |b: &mut Builder| b.push(Export::pixel(u3!(0), R0).done());
    assert_eq!(flow(R600, export), ["EXPORT_DONE PIXEL 0 R0.xyzw EOP"]);
    assert_eq!(flow(Cayman, export), ["EXPORT_DONE PIXEL 0 R0.xyzw", "CF_END @0"]);
    assert_eq!(flow(R700, |b| b.push(mov())), ["ALU 1 @4", "NOP @0 EOP"]);
    assert_eq!(flow(R700, |_| {}), ["NOP @0 EOP"]);
    assert_eq!(flow(Cayman, |b| b.push(CfOp::Ret)), ["RET @0"]);
}

#[test]
fn slots_literals_and_swizzles_are_chosen() {
    let group = [
        Alu::op2(AluOp::Add, R9.y(), R1.x(), 2.5),
        Alu::op2(AluOp::Add, R8.y(), R3.x(), 7.0),
        Alu::op2(AluOp::Mul, R9.x(), R2.x(), 2.5),
    ];
    assert_eq!(
        listing(R700, |b| b.push(group))[..4],
        [
            "ALU 4 @4",
            "1 x: MUL R9.x, R2.x, [0x40200000 2.5].x",
            "y: ADD R9.y, R1.x, [0x40200000 2.5].x VEC_120",
            "t: ADD R8.y, R3.x, [0x40e00000 7].y",
        ]
    );
}

#[test]
fn cayman_spreads_scalar_operations() {
    assert_eq!(
        listing(Cayman, |b| b.push(Alu::op1(AluOp::Sin, R1.w(), R0.x())))[1..5],
        ["1 x: SIN __.x, R0.x", "y: SIN __.y, R0.x", "z: SIN __.z, R0.x", "w: SIN R1.w, R0.x"]
    );
}

#[test]
fn a_scheduler_learns_why_an_instruction_does_not_fit() {
    let refusal = |target, instrs: &[Alu]| {
        let (last, others) = instrs.split_last().unwrap();
        let mut group = Group::new();
        others.iter().for_each(|alu| group.try_push(target, *alu).unwrap());
        let error = group.try_push(target, *last).unwrap_err();
        assert_eq!(group.instrs(), others);
        error
    };
    let add = |dst, a: Src, b: Src| Alu::op2(AluOp::Add, dst, a, b);
    let (x, y, z) = (R9.x(), R9.y(), R9.z());
    assert_eq!(
        refusal(Cayman, &[mov(), Alu::mov(x, 0)]),
        GroupError::SlotTaken { op: AluOp::Mov, slot: Slot::X }
    );
    let sines = [R9.x(), R9.y()].map(|elem| Alu::op1(AluOp::Sin, elem, elem));
    assert_eq!(refusal(Cayman, &sines), GroupError::SlotTaken { op: AluOp::Sin, slot: Slot::X });
    assert_eq!(refusal(R700, &[mov(), mov()]), GroupError::WrittenTwice(R1.x()));
    assert_eq!(
        refusal(R700, &[add(x, 2.into(), 3.into()), add(y, 4.into(), 5.into()), Alu::mov(z, 6)]),
        GroupError::Literals
    );
    assert_eq!(
        refusal(R700, &[add(x, constant(0, 0), constant(0, 1)), Alu::mov(y, constant(0, 2))]),
        GroupError::ConstantPorts { target: R700 }
    );
    assert_eq!(
        refusal(R600, &[add(x, constant(0, 0), constant(1, 0)), Alu::mov(y, constant(2, 0))]),
        GroupError::KcacheSets { sets: 2 }
    );
    assert_eq!(
        refusal(
            R700,
            &[add(x, R1.x().into(), R2.x().into()), add(y, R3.x().into(), R4.x().into())]
        ),
        GroupError::NoBankSwizzle
    );
}

#[test]
fn constants_are_locked_with_alu_ext_or_more_clauses() {
    let steps = |b: &mut Builder| {
        [(0, 40), (0, 20), (1, 0), (2, 4095)]
            .into_iter()
            .for_each(|(bank, index)| b.push(Alu::mov(R0.x(), constant(bank, index))))
    };
    assert_eq!(
        flow(R700, steps)[..2],
        ["ALU 3 @6 KC0[CB0:16-47] KC1[CB1:0-15]", "ALU 1 @12 KC0[CB2:4080-4095]"]
    );
    let extended = listing(Evergreen, steps);
    assert_eq!(
        extended[..2],
        ["ALU 4 @6 KC0[CB0:16-47] KC1[CB1:0-15] KC2[CB2:4080-4095]", "1 x: MOV R0.x, KC0[24].x"]
    );
}

#[test]
fn a_long_alu_clause_is_split_where_nothing_is_live() {
    let mut set_predicate = test();
    set_predicate.update_exec_mask = false;
    let pairs = [
        (mov(), mov(), 128),
        (mov(), Alu::mov(R2.x(), Src::pv(Chan::X)), 127),
        (Alu::mov(T0.y(), 0), Alu::mov(R2.x(), T0.y()), 127),
        (Alu::mova(MovaDst::ArX, R0.x()), Alu::mov(R2.x(), R3.relative().x()), 127),
        (set_predicate, mov().when(true), 127),
        (
            Alu::op1(AluOp::LdsReadRet, Dst::none(Chan::X), R0.x()),
            Alu::mov(R2.x(), Special::LdsOqAPop),
            127,
        ),
    ];
    for (first, second, expected) in pairs {
        let flow = flow(Evergreen, |b| {
            (0..127).for_each(|_| b.push(mov()));
            b.push(first);
            b.push(second);
        });
        assert_eq!(flow[0], format!("ALU {expected} @6"), "{second:?}");
    }
}

#[test]
fn a_clause_ends_on_request_and_where_only_later_clauses_see_a_change() {
    let flow = flow(Cayman, |b| {
        b.push(mov());
        b.end_clause();
        b.push(Alu::op2(AluOp::Killgt, Dst::none(Chan::X), R0.x(), 0));
        b.push(Alu::mova(MovaDst::CfIdx0, R0.x()));
        let indexed = Constant::new().with_index_mode(CfIndex::Index0);
        b.push(Alu::mov(R0.x(), Src::from_constant(indexed, Chan::X)));
    });
    assert_eq!(
        flow[..4],
        ["ALU 1 @12", "ALU 1 @14", "ALU 1 @16", "ALU 1 @18 KC0[CB0:0-15 CF_INDEX_0]"]
    );
}

#[test]
fn a_split_clause_pushes_first_and_pops_last() {
    let flow = flow(R700, |b| {
        for op in [CfOp::AluPushBefore, CfOp::AluPopAfter] {
            b.push(op);
            (0..130).for_each(|_| b.push(mov()));
        }
    });
    assert_eq!(
        flow[..4],
        ["ALU_PUSH_BEFORE 128 @10", "ALU 2 @266", "ALU 128 @270", "ALU_POP_AFTER 2 @526"]
    );
}

#[test]
fn fetch_clauses_are_aligned_and_split() {
    let nine = |b: &mut Builder| (0..9).for_each(|_| b.push(sample(R1, R0)));
    assert_eq!(flow(R600, nine), ["TEX 8 @4", "TEX 1 @36 EOP"]);
    assert_eq!(flow(R700, nine), ["TEX 9 @4 EOP"]);
    let dependent = |b: &mut Builder| {
        b.push(Vtx::new(R1, R0.x(), 0, Format::NONE));
        b.push(sample(R2, R0));
        b.push(sample(R3, R2));
    };
    assert_eq!(flow(R700, dependent), ["VTX 1 @8", "TEX 1 @12", "TEX 1 @16 EOP"]);
    assert_eq!(flow(Cayman, dependent), ["TEX 2 @8", "TEX 1 @16", "CF_END @0"]);
    let gradients = flow(R600, |b| {
        (0..6).for_each(|_| b.push(sample(R1, R0)));
        for op in [FetchOp::SetGradientsH, FetchOp::SetGradientsV, FetchOp::SampleG] {
            b.push(Tex { op, ..sample(R2, R0) });
        }
    });
    assert_eq!(gradients, ["TEX 6 @4", "TEX 3 @28 EOP"]);
}

#[test]
fn the_helpers_write_mesas_control_flow() {
    let flow = flow(R700, |b| {
        b.begin_loop();
        b.break_if(test());
        b.begin_if(test());
        b.continue_loop();
        b.begin_else();
        b.push(mov());
        b.end_if();
        b.end_loop();
    });
    let expected = [
        "LOOP_START_DX10 @22",
        "ALU_PUSH_BEFORE 1 @24",
        "JUMP @10 POP:1",
        "LOOP_BREAK @20",
        "POP @10 POP:1",
        "ALU_PUSH_BEFORE 1 @26",
        "JUMP @16",
        "LOOP_CONTINUE @20",
        "ELSE @20 POP:1",
        "ALU_POP_AFTER 1 @28",
        "LOOP_END @2",
        "NOP @0 EOP",
    ];
    assert_eq!(flow, expected);
}

fn nested(target: Target, loops: usize, ifs: usize) -> Program {
    let program = build(target, |b| {
        (0..loops).for_each(|_| b.begin_loop());
        (0..ifs).for_each(|_| b.begin_if(test()));
        (0..ifs).for_each(|_| b.end_if());
        (0..loops).for_each(|_| b.end_loop());
    });
    program.unwrap()
}

#[test]
fn push_stands_apart_where_alu_push_before_can_fail() {
    let pushes =
        |program: Program| program.nodes().iter().filter(|node| node.cf.op() == CfOp::Push).count();
    assert_eq!([2, 3, 4, 5].map(|ifs| pushes(nested(Evergreen, 0, ifs))), [0, 1, 2, 2]);
    assert_eq!([1, 2].map(|loops| pushes(nested(Cayman, loops, 1))), [0, 1]);
    assert_eq!(pushes(nested(R700, 2, 4)), 0);
}

#[test]
fn the_driver_learns_registers_and_stack() {
    let depths = |loops, ifs| {
        Target::ALL
            .iter()
            .map(|target| nested(*target, loops, ifs).footprint().stack_depth)
            .collect::<Vec<_>>()
    };
    assert_eq!(depths(0, 0), [0, 0, 0, 0]);
    assert_eq!(depths(0, 3), [2, 2, 1, 2]);
    assert_eq!(depths(1, 1), [3, 3, 3, 2]);
    let program = build(R700, |b| {
        b.push(CfOp::CallFs);
        b.push(Alu::mov(T1.x(), R2.x()));
        b.push(Export { burst_count: u4!(2), ..Export::param(u5!(0), R5).done() });
    });
    assert_eq!(
        program.map(|program| (program.footprint().registers, program.footprint().stack_depth)),
        Ok((8, 1))
    );
}

#[test]
fn labels_count_alu_ext_and_reach_subroutines() {
    let mut b = Builder::new(Evergreen);
    let routine = b.label("routine");
    (0..3).for_each(|bank| b.push(Alu::mov(R0.x(), constant(bank, 0))));
    b.push_branch(CfOp::Call, routine);
    b.end();
    b.bind(routine);
    b.push(mov());
    b.push(CfOp::Ret);
    let program = b.finish().unwrap();
    assert_eq!(program.label_offset(routine), Ok(32));
    assert_eq!(
        Program::decode(Evergreen, &program.encode().unwrap()).unwrap().nodes(),
        program.nodes()
    );
}

#[test]
fn errors_name_the_step_and_the_cause() {
    type Steps = fn(&mut Builder);
    let cases: [(Steps, &str); _] = [
        (
            |b| {
                b.push(mov());
                b.push(Alu::op3(AluOp::Fma, R0.x(), 0, 0, R0.x()))
            },
            "step 1: r700 has no FMA",
        ),
        (|b| b.push(Group::new()), "step 0: an ALU group is empty"),
        (
            |b| b.push(CfOp::Tex),
            "step 0: TEX opens a clause, but no instruction of that kind follows",
        ),
        (|b| b.push(CfOp::Jump), "step 0: JUMP needs a label; use `Builder::push_branch`"),
        (
            |b| {
                let l = b.label("l");
                b.push_branch(CfOp::Ret, l)
            },
            "step 0: RET is no branch, and takes no label",
        ),
        (
            |b| {
                let l = b.label("l");
                b.push_branch(CfOp::Jump, l)
            },
            "label `l` is used but never bound",
        ),
        (
            |b| {
                let l = b.label("l");
                b.bind(l);
                b.push(mov());
                b.bind(l)
            },
            "label `l` is bound twice, at 0 and at 1",
        ),
        (|b| b.begin_if(test()), "step 0: `begin_if` has no matching `end_if`"),
        (|b| b.break_loop(), "step 0: `break_loop` has no matching `begin_loop`"),
        (
            |b| {
                b.begin_loop();
                b.end_if()
            },
            "step 1: `end_if` has no matching `begin_if`",
        ),
        (
            |b| {
                b.begin_if(test());
                b.begin_else();
                b.begin_else()
            },
            "step 2: `begin_else` has no matching `begin_if`",
        ),
        (
            |b| {
                b.begin_if(mov());
                b.end_if()
            },
            "step 0: no instruction of the test sets the execute mask",
        ),
        (
            |b| b.push(Alu::mov(R0.x(), Src::kcache(u2!(1), u5!(0), Chan::X))),
            "step 0: KC1 is read in a clause that doesn't lock it",
        ),
        (
            |b| {
                b.push(mov());
                (0..128).for_each(|_| b.push(Alu::mov(R0.x(), Src::pv(Chan::X))))
            },
            "step 0: the instructions from here on",
        ),
        (
            |b| b.push(Export::pixel(u3!(0), R0)),
            "error at byte 0x0: the last PIXEL export is not EXPORT_DONE",
        ),
    ];
    for (steps, expected) in cases {
        let error = error(R700, steps);
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn the_call_of_a_fetch_shader_never_ends_a_program() {
    assert_eq!(flow(R700, |b| b.push(CfOp::CallFs)), ["CALL_FS @0", "NOP @0 EOP"]);
}

#[test]
fn a_nop_parts_a_write_from_its_read_where_one_is_relative() {
    let nops = |target, own_clause: bool, write: Elem, read: Elem| {
        let program = build(target, |b| {
            if own_clause {
                b.push(CfOp::Alu);
            }
            b.push(Alu::mova(MovaDst::ArX, R0.x()));
            b.push(Alu::mov(write, 0));
            b.push(Alu::mov(R9.x(), read));
        });
        program.unwrap().groups().count() - 3
    };
    let each = |own_clause, write, read| {
        [R600, R700, Evergreen].map(|target| nops(target, own_clause, write, read))
    };
    let array = R2.relative();
    assert_eq!(each(false, array.x(), R4.x()), [1, 1, 0]);
    assert_eq!(each(false, array.x(), R4.y()), [0, 0, 0]);
    assert_eq!(each(false, R4.x(), array.x()), [1, 0, 0]);
    assert_eq!(each(true, array.x(), R4.x()), [0, 0, 0]);
    assert_eq!(each(true, array.x(), R2.x()), [1, 1, 0]);
    let error = error(R700, |b| {
        b.push(Alu::mova(MovaDst::ArX, R0.x()));
        b.push(Alu::mov(array.x(), 0));
        b.push(Alu::op2(AluOp::Add, R9.x(), R4.x(), Src::pv(Chan::X)));
    });
    assert!(error.starts_with("step 2: R4.x may have just been written"), "{error}");
}

#[test]
fn a_load_of_ar_sets_uses_waterfall_on_r600() {
    let is_set = |target, op| {
        let program = build(target, |b| b.push(Alu::op1(op, Dst::none(Chan::X), R0.x()))).unwrap();
        matches!(program.nodes()[0].cf, Cf::Alu(clause) if clause.uses_waterfall)
    };
    assert!(is_set(R600, AluOp::MovaInt));
    assert!(!is_set(R600, AluOp::MovaGprInt) && !is_set(R700, AluOp::MovaInt));
}

#[test]
fn a_scheduler_is_refused_what_mesa_keeps_apart() {
    let none = Dst::none(Chan::Y);
    let lds = |chan| Alu::op1(AluOp::LdsReadRet, Dst::none(chan), R0.x());
    let load = |dst: Elem, param| Alu::op1(AluOp::InterpLoadP0, dst, Src::param(param, dst.chan));
    for [a, b] in [
        [Alu::mova(MovaDst::ArX, R0.x()), Alu::mov(R1.y(), R2.relative().y())],
        [test(), Alu::op2(AluOp::Killgt, none, R0.x(), 0)],
        [lds(Chan::X), lds(Chan::Y)],
        [load(R1.x(), u6!(0)), load(R1.y(), u6!(1))],
    ] {
        for (first, second) in [(a, b), (b, a)] {
            let refusal = Group::from(first).try_push(Evergreen, second);
            assert!(matches!(refusal, Err(GroupError::Apart(_))), "{refusal:?}");
        }
    }
}

#[test]
fn rare_constructors_set_their_fields() {
    use isa_r600::word::{
        AluWord1LdsDirectLiteralHiEgCm, AluWord1LdsDirectLiteralLoEgCm, CfGwsWord0EgCm,
    };
    let a = Src::lds_direct_a(AluWord1LdsDirectLiteralLoEgCm::new().with_offset_a(u13!(4)));
    let b = Src::lds_direct_b(AluWord1LdsDirectLiteralHiEgCm::new().with_offset_b(u13!(8)));
    let lines = listing(Evergreen, |code| {
        code.push(Alu::op2(AluOp::Add, R0.x(), a, b));
        code.push(
            Gds::new(FetchOp::GdsAddRet, u7!(1), [Sel::X, Sel::Y, Sel::Zero])
                .returning(u7!(2), Chan::Z),
        );
        code.push(Flow::on_stream(CfOp::EmitVertex, u2!(2)));
        code.push(Flow::wave_sync(CfGwsWord0EgCm::from_bits(3)));
    });
    assert_eq!(lines[1], "1 x: ADD R0.x, LDS_A[00000004], LDS_B[00000008]");
    assert_eq!(lines[3], "GDS_ADD_RET R2.__x_, R1.xy0 UAV:0");
    assert_eq!(lines[4..], ["EMIT_VERTEX @0 STREAM2", "WAVE_SYNC @6 EOP"]);
}

#[test]
fn continue_if_is_an_if_around_a_continue() {
    let in_loop = |body: fn(&mut Builder)| {
        build(R700, |b| {
            b.begin_loop();
            b.break_if(test());
            body(b);
            b.end_loop();
        })
        .unwrap()
    };
    let long = in_loop(|b| {
        b.begin_if(test());
        b.continue_loop();
        b.end_if();
        b.push(mov());
    });
    let short = in_loop(|b| {
        b.continue_if(test());
        b.extend([mov()]);
    });
    assert_eq!(short, long);
    assert_ne!(short, in_loop(|b| b.push(mov())));
}
