//! The options of load/store cache (LSC) instructions.

use gpu_instr::{gpu_instr, u3, u12, u17};

choices! {
    /// The memory that an LSC instruction reaches.
    #[doc(alias = "LSC_SFID")]
    LscUnit: 8 {
        /// Untyped global memory.
        Ugm = 0, "ugm";
        /// The same, over the low-bandwidth path.
        Ugml = 1, "ugml";
        /// Typed global memory.
        Tgm = 2, "tgm";
        /// Shared local memory.
        Slm = 3, "slm";
    }

    /// How one cache level treats an access.
    #[doc(alias = "LSC_CACHE_OPT")]
    Caching: 8 {
        Default = 0, "df";
        Uncached = 1, "uc";
        Cached = 2, "ca";
        WriteBack = 3, "wb";
        WriteThrough = 4, "wt";
        Streaming = 5, "st";
        ReadInvalidate = 6, "ri";
    }

    /// What an address is relative to.
    #[doc(alias = "LSC_ADDR_TYPE")]
    AddressModel: 8 {
        Flat = 1, "flat";
        /// A bindless surface state.
        Bss = 2, "bss";
        /// A surface state.
        Ss = 3, "ss";
        /// An entry of the binding table.
        Bti = 4, "bti";
        /// The kernel's arguments.
        Arg = 5, "arg";
    }

    /// The width of an address.
    #[doc(alias = "LSC_ADDR_SIZE")]
    AddressSize: 8 {
        A16 = 1, "a16";
        A32 = 2, "a32";
        A64 = 3, "a64";
    }

    /// The width of an element in memory, and where it differs, in the register.
    #[doc(alias = "LSC_DATA_SIZE")]
    DataSize: 8 {
        D8 = 1, "d8";
        D16 = 2, "d16";
        D32 = 3, "d32";
        D64 = 4, "d64";
        D8In32 = 5, "d8c32";
        D16In32 = 6, "d16c32";
        D16InHigh32 = 7, "d16c32h";
    }

    /// The elements at each address.
    #[doc(alias = "LSC_DATA_ELEMS")]
    VectorSize: 8 {
        X1 = 1, "";
        X2 = 2, "x2";
        X3 = 3, "x3";
        X4 = 4, "x4";
        X8 = 5, "x8";
        X16 = 6, "x16";
        X32 = 7, "x32";
        X64 = 8, "x64";
    }

    /// How a vector's elements lie in the registers.
    #[doc(alias = "LSC_DATA_ORDER")]
    DataOrder: 8 {
        /// Each element fills its own registers, one value a channel.
        PerChannel = 1, "";
        /// The elements of one address lie side by side.
        Transposed = 2, "t";
    }

    /// What `lsc_fence` does to the caches.
    #[doc(alias = "LSC_FENCE_OP")]
    FenceOp: 8 {
        None = 0, "none";
        Evict = 1, "evict";
        Invalidate = 2, "invalidate";
        Discard = 3, "discard";
        Clean = 4, "clean";
        FlushL3 = 5, "flushl3";
        Type6 = 6, "type6";
    }

    /// Who observes the order that `lsc_fence` makes.
    #[doc(alias = "LSC_SCOPE")]
    FenceScope: 8 {
        Group = 0, "group";
        Local = 1, "local";
        Tile = 2, "tile";
        Gpu = 3, "gpu";
        Gpus = 4, "gpus";
        SystemRelease = 5, "sysrel";
        SystemAcquire = 6, "sysacq";
    }
}

impl AddressModel {
    /// Whether an operand says which surface is meant.
    pub const fn has_surface(self) -> bool {
        matches!(self, Self::Bss | Self::Ss | Self::Bti)
    }
}

impl DataSize {
    /// The size of an element in a register.
    pub const fn bytes(self) -> u32 {
        match self {
            Self::D8 => 1,
            Self::D16 => 2,
            Self::D64 => 8,
            Self::D32 | Self::D8In32 | Self::D16In32 | Self::D16InHigh32 => 4,
        }
    }

    /// The distance between channels that a strided access has unless it gives one.
    pub const fn pitch(self, vector: VectorSize, order: DataOrder) -> u32 {
        match order {
            DataOrder::PerChannel => self.bytes() * vector.elements(),
            DataOrder::Transposed => self.bytes(),
        }
    }
}

impl VectorSize {
    /// The number of elements.
    pub const fn elements(self) -> u32 {
        match self {
            Self::X1 => 1,
            Self::X2 => 2,
            Self::X3 => 3,
            Self::X4 => 4,
            Self::X8 => 8,
            Self::X16 => 16,
            Self::X32 => 32,
            Self::X64 => 64,
        }
    }
}

/// The cache bits at their place in the hardware's LSC message descriptor.
///
/// A vISA file has two [`Caching`] bytes instead, which
/// [`LscInfo::cache_bits`](crate::op::LscInfo::cache_bits) turns into this.
#[gpu_instr(bits = 32)]
pub struct LscCacheBits {
    _low: u17,
    /// One of eight pairs of policies, whose meaning depends on the operation.
    #[at(17)]
    pub policy: u3,
    _high: u12,
}
