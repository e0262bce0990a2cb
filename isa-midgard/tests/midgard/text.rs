//! Text that people write, and its errors.

use isa_common::testing::errors;
use isa_common::{Isa, ListOptions, Sink};
use isa_midgard::Target;
use isa_midgard::program::Bundle;
use isa_midgard::word::CompactBranch;

use crate::{lines, program};

#[track_caller]
fn assert_lists(source: &str, listing: &str) {
    assert_eq!(lines(&program(&source.replace("; ", "\n"))), listing);
}

#[track_caller]
fn assert_refused(source: &str, expected: &str) {
    assert_eq!(errors(&Target::T860, &source.replace("; ", "\n")), [expected], "in {source}");
}

#[test]
fn the_assembler_chooses_units_and_bundles() {
    assert_lists(
        "fmul.f32 tmp0, r0, r1; fadd.f32 r0, tmp0, r2; frcp.f32 r0.x, r0.y",
        "vmul.FMUL.f32 TMP0, R0, R1; vadd.FADD.f32 R0, TMP0, R2; --; vlut.FRCP.f32 R0.x, R0.y, #0; --",
    );
    assert_lists(
        "top: CMP.lt.u32 R31.w, R0.x, #7; br.cond.true top",
        "L0:; smul.CMP.lt.u32 R31.w, R0.x, #7; br.cond.true L0; --",
    );
    assert_lists(
        "LD_UBO.64 AL0.xy~~, 1, 0.x + 16; LD.32 R0.x~~~, AL0.u64.x",
        "ldst0.LD_UBO.64 AL0.xy~~, 1, 0.x + 0x10; --; ldst0.LD.32 R0.x~~~, AL0.u64.x; --",
    );
    assert_lists(
        "MOV.i32 R0, R1; vmul.MOV.i32 R2, R3",
        "vmul.MOV.i32 R2, TMP0.xxxx, R3; vadd.MOV.i32 R0, TMP0.xxxx, R1; --",
    );
}

#[test]
fn a_constant_has_the_type_of_each_reader() {
    let listing = "vmul.FMUL.f32 R0.x, R0.x, #0.1@x; vadd.ADD.i32 R1.x, R1.x, #1036831949@x; vlut.FMUL.f32 R2.x, R2.x, #0.1@x.neg; --";
    assert_lists(listing, listing);
}

#[test]
fn constants_are_inlined_or_pooled() {
    assert_lists("FADD.f32 R0, R0, #0.5", "vadd.FADD.f32 R0, R0, #0.5; --");
    assert_lists(
        "ADD.i32 R0, R0, #40000",
        "vmul.ADD.i32 R0, R0, <40000, 40000, 40000, 40000>@xxxx; --",
    );
    assert_lists(
        "vmul.FMUL.f32 R0.xy, R0, <0.1, 0.2>; vadd.FADD.f32 R1.xy, R1, <0.3, 0.1>@wy",
        "vmul.FMUL.f32 R0.xy, R0, <0.1, 0.2>@yx; vadd.FADD.f32 R1.xy, R1, <0.3, 0.1>@wy; --",
    );
    assert_lists("MOV.i32 R0.x, #0.1", "sadd.MOV.i32 R0.x, TMP0.x, #1036831949@x; --");
    assert_lists("FADD.f32 R0.x, R0.x, #2.neg", "sadd.FADD.f32 R0.x, R0.x, #2@x.neg; --");
    assert_lists(
        "FADD.f32 R0.x, CONST.y, #0.1; uconstants 0, 0x3F800000, 0, 7",
        "sadd.FADD.f32 R0.x, #1@y, #0.1@x; uconstants 0x3DCCCCCD, 0x3F800000, 0x0, 0x7; --",
    );
}

#[test]
fn an_edited_value_overrides_the_constants_line() {
    assert_lists(
        "sadd.FADD.f32 R0.x, R0.x, #2@x; uconstants 0x3F800000, 0, 0, 7",
        "sadd.FADD.f32 R0.x, R0.x, #2@x; uconstants 0x40000000, 0x0, 0x0, 0x7; --",
    );
}

