//! The words of memory, sampler and synchronisation instructions.

use gpu_instr::{gpu_instr, u1, u2, u3, u4, u5, u6, u19};

choices! {
    /// A set of colour channels.
    #[doc(alias = "VISAChannelMask")]
    Channels: 4 {
        R = 1, "R";
        G = 2, "G";
        Rg = 3, "RG";
        B = 4, "B";
        Rb = 5, "RB";
        Gb = 6, "GB";
        Rgb = 7, "RGB";
        A = 8, "A";
        Ra = 9, "RA";
        Ga = 10, "GA";
        Rga = 11, "RGA";
        Ba = 12, "BA";
        Rba = 13, "RBA";
        Gba = 14, "GBA";
        Rgba = 15, "RGBA";
    }

    /// The one channel that `sample4` gathers.
    #[doc(alias = "VISASourceSingleChannel")]
    Channel: 8 {
        R = 0, "R";
        G = 1, "G";
        B = 2, "B";
        A = 3, "A";
    }

    /// What a 3D sampler instruction does.
    #[doc(alias = "VISASampler3DSubOpCode")]
    SamplerFunction: 8 {
        Sample = 0, "sample_3d";
        SampleB = 1, "sample_b";
        SampleL = 2, "sample_l";
        SampleC = 3, "sample_c";
        SampleD = 4, "sample_d";
        SampleBC = 5, "sample_b_c";
        SampleLC = 6, "sample_l_c";
        Load = 7, "load_3d";
        Gather4 = 8, "sample4";
        Lod = 9, "lod";
        ResInfo = 10, "resinfo";
        SampleInfo = 11, "sampleinfo";
        SampleKillpix = 12, "sample+killpix";
        Gather4C = 16, "sample4_c";
        Gather4Po = 17, "sample4_po";
        Gather4PoC = 18, "sample4_po_c";
        SampleDC = 20, "sample_d_c";
        SampleLz = 24, "sample_lz";
        SampleCLz = 25, "sample_c_lz";
        LoadLz = 26, "load_lz";
        Load2dmsW = 28, "load_2dms_w";
        LoadMcs = 29, "load_mcs";
    }

    /// What `sample_unorm` returns.
    #[doc(alias = "CHANNEL_OUTPUT_FORMAT")]
    UnormFormat: 2 {
        Full16 = 0, "16-full";
        Downsampled16 = 1, "16-downsampled";
        Full8 = 2, "8-full";
        Downsampled8 = 3, "8-downsampled";
    }

    /// An atomic operation of the data port.
    #[doc(alias = "VISAAtomicOps")]
    AtomicOp: 5 {
        Add = 0, "add";
        Sub = 1, "sub";
        Inc = 2, "inc";
        Dec = 3, "dec";
        Min = 4, "min";
        Max = 5, "max";
        Xchg = 6, "xchg";
        Cmpxchg = 7, "cmpxchg";
        And = 8, "and";
        Or = 9, "or";
        Xor = 10, "xor";
        Imin = 11, "minsint";
        Imax = 12, "maxsint";
        Predec = 13, "predec";
        Fmax = 16, "fmax";
        Fmin = 17, "fmin";
        Fcmpwr = 18, "fcmpwr";
        Fadd = 19, "fadd";
        Fsub = 20, "fsub";
    }

    /// The width of an atomic operation.
    AtomicWidth: 2 {
        W32 = 0, "";
        W16 = 1, ".16";
        W64 = 2, ".64";
    }

    /// The size of a block, in owords of 16 bytes.
    #[doc(alias = "VISA_Oword_Num")]
    Owords: 3 {
        X1 = 0, "1";
        X2 = 1, "2";
        X4 = 2, "4";
        X8 = 3, "8";
        X16 = 4, "16";
    }

    /// How many blocks each channel moves.
    #[doc(alias = "VISA_SVM_Block_Num")]
    Blocks: 8 {
        X1 = 0, "1";
        X2 = 1, "2";
        X4 = 2, "4";
        X8 = 3, "8";
    }

    /// The size of a block of `svm_gather` and `svm_scatter`.
    #[doc(alias = "VISA_SVM_Block_Type")]
    BlockSize: 8 {
        Byte = 0, "1";
        Dword = 1, "4";
        Qword = 2, "8";
    }

    /// The size of an element of `gather` and `scatter`.
    #[doc(alias = "GATHER_SCATTER_ELEMENT_SIZE")]
    ElementSize: 8 {
        Byte = 0, "1";
        Word = 1, "2";
        Dword = 2, "4";
    }

    /// The execution sizes of `gather` and `scatter`.
    Elements: 4 {
        X8 = 0, "8";
        X16 = 1, "16";
        X1 = 2, "1";
    }

    /// Which field of an interlaced image a media block is in.
    #[doc(alias = "MEDIA_LD_mod", alias = "MEDIA_ST_mod")]
    MediaMode: 8 {
        Frame = 0, "nomod";
        Modified = 1, "modified";
        Top = 2, "top";
        Bottom = 3, "bottom";
        TopModified = 4, "top_mod";
        BottomModified = 5, "bottom_mod";
    }

    /// The half of a split or named barrier.
    BarrierPhase: 8 {
        Wait = 0, "wait";
        Signal = 1, "signal";
    }
}

