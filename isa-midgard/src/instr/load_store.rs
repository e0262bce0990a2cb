//! Load/store operations as a compiler writes them.
//!
//! Fields that an operation does not use are set as Mesa's compiler sets them.

use gpu_instr::{i9, set, u4, u5};

use crate::op::{LoadStoreForm, LoadStoreOp};
use crate::operand::{ALL_LANES, Address, ImageCoords, Lane, LdstReg, Problem, Select, Swizzle};
use crate::word::{IndexFormat, LoadStoreWord, VaryingParams};

/// Constructors. They are for floats of 32 bits; [`with_op`](Self::with_op) picks another type.
///
/// The lanes of a destination get the loaded elements in order.
impl LoadStoreWord {
    /// Loads a vertex attribute.
    pub fn load_attribute(dst: impl Into<Select>, slot: u8) -> Self {
        Self::in_table(LoadStoreOp::LdAttr32, slot).writing(dst.into())
    }

    /// Loads a varying.
    pub fn load_varying(dst: impl Into<Select>, slot: u8, params: VaryingParams) -> Self {
        let word = Self::in_table(LoadStoreOp::LdVary32, slot).writing(dst.into());
        word.with_varying_params(params).edit(|view| set!(view.attribute.secondary = true))
    }

    /// Stores four lanes to a varying, as the type that its descriptor gives.
    pub fn store_varying(slot: u8, src: LdstReg) -> Self {
        let word = Self::in_table(LoadStoreOp::StVary32, slot).storing(src);
        word.edit(|view| {
            set!(view.attribute.secondary = true);
            set!(view.attribute.auto32 = true);
        })
    }

    /// Loads a texel of an image.
    pub fn load_image(dst: impl Into<Select>, slot: u8, coords: ImageCoords) -> Self {
        coords.on(Self::in_table(LoadStoreOp::LdImage32f, slot).writing(dst.into()))
    }

    /// Stores a texel of an image.
    pub fn store_image(slot: u8, coords: ImageCoords, src: LdstReg) -> Self {
        coords.on(Self::in_table(LoadStoreOp::StImage32f, slot).storing(src))
    }

    /// Loads a special value.
    pub fn load_special(dst: impl Into<Select>, selector: u8) -> Self {
        let word = Self::in_table(LoadStoreOp::LdSpecial32f, selector);
        word.with_arg_reg(LdstReg::Al0).writing(dst.into())
    }

    /// Loads the colour that a render target holds. T720 has [`Self::load_special`] for it.
    pub fn load_tilebuffer(dst: impl Into<Select>, target: u5) -> Self {
        let word = Self::new().with_op(LoadStoreOp::LdTilebuffer32f).writing(dst.into());
        word.edit(|view| set!(view.tilebuffer.target = target))
    }

    /// Loads from a uniform buffer, at an offset in bytes.
    pub fn load_ubo(dst: impl Into<Select>, buffer: u8, offset: i16) -> Self {
        use LoadStoreOp::{LdUbo32, LdUbo64, LdUbo128};
        let dst = dst.into();
        let op = sized([LdUbo32, LdUbo64, LdUbo128], dst.lanes().len());
        let word = Self::new().with_op(op).with_index_reg(LdstReg::Zero);
        word.writing(dst).edit(|view| {
            set!(view.ubo.buffer = buffer);
            set!(view.ubo.offset = offset);
        })
    }

    /// Loads from memory.
    pub fn load(dst: impl Into<Select>, address: Address) -> Self {
        use LoadStoreOp::{Ld32, Ld64, Ld128};
        let dst = dst.into();
        let op = sized([Ld32, Ld64, Ld128], dst.lanes().len());
        address.0.with_op(op).writing(dst)
    }

    /// Stores one to four lanes to memory.
    pub fn store<const N: usize>(address: Address, src: LdstReg, lanes: [Lane; N]) -> Self {
        use LoadStoreOp::{St32, St64, St128};
        let word = address.0.with_op(sized([St32, St64, St128], N)).storing(src);
        // The mask counts quarters of the operation's size, so only three lanes need one.
        let mask = if N == 3 { u4!(0b0111) } else { ALL_LANES };
        word.with_swizzle(Swizzle::starting(lanes)).with_mask(mask)
    }

