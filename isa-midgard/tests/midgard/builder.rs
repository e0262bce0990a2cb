//! Packing, labels and patching.

use isa_midgard::op::AluOp::*;
use isa_midgard::prelude::*;
use isa_midgard::program::Misfit;
use isa_midgard::word::VectorInstr;
use proptest::prelude::{Strategy, any, prop_assert_eq, proptest};
use proptest::{collection::vec, sample::select};

use crate::{lines, program};

fn build(target: Target, write: impl FnOnce(&mut Builder)) -> Result<Program, BuildError> {
    let mut b = Builder::new(target);
    write(&mut b);
    b.finish()
}

#[track_caller]
fn assert_refused(write: impl FnOnce(&mut Builder), message: &str) {
    assert_eq!(build(Target::T860, write).unwrap_err().to_string(), message);
}

#[test]
fn a_fragment_shader_ends_as_mesa_ends_it() {
    for (target, tag) in [(Target::T860, "writeout; "), (Target::T720, "")] {
        let shader = build(target, |b| b.end_fragment(R2)).unwrap();
        let attempt = |from| {
            format!(
                "vmul.MOV.i32 R0, TMP0.xxxx, {from}; vadd.ADD.i32 R1.w, PC_SP.x, #0; br.write.always L2; {tag}"
            )
        };
        assert_eq!(
            lines(&shader),
            format!("{}break; --; L2:; {}--; .padding", attempt("R2"), attempt("R0"))
        );
        assert_eq!(shader.check(), []);
    }
}

#[test]
fn the_driver_is_told_tag_and_registers() {
    let shader = build(Target::T860, |b| {
        b.push(LoadStoreWord::load_attribute(R9, 0));
        b.push(Alu::new(Fmul, Al0, R9, Reg::uniform(9).unwrap()));
    });
    let shader = shader.unwrap();
    assert_eq!(
        (shader.first_tag(), shader.footprint().registers, shader.footprint().uniforms),
        (Tag::LoadStore4, 10, 10)
    );
}

#[test]
fn a_branch_is_compact_where_it_reaches() {
    for (between, line) in [(63, "br.uncond L64"), (64, "brx.reserved.cond.always L65")] {
        let mut b = Builder::new(Target::T860);
        let end = b.label("end");
        b.push(Branch::jump(end));
        (0..between).for_each(|_| b.push(TextureWord::BARRIER));
        b.bind(end);
        let shader = b.finish().unwrap();
        assert_eq!(shader.to_string().lines().next(), Some(line));
        assert_eq!(shader.label_offset(end), Ok(16 * (between + 1)));
    }
}

#[test]
fn a_branch_that_grows_pushes_another_out_of_reach() {
    let shader = build(Target::T860, |b| {
        let (near, far) = (b.label("near"), b.label("far"));
        b.push(Branch::jump(near));
        b.push(Alu::mov(R0, R1));
        b.push(Branch::jump(far));
        (0..62).for_each(|_| b.push(TextureWord::BARRIER));
        b.bind(near);
        b.push(TextureWord::BARRIER);
        b.push(TextureWord::BARRIER);
        b.bind(far);
    });
    assert_eq!(shader.unwrap().to_string().matches("brx").count(), 2);
}

#[test]
fn conditions_go_to_their_units() {
    let shader = build(Target::T860, |b| {
        let top = b.label("top");
        b.bind(top);
        b.push(Alu::new(Flt, R31.w(), R0.x(), 1.0));
        b.push(Alu::new(Fcsel, R1, R2, R3));
        b.push(Alu::new(Ine, R31.w(), R0.y(), 0));
        b.push(Branch::if_true(top));
    });
    assert_eq!(
        lines(&shader.unwrap()),
        "L0:; sadd.FCMP.lt.i32 R31.w, R0.x, #1; vadd.FCSEL.scalar.f32 R1, R2, R3; --; \
         smul.CMP.ne.i32 R31.w, R0.y, #0; br.cond.true L0; --; .padding"
    );
}

