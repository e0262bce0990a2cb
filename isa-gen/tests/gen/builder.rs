//! Labels, ifs and loops, compaction and rewriting.

use isa_gen::Target::{Gen7, Gen8, Gen75};
use isa_gen::prelude::*;
use isa_gen::word::{Gen7NativeInstruction, Gen8NativeInstruction};

use crate::program;

fn work() -> Instr {
    Instr::add(X8, g(4), g(4), g(5))
}

fn jumps(program: &Program) -> Vec<(Opcode, i32, Option<i32>)> {
    program.instrs().iter().filter_map(|instr| Some((instr.op, instr.jip?, instr.uip))).collect()
}

fn nested(mut b: Builder) -> Program {
    b.begin_loop(X8);
    b.push(work());
    b.begin_if(X8, Flag::F0_0);
    b.break_loop();
    b.begin_else();
    b.continue_if(!Flag::F0_1);
    b.end_if();
    b.begin_if(X8, Flag::F1_0);
    b.push(work());
    b.end_if();
    b.end_loop_while(Flag::F0_0);
    b.finish().unwrap()
}

#[test]
fn ifs_and_loops_get_their_targets() {
    use Opcode::{Break, Cont, Else, Endif, If, While};
    for &target in Target::ALL {
        let else_uip = (target == Gen8).then_some(32);
        let wanted = |last_if, back| {
            let tail = last_if + 16;
            [
                (If, 48, Some(64)),
                (Break, 16, Some(64 + tail)),
                (Else, 32, else_uip),
                (Cont, 16, Some(32 + tail)),
                (Endif, 16 + tail, None),
                (If, last_if, Some(last_if)),
                (Endif, 16, None),
                (While, back, None),
            ]
        };
        assert_eq!(jumps(&nested(Builder::new(target))), wanted(32, -144));
        assert_eq!(jumps(&nested(Builder::new(target).compacting())), wanted(24, -128));
    }
}

#[test]
fn each_target_stores_jumps_in_its_own_units() {
    let stored = |target| {
        let mut b = Builder::new(target).compacting();
        let end = b.label("end");
        b.push_branch(Instr::jmpi(), end);
        b.push_branch(Instr::jump(Opcode::Halt, X8), end);
        b.push(work());
        b.bind(end);
        let program = b.finish().unwrap();
        assert_eq!((program.label_offset(end), program.encode().len()), (Ok(40), 40 + 128));
        let [jmpi, halt] = program.encode()[..32].as_chunks::<16>().0.try_into().unwrap();
        let jmpi = Gen8NativeInstruction::from_le_bytes(jmpi).bits3().d();
        match target {
            Gen8 => (jmpi, Gen8NativeInstruction::from_le_bytes(halt).bits2().gen8_branch().uip()),
            _ => (
                jmpi,
                Gen7NativeInstruction::from_le_bytes(halt).bits3().gen7_branch().uip().into(),
            ),
        }
    };
    assert_eq!([Gen7, Gen75, Gen8].map(stored), [(3, 3), (24, 3), (24, 24)]);
}

#[test]
fn faults_are_reported_by_finish() {
    let error = |build: &dyn Fn(&mut Builder)| {
        let mut b = Builder::new(Gen7);
        build(&mut b);
        b.finish().unwrap_err().to_string()
    };
    assert_eq!(
        error(&|b| b.begin_if(X8, Flag::F0_0)),
        "instruction 1: `begin_if` has no matching `end_if`"
    );
    assert_eq!(
        error(&|b| b.begin_loop(X8)),
        "instruction 0: `begin_loop` has no matching `end_loop`"
    );
    assert_eq!(
        error(&Builder::begin_else),
        "instruction 0: `begin_else` has no matching `begin_if`"
    );
    assert_eq!(error(&Builder::end_if), "instruction 0: `end_if` has no matching `begin_if`");
    assert_eq!(error(&Builder::end_loop), "instruction 0: `end_loop` has no matching `begin_loop`");
    assert_eq!(
        error(&Builder::break_loop),
        "instruction 0: `break_loop` has no matching `begin_loop`"
    );
    assert_eq!(
        error(&|b| b.push(Instr::mov(X4, g(2).q(), g(4).d()))),
        "instruction 0: the destination can't have type Q in this instruction on this target"
    );
    assert_eq!(
        error(&|b| b.push(Instr::mov(X16, g(127), 0.0))),
        "error at byte 0x0: the destination reaches g128, but the last register is g127"
    );
    let jump_over = |count: usize, binds: usize| {
        error(&|b| {
            let far = b.label("far");
            b.push_branch(Instr::jump(Opcode::Halt, X8), far);
            (0..count).for_each(|_| b.push(Instr::nop()));
            (0..binds).for_each(|_| b.bind(far));
        })
    };
    assert_eq!(jump_over(0, 0), "label `far` is used but never bound");
    assert_eq!(jump_over(0, 2), "label `far` is bound twice, at 16 and at 16");
    assert_eq!(
        jump_over(16383, 1),
        "label `far` is 262144 bytes away, but the branch reaches -262144 to 262136"
    );
}

