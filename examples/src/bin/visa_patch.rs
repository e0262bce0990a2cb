//! Decodes a vISA file, makes its loads bypass the caches, and encodes it again. Every other byte
//! stays as it was.

use std::error::Error;

use isa_visa::op::LscKind;
use isa_visa::prelude::*;

fn main() -> Result<(), Box<dyn Error>> {
    let bytes = Target::Dg2.assemble(
        ".kernel bump
         .decl where v_type=G type=uq num_elts=16 align=GRF
         .decl value v_type=G type=d num_elts=16 align=GRF
         .input where offset=32
         lsc_load.ugm.ca.ca (M1, 16) value:d32 flat[where]:a64
         add (M1, 16) value(0,0)<1> value(0,0)<1;1,0> 1:d
         lsc_store.ugm (M1, 16) flat[where]:a64 value:d32
         ret (M1, 1)",
    )?;

    let mut program = Program::decode(Target::Dg2, &bytes)?;
    for instr in program.routines.iter_mut().flat_map(|routine| &mut routine.code) {
        if instr.op().lsc().is_some_and(|info| info.kind == LscKind::Load) {
            instr.set("l1", Caching::Uncached)?;
            instr.set("l3", Caching::Uncached)?;
        }
    }
    assert_eq!(program.check(), []);
    let patched = program.encode()?;
    assert_eq!(patched.iter().zip(&bytes).filter(|(new, old)| new != old).count(), 2);

    print!("{}", Target::Dg2.listing(&patched)?);
    Ok(())
}
