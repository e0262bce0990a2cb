//! Each rule of `check`, broken once.

use isa_common::testing::assemble;
use isa_midgard::{Isa, Target};

#[track_caller]
fn assert_finds_on(target: Target, source: &str, expected: &[&str]) {
    let findings = target.check(&assemble(&target, &source.replace("; ", "\n")));
    assert_eq!(
        findings.iter().map(ToString::to_string).collect::<Vec<_>>(),
        expected,
        "in {source}"
    );
}

/// `source` has one finding, whose text is the severity and then the reason.
#[track_caller]
fn assert_finds(source: &str, severity: &str, reason: &str) {
    assert_finds_on(Target::T860, source, &[&format!("{severity} at byte 0x0: {reason}")]);
}

const SAMPLE: &str = "TA0.f32, texture0, fsampler0, AT0.32";

#[test]
fn bytes_that_are_no_bundle() {
    assert_finds(".raw 0x00000019", "error", "the program ends 4 bytes into a bundle of 32");
    let quadword = |first: &str| format!(".raw {first}, 0x0000000000000000");
    assert_finds(&quadword("0x0000000000000016"), "error", "no bundle has the tag `unk1`");
    assert_finds(&quadword("0x0000000000020018"), "error", "ALU opcode 0x00 is not defined");
    let reason = "the enabled units take 20 bytes, which does not suit the tag `alu/4`";
    assert_finds(&quadword("0x0000000000220018"), "error", reason);
}

#[test]
fn units_and_fields() {
    let reason = "FRCP computes one value, but its lanes read different elements; use one instruction for each";
    assert_finds("vlut.FRCP.f32 R0.xy, R1", "error", reason);
    assert_finds_on(Target::T860, "vlut.FRCP.f32 R0, R1.y", &[]);
    assert_finds(
        "vmul.FADD.f32 R0, R1, R2",
        "error",
        "FADD is on vmul, but runs only on sadd or vadd",
    );
    assert_finds(
        "vmul.FDOT3.f32 R0.xy, R1, R2",
        "error",
        "FDOT3 computes one lane, but its mask has 2",
    );
    assert_finds("vadd.FADD.f32 U0, R1, R2", "error", "U0 holds a uniform, and can't be written");
    assert_finds(
        "vadd.FADD.f32 R0, R1, CONST",
        "error",
        "vadd reads the constants, but the bundle has none",
    );
    let reason = "vadd: mask has a value that is not defined here";
    assert_finds("vadd.FADD.f32 R0.x, R1, R2 {mask=1}", "error", reason);
    assert_finds(
        "sadd.FADD.f32 R0.x, R1, R2 {reserved=1}",
        "warning",
        "sadd: bits of unknown meaning are set",
    );
    let reason = "vadd and smul run at once, and write the same lanes of R0";
    assert_finds("vadd.FADD.f32 R0, R1, R2; smul.FMUL.f32 R0.y, R1, R2", "error", reason);
}

#[test]
fn pipeline_registers() {
    let unwritten = "vadd reads TMP1, which needs a write by vmul or sadd and a reader after them in the same bundle";
    assert_finds("vadd.FADD.f32 R0, TMP1, R2", "error", unwritten);
    assert_finds("vadd.FADD.f32 R0, TMP1, R2; vlut.FMOV.f32 TMP1, R1", "error", unwritten);
    let partly = "vadd reads lanes of TMP0 that the first stage leaves unwritten";
    assert_finds("sadd.FMOV.f32 TMP0.x, R1; vadd.FADD.f32 R0, TMP0, R2", "warning", partly);
}

#[test]
fn conditions() {
    let reason = "the select's condition is known to work only in lane w of R31";
    assert_finds("sadd.MOV.i32 R31.x, R0; vadd.CSEL.scalar.i32 R0, R1, R2", "warning", reason);
    let missing = |reader, unit| {
        format!("the {reader} needs a condition: {unit} must write R31 in the same bundle")
    };
    assert_finds("vadd.CSEL.scalar.i32 R0, R1, R2", "error", &missing("select", "sadd"));
    assert_finds(
        "sadd.MOV.i32 R31.w, R0; br.cond.true end; end:",
        "error",
        &missing("branch", "smul"),
    );
    let reason = "the branch's condition is known to work only from smul";
    assert_finds("vadd.MOV.i32 R31.w, R0; br.cond.true end; end:", "warning", reason);
}