#[test]
fn a_scheduler_learns_why_an_instruction_does_not_fit() {
    let mut pack = Pack::new();
    pack.try_push(Alu::new(Fmin, R0, R0, [0.1, 0.2, 0.3, 0.1])).unwrap();
    assert_eq!(pack.fits(Alu::new(Fadd, R1.at([X, Y]), R1, [0.4, 0.5])), Err(Misfit::Constants));
    assert_eq!(pack.fits(TextureWord::BARRIER), Err(Misfit::Closed("ALU instructions")));
    assert_eq!(pack.units(), [Unit::Vmul]);
    pack.try_push(Alu::new(Fdot3, R1.x(), R2, [0.3, 0.4, 0.2])).unwrap();
    assert_eq!(pack.units(), [Unit::Vadd, Unit::Vmul]);
    assert!(matches!(pack.fits(Alu::mov(R3.x(), R0.x())), Err(Misfit::Depends { .. })));
}

#[test]
fn finish_reports_faults() {
    assert_refused(
        |b| {
            let nowhere = b.label("nowhere");
            b.push(Branch::jump(nowhere));
        },
        "label `nowhere` is used but never bound",
    );
    assert_refused(
        |b| {
            b.push(Alu::unary(Frcp, Tmp0.x(), R0.x()));
            b.push(Alu::mov(R1.x(), Tmp0.x()))
        },
        "instruction 1 must share a bundle with those from 0 on, which use TMP0, TMP1 or R31: this MOV needs \
         vmul, sadd, vadd, smul or vlut, and none is free after the instructions that it depends on",
    );
    assert_refused(
        |b| b.push(Branch::discard().when(Condition::True)),
        "error at byte 0x0: the branch needs a condition: smul must write R31 in the same bundle",
    );
}

#[test]
fn a_splice_mends_tags_and_branches() {
    let mut shader = program("top: br.uncond end\n--\nBARRIER\nend: brx.cond.always top");
    shader
        .splice(1..2, program("FADD.f32 R0, R0, #0.1\n--\nLD_ATTR.f32 R1, 0.x, 0.x").bundles())
        .unwrap();
    let expected = "top: br.uncond end\n--\nFADD.f32 R0, R0, #0.1\n--\nLD_ATTR.f32 R1, 0.x, 0.x\nend: brx.cond.always top";
    assert_eq!(shader.encode(), program(expected).encode());
}

#[test]
fn a_splice_takes_a_whole_program() {
    let piece = build(Target::T860, |b| {
        let (skip, end) = (b.label("skip"), b.label("end"));
        b.push(Branch::jump(skip));
        b.push(Alu::mov(R1, R2));
        b.end();
        b.bind(skip);
        b.push(Branch::jump(end));
        b.bind(end);
    });
    let mut shader = program("BARRIER\nBARRIER");
    shader.splice(1..1, piece.unwrap().bundles()).unwrap();
    let expected =
        "BARRIER\nbr.uncond skip\nMOV.i32 R1, R2\nbreak\nskip: br.uncond end\nend: BARRIER";
    assert_eq!(lines(&shader), lines(&program(expected)));
}

#[test]
fn a_splice_keeps_the_end_of_a_shader() {
    let mut shader = build(Target::T860, |b| b.end_fragment(R2)).unwrap();
    let (before, first) = (shader.encode(), shader.bundles()[0]);
    let mut plain = first;
    plain.set_next_tag(Tag::Alu4);
    if let Bundle::Alu(bundle) = &mut plain {
        bundle.compact = None;
    }
    shader.splice(0..1, &[plain]).unwrap();
    assert_eq!(shader.bundles()[0].next_tag(), Some(Tag::Break));
    shader.splice(0..1, &[first]).unwrap();
    assert_eq!(shader.encode(), before);
}

#[test]
fn spliced_bundles_wait_for_a_texture() {
    let mut shader = program(
        "TEX.2d.ooo2 TA0.f32, texture0, fsampler0, AT0.32\nMOV.i32 R1, R2\n--\nMOV.i32 R2, R3",
    );
    shader.splice(2..2, program("MOV.i32 R0, TA0").bundles()).unwrap();
    assert!(lines(&shader).starts_with("TEX.2d.ooo1 "));
    assert_eq!(shader.check(), []);
}

#[test]
fn a_branch_to_a_stop_ends_the_shader() {
    let shader = build(Target::T860, |b| {
        let (done, other) = (b.label("done"), b.label("other"));
        b.push(Branch::jump(done));
        b.push(Branch::jump(other));
        b.bind(done);
        b.end();
        b.bind(other);
        b.push(TextureWord::BARRIER);
    });
    assert_eq!(
        lines(&shader.unwrap()),
        "br.uncond L2; --; br.uncond L3; --; L2:; sadd.MOV.i32 TMP0.x, TMP0.x, #0; break; --; L3:; BARRIER; --; .padding"
    );
}

