//! Text as people write it, and what is said of their mistakes.

use isa_common::testing::{assemble, assert_round_trip, assert_tolerant, errors};
use isa_r600::Isa;
use isa_r600::Target::{self, Cayman, Evergreen, R600, R700};

/// The listing of a source in which `;` parts the lines.
#[track_caller]
fn relisted(target: Target, source: &str) -> Vec<String> {
    crate::lines(&assert_round_trip(&target, &assemble(&target, &source.replace(';', "\n"))))
}

const BY_HAND: &str = "
LOOP_START_DX10 done
again:
    ALU_PUSH_BEFORE KC0[CB0:0-15]
        x: MUL R1.x, R2.x, 2.5
        y: MUL R1.y, R3.x, KC0[1].y   ; reads another x, so it needs a swizzle
        x: ADD R1.x, PV.x, -1.0
      * y: MOV R2.y, R1.x
        MP PRED_SETGT __.x, R2.y, 0
    JUMP @skip POP:1
    LOOP_BREAK next
    POP POP:1
skip: TEX
        SAMPLE R0.xyzw, R1.xy00, RID:1, SID:2
next:
LOOP_END again
done: EXPORT_DONE PIXEL 0 R0.xyzw EOP
";

#[test]
fn addresses_counts_numbers_and_swizzles_can_be_left_out() {
    let bytes = assemble(&R700, BY_HAND);
    assert!(R700.check(&bytes).is_empty());
    let expected = [
        "LOOP_START_DX10 @L14",
        "L2:",
        "ALU_PUSH_BEFORE 6 @16 KC0[CB0:0-15]",
        "1 x: MUL R1.x, R2.x, [0x40200000 2.5].x",
        "y: MUL R1.y, R3.x, KC0[1].y VEC_120",
        "2 x: ADD R1.x, PV.x, -1.0",
        "3 y: MOV R2.y, R1.x",
        "4 MP x: PRED_SETGT __.x, R2.y, 0",
        "JUMP @L10 POP:1",
        "LOOP_BREAK @L12",
        "POP @L10 POP:1",
        "L10:",
        "TEX 1 @28",
        "SAMPLE R0.xyzw, R1.xy00, RID:1, SID:2 CT:NNNN",
        "L12:",
        "LOOP_END @L2",
        "L14:",
        "EXPORT_DONE PIXEL 0 R0.xyzw EOP",
    ];
    assert_eq!(crate::lines(&R700.listing(&bytes).unwrap()), expected);
    assert_tolerant(&R700, BY_HAND);
}

#[test]
fn a_lone_digit_is_a_group_number_or_a_predicate() {
    let listed = relisted(
        R700,
        "ALU; 1 P x: PRED_SETE __.x, 0, 0; 2 1 x: MOV R0.x, 0; 1 y: MOV R0.y, 0; 0 z: MOV R0.z, 0",
    );
    assert_eq!(listed[2..], ["2 1 x: MOV R0.x, 0", "1 y: MOV R0.y, 0", "0 z: MOV R0.z, 0"]);
    let from_zero = relisted(R700, "ALU; 0 x: MOV R0.x, 0; y: MOV R0.y, 0; 1 z: MOV R0.z, 0");
    assert_eq!(from_zero[1..], ["1 x: MOV R0.x, 0", "y: MOV R0.y, 0", "2 z: MOV R0.z, 0"]);
}

