//! Each rule of `check`, broken once.

use isa_common::testing::assemble;
use isa_r600::Isa;
use isa_r600::Target::{self, Cayman, Evergreen, R600, R700};

/// `;` parts the lines, and `RET` is added at the end.
#[track_caller]
fn findings(target: Target, source: &str) -> Vec<String> {
    let bytes = assemble(&target, &format!("{}\nRET", source.replace(';', "\n")));
    target.check(&bytes).iter().map(ToString::to_string).collect()
}

#[track_caller]
fn assert_each(cases: &[(Target, &str, &str)]) {
    for (target, source, expected) in cases {
        let found = findings(*target, source);
        match (expected, &found[..]) {
            (&"", []) => {}
            (_, [only]) if !expected.is_empty() && only.starts_with(expected) => {}
            _ => panic!("{source}\nexpected: {expected}\nfound: {found:#?}"),
        }
    }
}

#[test]
fn a_program_has_an_end() {
    for (target, source, needs) in
        [(R700, "", "EOP"), (R700, "NOP", "EOP"), (Cayman, "NOP", "CF_END")]
    {
        let found = target.check(&assemble(&target, source));
        assert!(found[0].is_error() && found[0].to_string().contains(needs));
    }
}

#[test]
fn control_flow() {
    assert_each(&[
        (R700, "JUMP @20", "error at byte 0x0: JUMP goes to dword 20, where no control flow"),
        (Evergreen, "JUMP @4; ALU ALU_EXT; MOV R0.x, 0", "error at byte 0x0: JUMP goes to dword 4"),
        (R700, "POP EOP", "warning at byte 0x0: POP ends the program"),
        (R700, "POP POP:1", "error at byte 0x0: POP pops more than is on the stack"),
        (R700, "PUSH; ALU_POP2_AFTER; MOV R0.x, 0", "error at byte 0x8: ALU_POP2_AFTER pops more"),
        (R700, "LOOP_START_DX10 @6; LOOP_BREAK @4; LOOP_END @2", ""),
        (
            R700,
            "LOOP_START_DX10 @4; LOOP_BREAK @4; LOOP_END @2",
            "error at byte 0x0: LOOP_START_DX10 goes to dword 4, but its loop needs 6",
        ),
        (
            R700,
            "LOOP_START_DX10 @6; LOOP_BREAK @6; LOOP_END @2",
            "error at byte 0x8: LOOP_BREAK goes to dword 6, but its loop needs 4",
        ),
        (
            R700,
            "LOOP_START_DX10 @4; LOOP_END @0",
            "error at byte 0x8: LOOP_END goes to dword 0, but its loop needs 2",
        ),
        (R700, "LOOP_START_DX10 @2", "error at byte 0x0: LOOP_START_DX10 belongs to no loop"),
        (R700, "LOOP_END @0", "error at byte 0x0: LOOP_END belongs to no loop"),
        (
            R700,
            "EXPORT POS 60 R0.xyzw; EXPORT_DONE PARAM 0 R0.xyzw",
            "error at byte 0x0: the last POS export is not",
        ),
        (R700, "EXPORT_DONE PARAM 0-3 R126-129.xyzw", "error at byte 0x0: the burst ends at R129"),
        (
            R700,
            "EXPORT_DONE PARAM 0 R0.xyz?",
            "error at byte 0x0: the channel selector is one that is reserved",
        ),
        (
            Cayman,
            "NOP {reserved_53=1}",
            "warning at byte 0x0: reserved bits are set: 0x20000000000000",
        ),
    ]);
}

