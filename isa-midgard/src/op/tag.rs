//! The tag table.

use gpu_instr::gpu_instr;

/// The bytes in a quadword, which is what bundle sizes and branch offsets count.
pub const QUADWORD: usize = 16;

/// The properties of a [`Tag`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "mir_tag_props")]
#[non_exhaustive]
pub struct TagInfo {
    /// The size of a bundle with this tag.
    pub quadwords: u8,
}

const fn quadwords(quadwords: u8) -> TagInfo {
    TagInfo { quadwords }
}

isa_common::table! {
    /// The kind and size of a bundle. `Alu8` is the C's `TAG_ALU_8`, and counts 32-bit words.
    #[gpu_instr(bits = 4)]
    #[doc(alias = "midgard_tag_props")]
    pub enum Tag: TagInfo {
        Invalid = 0, "invalid", quadwords(0);
        /// As a next tag or a branch's tag, it ends the shader.
        Break = 1, "break", quadwords(0);
        Texture4Vtx = 2, "tex/vt", quadwords(1);
        Texture4 = 3, "tex", quadwords(1);
        Texture4Barrier = 4, "tex/bar", quadwords(1);
        LoadStore4 = 5, "ldst", quadwords(1);
        Unknown1 = 6, "unk1", quadwords(1);
        Unknown2 = 7, "unk2", quadwords(1);
        Alu4 = 8, "alu/4", quadwords(1);
        Alu8 = 9, "alu/8", quadwords(2);
        Alu12 = 10, "alu/12", quadwords(3);
        Alu16 = 11, "alu/16", quadwords(4);
        Alu4Writeout = 12, "aluw/4", quadwords(1);
        Alu8Writeout = 13, "aluw/8", quadwords(2);
        Alu12Writeout = 14, "aluw/12", quadwords(3);
        Alu16Writeout = 15, "aluw/16", quadwords(4);
    }
}

impl Tag {
    /// Whether it is the tag of an ALU bundle.
    #[doc(alias = "IS_ALU")]
    pub const fn is_alu(self) -> bool {
        self as u8 >= Self::Alu4 as u8
    }

    /// Whether it is one of the upper ALU tags, which T860 wants for tilebuffer access.
    pub const fn is_writeout(self) -> bool {
        self as u8 >= Self::Alu4Writeout as u8
    }

    /// Whether it is the tag of a texture bundle.
    pub const fn is_texture(self) -> bool {
        matches!(self, Self::Texture4Vtx | Self::Texture4 | Self::Texture4Barrier)
    }

    /// The tag of an ALU bundle of 1 to 4 quadwords.
    pub(crate) const fn alu(quadwords: usize, writeout: bool) -> Self {
        let one = if writeout { Self::Alu4Writeout } else { Self::Alu4 };
        Self::ALL[one as usize + quadwords - 1]
    }
}