#[test]
fn the_first_instruction_without_an_encoding_is_named() {
    let (quad, goto) = (Instr::mov(X4, g(2).q(), g(4).d()), Instr::jump(Opcode::Goto, X8));
    for [first, second] in [[quad, quad], [quad, goto], [goto, quad], [goto, goto]] {
        let mut b = Builder::new(Gen7);
        let end = b.label("end");
        b.begin_if(X8, Flag::F0_0);
        for instr in [work(), first, second] {
            if instr == goto { b.push_branch(instr, end) } else { b.push(instr) }
        }
        b.end_if();
        b.bind(end);
        assert!(matches!(b.finish(), Err(BuildError::Encode { index: 2, .. })));
    }
}

#[test]
fn a_built_program_shows_its_instructions_in_debug() {
    let program = nested(Builder::new(Gen8));
    assert!(format!("{program:?}").contains(&format!("{:?}", work())));
}

#[test]
fn a_built_program_has_the_instructions_that_were_pushed() {
    for &target in Target::ALL {
        let mut b = Builder::new(target);
        b.push(work());
        assert_eq!(b.finish().unwrap().clone().instrs()[0], work());
    }
}

/// The printer compares a jump with a blank one, and does not decode it.
#[test]
fn every_stray_bit_of_a_jump_is_listed() {
    for &target in Target::ALL {
        let program = nested(Builder::new(target));
        for jump in program.instrs().iter().filter(|instr| instr.jip.is_some()) {
            let usual = jump.encode(target).unwrap();
            for bit in 0..8 * usual.len() {
                let mut bytes = usual.to_vec();
                bytes[bit / 8] ^= 1 << (bit % 8);
                isa_common::testing::assert_round_trip(&target, &bytes);
            }
        }
    }
}

#[test]
fn the_builder_works_around_the_hardware() {
    let build = |target| {
        let mut b = Builder::new(target);
        b.push(Instr::cmp(X8, Cond::Eq, Flag::F0_0, g(2), 0.0));
        b.push(Instr::math2(MathFn::Pow, X8, g(4), g(2), g(3)));
        b.push(Instr::mov(X16, g(6), 0.0));
        let program = b.finish().unwrap();
        (program.instrs()[0].has(Options::SWITCH), program.instrs()[2].op)
    };
    assert_eq!([Gen7, Gen8].map(build), [(true, Opcode::Mov), (false, Opcode::Nop)]);
}

#[test]
fn rewriting_keeps_jumps_on_their_targets() {
    for &target in Target::ALL {
        let compacted = nested(Builder::new(target).compacting());
        let expand = |mut instr: Instr| {
            instr.options.remove(Options::COMPACTED);
            [instr]
        };
        assert_eq!(compacted.rewrite(expand).unwrap(), nested(Builder::new(target)));
    }
    let padded = program(Gen8, "top: nop\nnop\nwhile(8) JIP: top");
    let stripped = padded.rewrite(|instr| (instr.op != Opcode::Nop).then_some(instr)).unwrap();
    assert_eq!(jumps(&stripped), [(Opcode::While, 0, None)]);
    let stray = program(Gen8, "endif(8) JIP: 8").rewrite(|instr| [instr]);
    assert_eq!(stray.unwrap_err(), BuildError::StrayJump { index: 0, to: 8 });
}

#[test]
fn programs_are_padded_for_the_prefetcher() {
    for &target in Target::ALL {
        for (mut b, len) in [(Builder::new(target), 16), (Builder::new(target).compacting(), 8)] {
            b.push(work());
            let built = b.finish().unwrap();
            assert_eq!(built.encode().len(), len + 128);
            assert!(built.instrs()[1..].iter().all(|instr| instr.op == Opcode::Nop));
            let mut bytes = built.encode()[..len].to_vec();
            for _ in 0..2 {
                target.pad(&mut bytes);
                assert_eq!(bytes, built.encode());
            }
        }
    }
}

/// The values are those that `iga64 -p=7p5` reads as these distances.
#[test]
fn haswell_has_32_bits_for_brd_and_brc() {
    let dwords = |source| {
        let bytes = program(Gen75, source).encode();
        [8, 12].map(|at| i32::from_le_bytes(*bytes[at..].first_chunk().unwrap()))
    };
    assert_eq!(dwords("brd(8) JIP: -16"), [0, -2]);
    assert_eq!(dwords("brd(8) JIP: 800000"), [0, 100_000]);
    assert_eq!(dwords("brc(8) JIP: -16 UIP: -32"), [-4, -2]);
    assert_eq!(dwords("(+f0.0) brc(8) JIP: 16 UIP: 32"), [4, 2]);
    assert!(Gen75.assemble("(+f0.1) brc(8) JIP: 16 UIP: 32").is_err());
}
