//! Jumps count bytes in an [`Instr`], and whatever the target counts in a word.

use gpu_instr::set;
use isa_common::LabelError;

use super::{COMPACT_BYTES, Fetched, Instr, NATIVE_BYTES, Native, Options};
use crate::Target;
use crate::op::Opcode;
use crate::operand::ImmType;
use crate::word::{Gen7Bits3Branch, Gen7NativeInstruction, Gen8NativeInstruction, RegFile};

/// A distance that a jump's field can't hold. All its numbers are bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a jump of {distance} bytes has no encoding; this one reaches {min} to {max} in steps of {step}"
)]
pub struct JumpError {
    /// How far it should go.
    pub distance: i64,
    /// The furthest back.
    pub min: i32,
    /// The furthest ahead.
    pub max: i32,
    /// What the field counts.
    pub step: u8,
}

impl JumpError {
    pub(crate) fn for_label(self, label: &str) -> LabelError {
        LabelError::OutOfRange {
            label: label.into(),
            distance: self.distance,
            limit: self.min.into()..=self.max.into(),
            unit: "bytes",
        }
    }
}

/// How a jump's distance is stored.
#[derive(Clone, Copy)]
pub(super) struct JumpField {
    /// It has 16 bits, not 32.
    pub short: bool,
    /// The bytes that it counts.
    step: u8,
    /// The bytes from the start of the instruction to where it counts from.
    base: i32,
}

impl JumpField {
    #[inline]
    pub fn of(target: Target, op: Opcode, compacted: bool) -> Self {
        let whole_thread = matches!(op, Opcode::Jmpi | Opcode::Call | Opcode::Calla);
        let (short, step) = match target {
            Target::Gen7 => (true, 8),
            Target::Gen75 if matches!(op, Opcode::Brd | Opcode::Brc) => (false, 8),
            Target::Gen75 if !whole_thread => (true, 8),
            _ => (false, 1),
        };
        let base = match (op, compacted) {
            (Opcode::Jmpi, true) => COMPACT_BYTES as i32,
            (Opcode::Jmpi, false) => NATIVE_BYTES as i32,
            _ => 0,
        };
        Self { short, step, base }
    }

    /// The bytes that a value of the field stands for.
    #[inline]
    pub fn distance(self, stored: i32) -> Option<i32> {
        stored.checked_mul(self.step.into())?.checked_add(self.base)
    }

    /// The value of the field for so many bytes.
    #[inline]
    pub fn stored(self, distance: i64) -> Result<i32, JumpError> {
        let step = i32::from(self.step);
        let (min, max) = if self.short {
            (i32::from(i16::MIN) * step + self.base, i32::from(i16::MAX) * step + self.base)
        } else {
            (i32::MIN + self.base, i32::MAX / step * step)
        };
        match i32::try_from(distance) {
            Ok(bytes) if bytes % step == 0 && (min..=max).contains(&bytes) => {
                Ok((bytes - self.base) / step)
            }
            _ => Err(JumpError { distance, min, max, step: self.step }),
        }
    }
}

/// The opposite of [`Fetched::jumps`].
#[inline(always)]
pub(crate) fn put_jumps<N: Native>(
    word: &mut N,
    target: Target,
    op: Opcode,
    compacted: bool,
    (jip, uip): (i32, Option<i32>),
) -> Result<(), JumpError> {
    let field = JumpField::of(target, op, compacted);
    let jip = field.stored(jip.into())?;
    let uip = uip.map(|uip| field.stored(uip.into())).transpose()?;
    if field.short && op != Opcode::Jmpi {
        // `stored` has held both to 16 bits.
        let short = Gen7Bits3Branch::new().with_jip(jip as i16).with_uip(uip.unwrap_or(0) as i16);
        word.put_dword3(short.to_bits());
        return Ok(());
    }
    let mut long = Gen8NativeInstruction::from_bits(word.bits());
    set!(long.bits3.gen8_branch.jip = jip);
    if let Some(uip) = uip {
        set!(long.bits2.gen8_branch.uip = uip);
    }
    *word = N::of(long.to_bits());
    Ok(())
}

impl Fetched {
    /// The JIP and UIP of a jump or call, in bytes. One whose source gives its distance has neither.
    #[inline(always)]
    pub fn jumps(&self, target: Target, op: Opcode) -> [Option<i32>; 2] {
        let (gen7, gen8) = (
            Gen7NativeInstruction::from_bits(self.native),
            Gen8NativeInstruction::from_bits(self.native),
        );
        let field = JumpField::of(target, op, self.compacted);
        let short = Gen7Bits3Branch::from_bits(self.dword3());
        let (jip, uip) = if field.short {
            (short.jip().into(), short.uip().into())
        } else {
            (gen8.bits3().gen8_branch().jip(), gen8.bits2().gen8_branch().uip())
        };
        let is_computed = op.distance_source().is_some_and(|index| {
            let class = if target == Target::Gen8 { gen8.class(index) } else { gen7.class(index) };
            if op == Opcode::Jmpi {
                class != (RegFile::Imm, ImmType::D as u8)
            } else {
                class.0 == RegFile::Grf
            }
        });
        if is_computed {
            return [None; 2];
        }
        [field.distance(jip), field.distance(uip).filter(|_| op.has_uip(target))]
    }
}

impl Opcode {
    /// The byte offset from which it counts its jumps, when it stands at `offset`.
    #[inline]
    pub(crate) fn jump_origin(self, offset: usize) -> i64 {
        if self == Self::Calla { 0 } else { offset as i64 }
    }
}

impl Instr {
    /// The byte offsets of its JIP and UIP, when it stands at `offset`.
    #[inline]
    pub fn branch_targets(&self, offset: usize) -> [Option<i64>; 2] {
        [self.jip, self.uip]
            .map(|jump| Some(self.op.jump_origin(offset).saturating_add(jump?.into())))
    }

    /// Sets the JIP (0) or the UIP (1) to a byte offset, for an instruction at `offset`.
    pub(crate) fn aim(
        &mut self,
        target: Target,
        offset: usize,
        which: usize,
        to: usize,
    ) -> Result<(), JumpError> {
        let field = self.jump_field(target);
        let distance = field.distance(field.stored(to as i64 - self.op.jump_origin(offset))?);
        *if which == 0 { &mut self.jip } else { &mut self.uip } = distance;
        Ok(())
    }

    /// Whether a UIP of 32 bits fills `bits2`.
    #[inline]
    pub(super) fn has_long_uip(&self, target: Target) -> bool {
        self.uip.is_some() && !self.jump_field(target).short
    }

    #[inline]
    pub(super) fn jump_field(&self, target: Target) -> JumpField {
        JumpField::of(target, self.op, self.has(Options::COMPACTED))
    }
}
