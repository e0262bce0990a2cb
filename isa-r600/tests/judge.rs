//! Holds the decoder and the builder against LLVM's `llc`, which must be on `PATH` with
//! `llvm-objcopy`. Run with `cargo test -p isa-r600 --test judge`.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use isa_common::testing::assert_round_trip;
use isa_r600::prelude::*;

const CHIPS: [(Target, &str); 4] = [
    (Target::R600, "r600"),
    (Target::R700, "rv770"),
    (Target::Evergreen, "cypress"),
    (Target::Cayman, "cayman"),
];

/// A pixel shader of random arithmetic, with a loop and a branch.
fn shader(seed: u64) -> String {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut ir = String::from(
        "declare void @llvm.r600.store.swizzle(<4 x float>, i32, i32)
         declare float @llvm.sqrt.f32(float)
         declare float @llvm.floor.f32(float)
         declare float @llvm.fabs.f32(float)
         define amdgpu_ps void @main(<4 x float> inreg %in) {
         entry:\n",
    );
    for chan in 0..4 {
        writeln!(ir, "%v{chan} = extractelement <4 x float> %in, i32 {chan}").unwrap();
    }
    let last = rng.usize(8..200);
    for n in 4..=last {
        let (a, b) = (n - 1 - rng.usize(..2), rng.usize(..n));
        match rng.u8(..8) {
            0 => writeln!(ir, "%v{n} = call float @llvm.{}.f32(float %v{a})", ["sqrt", "floor", "fabs"][rng.usize(..3)]),
            1 => writeln!(ir, "%v{n} = fmul float %v{a}, {}.25", rng.u8(..)),
            2 => writeln!(ir, "%c{n} = fcmp ogt float %v{a}, %v{b}\n%v{n} = select i1 %c{n}, float %v{a}, float %v0"),
            _ => writeln!(ir, "%v{n} = {} float %v{a}, %v{b}", ["fadd", "fsub", "fmul"][rng.usize(..3)]),
        }
        .unwrap();
    }
    ir + &format!(
        "br label %loop
         loop:
         %x = phi float [%v{last}, %entry], [%y, %loop]
         %y = fadd float %x, %v1
         %more = fcmp olt float %y, 100.0
         br i1 %more, label %loop, label %done
         done:
         %out = insertelement <4 x float> %in, float %y, i32 0
         call void @llvm.r600.store.swizzle(<4 x float> %out, i32 0, i32 0)
         ret void
         }}"
    )
}

fn run(folder: &Path, command: &str) -> String {
    let mut words = command.split(' ');
    let output = Command::new(words.next().unwrap()).args(words).current_dir(folder).output();
    let output = output.unwrap_or_else(|error| panic!("{command}: {error}"));
    assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Each ALU instruction in LLVM's assembly: its opcode, whether it ends its group, and the
/// registers that it names.
fn llvm_alu(assembly: &str) -> Vec<(String, bool, Vec<String>)> {
    let clauses =
        assembly.split_once("ALU clause starting").unwrap().1.split(".Lfunc_end").next().unwrap();
    let lines = clauses.lines().filter_map(|line| line.strip_prefix("\t "));
    let instrs = lines.map(|line| {
        let operands = line.split(',').filter(|operand| !operand.contains("(MASKED)"));
        let words = operands.flat_map(|operand| operand.split([' ', '|', '-']));
        let registers = words.filter_map(|word| {
            word.strip_prefix('T').filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        });
        let registers = registers.map(|register| format!("R{}", register.to_lowercase()));
        (
            line.split_whitespace().next().unwrap().to_string(),
            line.contains('*'),
            registers.collect(),
        )
    });
    instrs.collect()
}

#[test]
fn llvms_programs_decode_as_its_assembly_says_and_rebuild() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for seed in 0..25 {
        std::fs::write(folder.join("in.ll"), shader(seed)).unwrap();
        for (target, chip) in CHIPS {
            let assembly = run(folder, &format!("llc -march=r600 -mcpu={chip} in.ll -o -"));
            run(folder, &format!("llc -march=r600 -mcpu={chip} in.ll -filetype=obj -o out.o"));
            run(folder, "llvm-objcopy -O binary -j .text out.o out.bin");
            let bytes = std::fs::read(folder.join("out.bin")).unwrap();
            let listing = assert_round_trip(&target, &bytes);
            let program = Program::decode(target, &bytes).unwrap();
            assert_eq!(program.encode().unwrap(), bytes);

            let ours = program.groups().flat_map(|group| {
                group.into_iter().enumerate().map(move |(at, alu)| {
                    let registers =
                        alu.writes().into_iter().chain(alu.reads()).map(|elem| elem.to_string());
                    (
                        alu.op.to_string(),
                        at + 1 == group.instrs().len(),
                        registers.collect::<Vec<_>>(),
                    )
                })
            });
            assert_eq!(ours.collect::<Vec<_>>(), llvm_alu(&assembly), "{assembly}\n{listing}");
            let rebuilt =
                program.to_builder().finish().unwrap_or_else(|error| panic!("{error}\n{listing}"));
            assert!(rebuilt.groups().eq(program.groups()), "{rebuilt}\n{listing}");
        }
    }
}