impl Channels {
    /// How many channels are in the set.
    pub const fn count(self) -> u32 {
        (self as u32).count_ones()
    }
}

impl Blocks {
    /// The number of blocks.
    pub const fn count(self) -> u32 {
        1 << self as u32
    }
}

impl Owords {
    /// The size of the block.
    pub const fn bytes(self) -> u32 {
        16 << self as u32
    }
}

impl AtomicOp {
    /// How many data sources it takes.
    pub const fn sources(self) -> usize {
        match self {
            Self::Inc | Self::Dec | Self::Predec => 0,
            Self::Cmpxchg | Self::Fcmpwr => 2,
            _ => 1,
        }
    }
}

/// The channels that an instruction moves.
#[gpu_instr(bits = 8)]
pub struct ChannelMask {
    /// The channels.
    #[bits(4)]
    pub channels: Result<Channels, u4>,
    _reserved: u4,
}

/// The option of `sample` and `load`.
#[gpu_instr(bits = 8)]
#[doc(alias = "OPND_CHANNEL_SIMD_MODE")]
pub struct SampleMode {
    /// The channels returned.
    #[bits(4)]
    pub channels: Result<Channels, u4>,
    /// 0 for 8 pixels, 1 for 16.
    pub simd: u2,
    _reserved: u2,
}

/// The option of `sample_unorm`.
#[gpu_instr(bits = 8)]
#[doc(alias = "OPND_CHAN_PATT")]
pub struct UnormMode {
    /// The channels returned.
    #[bits(4)]
    pub channels: Result<Channels, u4>,
    /// Their format.
    #[bits(2)]
    pub format: UnormFormat,
    _reserved: u2,
}

/// The sub-opcode of a 3D sampler instruction, from format 4.0 and in every [`Instr`](crate::Instr).
#[gpu_instr(bits = 16)]
#[doc(alias = "VISA3DSamplerOp")]
pub struct SamplerOp {
    /// What is done.
    pub function: u8,
    /// Also returns which pixels were null.
    pub pixel_null_mask: bool,
    /// Compensates the level of detail for coarse pixel shading.
    pub cps: bool,
    /// The sampler may differ between channels.
    pub divergent: bool,
    _reserved: u5,
}

/// [`SamplerOp`] as files store it before format 4.0.
#[gpu_instr(bits = 8)]
pub struct NarrowSamplerOp {
    /// What is done.
    pub function: u5,
    /// Also returns which pixels were null.
    pub pixel_null_mask: bool,
    /// Compensates the level of detail for coarse pixel shading.
    pub cps: bool,
    /// The sampler may differ between channels.
    pub divergent: bool,
}

/// The option of the data port's atomics.
#[gpu_instr(bits = 8)]
#[doc(alias = "OPND_ATOMIC_SUBOP")]
pub struct Atomic {
    /// The operation.
    #[bits(5)]
    pub op: Result<AtomicOp, u5>,
    /// The width of the data.
    #[bits(2)]
    pub width: Result<AtomicWidth, u2>,
    _reserved: u1,
}

