//! What each subcommand prints.

use std::fs::File;

use crate::{Folder, PROGRAM, Run, SOURCE};

#[test]
fn disasm_lists_files_dumps_and_standard_input() {
    let dump = b"0x108e000e, 0x4070040e,\r\n0x00000000, 0x03000000";
    let folder = Folder::with(&[("a b.bin", PROGRAM), ("log.txt", dump)]);
    assert_eq!(folder.run("disasm --target a3xx a~b.bin").text(), SOURCE);
    assert_eq!(
        folder.run("disasm -t A3XX log.txt a~b.bin").text(),
        format!("// log.txt\n{SOURCE}// a b.bin\n{SOURCE}")
    );
    let stdin = File::open(folder.path("a b.bin")).unwrap();
    assert_eq!(
        Run::of(folder.command("disasm -t a3xx --addresses -").stdin(stdin)).text(),
        "/* 000000: 108e000e 4070040e */ (sat)mul.f r3.z, r3.z, c35.z\n/* 000008: 00000000 03000000 */ end\n"
    );
}

#[test]
fn disasm_colours_on_request() {
    let folder = Folder::with(&[("a.bin", PROGRAM)]);
    let coloured =
        Run::of(folder.command("disasm -t a3xx a.bin").env("CLICOLOR_FORCE", "1")).text();
    assert!(coloured.contains("\x1b[1mmul.f\x1b[0m"), "{coloured:?}");
    assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), SOURCE);
}

#[test]
fn one_bad_file_does_not_hide_the_others() {
    let folder = Folder::with(&[("cut.bin", &PROGRAM[..9]), ("a.bin", PROGRAM)]);
    let run = folder.run("disasm -t a3xx cut.bin a.bin");
    run.assert_fails(1, "cut.bin:0x8: the last instruction has 1 of its 8 bytes");
    assert!(run.stdout.ends_with(SOURCE.as_bytes()));
    let run = folder.run("disasm -t a3xx missing.bin a.bin");
    run.assert_fails(2, "can't read missing.bin");
    assert!(run.stdout.ends_with(SOURCE.as_bytes()));
}

#[test]
fn asm_writes_just_the_text_unless_asked_to_pad() {
    let folder = Folder::with(&[("a.s", SOURCE.as_bytes())]);
    assert_eq!(folder.run("asm -t a3xx a.s -o a.bin").text(), "");
    assert_eq!(folder.read("a.bin"), PROGRAM);
    assert_eq!(folder.run("asm -t a3xx --pad a.s -o -").stdout, [PROGRAM, &[0; 16]].concat());
}

#[test]
fn asm_shows_every_error_in_its_line() {
    let folder =
        Folder::with(&[("a.s", b"nop\r\nmull.f r0.x, r0.y, r0.z\r\nadd.s r0.x, r0.y, 5000\r\n")]);
    let run = folder.run("asm -t a3xx a.s -o a.bin");
    run.assert_fails(1, "did you mean `mul");
    run.assert_fails(1, "a.s:3:19\n  |\n3 | add.s r0.x, r0.y, 5000\n  |                   ^^^^\n");
    run.assert_fails(1, "a.s: 2 errors; nothing was written");
    assert!(!folder.path("a.bin").exists());
}

#[test]
fn check_fails_for_errors_but_not_for_warnings() {
    let folder = Folder::with(&[
        ("good.bin", PROGRAM),
        ("bad.bin", &PROGRAM[..8]),
        ("odd.s", b"rcp r0.x, r1.x\nend"),
    ]);
    folder.run("asm -t a3xx odd.s -o odd.bin").text();
    assert!(
        folder.run("check -t a3xx good.bin odd.bin").text().starts_with("odd.bin:0x8: warning: ")
    );
    let run = folder.run("check -t a3xx bad.bin");
    run.assert_fails(1, "bad.bin: 1 error");
    assert!(run.stdout.starts_with(b"bad.bin:0x0: error: control runs past"));
}

#[test]
fn help_shows_examples_and_a_wrong_call_is_status_2() {
    let folder = Folder::with(&[]);
    for verb in ["", "disasm ", "asm ", "check "] {
        assert!(folder.run(&format!("{verb}--help")).text().contains("Examples:\n  gpu-isa "));
    }
    folder.run("disasm -t a4xx a.bin").assert_fails(2, "a3xx");
}
