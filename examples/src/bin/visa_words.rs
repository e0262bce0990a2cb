//! Builds a vISA kernel that doubles a buffer, straight from typed words and tables, as a port of
//! C encoder code would. `isa_visa::Builder` does the numbering that is spelled out here.

use std::error::Error;

use isa_visa::operand::Location;
use isa_visa::prelude::*;
use isa_visa::program::{Decl, Input, Routine, RoutineKind, Variable, Version};
use isa_visa::word::{ExecSize, InputClass, InputKind, OwordBlock, TypeAlign};

fn main() -> Result<(), Box<dyn Error>> {
    let mut kernel = Routine::new(RoutineKind::Kernel, "twice");
    let (data, buffer) = (Var::FIRST, Surface::FIRST);
    let floats = TypeAlign::new().with_ty(Type::F).with_align(Align::Grf);
    kernel.variables.push(Variable::new(kernel.strings.push("data"), floats, 8));
    kernel.surfaces.push(Decl {
        name: kernel.strings.push("buffer"),
        elements: 1,
        attributes: Vec::new(),
    });
    let kind = InputKind::new().with_class(InputClass::Surface);
    kernel.inputs.push(Input { kind, id: buffer.0.into(), offset: 32, size: 4 });

    let block = OwordBlock::new().with_owords(Owords::X2);
    let access = |op| Instr::new(op).with("block", block)?.with("surface", buffer);
    let region = Region::of(Stride::S8, Stride::S8, Stride::S1);
    let lanes = Vector::new(Location::General { var: data, row: 0, column: 0, region });
    let exec = Exec::new().with_size(ExecSize::S8).with_no_mask(true);
    kernel.code = vec![
        access(Op::OwordLd)?.with("dst", data)?,
        Instr::new(Op::Mul)
            .with_exec(exec)
            .with("dst", lanes)?
            .with("src0", lanes)?
            .with("src1", 2.0)?,
        access(Op::OwordSt)?.with("src", data)?,
        Instr::new(Op::Ret),
    ];

    let program = Program::new(Target::Skl, Version::LATEST, vec![kernel]);
    assert_eq!(program.check(), []);
    print!("{}", Target::Skl.listing(&program.encode()?)?);
    Ok(())
}
