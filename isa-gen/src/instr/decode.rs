//! From bytes to an [`Instr`].

use super::native::{Controls, Native};
use super::read::{self, last_source, register};
use super::{Fetched, Instr, Options, Spare, Undecodable, Unused};
use crate::Target;
use crate::op::{Form, Opcode};
use crate::operand::Src;
use crate::word::{
    Gen7NativeInstruction, Gen8NativeInstruction, GenericGen5, RegFile, ThreadControl,
};

impl Fetched {
    /// What the bits mean, without the unused ones.
    #[inline]
    pub fn meaning(&self, target: Target) -> Result<Instr, Undecodable> {
        let mut instr = Instr::nop();
        self.meaning_into(target, &mut instr)?;
        Ok(instr)
    }

    /// As [`meaning`](Self::meaning), in place: an `Instr` is large enough for a move to show.
    #[inline]
    pub fn meaning_into(&self, target: Target, instr: &mut Instr) -> Result<(), Undecodable> {
        match target {
            Target::Gen8 => unpack::<Gen8NativeInstruction>(Target::Gen8, self, instr),
            _ => unpack::<Gen7NativeInstruction>(target, self, instr),
        }
    }
}

impl Instr {
    /// Decodes the instruction at the start of `bytes`. [`size`](Self::size) says how many it took.
    ///
    /// # Errors
    /// The bytes are too few, or a field has a code that means nothing.
    pub fn decode(target: Target, bytes: &[u8]) -> Result<Self, Undecodable> {
        let fetched = Fetched::read(target, bytes)?;
        let mut instr = fetched.meaning(target)?;
        if let Ok(usual) = instr.pack(target) {
            let mask = usual ^ fetched.native;
            if mask != 0 || fetched.spare != Spare::NONE {
                instr.unused = Some(Unused {
                    target,
                    mask: mask.to_le_bytes(),
                    usual: (usual & mask).to_le_bytes(),
                    spare: fetched.spare,
                });
            }
        }
        Ok(instr)
    }
}

fn unpack<N: Native>(
    target: Target,
    fetched: &Fetched,
    instr: &mut Instr,
) -> Result<(), Undecodable> {
    const BLANK: Instr = Instr::nop();
    let (word, op) = (N::of(fetched.native), fetched.opcode(target)?);
    *instr = BLANK;
    instr.op = op;
    instr.options.set(Options::COMPACTED, fetched.compacted);
    let form = op.form();
    if form == Form::Nop {
        return Ok(());
    }
    controls(target, word.controls(form == Form::Ternary)?, instr)?;
    let mode = instr.mode;
    if form == Form::Ternary {
        read::allow_three_sources(target, mode, fetched.compacted)?;
        instr.dst = read::dst_of_three(word)?;
        for (index, source) in instr.src.iter_mut().enumerate() {
            *source = Src::Reg(read::one_of_three(word, index)?);
        }
        return Ok(());
    }
    if form.has_dst() {
        instr.dst = word.dst(mode)?;
    }
    match form {
        Form::Unary | Form::Return => instr.src[0] = last_source(word, 0, op, mode)?,
        Form::Binary | Form::Send => {
            instr.src[0] = Src::Reg(register(word, 0, mode)?);
            if form == Form::Send {
                instr
                    .options
                    .set(Options::EOT, GenericGen5::from_bits(word.dword3()).end_of_thread());
                instr.src[1] = read::descriptor(word, mode);
            } else {
                instr.src[1] = last_source(word, 1, op, mode)?;
            }
        }
        Form::Jump | Form::Call => {
            [instr.jip, instr.uip] = fetched.jumps(target, op);
            match (instr.jip, op.distance_source()) {
                (None, Some(index))
                    if op == Opcode::Jmpi || word.class(index).0 == RegFile::Grf =>
                {
                    instr.src[0] = last_source(word, index, op, mode)?;
                }
                (Some(_), _) if instr.uip.is_some() == op.has_uip(target) => {}
                _ => return Err(Undecodable::FarJump),
            }
        }
        _ => {}
    }
    Ok(())
}

#[inline(always)]
fn controls(target: Target, controls: Controls, instr: &mut Instr) -> Result<(), Undecodable> {
    let scattered = controls.scattered;
    instr.exec = controls.exec;
    instr.mode = controls.mode;
    instr.first_channel = controls.first_channel();
    instr.pred = controls.pred()?;
    instr.function = read::function(controls.function, instr.op)?;
    if instr.writes_flag() {
        instr.flag = scattered.flag;
    }
    let when = |on: bool, option: Options| Options::from_bits_retain(u16::from(on) * option.bits());
    instr.options |= when(scattered.we_all, Options::WE_ALL)
        | when(controls.dependency.no_dd_clear(), Options::NO_DD_CLEAR)
        | when(controls.dependency.no_dd_check(), Options::NO_DD_CHECK)
        | when(controls.thread == ThreadControl::Atomic, Options::ATOMIC)
        | when(controls.thread == ThreadControl::Switch, Options::SWITCH)
        | when(controls.saturate, Options::SATURATE)
        | when(controls.breakpoint, Options::BREAKPOINT);
    if controls.acc_write {
        instr.options |= if instr.op.has_branch_control(target) {
            Options::BRANCH_CONTROL
        } else {
            Options::ACC_WRITE
        };
    }
    Ok(())
}
