//! The formats of a file.

isa_common::table! {
    /// The format of a file, which sets the width of some fields.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub enum Version: [u8; 2] {
        V3_1, "3.1", [3, 1];
        /// `gather4_typed` and `scatter4_typed` gain a predicate and a level of detail.
        V3_2, "3.2", [3, 2];
        V3_3, "3.3", [3, 3];
        /// Variable numbers and string indices grow to 32 bits.
        V3_4, "3.4", [3, 4];
        /// The count of inputs grows to 32 bits.
        V3_5, "3.5", [3, 5];
        /// `raw_sends` gains its shared function.
        V3_6, "3.6", [3, 6];
        /// The length of a routine's name grows to 16 bits.
        V3_7, "3.7", [3, 7];
        V3_8, "3.8", [3, 8];
        V3_9, "3.9", [3, 9];
        /// Sampler sub-opcodes grow to 16 bits.
        V4_0, "4.0", [4, 0];
        V4_1, "4.1", [4, 1];
    }
}

impl Version {
    /// What the builder writes, and the assembler unless the text says otherwise.
    pub const LATEST: Self = Self::V4_1;
}
