//! The rules that tie an ALU instruction's operands to one another and to the platform.

use super::{Broken, Checker};
use crate::Instr;
use crate::op::{Class, Op, Platform, Types};
use crate::operand::{Location, Operand};
use crate::word::{ExecSize, Modifier, Predicate, Type};

const BFLOAT_MIX: Types = Types::of(&[Type::F, Type::Bf]);

impl Checker<'_> {
    pub(super) fn alu(&mut self, instr: &Instr) {
        let routine = self.routine;
        let typed = instr.operands().filter_map(|(slot, operand)| match operand {
            Operand::Vector(vector) => Some((slot, vector, routine.type_at(vector.location())?)),
            _ => None,
        });
        let Some((_, dst_operand, dst)) = typed.clone().next().filter(|(slot, ..)| slot.written)
        else {
            return;
        };
        let mut sources = typed.clone().filter(|(slot, ..)| !slot.written);
        let Some((_, src0_operand, src0)) = sources.clone().next() else {
            return;
        };
        let types = || typed.clone().map(|(.., ty)| ty);
        let (op, class) = (instr.op, instr.op.info().class);

        if class != Class::Logic && types().any(|ty| ty == Type::Bf) {
            if self.platform < Platform::XeHp {
                self.at_instr(
                    instr,
                    Broken::TooOld { first: Platform::XeHp, target: self.platform },
                );
            }
            let takes_bfloat =
                matches!(op, Op::Mul | Op::Mad | Op::Mov | Op::Add | Op::Sel | Op::Cmp);
            self.require(instr, takes_bfloat, "other types than bf");
            let mixes = types().skip(usize::from(op == Op::Cmp)).all(|ty| BFLOAT_MIX.contains(ty));
            return self.require(instr, mixes, "only f beside bf");
        }
        match op {
            Op::Mov if matches!(src0_operand.location(), Location::Predicate(_)) => {
                let plain = instr.predicate == Predicate::NONE
                    && dst_operand.modifier() != Ok(Modifier::Sat);
                let holds = plain
                    && instr.exec.size() == Ok(ExecSize::S1)
                    && Types::NARROW_INTEGER.contains(dst);
                self.require(instr, holds, "one channel, no predicate, no `.sat` and an integer of up to 32 bits to read a predicate");
            }
            Op::Fcvt => {
                let pairs = matches!(
                    (dst, src0),
                    (Type::Ub, Type::Hf)
                        | (Type::Hf, Type::Ub)
                        | (Type::Ud, Type::F)
                        | (Type::F, Type::Ud)
                );
                self.require(instr, pairs, "to convert between ub and hf, or ud and f");
                self.require(
                    instr,
                    dst != Type::Ub || instr.exec.no_mask(),
                    "a mask with `_NM` to write ub",
                );
            }
            Op::Srnd => {
                let pairs = matches!((dst, src0), (Type::Ub, Type::Hf) | (Type::Hf, Type::F));
                self.require(
                    instr,
                    pairs && sources.all(|(.., ty)| ty == src0),
                    "to round two hf to ub, or two f to hf",
                );
                self.require(instr, instr.exec.no_mask(), "a mask with `_NM`");
            }
            _ if class == Class::Arith => {
                for (slot, _, found) in sources.filter(|(.., found)| !gives(*found, dst)) {
                    self.at_operand(instr, slot.name, Broken::Mixed { found, dst });
                }
                if let Some(what) = dropped(op, dst, self.platform) {
                    self.at_instr(instr, Broken::Dropped { what, target: self.platform });
                }
            }
            _ if class == Class::Logic => self.logic(instr, types()),
            _ => {}
        }
    }

    fn logic(&mut self, instr: &Instr, mut types: impl Iterator<Item = Type> + Clone) {
        if types.clone().next() == Some(Type::Bool) {
            self.require(
                instr,
                types.all(|ty| ty == Type::Bool),
                "predicates as the sources of a predicate",
            );
            return self.require(
                instr,
                instr.predicate == Predicate::NONE,
                "no predicate of its own to work on predicates",
            );
        }
        self.require(
            instr,
            !types.clone().any(|ty| Types::FLOAT.contains(ty) || ty == Type::Vf),
            "integers",
        );
        if types.any(|ty| Types::QWORD.contains(ty)) {
            self.require(
                instr,
                !matches!(instr.op, Op::Fbl | Op::Fbh),
                "integers of up to 32 bits",
            );
            if matches!(instr.op, Op::Rol | Op::Ror) && self.platform < Platform::Pvc {
                self.at_instr(
                    instr,
                    Broken::TooOld { first: Platform::Pvc, target: self.platform },
                );
            }
        }
    }
}

/// Whether arithmetic on a source of this type can give a result of that.
fn gives(source: Type, dst: Type) -> bool {
    match (source, dst) {
        (Type::Vf | Type::Hf, Type::F) | (Type::F, Type::Hf) => true,
        _ if Types::FLOAT.contains(dst) => source == dst,
        _ => Types::INTEGER.contains(source) || matches!(source, Type::V | Type::Uv),
    }
}

/// The operation's description, if the platform no longer has it.
fn dropped(op: Op, dst: Type, platform: Platform) -> Option<&'static str> {
    let lacks_ieee = matches!(platform, Platform::Icllp | Platform::Tgllp | Platform::Dg2);
    match op {
        Op::Div | Op::Mod if Types::INTEGER.contains(dst) && platform >= Platform::XeHp => {
            Some("integer division")
        }
        Op::Sad2 | Op::Sad2add if platform >= Platform::Tgllp => {
            Some("sum of absolute differences")
        }
        Op::Divm | Op::Sqrtm if lacks_ieee => Some("correctly rounded division or square root"),
        Op::Inv | Op::Div | Op::Sqrt if lacks_ieee && dst == Type::Df => {
            Some("division or square root of df")
        }
        _ => None,
    }
}