    /// Combines memory with the operand that starts at a lane, and loads the old value.
    ///
    /// # Errors
    /// `op` is not an atomic, or is a compare-and-exchange.
    pub fn atomic(
        op: LoadStoreOp,
        dst: impl Into<Select>,
        address: Address,
        (src, lane): (LdstReg, Lane),
    ) -> Result<Self, Problem> {
        if op.info().form != LoadStoreForm::Atomic {
            return Err(Problem::NotAtomic(op));
        }
        Ok(address.0.with_op(op).writing(dst.into()).with_operand(src, lane))
    }

    /// Stores `new` where a pointer points if that holds `old`, and loads what it held.
    pub fn compare_exchange(
        dst: impl Into<Select>,
        pointer: (LdstReg, Lane),
        old: (LdstReg, Lane),
        new: (LdstReg, Lane),
    ) -> Self {
        let word = Address::pointer(pointer.0, pointer.1).0.comparing(old.0, old.1);
        let word = word.with_op(LoadStoreOp::AtomicCmpxchg);
        word.writing(dst.into()).with_operand(new.0, new.1)
    }

    /// Copies from a register that only this unit reads, such as a thread's identifier.
    pub fn mov(dst: impl Into<Select>, src: LdstReg) -> Self {
        let word = Self::new().with_op(LoadStoreOp::LdstMov);
        word.with_arg_reg(src).writing(dst.into())
    }

    /// Adds a lane, shifted left, to the slot of a table or the offset in a uniform buffer.
    #[must_use]
    pub const fn indexed(self, reg: LdstReg, lane: Lane, shift: u4) -> Self {
        self.with_index_reg(reg).with_index_comp(lane).with_index_shift(shift)
    }

    /// How `LD_VARY` interpolates.
    pub const fn varying_params(self) -> VaryingParams {
        VaryingParams::from_bits(self.view().varying().params() as u16)
    }

    pub(crate) fn with_varying_params(self, params: VaryingParams) -> Self {
        let [params, _sample_position] = params.to_bits().to_le_bytes();
        self.edit(|view| set!(view.varying.params = params))
    }

    pub(crate) fn comparing(self, old: LdstReg, lane: Lane) -> Self {
        self.indexed(old, lane, u4::ZERO).with_index_format(IndexFormat::Reserved)
    }

    pub(crate) fn with_operand(self, src: LdstReg, lane: Lane) -> Self {
        self.with_swizzle(Swizzle::new()).edit(|view| {
            set!(view.atomic.src_reg = src);
            set!(view.atomic.src_comp = lane);
        })
    }

    fn in_table(op: LoadStoreOp, slot: u8) -> Self {
        let word = Self::new().with_op(op).with_arg_reg(LdstReg::Zero);
        word.with_index_reg(LdstReg::Zero).edit(|view| set!(view.attribute.slot = i9::from(slot)))
    }

    fn storing(self, src: LdstReg) -> Self {
        self.with_stored(src).with_mask(ALL_LANES).with_swizzle(Swizzle::IDENTITY)
    }

    fn writing(self, dst: Select) -> Self {
        let (mut mask, mut elements) = (0, [Lane::X; 4]);
        for (lane, element) in dst.lanes().zip(Lane::ALL) {
            mask |= 1 << lane as u8;
            elements[lane as usize] = *element;
        }
        let mask = u4::wrapping_new(mask);
        let swizzle = Swizzle::of(elements).counted_on(mask);
        self.with_reg(dst.reg).with_mask(mask).with_swizzle(swizzle)
    }
}

/// Of the operations on 32, 64 and 128 bits, the smallest that holds some lanes.
fn sized(ops: [LoadStoreOp; 3], lanes: usize) -> LoadStoreOp {
    ops[lanes.clamp(1, 3) - 1]
}