#[test]
fn fetch_clauses() {
    let seventeen = format!("TEX{}", "; LD R1.xyzw, R0.xyzw".repeat(17));
    assert_each(&[
        (
            R700,
            "TEX @6; LD R1.xyzw, R0.xyzw",
            "error at byte 0x0: this fetch clause starts at dword 6",
        ),
        (
            Evergreen,
            &seventeen,
            "error at byte 0x0: this clause has 17 fetches, but the class takes at most 16",
        ),
        (R700, "VTX; LD R1.xyzw, R0.xyzw", "error at byte 0x10: LD can't run in a VTX clause"),
        (R600, "TEX; VFETCH R1.xyzw, R0.x", "error at byte 0x10: VFETCH can't run in a TEX clause"),
        (Cayman, "TEX; GDS_ADD R0.xyz", "error at byte 0x10: GDS_ADD can't run in a TEX clause"),
        (
            R700,
            "TEX; LD R1._y__, R0.xyzw; LD R2.xyzw, R1.xy00",
            "warning at byte 0x20: R1.y is read in the clause that fetches it",
        ),
        (R700, "TEX; LD R1.___w, R0.xyzw; LD R2.xyzw, R1.xy00", ""),
        (
            R700,
            "VTX; VFETCH R1.xyzw, R0.x FMT(NUM:3)",
            "error at byte 0x10: the number format is one that is reserved",
        ),
    ]);
}

#[test]
fn slots() {
    assert_each(&[
        (
            Cayman,
            "ALU; 1 x: MOV R0.x, 0; x: MOV R1.x, 0",
            "error at byte 0x18: MOV needs slot x, which is taken",
        ),
        (
            R700,
            "ALU; 1 y: MOV R0.y, 0; x: MOV R0.x, 0",
            "error at byte 0x18: slot x comes after slot y",
        ),
        (
            Evergreen,
            "ALU; 1 x: MOV R0.x, 0; t: FLT_TO_INT R1.x, 0",
            "warning at byte 0x18: FLT_TO_INT runs in slot t",
        ),
        (
            R700,
            "ALU; x: DOT4 R0.x, 0, 0; y: DOT4 __.y, 0, 0; z: DOT4 __.z, 0, 0",
            "error at byte 0x10: DOT4 must stand in slot w too",
        ),
        (Cayman, "ALU; x: SIN R0.x, 0", "error at byte 0x10: SIN must stand in slot y too"),
        (
            Cayman,
            "ALU; z: INTERP_Z R0.z, R0.x, Param0.x",
            "error at byte 0x10: INTERP_Z must stand in slot w too",
        ),
        (R700, "ALU; x: MOV R0.x, 0; t: MOV R0.x, 1", "error at byte 0x10: R0.x is written twice"),
        (
            R700,
            "ALU; P x: PRED_SETE __.x, 0, 0; P y: PRED_SETE __.y, 0, 0",
            "error at byte 0x10: only one instruction",
        ),
    ]);
}

#[test]
fn read_ports() {
    let constants = "ALU KC0[CB0:0-15]; x: ADD R0.x, KC0[0].x, KC0[1].x; y: MOV R0.y, KC0[2].x";
    assert_each(&[
        (
            R700,
            "ALU; 1 x: MOV R0.x, R1.x; y: MOV R0.y, R2.x",
            "error at byte 0x10: the bank swizzle of MOV in slot y",
        ),
        (R700, "ALU; 1 x: MOV R0.x, R1.x; y: MOV R0.y, R2.x VEC_120", ""),
        (
            R700,
            "ALU; 1 x: MOV R0.x, 0 {bank_swizzle=6}",
            "error at byte 0x10: the bank swizzle of MOV in slot x",
        ),
        (
            R700,
            "ALU; 1 t: MUL_LIT R0.x, 0.5, 1.0, R1.x",
            "error at byte 0x10: the bank swizzle of MUL_LIT in slot t",
        ),
        (R700, "ALU; 1 t: MUL_LIT R0.x, 0.5, 1.0, R1.x SCL_122", ""),
        (
            R700,
            "ALU; 1 t: MUL_LIT R0.x, 0.5, 1.0, 0",
            "error at byte 0x10: MUL_LIT reads three constants in slot t",
        ),
        (R700, constants, "error at byte 0x10: a group reads at most two halves"),
        (R600, constants, ""),
    ]);
}

