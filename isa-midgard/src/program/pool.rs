//! Finding room in a bundle's constants.

use super::Misfit;
use crate::operand::Reg;
use crate::operand::lower::Draft;
use crate::operand::slots::bytes_of;
use crate::word::Constants;

/// A bundle's constants, some of whose bytes are still free.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pool {
    constants: Constants,
    taken: u16,
}

impl Pool {
    /// The constants, if any byte is in use.
    pub fn constants(&self) -> Option<Constants> {
        (self.taken != 0).then_some(self.constants)
    }

    /// The constants, with the bytes of `rest` wherever the pool is free.
    pub fn over(&self, rest: Constants) -> Constants {
        self.constants.or(rest.only(!self.taken))
    }

    /// The pool in which some bytes have these values, unless one has another already.
    #[inline]
    pub fn with(self, values: Constants, bytes: u16) -> Option<Self> {
        let shared = bytes & self.taken;
        (self.constants.only(shared) == values.only(shared)).then(|| Self {
            constants: self.constants.or(values.only(bytes)),
            taken: self.taken | bytes,
        })
    }

    /// As [`with`](Self::with), for one element.
    #[inline]
    pub fn with_element(self, size: u8, index: u8, value: u64) -> Option<Self> {
        let mut values = Constants::default();
        values.set(size, index, value);
        self.with(values, bytes_of(size, index))
    }

    /// Finds or adds the values that an instruction needs, and points its swizzles at them.
    #[inline]
    pub fn place(&mut self, draft: &mut Draft) -> Result<(), Misfit> {
        if draft.values == [None; 2] { Ok(()) } else { self.place_values(draft) }
    }

    fn place_values(&mut self, draft: &mut Draft) -> Result<(), Misfit> {
        let alu = draft.instr.alu();
        let (mode, read) = (alu.reg_mode(), alu.read_slots(draft.op));
        for (index, src) in [alu.src1(), alu.src2()].into_iter().enumerate() {
            let Some(values) = draft.values[index].take() else {
                continue;
            };
            let (size, widened) = (src.element_size(mode), src.expand_mode().widens());
            let take = |pool: Self, slot, element| {
                pool.with_element(size, element, values.get(size, slot))
            };
            let routed = mode.route(widened, read, *self, take, |pool| pool.taken.count_ones());
            let (routed, pool) = routed.ok_or(Misfit::Constants)?;
            draft.read(index, Reg::CONSTANT, routed.with_mod(src.r#mod()));
            *self = pool;
        }
        Ok(())
    }
}
