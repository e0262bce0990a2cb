//! An a3xx fragment shader straight from typed words, as a port of C encoder code would write it:
//! it interpolates a colour, and scales it by a constant.

use gpu_instr::{i11, u2, u6, u9, u10};
use isa_a3xx::op::{Cat0Opc, Cat2Opc};
use isa_a3xx::word::*;
use isa_a3xx::{Program, Target};

fn main() {
    let colour = Reg8::new().with_num(u6!(1));
    let gpr = |num| Src::from(SrcGpr::new().with_src(Reg11::new().with_num(num)));

    // The twin has every field, so forgetting one does not compile.
    let interpolate = Cat2::from_fields(Cat2Fields {
        opc: Ok(Cat2Opc::BaryF),
        dst: colour,
        src1: SrcImm::new().with_src(i11!(0)).into(),
        src1_r: true,
        src2: gpr(u9!(0)),
        src2_r: false,
        repeat: u2!(3),
        full: true,
        dst_half: false,
        ei: true,
        cond: Ok(Cond::Lt),
        sat: false,
        ss: false,
        ul: false,
        jmp_tgt: false,
        sync: false,
    });
    // Or start from zeros, as `memset` would.
    let scale = Cat2::new()
        .with_opc(Cat2Opc::MulF)
        .with_dst(colour)
        .with_src1(gpr(u9!(1)))
        .with_src1_r(true)
        .with_src2(
            SrcConst::new().with_src(Reg12::new().with_num(u10!(0)).with_comp(Comp::W)).into(),
        )
        .with_repeat(u2!(3))
        .with_full(true)
        .with_sat(true);
    let end = Cat0::new().with_opc(Cat0Opc::End);
    let nop = Cat0::new().with_opc(Cat0Opc::Nop);

    let program =
        Program::new(Target::A3xx, vec![interpolate.into(), scale.into(), end.into(), nop.into()]);
    assert_eq!(program.check(), []);
    for instr in program.instrs() {
        println!("{:016x}  {instr}", instr.to_bits());
    }
}
