//! Writes groups, each followed by the literals that its sources claim.

use super::codec::join;
use super::{Alu, EncodeError, Slot64};
use crate::Target;
use crate::operand::{Chan, Origin};

/// The literals that a group's sources have claimed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Literals {
    values: [u32; 4],
    /// A bit for each channel.
    claimed: u8,
}

impl Literals {
    #[inline(always)]
    pub fn get(&self, chan: usize) -> Option<u32> {
        (self.claimed & 1 << chan != 0).then_some(self.values[chan])
    }

    #[inline(always)]
    pub(super) fn claim(&mut self, alu: &Alu) -> Result<(), EncodeError> {
        if alu.origins() & Origin::Pooled as u8 == 0 {
            return Ok(());
        }
        for src in &alu.src {
            if let Some(chan) = src.literal_chan() {
                if let Some(first) = self.get(chan as usize).filter(|first| *first != src.value) {
                    return Err(EncodeError::LiteralClash { chan, first, second: src.value });
                }
                self.values[chan as usize] = src.value;
                self.claimed |= 1 << chan as u8;
            }
        }
        Ok(())
    }
}

/// The slots of the literals whose channels have their bit set. They come in pairs.
#[inline(always)]
pub(super) fn literal_slots(chans: u8) -> usize {
    usize::from(chans != 0) + usize::from(chans >= 1 << Chan::Z as u8)
}

/// Writes groups to the start of `room`, and returns their size, or `None` if it is too small.
///
/// Each instruction comes with whether it ends its group. `spare` gives the unread literals of the
/// group that ends with the instruction at an index.
#[inline(always)]
pub(crate) fn emit<'a>(
    target: Target,
    instrs: impl Iterator<Item = (&'a Alu, bool)>,
    spare: impl Fn(usize) -> [u32; 4],
    room: &mut [Slot64],
) -> Result<Option<usize>, EncodeError> {
    let (mut literals, mut size) = (Literals::default(), 0);
    for (index, (alu, is_last)) in instrs.enumerate() {
        let Some(slot) = room.get_mut(size) else {
            return Ok(None);
        };
        *slot = alu.encode(target, is_last)?.to_le_bytes();
        size += 1;
        literals.claim(alu)?;
        if literals.claimed != 0 && is_last {
            let spare = spare(index);
            let dword = |chan: usize| literals.get(chan).unwrap_or(spare[chan]);
            for pair in 0..literal_slots(literals.claimed) {
                let Some(slot) = room.get_mut(size) else {
                    return Ok(None);
                };
                *slot = join([dword(2 * pair), dword(2 * pair + 1)]).to_le_bytes();
                size += 1;
            }
            literals.claimed = 0;
        }
    }
    Ok(Some(size))
}