#[test]
fn operands_have_short_forms() {
    for (written, listed) in [
        ("ADD_INT R0.x, 7, -7", "ADD_INT R0.x, [0x00000007 1e-44].x, [0xfffffff9 -nan].y"),
        ("ADD R0.x, 0x3f800000, .5", "ADD R0.x, 1.0, 0.5"),
        ("ADD R0.x, [1.0], -|[2.0].w|", "ADD R0.x, [0x3f800000 1].x, -|[0x40000000 2].w|"),
        ("add*4_SAT t1.X, -0, --1", "ADD*4_sat T1.x, -0, --1"),
        ("MUL/2 R[3+AL].x, KC1[2+AL].y, R124.x", "MUL/2 R[3+AL].x, KC1[2+AL].y, T0.x"),
        ("MOV R0.x, C200.w", "MOV R0.x, C200.w"),
        ("x: NOP", "ALU_NOP __.x"),
    ] {
        assert_eq!(relisted(R700, &format!("ALU; {written}"))[1], format!("1 x: {listed}"));
    }
    assert_eq!(
        relisted(Cayman, "ALU; SIN R1.y, R0.x")[1..],
        ["1 x: SIN __.x, R0.x", "y: SIN R1.y, R0.x", "z: SIN __.z, R0.x"]
    );
}

#[test]
fn hidden_bits_are_annotations() {
    for (target, source) in [
        (R600, "ALU 1 @2 {uses_waterfall=1};1 x: MOV __.x, 0 {src0.chan=2, dst.gpr=9}"),
        (R700, "ALU 1 @2;1 x: MOV R0.x, -1 {src0.sel=250, src0.neg=1}"),
        (R700, "ALU 2 @2;1 x: MOV R0.x, [0x40000000 2].x {literal_y=7}"),
        (Cayman, "ALU 1 @2;1 M x: PRED_SETE __.x, 0, 0 {execute_mask_op=1}"),
        (Cayman, "ALU 1 @4 ALU_EXT {ext.barrier=0};1 x: MOVA_INT __.x, 0 CF_IDX1"),
        (Evergreen, "MEM_RAT WRITE_IND 0 R1.x___, @R2.xyz, @R2.x ES:0 OP:2 {rat_id=3}"),
        (
            Evergreen,
            "TEX 1 @4;GATHER4 R1.xyzw, R0.xy__, RID:0, SID:0 CT:NNNN Ox:-2 {inst_mod=2};RET @0",
        ),
        (R700, "ALU 1 @4;1 x: MOV R0.x, 0;ALU 1 @4 SHARED"),
        (R700, "NOP @0 EOP;.org @2;.data 0x00000001, 0x00000000"),
    ] {
        assert_eq!(relisted(target, source).join(";"), source);
    }
}