impl From<AtomicOp> for Atomic {
    fn from(op: AtomicOp) -> Self {
        Self::new().with_op(op)
    }
}

/// The size of a block load or store.
#[gpu_instr(bits = 8)]
#[doc(alias = "OPND_OWORD_SIZE")]
pub struct OwordBlock {
    /// The size.
    #[bits(3)]
    pub owords: Result<Owords, u3>,
    /// For `svm_block_ld`: the address need only be dword-aligned.
    pub unaligned: bool,
    _reserved: u4,
}

/// How `gather` and `scatter` store their execution size and mask.
#[gpu_instr(bits = 8)]
#[doc(alias = "OPND_ELEM_NUM")]
pub struct ElementCount {
    /// How many channels there are.
    #[bits(4)]
    pub elements: Result<Elements, u4>,
    /// The first channel, in fours.
    pub group: u3,
    /// Runs on disabled channels too.
    pub no_mask: bool,
}

/// What a `fence` orders and flushes.
#[gpu_instr(bits = 8)]
#[doc(alias = "VISAFenceMask")]
pub struct FenceMask {
    /// `E`: waits until earlier writes are visible.
    pub commit: bool,
    /// `I`: flushes the instruction cache.
    pub instruction_cache: bool,
    /// `S`: flushes the sampler cache.
    pub sampler_cache: bool,
    /// `C`: flushes the constant cache.
    pub constant_cache: bool,
    /// `R`: flushes the read-write cache.
    pub read_write_cache: bool,
    /// Orders shared local memory, not global memory.
    pub local: bool,
    /// `L1`: flushes the first-level cache.
    pub l1_cache: bool,
    /// Only keeps the compiler from reordering; the other bits then mean nothing.
    pub software: bool,
}

/// The option of `raw_send` and `raw_sends`.
#[gpu_instr(bits = 8)]
pub struct SendModifiers {
    /// Waits for earlier threads on the same pixels: `sendc`.
    pub conditional: bool,
    /// Ends the thread; `raw_sends` only.
    pub end_of_thread: bool,
    _reserved: u6,
}

/// The hardware's message descriptor, which `raw_send` takes as an immediate.
#[gpu_instr(bits = 32)]
pub struct SendDescriptor {
    /// What the shared function is to do.
    pub function_control: u19,
    /// The message starts with a header.
    pub header_present: bool,
    /// The registers of the response.
    pub response_length: u5,
    /// The registers of the message.
    pub message_length: u4,
    _reserved: u3,
}

/// What a render target write carries.
#[gpu_instr(bits = 16)]
#[doc(alias = "vISA_RT_CONTROLS")]
pub struct RenderTargetMode {
    _reserved: u2,
    /// `<RTI>`: has a render target index.
    pub has_target_index: bool,
    /// `<A>`: has the alpha of source 0.
    pub has_alpha: bool,
    /// `<O>`: has a coverage mask.
    pub has_mask: bool,
    /// `<Z>`: has a depth.
    pub has_depth: bool,
    /// `<ST>`: has a stencil value.
    pub has_stencil: bool,
    /// `<LRTW>`: is the last write.
    pub last: bool,
    /// `<CPS>`: has a coarse pixel counter.
    pub has_cps_counter: bool,
    /// `<PS>`: is for one sample.
    pub per_sample: bool,
    /// `<CM>`: is for a coarse pixel.
    pub coarse: bool,
    /// `<SI>`: has a sample index.
    pub has_sample_index: bool,
    /// `<NULLRT>`: has no target.
    pub null_target: bool,
    _unused: u3,
}

/// The option of `va.convolve`.
#[gpu_instr(bits = 8)]
pub struct ConvolveMode {
    /// The block that is returned.
    pub block: u2,
    _reserved: u2,
    /// The kernel is 31x31, not 15x15.
    pub big_kernel: bool,
    _unused: u3,
}

/// The option of `va_skl_plus.HDC_CONVOLVE_2D`.
#[gpu_instr(bits = 8)]
pub struct HdcConvolveMode {
    /// 0 for 16-bit pixels, 1 for 8-bit ones.
    pub pixel: u4,
    /// The kernel is 31x31, not 15x15.
    pub big_kernel: bool,
    _reserved: u3,
}
