//! The bytes of a file: its directory, each routine's tables, and instructions.

mod directory;
mod instr;
mod reader;
mod tables;
mod words;
mod writer;

use alloc::vec::Vec;

pub(crate) use self::directory::{Arrangement, Directory};
pub(crate) use self::reader::Reader;
pub(crate) use self::words::words_of;
pub(crate) use self::writer::Writer;
use super::Version;
use crate::op::Width;

/// Where in a file a routine and each of its instructions start.
pub(crate) struct Offsets {
    pub start: usize,
    pub code: Vec<usize>,
}

impl Version {
    #[inline]
    fn bytes(self, width: Width) -> usize {
        match width {
            Width::U8 => 1,
            Width::U16 => 2,
            Width::Id if self < Self::V3_4 => 2,
            Width::U32 | Width::Id => 4,
            Width::SamplerOp if self < Self::V4_0 => 1,
            Width::SamplerOp => 2,
        }
    }

    fn name_length(self) -> Width {
        if self < Self::V3_7 { Width::U8 } else { Width::U16 }
    }

    fn input_count(self) -> Width {
        if self < Self::V3_5 { Width::U8 } else { Width::U32 }
    }
}
