//! Each rule, broken once.

use isa_visa::Target::{self, Bdw, Dg2, Pvc, Skl, Tgllp};
use isa_visa::check::Broken;
use isa_visa::prelude::*;
use isa_visa::{Program, Severity};

use crate::{program, samples};

#[track_caller]
fn assert_finds(severity: Severity, cases: &[(Target, &str, &str)]) {
    for (target, lines, message) in cases {
        let findings = program(*target, lines).check();
        let found = matches!(&findings[..], [one] if one.severity == severity && one.reason.to_string().contains(message));
        assert!(found, "{lines}: {findings:#?}");
    }
}

#[test]
fn what_intels_verifier_accepts_has_no_error() {
    for sample in samples() {
        let errors =
            sample.target.check(&sample.bytes).iter().filter(|finding| finding.is_error()).count();
        // It refuses the typed `fadd` and `fsub`.
        assert_eq!(
            errors,
            if sample.path.ends_with("sweep-lossy-lsc.bin") { 2 } else { 0 },
            "{:?}",
            sample.path
        );
    }
}

#[test]
fn declarations() {
    assert_finds(
        Severity::Error,
        &[
            (Skl, ".decl x v_type=G type=bool num_elts=1", "variable `x`: the type is bool"),
            (Skl, ".decl x v_type=G type=f num_elts=0", "elements is 0, but must be 1 to 8192"),
            (
                Skl,
                ".decl x v_type=G type=f num_elts=1 alias=<f, 256>",
                "needs 260 bytes, but the variable has 256",
            ),
            (Skl, ".decl x v_type=G type=f num_elts=1 alias=<x, 0>", "declared before it"),
            (
                Skl,
                ".decl b v_type=G type=b num_elts=4|.decl x v_type=G type=f num_elts=1 alias=<b, 0>",
                "aligned at least",
            ),
            (Skl, ".decl p v_type=P num_elts=3", "1, 2, 4, 8, 16 or 32 elements"),
            (Skl, ".decl a v_type=A num_elts=17", "0 to 16"),
            (Skl, ".decl t v_type=T num_elts=129", "0 to 128"),
            (Skl, ".input f offset=32 size=4", "its size is 4"),
            (
                Skl,
                ".input f offset=32|.input T6 offset=64",
                "within an input that ends at byte 288",
            ),
            (Skl, ".input T6 offset=62", "within one register"),
            (Skl, ".input f offset=8000", "its end is 8256"),
            (Skl, ".implicit_LOCAL_ID f offset=64|.input T6 offset=32", "before the implicit"),
            (Skl, ".kernel_attr SimdSize=4", "0, 8, 16 or 32"),
            (Skl, ".kernel_attr SLMSize=1|.kernel_attr SLMSize=2", "only once"),
        ],
    );
}

#[test]
fn operands() {
    assert_finds(
        Severity::Error,
        &[
            (Skl, "add (8) P1 0:d 0:d", "dst (`P1`) of `add`: the operand is predicate"),
            (Skl, "addc (8) u<1> u<1> 1:ud 1:d", "the type is d, but must be ud"),
            (Skl, "add (8) f<1> f<1;1,0> 1:d", "a d source can't give a f result"),
            (Skl, "frc.sat (8) f<1> 0:f", "modifier `.sat`"),
            (Skl, "and (8) d<1> (-)d<1;1,0> 1:d", "modifier `(-)`"),
            (Skl, "add (8) d<1> (~)d<1;1,0> 1:d", "modifier `(~)`"),
            (Skl, "mov (8) f<0> 0:f", "horizontal stride is 0, but must be 1 to 4"),
            (Skl, "mov (4) f<1> f<8;8,1>", "width is 8, but must be 1 to 4"),
            (Skl, "plane (8) f<1> f<4;4,8> f<1;1,0>", "stride is 8"),
            (Skl, "svm_block_ld (1) q<0;0,0> f", "width is 0"),
            (
                Skl,
                "mov (16) f(7,0)<1> 0:f",
                "dst (`f`) of `mov`: it needs 288 bytes, but the variable has 256",
            ),
            (Pvc, "mov (1) f(4,0)<1> 0:f", "needs 260 bytes"),
            (Skl, "mov (4) f<1> r[A0(0),0]<1,0>:f", "needs 4 elements, but the variable has 2"),
            (Skl, "mov (1) %r0<1> 0:d", "read-only"),
            (Skl, "addr_add (1) A0(0)<1> &%r0 0:uw", "predefined one has no address"),
            (Skl, "oword_ld (1) T6 0:ud f.4", "byte 4, which is no multiple of 32"),
            (Skl, "mov (M7, 16) f<1> 0:f", "last channel is 39"),
            (Skl, "sub:|call (1) sub", "marks a block, not a subroutine"),
        ],
    );
}

