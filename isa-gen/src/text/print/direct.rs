//! Direct operands in Align1, in general registers or `null`, which nearly all compiled code has.
//! Their codes index the tables of text with nothing decoded.

use core::hint::select_unpredictable;

use isa_common::text::Burst;
use isa_common::{Sink, Text};

use super::codes::SourceCodes;
use super::operand::{GRFS, REGIONS, STRIDES_AND_TYPES, TYPES, element, modifiers};
use super::{COLUMNS, Line};
use crate::instr::Native;
use crate::op::Form;
use crate::word::{AccessMode, RegFile};

/// From one operand's column to the next.
const WIDTH: usize = COLUMNS[1] - COLUMNS[0];

impl<N: Native> Line<N> {
    /// Writes an instruction whose first `count` sources are registers, unless an operand is not
    /// direct.
    #[inline(always)]
    pub(super) fn direct(&self, out: &mut Sink<'_>, form: Form, count: usize) -> Option<bool> {
        let (word, codes) = (self.word, self.codes());
        let is_direct = |file, nr, indirect: bool| {
            !indirect && (file == RegFile::Grf || (file == RegFile::Arf && nr == 0))
        };
        if codes.align16()
            || !is_direct(word.dst_class().0, codes.dst_nr(), codes.dst_indirect())
            || (count > 0
                && !is_direct(word.class(0).0, codes.src0().nr(), codes.src0().indirect()))
            || (count > 1
                && !is_direct(word.class(1).0, codes.src1().nr(), codes.src1().indirect()))
        {
            return None;
        }
        let mut complete = self.word.start_is_clear(false) & self.head(out, form);
        // The head ends at the first column or later.
        let start = out.column();
        let column = |index: usize| COLUMNS[index].saturating_sub(start) as u8;
        out.burst(
            #[inline(always)]
            |out| {
                complete &= self.direct_dst(out);
                out.fill::<WIDTH>(column(1));
                if count > 0 {
                    complete &= self.direct_source(out, 0, self.codes().src0());
                    if form == Form::Unary {
                        complete &= self.lacks_source_1();
                        return;
                    }
                    out.fill::<WIDTH>(column(2));
                    if count > 1 {
                        complete &= self.direct_source(out, 1, self.codes().src1());
                    }
                }
            },
        );
        let sources = if form == Form::Unary { 1 } else { 2 };
        if count < sources {
            complete &= self.immediate_or_message(out, form);
        }
        Some(complete & self.options(out, form))
    }

    #[inline(always)]
    fn direct_dst(&self, out: &mut Burst<'_>) -> bool {
        let (codes, (file, ty)) = (self.codes(), self.word.dst_class());
        let (element, shown) = element(codes.dst_byte().get().into(), ty);
        let rest = &STRIDES_AND_TYPES[usize::from(ty) * 4 + usize::from(codes.dst_stride())];
        out.put(name(file, codes.dst_nr())).put(element).put(rest);
        shown
    }

    #[inline(always)]
    fn direct_source(&self, out: &mut Burst<'_>, index: usize, codes: SourceCodes) -> bool {
        let (file, ty) = self.word.class(index);
        let (element, shown) = element(codes.byte().get().into(), ty);
        let region = &REGIONS[usize::from(codes.region())];
        if codes.negate() | codes.abs() {
            out.put(modifiers(codes.negate(), codes.abs(), self.op.inverts_on(self.target)));
        }
        out.put(name(file, codes.nr())).put(element).put(region).put(&TYPES[usize::from(ty)]);
        shown & !region.is_empty() & self.word.source_is_clear(index, AccessMode::Align1)
    }
}

#[inline(always)]
fn name(file: RegFile, nr: u8) -> &'static Text<4> {
    select_unpredictable(file == RegFile::Grf, &GRFS[usize::from(nr)], const { &Text::new("null") })
}
