//! Constructors, and what an instruction tells of itself.

use isa_a3xx::instr::Sync;
use isa_a3xx::prelude::*;

#[test]
fn constructors_say_what_the_text_says() -> Result<(), OperandError> {
    let built: [(Instr, &str); 7] = [
        (add_f(r(0).x(), -r(1).y(), c(2).z())?.into(), "add.f r0.x, (neg)r1.y, c2.z"),
        (
            mul_f(hr(0), r(1).abs(), -2.0)?.with_sat(true).into(),
            "(sat)mul.f hr0.x, (abs)r1.x, (neg)(2.0)",
        ),
        (cmps_s(Cond::Ge, P0, hr(1), -3)?.into(), "cmps.s.ge p0.x, hr1.x, h(-3)"),
        (
            cov(Type::F32, Type::S16, hr(0), c(2).y().relative())?.into(),
            "cov.f32s16 hr0.x, c<a0.x + 9>",
        ),
        (mova(hr(1))?.into(), "mova a0.x, hr1.x"),
        (stg(Type::F16, r(1).at(-300), hr(2), 4)?.into(), "stg.f16 g[r1.x-300], hr2.x, 4"),
        (kill(-P0.z())?.into(), "kill !p0.z"),
    ];
    for (instr, text) in built {
        assert_eq!(instr.to_string(), text);
    }
    Ok(())
}

#[test]
fn a_form_with_no_encoding_names_its_operand() {
    for (error, message) in [
        (
            add_f(c(0), r(0), r(0)).unwrap_err(),
            "the destination of `add.f` is a constant, but has to be a register",
        ),
        (
            add_f(r(0), r(0), 3.0).unwrap_err(),
            "source 2 of `add.f` is 3.0, but the float table has only",
        ),
        (
            mad_f32(r(0), r(0).abs(), r(0), r(0)).unwrap_err(),
            "source 1 of `mad.f32` can't take `(abs)`",
        ),
        (
            mad_f32(r(0), r(0), r(0), 1.0).unwrap_err(),
            "source 3 of `mad.f32` is a float, but has to be a register or a constant",
        ),
        (
            mov(Type::F16, hr(0), 0.1).unwrap_err(),
            "source 1 of `mov` is 0.1, which is no exact `f16`",
        ),
        (
            ldg(Type::U32, r(0), r(1).at(4096), 1).unwrap_err(),
            "source 1 of `ldg` has the offset 4096, but the field takes -4096 to 4095",
        ),
        (
            kill(r(0)).unwrap_err(),
            "source 1 of `kill` is a register, but has to be a component of `p0`",
        ),
    ] {
        assert!(error.to_string().starts_with(message), "{error}");
    }
}

#[test]
fn reads_and_writes() {
    let names = |registers: Vec<Register>| {
        registers.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
    };
    for (text, reads, writes, sync) in [
        ("(rpt1)add.f r0.w, (r)r2.x, c1.y", "r2.x r2.y c1.y", "r0.w r1.x", None),
        ("mov.f32f32 r<a0.x + 4>, r1.x", "r1.x ha0.x", "", None),
        ("bary.f r63.x, 0, r0.x", "r0.x r0.y", "", None),
        ("br !p0.y, #2", "p0.y", "", None),
        ("rsq hr0.x, r1.x", "r1.x", "hr0.x", Some(Sync::Ss)),
        (
            "saml.3d (f16)(xw)hr1.x, r0.x, r4.x, s#0, t#0",
            "r0.x r0.y r0.z r4.x",
            "hr1.x hr1.w",
            Some(Sync::Sy),
        ),
        ("ldp.u32 r1.x, p[r0.x], 2", "r0.x", "r1.x r1.y", Some(Sync::Sy)),
        ("stl.u32 l[r0.x], r1.x, 2", "r0.x r1.x r1.y", "", None),
    ] {
        let instr: Instr = text.parse().unwrap();
        assert_eq!(names(instr.reads().collect()), reads, "{text}");
        assert_eq!(names(instr.writes().collect()), writes, "{text}");
        assert_eq!(instr.result_sync(), sync, "{text}");
    }
}
