//! An object that LLVM 14 wrote, with the functions `scale` and `copy`.

use crate::Folder;

const OBJECT: &[u8] = include_bytes!("data/kernels.o");
const SCALE: std::ops::Range<usize> = 0x100..0x138;
/// Where `st_value` of `copy` is.
const COPY_ADDRESS: usize = 0x288 + 2 * 16 + 4;

fn patched(at: usize, bytes: &[u8]) -> Folder {
    let mut object = OBJECT.to_vec();
    object[at..at + bytes.len()].copy_from_slice(bytes);
    Folder::with(&[("k.o", &object)])
}

#[test]
fn each_function_is_listed_and_checked() {
    let folder = Folder::with(&[("k.o", OBJECT)]);
    let listing = folder.run("disasm -t evergreen k.o").text();
    let (scale, copy) = listing.split_once("// k.o(copy)\n").unwrap();
    assert!(scale.starts_with("// k.o(scale)\nALU 3 @8") && copy.contains("VFETCH"));
    assert_eq!(folder.run("check -t evergreen k.o").text(), "");

    folder.run("disasm -t evergreen --split out k.o").text();
    assert_eq!(folder.run("asm -t evergreen out/scale.s -o -").stdout, OBJECT[SCALE]);
}

#[test]
fn the_wrong_target_is_named() {
    let folder = Folder::with(&[("k.o", OBJECT)]);
    folder.run("disasm -t r700 k.o").assert_fails(1, "use `--target evergreen`");
    folder.run("check -t a3xx k.o").assert_fails(1, "a3xx programs are read as bare bytes");
    patched(18, &[3, 0]).run("check -t evergreen k.o").assert_fails(1, "is for machine 3");
}

#[test]
fn a_damaged_object_is_refused() {
    for address in [8u32, 0x1000] {
        let folder = patched(COPY_ADDRESS, &address.to_le_bytes());
        folder
            .run("disasm -t evergreen k.o")
            .assert_fails(1, "function \"copy\" lies outside its section, or overlaps");
    }
    Folder::with(&[("k.o", &OBJECT[..600])])
        .run("disasm -t evergreen k.o")
        .assert_fails(1, "no sound 32-bit");
}