#[test]
fn names_get_suggestions() {
    assert_refused("FADDD.f32 R0, R0, R1", "1:1: unknown mnemonic `FADDD`; did you mean `FADD`?");
    assert_refused(
        "vadd.FADD.rtx.f32 R0, R0, R1",
        "1:6: unknown mnemonic `FADD.rtx`; did you mean `FADD.rtz`?",
    );
    assert_refused(
        "LD_UBO.65 R0, 0, 0.x",
        "1:1: unknown mnemonic `LD_UBO.65`; did you mean `LD_UBO.64`?",
    );
    assert_refused("FADD.f32 R0, TPM0, R1", "1:14: unknown register `TPM0`; did you mean `TMP0`?");
    assert_refused("loop: br.uncond lop", "1:17: unknown label `lop`; did you mean `loop`?");
}

#[test]
fn operands_without_an_encoding() {
    assert_refused(
        "FADD R0, R0, R1",
        "1:1: FADD needs the type of its result: .f8, .f16, .f32 or .f64",
    );
    assert_refused("MOV R0, R1", "1:1: MOV needs the type of its result: .i8, .i16, .i32 or .i64");
    assert_refused(
        "FADD.f32 R0, R1",
        "1:16: expected `,` and a second source, found the end of the line",
    );
    assert_refused(
        "FADD.f32 R0, R1.xy, R2",
        "1:14: 2 lanes are given; give 1, the 4 that are read, or all 4",
    );
    assert_refused("FADD.f32 R0, AT0, R2", "1:14: this register can't be read here");
    assert_refused("sadd.FADD.f32 R0.xy, R1, R2", "1:15: sadd computes one lane of 32 bits");
    assert_refused(
        "FADD.f32 R0, R1.neg.abs, R2",
        "1:20: this suffix has no place here; allowed, in this order: lanes; .abs; .neg; .widen",
    );
    assert_refused(
        "TEX.2d R0.f32, texture0, fsampler0, AT0.32",
        "1:8: expected `TA0` or `TA1`, a texture result on t860, found `R0`",
    );
}

#[test]
fn no_number_is_truncated() {
    assert_refused(
        "ADD.i16 R0, R0, #65536",
        "1:18: 65536 does not fit this constant, which takes -32768 to 65535",
    );
    assert_refused("ADD.i32 R0, R0, #1.5", "1:19: expected the end of the integer, found `.`");
    assert_refused("FADD.f16 R0, R0, #1e6", "1:19: 1e6 is outside the range of a 16-bit float");
    assert_refused(
        "ADD.i32 R0, R0, #40000@inline",
        "1:17: an inline constant is a second source of 16 bits, with no modifier",
    );
    assert_refused(
        "LD_ATTR.f32 R0, 0.x + 256, 0.x",
        "1:21: + 256 does not fit the slot, which takes -256 to 255",
    );
    let far = format!("br.uncond end; --; {}end:", "BARRIER; ".repeat(64));
    assert_refused(
        &far,
        "1:11: label `end` is 64 quadwords away, but the branch reaches -64 to 63",
    );
}

#[test]
fn bundles_that_cannot_be() {
    let (a, b) = ("vadd.FADD.f32 R0, R0, R1", "sadd.FADD.f32 R2.x, R2.x, #0.1@x");
    assert_refused(
        &format!("{a}; {a}"),
        "2:1: the bundle has its vadd already; `--` starts the next",
    );
    assert_refused(
        &format!("{a}; BARRIER"),
        "2:1: this line does not go into an ALU bundle; `--` starts the next",
    );
    assert_refused(
        &format!("{b}; smul.FMUL.f32 R3.x, R3.x, #0.2@x"),
        "2:1: another operand has a different value in this place; without `@`, the assembler finds room",
    );
    assert_refused(
        &format!("{a}; end:; break"),
        "3:1: this belongs after the instructions of a bundle",
    );
    assert_refused(
        ".raw 0x01; BARRIER",
        "2:1: this must start at a multiple of 16 bytes, but `.raw` has left 1 over",
    );
    assert_refused(
        "br.uncond +1 -> break; BARRIER",
        "1:1: the assembler has divided this text into bundles, so a branch needs a label",
    );
}

#[test]
fn an_annotation_cannot_override_the_text() {
    let overrides =
        "this annotation would change what the instruction's text says; edit the text instead";
    assert_refused("vadd.FADD.f32 R0, R0, R1 {mask=3}", &format!("1:26: {overrides}"));
    assert_refused("BARRIER {type=8}", &format!("1:9: {overrides}"));
    assert_refused("alu; -- {vmul=1}", &format!("2:4: {overrides}"));
}