#[test]
fn only_vector_units_saturate() {
    for (how, unit) in [(OutmodInt::Keeplo, Unit::Sadd), (OutmodInt::Ssat, Unit::Vmul)] {
        let mut pack = Pack::new();
        pack.try_push(Alu::new(Iadd, R0.x().narrow(how), R1.x(), R2.x())).unwrap();
        assert_eq!(pack.units(), [unit]);
    }
}

type Registers = [[i32; 4]; 32];

fn compute(op: AluOp, a: i32, b: i32) -> i32 {
    match op {
        Iadd => a.wrapping_add(b),
        Isub => a.wrapping_sub(b),
        Imul => a.wrapping_mul(b),
        Ishl => a.wrapping_shl(b as u32),
        _ => b,
    }
}

/// Runs 32-bit integer bundles. The units of a stage all read before any of them writes.
fn run(shader: &Program, registers: &mut Registers) {
    let execute = |instr: VectorInstr, before: &Registers, after: &mut Registers| {
        let (regs, alu) = (instr.regs(), instr.alu());
        for lane in (0..4).filter(|lane| alu.mask() >> (2 * lane) & 1 == 1) {
            let a = before[regs.src1_reg() as usize][alu.src1().swizzle().lanes()[lane] as usize];
            let b = before[regs.src2_reg() as usize][alu.src2().swizzle().lanes()[lane] as usize];
            let b = instr.inline().map_or(b, |inline| inline.cast_signed().into());
            after[regs.out_reg() as usize][lane] = compute(alu.op().unwrap(), a, b);
        }
    };
    for bundle in shader.bundles() {
        let Bundle::Alu(bundle) = bundle else {
            continue;
        };
        registers[Reg::CONSTANT as usize] =
            bundle.constants.unwrap_or_default().words().map(u32::cast_signed);
        for stage in [1, 2] {
            let before = *registers;
            let instrs = bundle.instrs().filter(|(unit, _)| unit.stage() == stage);
            instrs.for_each(|(_, instr)| execute(instr, &before, registers));
        }
    }
}

proptest! {
    #![proptest_config(isa_common::testing::seeded(400))]

    #[test]
    fn bundles_compute_what_their_instructions_would_in_turn(instrs in vec(
        (
            select(&[Iadd, Isub, Imul, Ishl, Imov]),
            (0..4u8, select(&[1u8, 2, 4, 8, 1, 8, 3, 6, 13, 15])),
            [0, 1].map(|_| (0..6u8, any::<[u8; 4]>().prop_map(|picks| picks.map(|pick| pick % 4)))),
        ),
        1..16,
    )) {
        const VALUES: [i32; 4] = [3, -70000, 1 << 20, -5];
        let start: Registers = std::array::from_fn(|reg| std::array::from_fn(|lane| (reg * 37 + lane * 11 + 1) as i32));
        let (mut b, mut expected) = (Builder::new(Target::T860), start);
        for (op, (dst, mask), sources) in instrs {
            // Sources 4 and 5 are constants. Both sources of one instruction fit a bundle's four.
            let values = sources.map(|(reg, picks)| picks.map(|pick| if reg < 4 { expected[usize::from(reg)] } else { VALUES }[usize::from(pick)]));
            let [first, second]: [Src; 2] = [0, 1].map(|index| match sources[index] {
                (reg @ 0..4, picks) => Reg::work(reg).unwrap().elements(picks).into(),
                _ => values[index].into(),
            });
            let lanes = (0..4).filter(|lane| mask >> lane & 1 == 1);
            let written = Reg::work(dst).unwrap().elements(lanes.clone());
            b.push(if op == Imov { Alu::mov(written, second) } else { Alu::new(op, written, first, second) });
            for lane in lanes.map(usize::from) {
                expected[usize::from(dst)][lane] = compute(op, values[0][lane], values[1][lane]);
            }
        }
        let (shader, mut registers) = (b.finish().unwrap(), start);
        run(&shader, &mut registers);
        prop_assert_eq!(&registers[..4], &expected[..4], "{}", shader);
        prop_assert_eq!(shader.check(), []);
    }
}

#[test]
fn a_texture_word_with_another_kind_of_tag_is_refused() {
    for tag in [Tag::Invalid, Tag::Alu16] {
        let built = build(Target::T860, |b| b.push(TextureWord::BARRIER.with_type(tag)));
        assert!(matches!(built, Err(BuildError::Check(_))), "{built:?}");
    }
}