#[test]
fn operations_and_platforms() {
    assert_finds(
        Severity::Error,
        &[
            (Skl, "add3 (8) d<1> d<1;1,0> 1:w 1:w", "needs XeHP_SDV or later, not SKL"),
            (Dg2, "div (8) d<1> d<1;1,0> 3:d", "DG2 has no integer division"),
            (Tgllp, "sqrtm (8) f<1> 0:f", "correctly rounded"),
            (Tgllp, "a:|switchjmp (1) 0:ud (a)", "no indexed jump"),
            (Skl, "switchjmp (1) 0:ud ()", "operands is 0, but must be 1 to 32"),
            (Tgllp, "rol (1) q<1> q<0;1,0> 1:ud", "needs PVC"),
            (Pvc, "mov (1) d<1> 0x1:bf", "only f beside bf"),
            (Pvc, "fcvt (8) f<1> f<1;1,0>", "between ub and hf"),
            (Skl, "mov (8) d<1> P1", "to read a predicate"),
            (Skl, "and (8) P1 P1 1:d", "predicates as the sources"),
            (
                Skl,
                "media_ld.nomod (32,9) T6 0:ud 0:ud q",
                "height at this width is 9, but must be 0 to 8",
            ),
            (Skl, "media_ld.nomod (4,1) %slm 0:ud 0:ud f", "other than shared local memory"),
            (Skl, "svm_scatter.4.1 (32) q f", "execution size is 32"),
            (
                Skl,
                "dword_atomic.inc (8) T6 u u %null u",
                "src0 (`u`) of `dword_atomic`: it needs to be `%null`",
            ),
            (Skl, "dword_atomic.fmax (8) T6 u u %null f", "the type is ud, but must be f"),
            (Bdw, "sample_3d.pixel_null_mask.R (8) 0:uw S0 T6 f f", "needs SKL"),
            (Skl, "sample_l.cps.R (8) 0:uw S0 T6 f f", "`.cps`"),
            (Skl, "raw_send (8) 0x2 1 1 0x4100000:ud u u", "message length is 2"),
            (Pvc, "dpas.s8.s8.8.1 (8) d d d d(0,0)", "size is 8, but must be 16"),
            (
                Dg2,
                "lsc_load.ugm.wb.wb (8) f:d32 flat[q]:a64",
                "can't take the cache policies .wb.wb",
            ),
            (Dg2, "lsc_load.slm (8) f:d32 flat[q]:a64", "for `:a64`"),
            (Dg2, "lsc_load.ugm (8) f:d32x4t flat[q]:a64", "to transpose"),
            (Dg2, "lsc_load.ugm (32) q:d32x4 flat[q]:a64", "data registers is 16"),
            (Dg2, "lsc_store_quad.ugm (8) flat[q]:a64 f:d32.xz", "`.x`, `.xy`"),
            (Dg2, "lsc_store.ugm (8) flat[q]:a64 %null:d32", "other than `%null`"),
            (Dg2, "lsc_atomic_icas.ugm (8) d:d32 flat[q]:a64 d %null", "src2"),
            (Dg2, "lsc_fence.slm.evict.group", "`.none.group`"),
            (
                Pvc,
                "lsc_load_block2d.ugm (1) f:d32.32x2nn flat[q, 1, 1, 1, 1, 1]",
                "row in bytes is 128",
            ),
        ],
    );
}

#[test]
fn what_only_the_documents_forbid_is_a_warning() {
    assert_finds(
        Severity::Warning,
        &[
            (Skl, "dp4 (2) f<1> f<1;1,0> f<1;1,0>", "size is 2"),
            (Skl, "oword_ld (1) T6 0:f f", "the type is f"),
            (Skl, "oword_st (8) T6 0:ud w.32", "covers 160 bytes, but the variable has 128"),
            (
                Skl,
                ".decl x v_type=G type=f num_elts=1 alias=<f, 0>|mov (8) x<1> 0:f",
                "covers 32 bytes",
            ),
            (Skl, ".kernel_attr Newer=1", "no such attribute"),
        ],
    );
}

