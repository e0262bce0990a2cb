//! Wrong inputs, and outputs that can't be written.

use std::fs::File;

use crate::{Folder, PROGRAM, Run, SOURCE};

#[test]
fn a_file_of_the_wrong_kind_is_named_as_such() {
    let utf16: Vec<u8> =
        format!("\u{feff}{SOURCE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder =
        Folder::with(&[("a.bin", PROGRAM), ("a.s", SOURCE.as_bytes()), ("wide.s", &utf16)]);
    folder.run("asm -t a3xx a.bin -o out").assert_fails(1, "this is a binary file, not text");
    folder.run("asm -t a3xx wide.s -o out").assert_fails(1, "UTF-16");
    folder.run("disasm -t a3xx wide.s").assert_fails(1, "UTF-16");
    folder.run("disasm -t a3xx a.s").assert_fails(1, "assembly text goes to `gpu-isa asm`");
}

#[test]
fn short_or_mostly_foreign_text_is_not_taken_for_a_program() {
    let dump = "// 色を定数倍して、飽和させてから終了する\n0x108e000e, 0x4070040e, 0x0, 0x3000000";
    let folder = Folder::with(&[("a.s", b"nop\nend\n"), ("a.hex", dump.as_bytes())]);
    assert_eq!(folder.run("disasm -t a3xx a.hex").text(), SOURCE);
    folder.run("disasm -t a3xx a.s").assert_fails(1, "assembly text goes to `gpu-isa asm`");
}

#[test]
fn split_spares_its_input() {
    let folder = Folder::with(&[("a.s", PROGRAM)]);
    folder.run("disasm -t a3xx --split . a.s").assert_fails(2, "would replace the source");
    assert_eq!(folder.read("a.s"), PROGRAM);
}

#[test]
fn a_comment_may_be_in_any_encoding() {
    let folder = Folder::with(&[("a.s", &[b"// gr\xf6\xdfer\n", SOURCE.as_bytes()].concat())]);
    assert_eq!(folder.run("asm -t a3xx a.s -o -").stdout, PROGRAM);
}

#[cfg(feature = "midgard")]
#[test]
fn the_wrong_target_gets_a_hint() {
    let folder = Folder::with(&[("a.bin", PROGRAM), ("a.s", SOURCE.as_bytes())]);
    folder
        .run("disasm -t t860 a.bin")
        .assert_fails(1, "is `--target t860` right? this is a sound program for a3xx");
    let unmarked_jump = b"\x01\0\0\0\0\0\0\x01\0\0\0\0\0\0\0\x03";
    Folder::with(&[("jump.bin", unmarked_jump)])
        .run("disasm -t t860 jump.bin")
        .assert_fails(1, "all of this decodes for a3xx");
    folder
        .run("asm -t t860 a.s -o out")
        .assert_fails(1, "is `--target t860` right? this looks like text for a3xx");
}

#[test]
fn a_failure_leaves_the_output_as_it_was() {
    let folder = Folder::with(&[
        ("a.s", SOURCE.as_bytes()),
        ("bad.s", b"nope"),
        ("empty.s", b""),
        ("out", b"old"),
    ]);
    folder.run("asm -t a3xx bad.s -o out").assert_fails(1, "nothing was written");
    folder.run("asm -t a3xx empty.s -o out").assert_fails(1, "no instructions");
    folder.run("asm -t a3xx a.s -o a.s").assert_fails(2, "would replace the source");
    folder.run("asm -t a3xx a.s -o nowhere/out").assert_fails(2, "can't write nowhere/out");
    assert_eq!((folder.read("out"), folder.read("a.s")), (b"old".into(), SOURCE.into()));
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let folder = Folder::with(&[]);
    File::create(folder.path("huge")).unwrap().set_len(600_000_000).unwrap();
    folder.run("disasm -t a3xx huge").assert_fails(1, "larger than the limit of");
    folder.run("asm -t a3xx huge -o out").assert_fails(1, "larger than the limit of");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_and_loses_nothing() {
    let folder = Folder::with(&[
        ("a.bin", PROGRAM),
        ("a.s", "nop\n".repeat(1000).as_bytes()),
        ("out", b"old"),
    ]);
    let full = File::options().write(true).open("/dev/full").unwrap();
    Run::of(folder.command("disasm -t a3xx a.bin").stdout(full)).assert_fails(2, "No space left");

    let mut limited = std::process::Command::new("sh");
    limited.args([
        "-c",
        "trap '' XFSZ; ulimit -f 1; exec \"$0\" asm -t a3xx a.s -o out",
        env!("CARGO_BIN_EXE_gpu-isa"),
    ]);
    Run::of(limited.current_dir(&folder.0)).assert_fails(2, "can't write out");
    assert_eq!(folder.read("out"), b"old");
    assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 3);
}

#[test]
fn a_closed_pipe_ends_a_listing_quietly_but_fails_a_program() {
    let folder = Folder::with(&[("a.bin", PROGRAM), ("a.s", SOURCE.as_bytes())]);
    let closed = || std::io::pipe().unwrap().1;
    assert_eq!(Run::of(folder.command("disasm -t a3xx a.bin").stdout(closed())).text(), "");
    Run::of(folder.command("asm -t a3xx a.s -o -").stdout(closed()))
        .assert_fails(2, "can't write to standard output");
}
