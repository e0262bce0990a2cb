//! Decodes a Midgard shader, rebinds its textures, and adds a step to the middle of its loop. The
//! tags and the branch are mended, and every other bit stays as it was.

use std::error::Error;

use isa_midgard::prelude::*;

const FIRST_TEXTURE: u16 = 4;

fn main() -> Result<(), Box<dyn Error>> {
    let target = Target::T860;
    let bytes = target.assemble(
        "again: FADD.f32 AT0, R1, R0
                TEX_GRAD.2d TA0.f32, texture1, fsampler1, AT0.32
                FADD.f32 R0, R0, TA0
                FCMP.lt.i32 R31.w, R0.w, #0.99
                br.cond.true again",
    )?;

    let mut program = Program::decode(target, &bytes);
    for bundle in program.bundles_mut() {
        if let Bundle::Texture(word) = bundle {
            word.set_texture_handle(word.texture_handle() + FIRST_TEXTURE);
        }
    }
    let wrap = Program::decode(target, &target.assemble("FMUL.f32 R1, R1, #0.75")?);
    program.splice(2..2, wrap.bundles())?;
    assert_eq!(program.check(), []);

    let listing = target.listing(&program.encode())?;
    assert!(listing.contains("texture5") && listing.contains("br.cond.true L0"));
    print!("{listing}");
    Ok(())
}
