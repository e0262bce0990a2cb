//! The builder, and what a finished program tells.

use isa_a3xx::prelude::*;

use crate::{ISA, program};

#[test]
fn labels_are_resolved_and_marked_and_the_program_padded() -> Result<(), BuildError> {
    let mut b = Builder::new(*ISA);
    let (top, out) = (b.label("top"), b.label("out"));
    b.bind(top);
    b.br(-P0.y(), out)?;
    b.extend([nop(), nop()]);
    b.jump(top);
    b.bind(out);
    b.push(end());
    let built = b.finish()?;
    assert_eq!(built, program("(jp)br !p0.y, #4|nop|nop|jump #-3|(jp)end|nop|nop|nop"));
    assert_eq!(built.label_offset(out)?, 32);
    Ok(())
}

#[test]
fn labels_follow_their_instructions_through_legalizing() -> Result<(), BuildError> {
    let mut b = Builder::new(*ISA);
    let out = b.label("out");
    b.push(cmps_f(Cond::Lt, P0, r(0), 0.0)?);
    b.br(P0, out)?;
    b.bind(out);
    b.push(end());
    assert!(
        matches!(b.clone().finish(), Err(BuildError::Check(errors)) if errors.0[0].offset == 8)
    );
    assert_eq!(b.finish_legalized()?.label_offset(out)?, 24);
    Ok(())
}

#[test]
fn label_errors_name_the_label() {
    let error = |build: fn(&mut Builder, Label)| {
        let mut b = Builder::new(*ISA);
        let far = b.label("far");
        b.jump(far);
        build(&mut b, far);
        b.push(end());
        b.finish_legalized().unwrap_err().to_string()
    };
    let too_far = "label `far` is 32768 instructions away, but the branch reaches -32768 to 32767";
    assert_eq!(error(|_, _| {}), "label `far` is used but never bound");
    assert_eq!(
        error(|b, far| {
            b.bind(far);
            b.push(nop());
            b.bind(far);
        }),
        "label `far` is bound twice, at 1 and at 2"
    );
    assert_eq!(
        error(|b, far| {
            b.extend(vec![nop(); 32767]);
            b.bind(far);
        }),
        too_far
    );
    assert_eq!(
        error(|b, _| b.bind(Builder::new(*ISA).label("other"))),
        "a label from another builder was used"
    );

    // It is in reach until a delay slot comes between.
    let mut b = Builder::new(*ISA);
    let far = b.label("far");
    b.br(P0, far).unwrap();
    b.extend([add_f(r(0), r(0), r(0)).unwrap(); 2]);
    b.extend(vec![nop(); 32764]);
    b.bind(far);
    b.push(end());
    assert_eq!(b.finish_legalized().unwrap_err().to_string(), too_far);
}

#[test]
fn the_footprint_counts_runs_and_leaves_out_special_registers() {
    let footprint = program(
        "(rpt2)add.f r3.z, c7.x, r1.x|cmps.f.lt p0.x, hr1.x, hc<a0.x>|bary.f r63.x, 0, r0.x",
    )
    .footprint();
    assert_eq!((footprint.registers, footprint.half_registers, footprint.constants), (5, 2, 8));
    assert_eq!((footprint.relative_registers, footprint.relative_constants), (false, true));
}

#[test]
fn an_immediate_has_the_type_of_its_opcode() -> Result<(), OperandError> {
    assert_eq!(
        add_f(r(0), r(1), 1).unwrap_err().to_string(),
        "source 2 of `add.f` is an integer, but has to be a float, as in `1.0`"
    );
    assert_eq!(
        cmps_s(Cond::Lt, P0, 2.0, r(1)).unwrap_err().to_string(),
        "source 1 of `cmps.s` is a float, but has to be an integer"
    );
    assert_eq!(max_f(r(0), r(1), 0)?.with_repeat(u2!(3)).to_string(), "(rpt3)max.f r0.x, r1.x, 0");
    Ok(())
}