#[test]
fn errors_have_a_place_and_a_cause() {
    for (source, expected) in [
        ("ALU; x: MULAD R0.x, 0, 0, 0", "2:5: unknown ALU opcode `MULAD`; did you mean `MULADD`?"),
        ("ALUU; MOV R0.x, 0", "1:1: unknown instruction `ALUU`; did you mean `ALU`?"),
        ("NOP POP:1 pop:2", "1:11: an earlier option"),
        ("ALU KC0[CB0:0-15] KC0[CB1:0-15]; MOV R0.x, 0", "1:19: an earlier option"),
        ("ALU; MOV R0.x, 0 VEC_021 VEC_120", "2:22: an earlier option"),
        ("TEX; LD R0.xyzw, R0.xyzw RID:1 RID:2", "2:28: an earlier option"),
        ("VTX; VFETCH R0.xyzw, R0.x VERTEX INSTANCE", "2:30: an earlier option"),
        ("ALU; FMA R0.x, 0, 0, R0.x", "2:2: r700 has no FMA"),
        ("ALU; ADD R0.x, 0", "2:2: ADD takes 2 source(s), not 1"),
        ("ALU; MOV R128.x, 0", "2:7: 128 does not fit a register, which takes 0 to 127"),
        (
            "ALU; MUL R0.x, R0.x, 2",
            "2:18: this would be an integer's bits in a float instruction; write 2.0",
        ),
        ("ALU; MOV R0.x, [0x40200000 3.5].x", "2:13: 0x40200000 is 2.5, not the float after it"),
        ("ALU; ADD R0.x, [2.0].x, [3.0].x", "2:2: literal x can't hold both"),
        (
            "ALU; ADD R[0+AR].x, R[0+AL].x, 0",
            "2:18: all relative operands of an instruction share one index",
        ),
        ("ALU; t: MOV R0.x, 0", "2:2: this instruction would run in slot x, not t"),
        ("ALU; x: MOV R0.x, R1.x SCL_122", "2:2: slot x takes only VEC_ bank swizzles"),
        ("ALU; x: ADD R0.x, R1.x, R2.x; y: ADD R0.y, R3.x, R4.x", "2:2: no bank swizzle"),
        ("ALU; MOV R0.x, R1.x {src0.sel=2}", "2:17: this annotation would change"),
        ("ALU; MOV R0.x, R1.x {last=0}", "2:17: this annotation would change"),
        ("ALU; MOV R0.x, 2.0 {literal_x=1}", "2:17: this annotation would change"),
        ("NOP {addr=1}", "1:5: this annotation would change"),
        ("ALU 2; MOV R0.x, 0", "1:1: the count is 2, but the clause has 1"),
        ("ALU; NOP", "1:1: this clause has a count of 0, but takes 1 to 128"),
        ("ALU KC0[CB0:8-23]; MOV R0.x, 0", "1:13: this range must start at a multiple of 16"),
        ("ALU EOP; MOV R0.x, 0", "1:1: ALU has no EOP on r700"),
        ("MOV R0.x, 0", "1:1: this instruction belongs in a clause; put ALU before it"),
        ("TEX; LD R0.xyzw, R0.xyzw Ox:16", "2:25: 16 does not fit Ox, which takes -16 to 15"),
        ("JUMP", "1:1: JUMP needs a target"),
        ("JUMP dne; done: NOP", "1:6: unknown label `dne`; did you mean `done`?"),
        ("a:; a:", "2:2: `a` is already defined"),
        ("JUMP @3", "1:7: addresses count dwords and must be even"),
        (
            "ALU @2; MOV R0.x, 0; NOP",
            "1:1: this starts at dword 2, but what is before it ends at dword 4",
        ),
        ("ALU 1 @2 SHARED", "1:1: SHARED needs the count and the address of another clause"),
        ("ALU @8000000; MOV R0.x, 0", "1:1: this address leaves a gap of 31999992 bytes"),
        (".org @8000000000; .data 0x00", "1:1: this address leaves a gap"),
        (".raw 0x00", "1:1: the data here must be whole instructions of 8 bytes"),
    ] {
        let found = errors(&R700, &source.replace(';', "\n"));
        assert!(found.len() == 1 && found[0].starts_with(expected), "{source}\n{found:#?}");
    }
}

#[test]
fn every_faulty_line_is_reported_once() {
    let found =
        errors(&R700, "ALU 3\n1 x: MOV R0.q, 0\n  t: MOV R1.x, 0\n2 x: MOVE R0.x, 0\nJUMP nowhere");
    let places: Vec<_> = found.iter().map(|error| error.split(' ').next().unwrap()).collect();
    assert_eq!(places, ["2:12:", "4:6:", "5:6:"]);
}

#[test]
fn long_gaps_are_listed_as_data() {
    let mut bytes = assemble(&R700, "ALU @16000\n MOV R0.x, 0\nNOP EOP");
    assert!(!assert_round_trip(&R700, &bytes).contains(".data"));
    bytes.splice(16..16, [0; 8000]);
    bytes[..4].copy_from_slice(&9000u32.to_le_bytes());
    assert!(assert_round_trip(&R700, &bytes).contains(".data"));
}

#[test]
fn a_lone_word_is_explained_in_each_kind_of_clause() {
    let readings = R700.explain(&0x0020_0c90_8000_0402_u64.to_le_bytes()).unwrap();
    let texts: Vec<_> = readings.iter().map(|reading| reading.text.as_str()).collect();
    assert!(texts[0].starts_with("NOP @") && texts[0].ends_with("// as control flow"));
    assert_eq!(texts[1..], ["x: MOV R1.x, R2.y // as ALU"]);
    assert!(R700.explain(&[0; 7]).is_err());
}
