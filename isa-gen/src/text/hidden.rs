//! The bits that Mesa's syntax hides.

use isa_common::Sink;

use super::annotation;
use crate::instr::{Fetched, Function, Member, Options, Spare};
use crate::op::{Form, Opcode};
use crate::operand::{
    Arf, ArfNr, Dst, ExecSize, File, Flag, HorizStride, Location, Reg, Src, SrcReg,
};
use crate::word::AccessMode;
use crate::{Instr, Target};

impl Instr {
    /// Drops what has a meaning but no place in the text.
    #[inline]
    pub(super) fn forget_hidden(&mut self) {
        if self.first_channel.is_multiple_of(8) && self.exec as u8 >= ExecSize::X16 as u8 {
            self.first_channel -= self.first_channel % self.exec.get() as u8;
        }
        match self.function {
            Function::Send(_) => self.options.remove(Options::SATURATE),
            Function::Math(function) if function.is_macro() => {
                self.flag = self.pred.map_or(Flag::F0_0, |pred| pred.flag)
            }
            _ => {}
        }
        let mode = self.mode;
        if mode == AccessMode::Align16 {
            self.dst.stride = HorizStride::H1;
        }
        if !forget_in(&mut self.dst.reg) {
            self.dst = Dst::from(self.dst.reg);
        }
        let count = self.sources().len();
        for source in &mut self.src[..count] {
            if let Src::Reg(source) = source
                && !forget_in(&mut source.reg)
            {
                *source =
                    SrcReg { negate: source.negate, abs: source.abs, ..source.reg.scalar_in(mode) };
            }
        }
    }
}

/// Whether the text surely has all of an operand's register. One that is indirect hides its file.
#[inline(always)]
pub(super) fn is_shown(reg: Reg) -> bool {
    match reg.location {
        Location::Direct { file, nr, byte } => {
            let numbered = || !matches!(ArfNr::from_bits(nr).kind(), Ok(kind) if kind == Arf::Null || kind.is_bare());
            (byte == 0 || usize::from(byte).is_multiple_of(reg.ty.size()))
                && (file != File::Arf || nr == 0 || numbered())
        }
        Location::Indirect { .. } => false,
    }
}

/// Says whether the text has the operand's region and type.
#[inline(always)]
fn forget_in(reg: &mut Reg) -> bool {
    let Location::Direct { file, nr, byte } = &mut reg.location else {
        return true;
    };
    if *byte != 0 {
        *byte -= *byte % reg.ty.size() as u16;
    }
    if *file == File::Arf {
        match ArfNr::from_bits(*nr).kind() {
            Ok(Arf::Null) => *nr = 0,
            Ok(kind) if kind.is_bare() => {
                *reg = Reg::arf(kind, gpu_instr::u4::ZERO);
                return false;
            }
            _ => {}
        }
    }
    true
}

/// Names the fields in which the `found` bits differ from what the printed text assembles to.
#[inline]
pub(super) fn annotate(
    out: &mut Sink<'_>,
    target: Target,
    instr: &mut Instr,
    found: &Fetched,
    labelled: bool,
) {
    instr.forget_hidden();
    // What was decoded always packs.
    let mut assumed = Fetched { native: instr.pack(target).unwrap_or(found.native), ..*found };
    if assumed.native == found.native && found.spare == Spare::NONE {
        return;
    }
    // The text has these dwords whole.
    if instr.op.form() == Form::Send
        || (instr.op == Opcode::Jmpi && instr.jip.is_some() && !labelled)
    {
        assumed.set_dword3(found.dword3());
    }
    annotation::write(
        out,
        target,
        #[inline(always)]
        |dword| instr.member(target, dword),
        found,
        assumed.native ^ found.native,
    );
}

/// As [`annotate`], where the printer knows the bits: those of direct operands in Align1, and the
/// upper half of an immediate.
#[inline]
pub(super) fn annotate_stray(out: &mut Sink<'_>, target: Target, found: &Fetched, stray: u128) {
    use Member::{Bits1Da1, Bits2Da1, Bits3Imm16, Header};
    let member = |dword: usize| [Header, Bits1Da1, Bits2Da1, Bits3Imm16][dword];
    annotation::write(out, target, member, found, stray);
}
