//! Each rule, broken and kept.

use isa_a3xx::{Isa, Program};

use crate::{ISA, LARGE, program};

#[track_caller]
fn findings(source: &str) -> Vec<String> {
    program(source).check().iter().map(ToString::to_string).collect()
}

/// `broken` has just this finding, and `legalize` mends it to `mended`, which has none.
#[track_caller]
fn assert_mended(broken: &str, finding: &str, mended: &str) {
    assert_finds(broken, finding);
    assert_eq!(findings(mended), [""; 0]);
    let mut legalized = program(broken);
    legalized.legalize().unwrap();
    let text = |program: &Program| program.to_string().trim_end_matches("nop\n").to_owned();
    assert_eq!(text(&legalized), text(&program(mended)));
}

#[track_caller]
fn assert_finds(broken: &str, finding: &str) {
    let found = findings(broken);
    assert!(found.len() == 1 && found[0].starts_with(finding), "{found:#?}");
}

#[test]
fn a_compiled_shader_has_no_finding() {
    assert!(ISA.check(LARGE).is_empty());
}

#[test]
fn delay_slots() {
    let (write, soon) = ("add.f r0.x, r1.x, r1.y", "error at byte 0x8: r0.x is read too soon");
    for (read, filler) in [
        ("add.f r2.x, r0.x, r1.y", "(rpt2)nop"),
        ("mad.f32 r2.x, r1.x, r1.y, r0.x", "nop"),
        ("sel.f32 r2.x, r1.x, r1.y, r0.x", "(rpt2)nop"),
        ("stg.u32 g[r0.x], r1.x, 1", "(rpt5)nop"),
    ] {
        assert_mended(
            &format!("{write}|{read}|end"),
            soon,
            &format!("{write}|{filler}|{read}|end"),
        );
    }
    assert_mended(
        "cmps.f.lt p0.x, r0.x, r0.y|(rpt1)nop|kill p0.x|end",
        "error at byte 0x10: p0.x is read too soon after it is written: it has 2 of the 6 delay slots that it needs",
        "cmps.f.lt p0.x, r0.x, r0.y|(rpt1)nop|(rpt3)nop|kill p0.x|end",
    );
    assert_mended(
        "mova a0.x, 1|(ul)mov.f32f32 r0.x, c<a0.x>|end",
        "error at byte 0x8: a0.x is read too soon",
        "mova a0.x, 1|(rpt5)nop|(ul)mov.f32f32 r0.x, c<a0.x>|end",
    );
    assert_eq!(
        findings("(rpt3)add.f r0.x, r4.x, r4.y|(rpt3)add.f r1.x, (r)r0.x, r4.y|end"),
        [""; 0]
    );
    assert_eq!(findings("add.f hr0.x, r4.x, r4.y|add.f r1.x, r0.x, r4.y|end"), [""; 0]);
}

#[test]
fn hazards_follow_branches_and_calls() {
    assert_mended(
        "top: (jp)add.f r1.x, r0.x, r2.x|add.f r0.x, r2.x, r2.x|br p0.x, top|end",
        "error at byte 0x0: r0.x is read too soon",
        "top: (jp)(rpt2)nop|add.f r1.x, r0.x, r2.x|add.f r0.x, r2.x, r2.x|br p0.x, top|end",
    );
    assert_mended(
        "call sub|mov.f32f32 r1.x, r0.x|end|sub: (jp)rcp r0.x, r2.x|ret",
        "error at byte 0x8: r0.x is still awaiting a special function",
        "call sub|(ss)mov.f32f32 r1.x, r0.x|end|sub: (jp)rcp r0.x, r2.x|ret",
    );
    assert_eq!(findings("rcp r0.x, r2.x|jump out|mov.f32f32 r1.x, r0.x|out: (ss)(jp)end"), [""; 0]);
}

#[test]
fn a_hazard_in_a_loop_is_reported_once_as_its_worst_path_has_it() {
    // From above, the read is one cycle early; round the loop, two.
    let body = "top: (jp)add.f r1.x, r0.x, r2.x|add.f r0.x, r2.x, r2.x|br p0.x, top|end";
    let from_above = findings(&format!("add.f r0.x, r2.x, r2.x|(rpt1)nop|{body}"));
    assert_eq!(from_above, findings(&format!("nop|nop|{body}")));
    assert_eq!(from_above.len(), 1);
}

#[test]
fn a_discarded_fragment_waits_for_nothing() {
    let shader = |predicate| {
        format!(
            "ldg.u32 r0.x, g[r2.x], 1|kill p0.x|br {predicate}, out|(sy)nop|out: (jp)mov.f32f32 r1.x, r0.x|end"
        )
    };
    assert_eq!(findings(&shader("p0.x")), [""; 0]);
    for other in ["!p0.x", "p0.y"] {
        assert_finds(&shader(other), "error at byte 0x20: r0.x is still awaiting");
    }
}

#[test]
fn findings_past_the_limit_are_counted() {
    let findings = ISA.check(&[0xff; 8].repeat(100_004));
    assert_eq!(findings.len(), 100_001);
    assert_eq!(
        findings[100_000].to_string(),
        "error at byte 0xc3518: 5 more errors and 0 more warnings are not listed"
    );
}

