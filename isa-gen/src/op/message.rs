//! The shared functions, and what each can be asked to do.

use gpu_instr::gpu_instr;

isa_common::table! {
    /// A shared function: the unit that a message goes to.
    #[gpu_instr(bits = 4)]
    pub enum Sfid {
        Null = 0, "null";
        Sampler = 2, "sampler";
        Gateway = 3, "gateway";
        SamplerCache = 4, "dp_sampler";
        RenderCache = 5, "render";
        Urb = 6, "urb";
        ThreadSpawner = 7, "thread_spawner";
        /// Video motion estimation.
        Vme = 8, "vme";
        ConstantCache = 9, "const";
        DataCache = 10, "data";
        PixelInterpolator = 11, "pixel interp";
        /// Gen7.5 and later.
        DataCache1 = 12, "dp data 1";
        /// The check and refinement engine of Gen7.5 and later.
        Cre = 13, "cre";
    }
}

isa_common::table! {
    /// What the sampler does.
    #[gpu_instr(bits = 5)]
    pub enum SamplerOp {
        Sample = 0, "sample";
        SampleB = 1, "sample_b";
        SampleL = 2, "sample_l";
        SampleC = 3, "sample_c";
        SampleD = 4, "sample_d";
        SampleBC = 5, "sample_b_c";
        SampleLC = 6, "sample_l_c";
        Ld = 7, "ld";
        Gather4 = 8, "gather4";
        Lod = 9, "lod";
        Resinfo = 10, "resinfo";
        Sampleinfo = 11, "sampleinfo";
        Gather4C = 16, "gather4_c";
        Gather4Po = 17, "gather4_po";
        Gather4PoC = 18, "gather4_po_c";
        SampleDC = 20, "sample_d_c";
        /// Gen9 and later.
        SampleLz = 24, "sample_lz";
        /// Gen9 and later.
        SampleCLz = 25, "sample_c_lz";
        /// Gen9 and later.
        LdLz = 26, "ld_lz";
        /// Gen9 and later.
        Ld2dmsW = 28, "ld2dms_w";
        LdMcs = 29, "ld_mcs";
        Ld2dms = 30, "ld2dms";
        Ld2dss = 31, "ld2dss";
    }
}

isa_common::table! {
    /// How many channels the sampler serves.
    #[gpu_instr(bits = 2)]
    pub enum SamplerSimd {
        Simd4x2 = 0, "SIMD4x2";
        Simd8 = 1, "SIMD8";
        Simd16 = 2, "SIMD16";
        Simd32 = 3, "SIMD32/64";
    }
}

isa_common::table! {
    /// How many channels an untyped surface message serves.
    #[gpu_instr(bits = 2)]
    pub enum SurfaceSimd {
        Simd4x2 = 0, "SIMD4x2";
        Simd16 = 1, "SIMD16";
        Simd8 = 2, "SIMD8";
    }
}

isa_common::table! {
    /// What the message gateway does.
    #[gpu_instr(bits = 3)]
    pub enum GatewayOp {
        Open = 0, "open";
        Close = 1, "close";
        Forward = 2, "forward msg";
        GetTimestamp = 3, "get timestamp";
        Barrier = 4, "barrier msg";
        UpdateState = 5, "update state";
        Mmio = 6, "mmio read/write";
    }
}

isa_common::table! {
    /// What the render cache does.
    #[gpu_instr(bits = 4)]
    pub enum RenderCacheOp {
        MediaBlockRead = 4, "media block read";
        TypedRead = 5, "typed surface read";
        TypedAtomic = 6, "typed atomic op";
        Fence = 7, "memory fence";
        MediaBlockWrite = 10, "media block write";
        RenderTargetWrite = 12, "RT write";
        TypedWrite = 13, "typed surface write";
    }
}

isa_common::table! {
    /// The shape of a render target write's payload.
    #[gpu_instr(bits = 3)]
    pub enum RenderTargetSimd {
        Simd16 = 0, "SIMD16";
        Replicated = 1, "SIMD16/RepData";
        DualSourceLow = 2, "SIMD8/DualSrcLow";
        DualSourceHigh = 3, "SIMD8/DualSrcHigh";
        Simd8 = 4, "SIMD8";
        ImageWrite = 5, "SIMD8/ImageWrite";
        ReplicatedTiled = 7, "SIMD16/RepData-111";
    }
}

