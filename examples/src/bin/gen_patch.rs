//! Decodes a Gen8 kernel, fills in a loop's bound and moves its surface, and encodes it again. The
//! comparison outgrows its 8 bytes, and the loop's jump follows.

use std::error::Error;

use isa_gen::prelude::*;

const ROUNDS: i32 = 100_000;
const SURFACE: u8 = 7;

fn main() -> Result<(), Box<dyn Error>> {
    let target = Target::Gen8;
    let bytes = target.assemble(
        "again:
         add(8) g3<1>D g3<8,8,1>D 1D { compacted }
         cmp.l.f0.0(8) null<1>D g3<8,8,1>D 0D { compacted }
         (+f0.0) while(8) JIP: again
         send(8) null<1>UW g2<8,8,1>UD 0x04026e00 dp data 1
         mov(8) g127<1>UD g0<8,8,1>UD { WE_all }
         send(8) null<1>UW g127<8,8,1>UD 0x02000010 thread_spawner { EOT }",
    )?;

    let patched = Program::decode(target, &bytes)?.rewrite(|mut instr| {
        if instr.op == Opcode::Cmp {
            instr.src[1] = ROUNDS.into();
        }
        if let Some(Message::Untyped(write)) = instr.message(target) {
            instr = instr.with_message(Message::Untyped(write.with_bti(SURFACE)));
        }
        [instr]
    })?;
    assert_eq!(patched.encode().len(), bytes.len() + 8);
    assert_eq!(patched.instrs()[2].jip, Some(-24));
    assert_eq!(patched.check(), []);

    print!("{patched}");
    Ok(())
}
