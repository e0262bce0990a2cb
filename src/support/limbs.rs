//! Runs of bits in `u64` limbs, lowest limb first, for positions that the macro can't compute.
//!
//! Positions are constants or small loop counters, so an optimised build is left with the shifts.

use core::marker::PhantomData;

/// `width` ones at `lsb`, cut off at 64 bits.
#[inline(always)]
pub const fn mask(lsb: u32, width: u32) -> u64 {
    (!u64::MAX.unbounded_shl(width)).unbounded_shl(lsb)
}

/// Two limbs as one number.
#[inline(always)]
pub const fn join(limbs: [u64; 2]) -> u128 {
    limbs[0] as u128 | (limbs[1] as u128) << 64
}

/// One number as two limbs.
#[inline(always)]
pub const fn split(value: u128) -> [u64; 2] {
    [value as u64, (value >> 64) as u64]
}

/// Reads and writes a field whose [`Raw`](crate::FieldType::Raw) type is `R`.
///
/// Bits beyond the limbs are ignored. Only a layout that is already an error has any.
pub struct Run<R>(PhantomData<R>);

impl Run<u64> {
    #[inline(always)]
    pub const fn read(limbs: &[u64], lsb: u32, width: u32) -> u64 {
        let (index, shift) = (lsb as usize / 64, lsb % 64);
        let mut raw = if index < limbs.len() { limbs[index] >> shift } else { 0 };
        if shift + width > 64 && index + 1 < limbs.len() {
            raw |= limbs[index + 1].unbounded_shl(64 - shift);
        }
        raw & mask(0, width)
    }

    /// `raw` has no bit set above `width`.
    #[inline(always)]
    pub const fn write(limbs: &mut [u64], lsb: u32, width: u32, raw: u64) {
        let (index, shift) = (lsb as usize / 64, lsb % 64);
        if index < limbs.len() {
            limbs[index] = limbs[index] & !mask(shift, width) | raw << shift;
        }
        if shift + width > 64 && index + 1 < limbs.len() {
            let kept = limbs[index + 1] & !mask(0, shift + width - 64);
            limbs[index + 1] = kept | raw.unbounded_shr(64 - shift);
        }
    }
}

/// How many of `width` bits fall into limb `index`.
#[inline(always)]
const fn share(width: u32, index: usize) -> u32 {
    let rest = width.saturating_sub(64 * index as u32);
    if rest < 64 { rest } else { 64 }
}

impl<const N: usize> Run<[u64; N]> {
    #[inline(always)]
    pub const fn read(limbs: &[u64], lsb: u32, width: u32) -> [u64; N] {
        let (mut raw, mut index) = ([0; N], 0);
        while index < N {
            raw[index] = Run::<u64>::read(limbs, lsb + 64 * index as u32, share(width, index));
            index += 1;
        }
        raw
    }

    #[inline(always)]
    pub const fn write(limbs: &mut [u64], lsb: u32, width: u32, raw: [u64; N]) {
        let mut index = 0;
        while index < N {
            Run::<u64>::write(limbs, lsb + 64 * index as u32, share(width, index), raw[index]);
            index += 1;
        }
    }
}

/// Sets `width` bits at `lsb` to the low bits of `raw`, and to zero above its 128.
pub const fn put(limbs: &mut [u64], lsb: u32, width: u32, raw: u128) {
    Run::<[u64; 2]>::write(limbs, lsb, width, split(low_bits(raw, width)));
}

/// The low `width` bits of `raw`.
pub const fn low_bits(raw: u128, width: u32) -> u128 {
    raw & !u128::MAX.unbounded_shl(width)
}

/// Sets `width` bits at `lsb` to ones.
pub const fn fill(limbs: &mut [u64], lsb: u32, width: u32) {
    let mut index = 0;
    while share(width, index) > 0 {
        let share = share(width, index);
        Run::<u64>::write(limbs, lsb + 64 * index as u32, share, mask(0, share));
        index += 1;
    }
}

/// The low `B` bytes of `limbs`, least significant first.
#[inline(always)]
pub const fn to_le<const L: usize, const B: usize>(limbs: [u64; L]) -> [u8; B] {
    let (mut bytes, mut index) = ([[0; 8]; L], 0);
    while index < L {
        bytes[index] = limbs[index].to_le_bytes();
        index += 1;
    }
    let mut low = [0; B];
    low.copy_from_slice(bytes.as_flattened().split_at(B).0);
    low
}

/// The limbs that `bytes` fill, least significant first.
#[inline(always)]
pub const fn from_le<const L: usize, const B: usize>(bytes: [u8; B]) -> [u64; L] {
    let mut padded = [[0; 8]; L];
    padded.as_flattened_mut().split_at_mut(B).0.copy_from_slice(&bytes);
    let (mut limbs, mut index) = ([0; L], 0);
    while index < L {
        limbs[index] = u64::from_le_bytes(padded[index]);
        index += 1;
    }
    limbs
}

/// `bytes` in the other byte order.
#[inline(always)]
pub const fn reversed<const B: usize>(mut bytes: [u8; B]) -> [u8; B] {
    bytes.reverse();
    bytes
}