#[test]
fn what_ends_with_a_clause() {
    assert_each(&[
        (
            R700,
            "ALU KC0[CB0:0-15]; MOV R0.x, KC0[16].x",
            "error at byte 0x10: KC0[16] is read, but the clause locks 16",
        ),
        (
            R700,
            "ALU; MOV R0.x, 0; MOV R0.x, PV.y",
            "error at byte 0x18: the result of slot y is read",
        ),
        (
            R700,
            "ALU; SIN R0.x, 0; ALU; MOV R0.x, PS",
            "error at byte 0x20: the result of slot t is read",
        ),
        (R700, "ALU; MOV R0.x, T0.x", "error at byte 0x10: T0.x is read"),
        (
            R700,
            "ALU; x: MOV R0.x, 0; y: MOV R0.y, R[1+AR].x",
            "error at byte 0x18: the address register is read",
        ),
        (R700, "ALU; MOVA_INT __.x, 0; MOV R0.y, R[1+AR].x", ""),
        (R700, "ALU; * 1 x: MOV R0.x, 0", "error at byte 0x10: the predicate is read"),
        (Cayman, "ALU; MOV R0.x, LDS_OQ_A_POP.x", "error at byte 0x10: an LDS queue is read"),
        (
            Cayman,
            "ALU; LDS_READ_RET __.x, 0",
            "warning at byte 0x10: the clause ends with 1 result",
        ),
        (R700, "ALU; MOV R0.x, TIME_LO", "error at byte 0x10: the source is one that is reserved"),
        (
            Cayman,
            "ALU; MOV R0.x, R[1+AR.y].x",
            "error at byte 0x10: the index mode is one that is reserved",
        ),
    ]);
}

#[test]
fn bytes_that_are_no_program() {
    assert_each(&[
        (
            R700,
            ".raw 0x00000000, 0x1f800000",
            "error at byte 0x0: this is no control flow instruction of r700",
        ),
        (
            R700,
            ".raw 0x00000009, 0xa0000000",
            "error at byte 0x0: ALU runs dwords 18 to 19, but the program has 4",
        ),
        (
            R700,
            ".raw 0x00000000, 0xa0000000",
            "error at byte 0x0: ALU runs a clause at dword 0 that overlaps",
        ),
        (
            R700,
            "ALU; .raw 0x00000000, 0x00000000",
            "error at byte 0x10: this ALU group has an opcode that r700 lacks, or no end",
        ),
        (
            R600,
            "TEX; .raw 0x0000000000000002, 0x0000000000000000",
            "error at byte 0x10: this is no fetch instruction of r600",
        ),
    ]);
}

#[test]
fn what_mesa_avoids() {
    let stale = "ALU; MOVA_INT __.x, R0.x; MOV R[2+AR].x, 0; MOV R0.x, R2.x";
    assert_each(&[
        (R700, stale, "warning at byte 0x20: R2.x is read straight after"),
        (Evergreen, stale, ""),
        (R700, "CALL_FS EOP", "warning at byte 0x0: CALL_FS ends the program"),
        (
            R700,
            "ALU; x: KILLGT __.x, R0.x, 0; y: PRED_SETGT __.y, R0.x, 0",
            "warning at byte 0x10: Mesa keeps a kill and a predicate",
        ),
    ]);
}

#[test]
fn findings_past_the_limit_are_counted() {
    let found = R700.check(&assemble(&R700, "POP POP:1").repeat(100_002));
    assert_eq!(found.len(), 100_001);
    assert!(
        found[100_000].is_error() && found[100_000].to_string().contains("3 more errors and 0")
    );
}

#[test]
fn a_result_in_llvms_slot_is_a_warning_that_the_builder_refuses() {
    let shift = "ALU; ASHR_INT R0.w, R0.x, 1; MOV R0.x, PV.w";
    assert_each(&[
        (R600, shift, "warning at byte 0x18: the result of slot w"),
        (R700, shift, ""),
        (
            Evergreen,
            "ALU; FLT_TO_INT R0.w, R0.x; MOV R0.x, PS",
            "warning at byte 0x18: the result of slot t",
        ),
    ]);
    let bytes = assemble(&R700, &format!("{}\nRET", shift.replace(';', "\n")));
    let builder = isa_r600::Program::decode(R700, &bytes).unwrap().to_builder();
    assert!(builder.finish_for(R700).is_ok() && builder.finish_for(R600).is_err());
}