#[test]
fn tags_and_targets() {
    assert_finds("alu; next ldst; alu", "error", "the next tag is `ldst`, but must be `alu/4`");
    assert_finds("alu; next alu/4", "error", "the next tag is `alu/4`, but must be `break`");
    assert_finds(
        "alu; break; alu",
        "warning",
        "the shader ends here, and no branch leads to the next bundle",
    );
    assert_finds("br.uncond -2 -> alu/4", "error", "the branch by -2 quadwords lands on no bundle");
    let inside = "br.uncond +1 -> alu/8; --; FADD.f32 R0, R0, #0.1";
    assert_finds(inside, "error", "the branch by +1 quadwords lands on no bundle");
    assert_finds(
        "a: br.uncond a -> tex",
        "error",
        "the branch's tag is `tex`, but its target has `alu/4`",
    );
}

#[test]
fn writeouts() {
    let reason = "the `writeout` tags go with branches that write to or wait for the tilebuffer";
    assert_finds("a: alu; br.tilebuffer.always a", "warning", reason);
    assert_finds(
        "a: br.write.always a",
        "warning",
        "a writeout is known to work only when its bundle writes R0",
    );
    assert_finds_on(
        Target::T720,
        "alu; writeout",
        &["error at byte 0x0: T720 faults on the tag `aluw/4`"],
    );
}

#[test]
fn load_store_pairs() {
    let pair = |second| format!("ldst0.LD_ATTR.f32 AL0, 0.x, 0.x; ldst1.{second}");
    let reason =
        "the second load/store operation reads what the first writes, but they run at once";
    assert_finds(&pair("LD.32 R0, AL0.u64.x"), "error", reason);
    let reason = "both load/store operations write the same lanes of a register";
    assert_finds(&pair("LD.32 AL0, AL1.u64.x"), "error", reason);
    let reason = "ST_VARY.f32 can share a bundle only with another ST_VARY.f32";
    assert_finds(&pair("ST_VARY.f32 AL1, 0.x, 0.x"), "error", reason);
}

#[test]
fn textures() {
    assert_finds(
        "BARRIER {type=3}",
        "error",
        "the tag `tex/bar` is for barriers, and barriers need it",
    );
    let reason = "2 bundles may run during this operation, but only 1 are independent of it";
    assert_finds(
        &format!("TEX.2d.ooo2 {SAMPLE}; --; alu; --; FMOV.f32 R0, TA0"),
        "warning",
        reason,
    );
    let reason = "texture: exec has a value that is not defined here";
    assert_finds(&format!("TEX.2d.reserved {SAMPLE}"), "error", reason);
    let finding =
        "error at byte 0x0: T720 has no out-of-order texturing, so the count must be 0, not 1";
    assert_finds_on(Target::T720, "TEX.2d.ooo1 R0.f32, texture0, fsampler0, AL0.32", &[finding]);
}

#[test]
fn work_registers_displace_uniforms() {
    let reason =
        "R14 is never written, yet holds no uniform: the write to R15 makes it a work register";
    assert_finds("FADD.f32 R15, U9, U9", "warning", reason);
    assert_finds_on(Target::T860, "FADD.f32 R13, U9, U9", &[]);
}

#[test]
fn findings_past_the_limit_are_counted() {
    let findings = Target::T860.check(&[0; 16 * 100_002]);
    assert_eq!(findings.len(), 100_001);
    assert_eq!(
        findings[100_000].to_string(),
        "error at byte 0x186a20: 2 more errors and 0 more warnings are not listed"
    );
}

#[test]
fn a_bundle_is_checked_as_it_is_encoded() {
    use isa_midgard::prelude::*;
    let untagged = Bundle::LoadStore(
        isa_midgard::word::LoadStore::pair(LoadStoreWord::NOOP, None).with_type(Tag::Invalid),
    );
    let findings = Program::new(Target::T860, vec![untagged]).check();
    assert_eq!(findings[0].to_string(), "error at byte 0x0: no bundle has the tag `invalid`");
}