#[test]
fn sync_flags() {
    let sam = "sam (f32)(xz)r0.x, r2.x, s#0, t#0";
    assert_mended(
        &format!("{sam}|mov.f32f32 r1.x, r0.y|mov.f32f32 r1.y, r0.z|end"),
        "error at byte 0x10: r0.z is still awaiting a texture result or a load: this needs (sy)",
        &format!("{sam}|mov.f32f32 r1.x, r0.y|(sy)mov.f32f32 r1.y, r0.z|end"),
    );
    assert_mended(
        &format!("{sam}|mov.f32f32 r2.y, r1.x|(sy)end"),
        "error at byte 0x8: r2.y is overwritten while",
        &format!("{sam}|(ss)mov.f32f32 r2.y, r1.x|(sy)end"),
    );
    assert_mended(
        &format!("ldl.u32 r2.x, l[r3.x], 2|{sam}|(sy)end"),
        "error at byte 0x8: r2.x is still awaiting a special function or a local load: this needs (ss)",
        &format!("ldl.u32 r2.x, l[r3.x], 2|(ss)nop|{sam}|(sy)end"),
    );
    assert_mended(
        "rcp r0.x, r1.x|end",
        "warning at byte 0x8: the program ends while",
        "rcp r0.x, r1.x|(ss)end",
    );
    assert_mended(
        "rcp r0.x, r1.x|(ul)mov.f32f32 r2.x, r<a0.x + 4>|(ss)end",
        "warning at byte 0x8: r<a0.x + 4> may, through a0.x, be still awaiting",
        "rcp r0.x, r1.x|(ss)(ul)mov.f32f32 r2.x, r<a0.x + 4>|(ss)end",
    );
}

#[test]
fn last_uses() {
    assert_mended(
        "bary.f r1.x, 0, r0.x|end",
        "warning at byte 0x0: the last `bary.f` lacks (ei)",
        "bary.f (ei)r1.x, 0, r0.x|end",
    );
    assert_finds(
        "bary.f (ei)r1.x, 0, r0.x|bary.f (ei)r1.y, 1, r0.x|end",
        "error at byte 0x8: `bary.f` reads an input after",
    );
    let read = "mov.f32f32 r0.x, c<a0.x>";
    assert_mended(
        &format!("{read}|{read}|end"),
        "warning at byte 0x8: the last use",
        &format!("{read}|(ul){read}|end"),
    );
    assert_finds(
        &format!("(ul){read}|(ul){read}|end"),
        "warning at byte 0x8: a0.x is used after (ul)",
    );
}

#[test]
fn control_flow() {
    assert_mended(
        "jump #1|end",
        "error at byte 0x0: the target of this branch, 1 instructions on, lacks (jp)",
        "jump #1|(jp)end",
    );
    assert_finds(
        "jump #2|end",
        "error at byte 0x0: the branch at instruction 0 goes 2 on, outside",
    );
    assert_finds(
        "jump #-1|end",
        "error at byte 0x0: the branch at instruction 0 goes -1 on, outside",
    );
    for endless in ["(jp)jump #0|end", "ret"] {
        assert_finds(endless, "warning at byte 0x0: no path reaches `end`");
    }
    assert_finds("nop|nop", "error at byte 0x8: control runs past the last instruction");
    assert_finds("", "error at byte 0x0: control runs past the last instruction");
    assert_eq!(
        ISA.check(&[0; 9])[0].to_string(),
        "error at byte 0x8: the last instruction has 1 of its 8 bytes"
    );
}

#[test]
fn operand_limits() {
    for (line, severity, reason) in [
        (".raw 0x00000000, 0xe0000000", "error", "category 7 is not defined"),
        ("mov.f32f32 r0.x, r0.y {must_be_0=1}", "error", "`must_be_0` is 1, but must be 0"),
        ("mov.f32f32 r0.x, r0.y {reg.pad=2}", "error", "`pad` is 2, but must be 0"),
        (
            "stg.u32 g[r0.x], r1.x, 1 {must_be_one2=0}",
            "error",
            "`must_be_one2` is 0, but must be 1",
        ),
        (
            "(rpt1)mov.f32f32 r47.w, r0.y",
            "error",
            "the destination touches r48.x, but the registers are r0 to r47",
        ),
        ("add.f r0.x, r64.x, r0.y", "error", "source 1 touches r64.x"),
        (
            "add.f r0.x, r0.y, c512.x",
            "error",
            "source 2 reads c512.x, but the constants are c0 to c511",
        ),
        ("add.f r0.x, c0.x, c0.y", "error", "both sources are constants"),
        ("add.s r0.x, 1, 2", "error", "both sources are immediates"),
        ("mad.f32 r0.x, r1.x, c0.x, r2.x", "error", "source 2 of `mad.f32` is a constant"),
        (
            "(ul)mov.f32f32 r<a0.x>, c<a0.x>",
            "error",
            "both the destination and the source are relative",
        ),
        ("rcp r0.x, c0.x", "warning", "the source of `rcp` is not a register"),
        (
            "add.u r0.x, (neg)r1.x, r1.y",
            "warning",
            "(neg) on source 1 of `add.u` is not known to work",
        ),
        ("mov.u8u8 hr0.x, 256", "error", "256 has more bits than its type, u8"),
        (
            "add.f r0.x, r0.y, 1",
            "warning",
            "source 2 of `add.f` is an integer, but has to be a float",
        ),
        (
            "add.s r0.x, (1.0), r0.y",
            "warning",
            "source 1 of `add.s` is a float, but has to be an integer",
        ),
        ("(rpt6)nop", "warning", "(rpt6) on `nop` is not known to work"),
        (
            "prefetch.u32 g[r0.x], 1",
            "warning",
            "the operands of `prefetch` rest on the header alone",
        ),
    ] {
        assert_finds(&format!("{line}|(ss)end"), &format!("{severity} at byte 0x0: {reason}"));
    }
}