#[test]
fn every_error_is_reported() {
    let found = errors(&Target::T860, "FADD.f32 R0\nBARRIER\nnonsense\nbr.uncond nowhere\n");
    let lines: Vec<_> = found.iter().map(|error| &error[..1]).collect();
    assert_eq!(lines, ["1", "3", "4"]);
}

#[test]
fn a_long_group_is_packed_as_the_builder_would() {
    use isa_midgard::prelude::*;
    let mut b = Builder::new(Target::T860);
    let top = b.label("top");
    b.bind(top);
    let mut source = String::from("top:\n");
    for round in 0..900 {
        b.push(Alu::mov(Tmp0, R1));
        b.push(Alu::new(AluOp::Iadd, R0, Tmp0, round));
        source += &format!("MOV.i32 TMP0, R1\nADD.i32 R0, TMP0, #{round}\n");
        if round % 3 == 0 {
            b.push(Branch::jump(top).extended());
            source += "brx.reserved.cond.always top\n";
        }
    }
    assert_eq!(program(&(source + ".padding")).encode(), b.finish().unwrap().encode());
}

#[test]
fn a_bundle_has_one_next_tag() {
    let found = errors(&Target::T860, "BARRIER\nbreak\nnext alu/4");
    assert!(
        found.len() == 1
            && found[0].ends_with("the bundle has its next tag already; `--` starts the next"),
        "{found:?}"
    );
}

#[test]
fn habits_from_other_assemblers_are_named() {
    let number = "a number is written `#1.5` or `<1, 2>`, and a float's sign as the suffix `.neg`";
    for (source, message) in [
        ("FADD.f32 R0, R1, -R2", number),
        ("FADD.f32 R0, R1, 1.5", number),
        ("ST.128 R1, AL0.u64.x", "a store can't read this; move the value to AL0 or AL1 first"),
    ] {
        let found = errors(&Target::T860, source);
        assert!(found.len() == 1 && found[0].ends_with(message), "{found:?}");
    }
}

#[test]
fn many_branches_reach_labels_near_and_far() {
    const COUNT: usize = 1500;
    let target = |index: usize| [index + 1, index / 2, COUNT][index % 3];
    let line = |index| format!("L{index}:\nbrx.cond.always L{}\n", target(index));
    let source = (0..COUNT).map(line).collect::<String>() + &format!("L{COUNT}:\n");
    let assembled = program(&source);
    assert_eq!(assembled.check(), []);
    for (index, bundle) in assembled.bundles().iter().enumerate() {
        let to = bundle.branches().next().unwrap().branch_target(16 * (index + 1));
        assert_eq!(to, Some(16 * target(index)));
    }
    let too_far = errors(&Target::T860, &format!("br.uncond L100\n{source}"));
    assert!(matches!(&too_far[..], [error] if error.contains("`L100` is 100 quadwords away")));
}

/// The printer finds such a fault after it has written the lines before it.
#[test]
fn no_line_is_left_of_a_bundle_whose_branch_is_undefined() {
    let values = "<-1.1754944e-38, -1.1754945e-38, -1.1754946e-38, -1.1754948e-38>@xyzw.abs.neg";
    let vector = |unit| format!("{unit}.FROUNDAWAY.f32 TMP0.xyz, TMP1.wzyx.abs.neg, {values}\n");
    let scalar =
        |unit| format!("{unit}.FROUNDAWAY.f32 TMP0.w, TMP1.x.abs.neg, #-1.1754944e-38@x\n");
    let longest = [vector("vmul"), scalar("sadd"), vector("vadd"), scalar("smul"), vector("vlut")];
    let defined = program(&(longest.concat() + "br.uncond end\nend:"));
    let Bundle::Alu(mut bundle) = defined.bundles()[0] else { panic!("{defined}") };
    bundle.compact = Some(CompactBranch::from_bits(0));
    let mut bytes = Vec::new();
    (0..200).for_each(|_| Bundle::Alu(bundle).encode_into(&mut bytes));
    for (plain, addresses) in [(false, false), (false, true), (true, false), (true, true)] {
        let (mut text, print) =
            (String::new(), |out: &mut Sink<'_>| Target::T860.print(&bytes, out));
        assert!(Sink::run(&mut text, ListOptions { plain, addresses }, print).is_err());
        assert_eq!(text.lines().find(|line| !line.contains(".raw ")), None);
        assert_eq!(text.lines().count(), bytes.len() / 16);
    }
}
