//! `gpu-isa port`, on C headers, with the compiler in `CC` or else `cc`.

use std::fs::File;

use gpu_instr::{i2, i10, set, u2, u3, u5, u6};

use crate::current::assert_current;
use crate::folder::{Folder, Run};
use crate::ported::words::{Alu, Cond, Op};
use crate::run_port::{port, success};

const BASE: &[u8] = include_bytes!("headers/base.h");
const WORDS: &[u8] = include_bytes!("headers/words.h");
const ONE: &str = "struct one {\nunsigned char low : 3; /* first */\nunsigned char high : 5; };\n";

fn headers() -> Folder {
    Folder::with(&[
        ("base.h", BASE),
        ("words.h", WORDS),
        ("names.h", include_bytes!("headers/names.h")),
        ("one.h", ONE.as_bytes()),
    ])
}

#[test]
fn c_is_ported_with_a_warning_for_each_slip() {
    let (module, warnings) = success(headers().run("port words.h"));
    assert_current("tests/tools/ported/words.rs", &module);
    assert_eq!(
        warnings,
        "\
warning: `list` is skipped: `links.next` is a pointer
warning: `huge` is skipped: it is 8192 bits wide, and the limit is 4096
warning: `slips.first.a` fills 31 of its 32 bits: 1 bit missing
warning: `slips` has 2 bits missing before `pushed`, which starts at bit 64
warning: `slips` fills 88 of its 96 bits: 8 bits missing
"
    );
}

#[test]
fn names_that_clash_are_changed() {
    assert_current("tests/tools/ported/names.rs", &headers().run("port names.h").text());
}

/// This doesn't go through DWARF, so it is a second opinion.
#[test]
fn a_c_program_writes_the_same_bits() {
    let source = r#"
        #include <stdint.h>
        #include <stdio.h>
        #include "words.h"
        int main(void) {
            alu_t alu = {OP_MUL, COND_GT, SHIFT_DOWN, 1};
            alu.dst.num = 33, alu.rel.offset = -300, alu.src[1].comp = 2;
            alu.self = 5, alu.unaligned = 0xa7, alu.isLast = 17;
            return fwrite(&alu, sizeof alu, 1, stdout) != 1;
        }"#;
    let folder =
        Folder::with(&[("base.h", BASE), ("words.h", WORDS), ("main.c", source.as_bytes())]);
    let mut compiler = std::process::Command::new("cc");
    success(Run::of(compiler.arg(folder.path("main.c")).arg("-o").arg(folder.path("main"))));
    let written = Run::of(&mut std::process::Command::new(folder.path("main"))).stdout;

    let mut alu = Alu::new().with_op(Op::Mul).with_cond(Cond::Gt).with_shift(i2!(-1));
    alu = alu.with_type(true).with_self_(u3!(5)).with_unaligned(0xa7).with_is_last(u5!(17));
    set!(alu.dst.num = u6!(33));
    set!(alu.reg.rel.offset = i10!(-300));
    set!(alu.src[1].comp = u2!(2));
    assert_eq!(written, alu.to_le_bytes());
}

#[test]
fn type_picks_types_and_what_they_need() {
    let folder = headers();
    for name in ["alu_t", "Alu"] {
        let module =
            folder.run(&format!("port words.h --type {name} --type struct~never_used")).text();
        for present in ["struct Alu ", "struct Reg ", "enum Op ", "struct NeverUsed "] {
            assert!(module.contains(present), "{present}");
        }
        assert!(!module.contains("Slips") && !module.contains("MAX_REGS"));
    }
    let fails =
        |name, message| folder.run(&format!("port words.h --type {name}")).assert_fails(1, message);
    fails("list", "`list` can't be ported: `links.next` is a pointer");
    fails("nope", "no struct, union or enum is called `nope`");
}

#[test]
fn flags_reach_the_compiler() {
    let header =
        "struct s { char a; unsigned b : WIDTH, c : 32 - WIDTH; } __attribute__((packed));";
    for flags in ["", "-gdwarf-2", "-g0 -O2 -flto", "-gsplit-dwarf -gz", "-Wall -Werror"] {
        let module = port(header, &format!("-- -DWIDTH=9 {flags}")).text();
        assert!(module.contains(r#"("a", 0, 8), ("b", 8, 9), ("c", 17, 23),"#), "{flags}");
    }
}

#[test]
fn a_header_may_have_its_own_bool() {
    let own = port("typedef short bool; struct s { bool a; };", "").text();
    assert!(own.contains("pub a: i16,"));
}

#[test]
fn declared_padding_is_never_missing() {
    for header in [
        "struct s { enum { A, B } e : 1; unsigned : 31; };",
        "struct s { unsigned a : 1; enum { A, B } : 31; };",
        "struct s { unsigned a : 1, : 32 - 32, b : 2, : 15 * 2; };\n\
         _Static_assert(sizeof(struct s) == 8, \"\");",
        "struct s { unsigned a : 1, : 0, b : 2, : 30; }; typedef char ok[sizeof(struct s) == 8 ? 1 : -1];",
    ] {
        assert_eq!(success(port(header, "")).1, "", "{header}");
    }
    let (_, warnings) = success(port("struct s { unsigned a : 1, : 1 - 1, b : 2, : 29; };", ""));
    assert_eq!(warnings, "warning: `s` fills 63 of its 64 bits: 1 bit missing\n");
}

#[test]
fn text_as_people_save_it_gives_the_same_module() {
    let body = |run: Run| run.text().split_once('\n').unwrap().1.to_owned();
    let folder = headers();
    let clean = body(folder.run("port one.h"));
    assert!(clean.contains("/// first\n"));
    let saved = format!("\u{feff}// größe\r\n{}", ONE.replace('\n', "\r\n").replace(' ', "\t"));
    let odd = Folder::with(&[("-a \"b\".h", saved.trim_end().as_bytes())]);
    assert_eq!(body(odd.run("port ./-a~\"b\".h")), clean);
    let stdin = File::open(folder.path("one.h")).unwrap();
    assert_eq!(body(Run::of(folder.command("port -").stdin(stdin))), clean);
}

#[test]
fn failures_name_their_cause() {
    let broken = port("struct s { uint32_t a : 3; wat b; };", "");
    broken.assert_fails(1, "the header doesn't compile");
    assert!(broken.stderr.contains("wat") && broken.stderr.matches("error:").count() == 2);
    port("#include <stdio.h>\nint f(void);", "")
        .assert_fails(1, "declares no struct, union or enum");
    let folder = headers();
    folder.run("port missing.h").assert_fails(2, "can't read missing.h");
    Run::of(folder.command("port one.h").env("CC", "no-such-cc"))
        .assert_fails(2, "can't run the compiler `no-such-cc`");
}

#[test]
fn nesting_has_a_limit_and_costs_linear_time() {
    let mut header = String::from("union u0 { char a, b; };\n");
    for level in 1..70 {
        header += &format!("union u{level} {{ union u{} a, b; }};\n", level - 1);
    }
    let (module, warnings) = success(port(&header, ""));
    assert!(module.contains("pub union U63 ") && module.len() < 50_000);
    assert_eq!(warnings.matches("nested over 64 deep").count(), 6);
}

#[test]
fn the_guide_keeps_the_test_that_port_wrote() {
    let example = |name| {
        let root = env!("CARGO_MANIFEST_DIR");
        std::fs::read_to_string(format!("{root}/../examples/src/vc4/{name}")).unwrap()
    };
    let module = port(&example("qpu.h"), "").text();
    assert!(example("word.rs").ends_with(module.split_once("#[cfg(test)]").unwrap().1));
}