isa_common::table! {
    /// What data cache 0 does. After Gen7, the untyped messages are those of data cache 1.
    #[gpu_instr(bits = 4)]
    pub enum DataCacheOp {
        OwordRead = 0, "DC OWORD block read";
        UnalignedOwordRead = 1, "DC unaligned OWORD block read";
        DualOwordRead = 2, "DC OWORD dual block read";
        DwordGather = 3, "DC DWORD scattered read";
        ByteGather = 4, "DC byte scattered read";
        UntypedRead = 5, "DC untyped surface read";
        UntypedAtomic = 6, "DC untyped atomic";
        Fence = 7, "DC mfence";
        OwordWrite = 8, "DC OWORD block write";
        DualOwordWrite = 10, "DC OWORD dual block write";
        DwordScatter = 11, "DC DWORD scattered write";
        ByteScatter = 12, "DC byte scattered write";
        UntypedWrite = 13, "DC untyped surface write";
    }
}

isa_common::table! {
    /// What data cache 1 does. The A64 messages need Gen8.
    #[gpu_instr(bits = 5)]
    pub enum DataCache1Op {
        UntypedRead = 1, "untyped surface read";
        UntypedAtomic = 2, "DC untyped atomic op";
        UntypedAtomic4x2 = 3, "DC untyped 4x2 atomic op";
        MediaBlockRead = 4, "DC media block read";
        TypedRead = 5, "DC typed surface read";
        TypedAtomic = 6, "DC typed atomic";
        TypedAtomic4x2 = 7, "DC typed 4x2 atomic op";
        UntypedWrite = 9, "DC untyped surface write";
        MediaBlockWrite = 10, "DC media block write";
        Counter = 11, "DC atomic counter op";
        Counter4x2 = 12, "DC 4x2 atomic counter op";
        TypedWrite = 13, "DC typed surface write";
        A64Gather = 16, "DC A64 scattered read";
        A64UntypedRead = 17, "DC A64 untyped surface read";
        A64Atomic = 18, "DC A64 untyped atomic op";
        A64OwordRead = 20, "DC A64 oword block read";
        A64OwordWrite = 21, "DC A64 oword block write";
        A64UntypedWrite = 25, "DC A64 untyped surface write";
        A64Scatter = 26, "DC A64 scattered write";
    }
}

isa_common::table! {
    /// What an atomic message does to memory.
    #[gpu_instr(bits = 4)]
    pub enum AtomicOp {
        And = 1, "and";
        Or = 2, "or";
        Xor = 3, "xor";
        Mov = 4, "mov";
        Inc = 5, "inc";
        Dec = 6, "dec";
        Add = 7, "add";
        Sub = 8, "sub";
        Revsub = 9, "revsub";
        Imax = 10, "imax";
        Imin = 11, "imin";
        Umax = 12, "umax";
        Umin = 13, "umin";
        Cmpwr = 14, "cmpwr";
        Predec = 15, "predec";
    }
}

impl AtomicOp {
    /// How many values each channel sends after its address.
    pub const fn operands(self) -> u8 {
        match self {
            Self::Inc | Self::Dec | Self::Predec => 0,
            Self::Cmpwr => 2,
            _ => 1,
        }
    }
}

isa_common::table! {
    /// What the unified return buffer does. The last three need Gen8.
    #[gpu_instr(bits = 4)]
    pub enum UrbOp {
        WriteHword = 0, "write HWord";
        WriteOword = 1, "write OWord";
        ReadHword = 2, "read HWord";
        ReadOword = 3, "read OWord";
        AtomicMov = 4, "atomic mov";
        AtomicInc = 5, "atomic inc";
        AtomicAdd = 6, "atomic add";
        Simd8Write = 7, "SIMD8 write";
        Simd8Read = 8, "SIMD8 read";
    }
}

isa_common::table! {
    /// Where the pixel interpolator evaluates.
    #[gpu_instr(bits = 2)]
    pub enum InterpolateAt {
        SharedOffset = 0, "per_message_offset";
        Sample = 1, "sample_position";
        Centroid = 2, "centroid";
        PerSlotOffset = 3, "per_slot_offset";
    }
}
