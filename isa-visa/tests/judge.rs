//! Intel's `GenX_IR` (Debian: `libigc-tools`) reads what we write. A missing tool fails the test.
//!
//! Run with `cargo test -p isa-visa --test judge`.

use std::fs;
use std::path::Path;
use std::process::Command;

use isa_visa::ListOptions;
use isa_visa::prelude::*;

/// Runs the tool on one file in a folder of its own, and returns that folder.
fn genx_ir(target: Target, name: &str, content: &[u8], options: &[&str]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), content).unwrap();
    let mut command = Command::new("GenX_IR");
    command.current_dir(&folder).args([name, "-platform", target.platform().name()]).args(options);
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

fn same_code_from_text_and_binary(program: &Program) -> Vec<u8> {
    let compile = |name, content: &[u8], output| {
        let folder = genx_ir(program.target(), name, content, &["-binary", "-asmOutput", "out"]);
        fs::read(folder.path().join(output)).unwrap()
    };
    let code = compile("k.visaasm", program.to_string().as_bytes(), "out.dat");
    // A binary that has no `OutputAsmPath` gives a file without a stem.
    assert!(code == compile("k.isa", &program.encode().unwrap(), ".dat"), "{program}");
    code
}

/// Raises each positive one of eight floats to a power, and stores them through a subroutine.
fn kernel() -> Result<Program, BuildError> {
    let simd = Exec::SIMD8;
    let mut b = Builder::new(Target::Bdw);
    b.kernel("power");
    b.attribute("SimdSize", 8);
    let (buffer, exponent, size) =
        (b.surface("buffer"), b.var("exponent", Type::D, 1), b.var("size", Type::Ud, 3));
    b.input(buffer);
    b.input(exponent);
    b.implicit_input(Implicit::LocalSize, size);
    let (x, result, count) =
        (b.var("x", Type::F, 8), b.var("result", Type::F, 8), b.var("count", Type::D, 8));
    let (offset, bits) = (b.var("offset", Type::Ud, 1), b.alias("bits", Type::Ud, 8, result, 0));
    let (more, pointer) = (b.predicate(8), b.address(1));
    let (again, done, store) = (b.label("again"), b.label("done"), b.subroutine("store"));

    b.push(mul(Exec::UNIFORM, offset, Var::GROUP_ID_X.scalar(), size.scalar()));
    b.push(oword_ld(Owords::X2, buffer, offset, x));
    b.push(addr_add(Exec::UNIFORM, pointer, x, 0u16));
    b.push(mov(simd, result, 1.0));
    b.push(mov(simd, count, exponent.scalar()));
    b.push(cmp(Relation::Gt, simd, more, x, 0.0));
    b.push_branch(goto(simd).when(!more), done);
    b.bind(again);
    b.push(mul(simd, result, result, pointer.indirect(0, 0, Type::F).abs()));
    b.push(add(simd, count, count, -1));
    b.push(cmp(Relation::Gt, simd, more, count, 0));
    b.push_branch(goto(simd).when(more), again);
    b.bind(done);
    b.push_branch(call(simd), store);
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
    let code = same_code_from_text_and_binary(&program);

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

fn assembled(target: Target, text: &str) -> Program {
    Program::decode(target, &target.assemble(text).unwrap()).unwrap()
}

#[test]
fn a_divergent_sampler_means_the_same_to_intels_parser() {
    let [uniform, divergent] = ["", ".divS"].map(|flag| {
        let text = format!(
            ".kernel k
             .decl x v_type=G type=f num_elts=8 align=GRF
             .decl S0 v_type=S num_elts=1
             .decl T6 v_type=T num_elts=1
             .input x offset=32
             .function body
             sample_3d{flag}.R (M1, 8) 0:uw S0 T6 x.0 x.0
             oword_st (2) T6 0:ud x.0
             ret (1)"
        );
        same_code_from_text_and_binary(&assembled(Target::Tgllp, &text))
    });
    assert_ne!(uniform, divergent);
}

#[test]
fn intel_links_a_function_whose_name_is_no_identifier() {
    let mut b = Builder::new(Target::Skl);
    b.kernel("caller");
    let callee = b.symbol("f.1");
    b.push(fcall(Exec::SIMD8, callee, 1, 1));
    b.push(ret(Exec::SIMD1));
    b.function("f.1", 1, 1);
    b.push(mov(Exec::SIMD8, Var::RETVAL, 0x1234_5678u32));
    b.push(fret(Exec::SIMD8));
    let bytes = b.finish().unwrap().encode().unwrap();

    let routines = Target::Skl.routines(&bytes, ListOptions::default()).unwrap();
    let texts: Vec<_> = routines.map(|routine| routine.unwrap().1).collect();
    let folder = tempfile::tempdir().unwrap();
    let [function, list] = ["f.visaasm", "list.txt"].map(|name| folder.path().join(name));
    fs::write(&function, &texts[1]).unwrap();
    fs::write(&list, format!("k.visaasm\n{}\n", function.display())).unwrap();
    let options =
        ["-binary", "-asmOutput", "out", "-isaasmNamesOutputFile", list.to_str().unwrap()];
    let output = genx_ir(Target::Skl, "k.visaasm", texts[0].as_bytes(), &options);
    let code = fs::read(output.path().join("out.dat")).unwrap();
    assert!(code.windows(4).any(|bytes| bytes == 0x1234_5678u32.to_le_bytes()));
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
    let pvc = ["sweep-alu", "sweep-dpas", "sweep-flow", "sweep-lsc", "sweep-sync"];
    for (target, folder, names) in [(Target::Skl, "skl", skl), (Target::Pvc, "pvc", pvc)] {
        for name in names {
            let bytes = fs::read(data.join(folder).join(name).with_extension("bin")).unwrap();
            let program = Program::decode(target, &bytes).unwrap();
            for routine in program.routines {
                let text = Program::new(target, program.version, vec![routine]).to_string();
                genx_ir(target, "k.visaasm", text.as_bytes(), &["-stopafter", "CFG"]);
                genx_ir(target, "k.isa", &target.assemble(&text).unwrap(), &["-stopafter", "CFG"]);
            }
        }
    }
}
