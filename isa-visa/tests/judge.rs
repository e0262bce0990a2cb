//! Intel's `GenX_IR` (Debian: `libigc-tools`) reads what we write. A missing tool fails the test.
//!
//! Run with `cargo test -p isa-visa --test judge`.

use std::fs;
use std::path::Path;
use std::process::Command;

use isa_visa::prelude::*;

/// Runs the tool on one file in a folder of its own, and returns that folder.
fn genx_ir(target: Target, name: &str, content: &[u8], options: &[&str]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), content).unwrap();
    let mut command = Command::new("GenX_IR");
    command
        .current_dir(&folder)
        .args([name, "-platform", target.platform().name()])
        .args(options);
    let output = command.output().expect("GenX_IR must be on PATH");
    // It reports a syntax error only in words.
    let said = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() && !said.contains("near line"),
        "{said}\n{}",
        String::from_utf8_lossy(content)
    );
    folder
}

/// Raises each positive one of eight floats to a power, and stores them through a subroutine.
fn kernel() -> Result<Program, BuildError> {
    let simd = Exec::SIMD8;
    let mut b = Builder::new(Target::Bdw);
    b.kernel("power");
    b.attribute("SimdSize", 8);
    let (buffer, exponent, size) = (
        b.surface("buffer"),
        b.var("exponent", Type::D, 1),
        b.var("size", Type::Ud, 3),
    );
    b.input(buffer);
    b.input(exponent);
    b.implicit_input(Implicit::LocalSize, size);
    let (x, result, count) = (
        b.var("x", Type::F, 8),
        b.var("result", Type::F, 8),
        b.var("count", Type::D, 8),
    );
    let (offset, bits) = (
        b.var("offset", Type::Ud, 1),
        b.alias("bits", Type::Ud, 8, result, 0),
    );
    let (more, pointer) = (b.predicate("more", 8), b.address("pointer", 1));
    let (again, done, store) = (b.label("again"), b.label("done"), b.subroutine("store"));

    b.push(mul(
        Exec::UNIFORM,
        offset,
        Var::GROUP_ID_X.scalar(),
        size.scalar(),
    ));
    b.push(oword_ld(Owords::X2, buffer, offset, x));
    b.push(addr_add(Exec::UNIFORM, pointer, x, 0u16));
    b.push(mov(simd, result, 1.0));
    b.push(mov(simd, count, exponent.scalar()));
    b.push(cmp(Relation::Gt, simd, more, x, 0.0));
    b.branch(goto(simd).when(!more), done);
    b.bind(again);
    b.push(mul(
        simd,
        result,
        result,
        pointer.indirect(0, 0, Type::F).abs(),
    ));
    b.push(add(simd, count, count, -1));
    b.push(cmp(Relation::Gt, simd, more, count, 0));
    b.branch(goto(simd).when(more), again);
    b.bind(done);
    b.branch(call(simd), store);
    b.push(ret(Exec::SIMD1));

    b.bind(store);
    b.push(and(simd, bits, bits, 0x7fff_ff00u32));
    b.push(oword_st(Owords::X2, buffer, offset, result));
    b.push(ret(simd));
    b.finish()
}

#[test]
fn intel_compiles_our_text_and_our_binary_to_the_same_gen8_code() {
    let program = kernel().unwrap();
    let compile = |name, content: &[u8]| {
        let folder = genx_ir(
            Target::Bdw,
            name,
            content,
            &["-binary", "-asmOutput", "out"],
        );
        // A binary that has no `OutputAsmPath` gives a file without a stem.
        fs::read(
            folder
                .path()
                .join(if name == "k.isa" { ".dat" } else { "out.dat" }),
        )
        .unwrap()
    };
    let code = compile("k.visaasm", program.to_string().as_bytes());
    assert_eq!(code, compile("k.isa", &program.encode().unwrap()));

    let decoded = isa_gen::Program::decode(isa_gen::Target::Gen8, &code).unwrap();
    assert_eq!(decoded.encode(), code);
    let text = decoded.to_string();
    assert!(
        ["mul(8)", "cmp.g", "goto(8)", "call(8)", "0x7fffff00"]
            .iter()
            .all(|part| text.contains(part)),
        "{text}"
    );
}

#[test]
fn intel_reads_our_listings_of_its_own_files() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/visa/data");
    let skl = [
        "sweep-3d",
        "sweep-mem",
        "sweep-sampler",
        "sweep-vme",
        "own-calls-stackcalls-calls-simd16",
    ];
    let pvc = [
        "sweep-alu",
        "sweep-dpas",
        "sweep-flow",
        "sweep-lsc",
        "sweep-sync",
    ];
    for (target, folder, names) in [(Target::Skl, "skl", skl), (Target::Pvc, "pvc", pvc)] {
        for name in names {
            let bytes = fs::read(data.join(folder).join(name).with_extension("bin")).unwrap();
            let program = Program::decode(target, &bytes).unwrap();
            for routine in program.routines {
                let text = Program::new(target, program.version, vec![routine]).to_string();
                genx_ir(target, "k.visaasm", text.as_bytes(), &["-stopafter", "CFG"]);
                genx_ir(
                    target,
                    "k.isa",
                    &target.assemble(&text).unwrap(),
                    &["-stopafter", "CFG"],
                );
            }
        }
    }
}
