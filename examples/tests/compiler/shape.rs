//! The same backend code works with each ISA crate.

/// Builds two programs that differ, and takes one through bytes.
macro_rules! shape {
    ($feature:literal, $isa:ident, $instrs:expr, decode $(.$decoded:ident())?, encode $(.$encoded:ident())?) => {
        #[test]
        #[cfg(feature = $feature)]
        fn $isa() {
            use $isa::prelude::*;

            for &target in Target::ALL {
                assert_eq!(Target::from_name(&target.to_string()), Some(target));
                let build = |skipped: usize| {
                    let mut b = Builder::new(target);
                    assert_eq!(b.target(), target);
                    let start = b.label("start");
                    b.bind(start);
                    b.extend($instrs.into_iter().skip(skipped));
                    let program = b.finish().unwrap();
                    assert!(program.label_offset(start).is_ok());
                    program
                };
                let program = build(0);
                assert_eq!(program.target(), target);
                assert_ne!(program, build(1));
                let bytes = program.encode()$(.$encoded())?;
                assert_eq!(Program::decode(target, &bytes)$(.$decoded())?, program);
                assert_eq!(target.listing(&bytes).unwrap(), program.to_string());
            }
        }
    };
}

shape!("a3xx", isa_a3xx, [nop(), end()], decode.unwrap(), encode);
shape!("gen", isa_gen, [Instr::mov(X8, g(2), 1.0); 2], decode.unwrap(), encode);
shape!("midgard", isa_midgard, [Alu::mov(R0, R1), Alu::mov(R2, R3)], decode, encode);
shape!("r600", isa_r600, [Alu::mov(R1.x(), R0.x()); 2], decode.unwrap(), encode.unwrap());
shape!("visa", isa_visa, [barrier(), ret(Exec::SIMD1)], decode.unwrap(), encode.unwrap());