#[test]
#[rustfmt::skip]
fn what_intels_documents_ask_for() {
    assert_finds(Severity::Warning, &[
        (Skl, "mov (M2, 8) f<1> 0:f", "a multiple of the execution size"),
        (Skl, "(P1) mov (M5, 8) f<1> 0:f", "a bit for each channel"),
        (Skl, "cmp.lt (32) P1 f<1;1,0> 0:f", "dst (`P1`) of `cmp`: Intel's documents ask for a predicate"),
        (Skl, "addr_add (2) A0(1)<2> &f 0:uw", "an address for each channel"),
        (Skl, "mov (1) f<1> r[A0(0),512]<0;1,0>:f", "-512 to 511"),
        (Skl, "mov (1) f(0,8)<1> 0:f", "a column within the register"),
        (Skl, ".input f offset=48", "to a register if it fills one"),
        (Skl, ".input T6 offset=34", "aligned to its type"),
        (Skl, ".decl x v_type=G type=f num_elts=1 alias=<f, 0>|.input x offset=32", "no alias"),
        (Skl, ".decl x v_type=G type=f num_elts=1 alias=<f, 2>", "an alias offset"),
    ]);
}

#[test]
#[rustfmt::skip]
fn payloads() {
    assert_finds(Severity::Error, &[(Skl, "oword_ld (1) T6 0:ud f.256", "needs 272 bytes")]);
    assert_finds(Severity::Warning, &[
        (Dg2, "lsc_load.ugm (16) w:d32x3 flat[q]:a64", "covers 192 bytes"),
        (Dg2, "lsc_load.ugm (1) w:d64x32t flat[q]:a64", "covers 256 bytes"),
        (Pvc, "lsc_store.ugm (32) flat[w]:a64 f:d32", "address (`w`) of `lsc_store`: it covers 256"),
        (Skl, "media_ld.nomod (20,8) T6 0:ud 0:ud w", "covers 244 bytes"),
        (Skl, "sample_3d.RGB (16) 0:uw S0 T6 f.128 f", "covers 320 bytes"),
        (Skl, "gather4_typed.RG (8) T6 u %null %null %null f.224", "covers 288 bytes"),
    ]);
}

#[test]
fn a_file_and_its_program_have_the_same_findings() {
    for sample in samples() {
        let program = Program::decode(sample.target, &sample.bytes).unwrap();
        let of_file = sample.target.check(&sample.bytes);
        assert!(
            of_file
                .iter()
                .map(ToString::to_string)
                .eq(program.check().iter().map(ToString::to_string))
        );
    }
}

#[test]
fn an_error_past_the_listed_findings_is_counted() {
    let mut program = program(Skl, "ret (M2, 8)|mov (1) %r0<1> 0:d");
    let code = &mut program.routines[0].code;
    code.splice(..0, vec![code[0].clone(); 100_000]);
    let last = program.check().pop().unwrap();
    assert!(last.is_error());
    assert_eq!(
        last.reason.broken,
        Broken::Unlisted(isa_common::Unlisted { errors: 1, warnings: 1 })
    );
}

#[test]
fn what_text_cannot_say() {
    let broken = |edit: fn(&mut Vec<Instr>)| {
        let mut program: Program = program(Skl, "here:|jmp (1) here");
        edit(&mut program.routines[0].code);
        program.check().remove(0).reason.broken
    };
    assert_eq!(broken(|code| drop(code.remove(0))), Broken::Unbound);
    assert_eq!(broken(|code| code.push(code[0].clone())), Broken::BoundTwice);
    assert_eq!(broken(|code| code.push(mov(Exec::SIMD1, Var(99), 0))), Broken::Undeclared);
    assert_eq!(broken(|code| code.push(mov(Exec::SIMD1, Var(25), 0))), Broken::Undeclared);
    assert!(matches!(
        broken(|code| code.push(ret(Exec::from_bits(7)))),
        Broken::Undefined { value: 7, .. }
    ));
    assert!(matches!(
        broken(|code| code.push(barrier().when(Predicate::from_bits(1)))),
        Broken::Encode(_)
    ));
}

#[test]
fn what_has_no_text_is_an_error() {
    let mut program = program(Skl, ".kernel_attr NoBarrier");
    let routine = &mut program.routines[0];
    routine.attributes[0].name.0 = 99;
    let offset = Var::FIRST.at(0, 0).region(Region::from_bits(0x12f));
    routine.code.push(oword_ld(Owords::X1, Surface::FIRST, offset, Var::FIRST));
    let broken: Vec<_> = program.check().into_iter().map(|finding| finding.reason.broken).collect();
    assert!(matches!(broken[..], [Broken::Undeclared, Broken::Undefined { value: 15, .. }]));
}

#[test]
fn a_finding_has_its_instructions_offset() {
    let program = program(Skl, "barrier|mov (1) %r0<1> 0:d");
    assert_eq!(
        program.encode().unwrap()[program.check()[0].offset..][..2],
        [Op::Mov.info().opcode, 0]
    );
}
