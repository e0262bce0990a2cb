//! Messages to the shared functions.

use gpu_instr::{u2, u3, u4, u5, u11, u12};

use crate::Target;
use crate::op::{
    AtomicOp, DataCache1Op, DataCacheOp, GatewayOp, RenderCacheOp, RenderTargetSimd, SamplerOp,
    SamplerSimd, Sfid, SurfaceSimd, UrbOp,
};
use crate::operand::WriteMask;
use crate::word::{
    DataCache1, Gen6DpSamplerConstCache, Gen7AtomicOp, Gen7ByteRw, Gen7DwordRw, Gen7MemoryFence,
    Gen7MsgGw, Gen7OblockRw, Gen7ScratchRw, Gen7TypedRw, Gen7UntypedRw, Gen7Urb, Gen8AtomicOp,
    Gen8TypedRw, Gen8UntypedRw, Gen8Urb, GenericGen5, PixelInterpolator, RenderTargetWrite,
    SamplerGen7, SpawnerGen5,
};

macro_rules! messages {
    ($($(#[$doc:meta])* $variant:ident($word:ident) to $sfid:ident;)*) => {
        /// A shared function with a descriptor in its own terms.
        ///
        /// The constructors work out the lengths of the common messages; for any other, fill in the
        /// variant's word.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Message {
            $($(#[$doc])* $variant($word),)*
        }

        impl Message {
            /// Where it goes.
            pub const fn sfid(self) -> Sfid {
                match self {
                    $(Self::$variant(_) => Sfid::$sfid,)*
                }
            }

            /// Its descriptor, seen as what all have in common.
            pub const fn descriptor(self) -> GenericGen5 {
                GenericGen5::from_bits(match self {
                    $(Self::$variant(word) => word.to_bits(),)*
                })
            }

            /// The same message with other lengths, header or end-of-thread bit.
            const fn with_descriptor(self, descriptor: GenericGen5) -> Self {
                match self {
                    $(Self::$variant(_) => Self::$variant($word::from_bits(descriptor.to_bits())),)*
                }
            }

            /// The layout of its descriptor.
            pub(crate) const fn layout(self) -> &'static gpu_instr::Layout {
                match self {
                    $(Self::$variant(_) => $word::LAYOUT,)*
                }
            }
        }
    };
}

messages! {
    /// To no function.
    Null(GenericGen5) to Null;
    /// To the sampler.
    Sampler(SamplerGen7) to Sampler;
    /// To the gateway.
    Gateway(Gen7MsgGw) to Gateway;
    /// A read through the sampler's cache.
    SamplerCache(Gen6DpSamplerConstCache) to SamplerCache;
    /// A read through the constant cache.
    ConstantCache(Gen6DpSamplerConstCache) to ConstantCache;
    /// A write of pixels.
    RenderTarget(RenderTargetWrite) to RenderCache;
    /// A typed surface read or write on Gen7.
    Gen7Typed(Gen7TypedRw) to RenderCache;
    /// Any other message to the render cache.
    RenderCache(Gen6DpSamplerConstCache) to RenderCache;
    /// To the unified return buffer, before Gen8.
    Gen7Urb(Gen7Urb) to Urb;
    /// To the unified return buffer, on Gen8.
    Gen8Urb(Gen8Urb) to Urb;
    /// To the thread spawner.
    Spawner(SpawnerGen5) to ThreadSpawner;
    /// To video motion estimation.
    Vme(GenericGen5) to Vme;
    /// To the check and refinement engine.
    Cre(GenericGen5) to Cre;
    /// To the pixel interpolator.
    Interpolator(PixelInterpolator) to PixelInterpolator;
    /// A block of owords.
    Owords(Gen7OblockRw) to DataCache;
    /// A dword gather or scatter.
    Dwords(Gen7DwordRw) to DataCache;
    /// A byte gather or scatter.
    Bytes(Gen7ByteRw) to DataCache;
    /// A memory fence.
    Fence(Gen7MemoryFence) to DataCache;
    /// A block of the thread's scratch space.
    Scratch(Gen7ScratchRw) to DataCache;
    /// An untyped surface read or write on Gen7.
    Gen7Untyped(Gen7UntypedRw) to DataCache;
    /// An atomic operation on Gen7.
    Gen7Atomic(Gen7AtomicOp) to DataCache;
    /// Any other message to data cache 0.
    DataCache(Gen6DpSamplerConstCache) to DataCache;
    /// An untyped surface read or write after Gen7.
    Untyped(Gen8UntypedRw) to DataCache1;
    /// A typed surface read or write after Gen7.
    Typed(Gen8TypedRw) to DataCache1;
    /// An atomic operation after Gen7.
    Atomic(Gen8AtomicOp) to DataCache1;
    /// Any other message to data cache 1.
    DataCache1(DataCache1) to DataCache1;
}

/// How many registers a block message moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Block {
    /// One.
    One = 1,
    /// Two.
    Two = 2,
    /// Four.
    Four = 4,
}

impl Message {
    /// Reads a descriptor as its shared function would.
    pub fn decode(target: Target, sfid: Sfid, descriptor: GenericGen5) -> Self {
        use {DataCache1Op as Dc1, DataCacheOp as Dc0, RenderCacheOp as Rc};
        let bits = descriptor.to_bits();
        let port = Gen6DpSamplerConstCache::from_bits(bits);
        let shape = match sfid {
            Sfid::Null => Self::Null(descriptor),
            Sfid::Vme => Self::Vme(descriptor),
            Sfid::Cre => Self::Cre(descriptor),
            Sfid::Sampler => Self::Sampler(SamplerGen7::new()),
            Sfid::Gateway => Self::Gateway(Gen7MsgGw::new()),
            Sfid::ThreadSpawner => Self::Spawner(SpawnerGen5::new()),
            Sfid::PixelInterpolator => Self::Interpolator(PixelInterpolator::new()),
            Sfid::SamplerCache => Self::SamplerCache(port),
            Sfid::ConstantCache => Self::ConstantCache(port),
            Sfid::Urb if target == Target::Gen8 => Self::Gen8Urb(Gen8Urb::new()),
            Sfid::Urb => Self::Gen7Urb(Gen7Urb::new()),
            Sfid::RenderCache => match Rc::from_bits(port.msg_type()) {
                Ok(Rc::RenderTargetWrite) => Self::RenderTarget(RenderTargetWrite::new()),
                Ok(Rc::TypedRead | Rc::TypedWrite) => Self::Gen7Typed(Gen7TypedRw::new()),
                _ => Self::RenderCache(port),
            },
            Sfid::DataCache if Gen7ScratchRw::from_bits(bits).category() => {
                Self::Scratch(Gen7ScratchRw::new())
            }
            Sfid::DataCache => match Dc0::from_bits(port.msg_type()) {
                Ok(Dc0::OwordRead | Dc0::UnalignedOwordRead | Dc0::OwordWrite) => {
                    Self::Owords(Gen7OblockRw::new())
                }
                Ok(Dc0::DwordGather | Dc0::DwordScatter) => Self::Dwords(Gen7DwordRw::new()),
                Ok(Dc0::ByteGather | Dc0::ByteScatter) => Self::Bytes(Gen7ByteRw::new()),
                Ok(Dc0::UntypedRead | Dc0::UntypedWrite) => Self::Gen7Untyped(Gen7UntypedRw::new()),
                Ok(Dc0::UntypedAtomic) => Self::Gen7Atomic(Gen7AtomicOp::new()),
                Ok(Dc0::Fence) => Self::Fence(Gen7MemoryFence::new()),
                _ => Self::DataCache(port),
            },
            Sfid::DataCache1 => match DataCache1::from_bits(bits).msg_type() {
                Ok(
                    Dc1::UntypedRead
                    | Dc1::UntypedWrite
                    | Dc1::A64UntypedRead
                    | Dc1::A64UntypedWrite,
                ) => Self::Untyped(Gen8UntypedRw::new()),
                Ok(Dc1::TypedRead | Dc1::TypedWrite) => Self::Typed(Gen8TypedRw::new()),
                Ok(
                    Dc1::UntypedAtomic
                    | Dc1::UntypedAtomic4x2
                    | Dc1::TypedAtomic
                    | Dc1::TypedAtomic4x2
                    | Dc1::Counter
                    | Dc1::Counter4x2
                    | Dc1::A64Atomic,
                ) => Self::Atomic(Gen8AtomicOp::new()),
                _ => Self::DataCache1(DataCache1::new()),
            },
        };
        shape.with_descriptor(descriptor)
    }

    /// With so many registers sent and written back.
    #[must_use]
    pub const fn with_lengths(self, sent: u4, returned: u5) -> Self {
        self.with_descriptor(self.descriptor().with_msg_length(sent).with_response_length(returned))
    }

    /// Ends a compute thread. The payload is a copy of `g0`.
    pub fn end_thread() -> Self {
        Self::Spawner(SpawnerGen5::new().with_resource(true).with_end_of_thread(true)).sized(1, 0)
    }

    /// Signals a barrier; follow it with `wait`. The payload has the barrier's number.
    pub fn barrier() -> Self {
        Self::Gateway(Gen7MsgGw::new().with_subfunc(GatewayOp::Barrier).with_notify(u2!(1)))
            .sized(1, 0)
    }

    /// A memory fence, which writes one register back once earlier accesses are visible.
    pub fn fence() -> Self {
        let word =
            Gen7MemoryFence::new().with_msg_type(DataCacheOp::Fence).with_commit_enable(true);
        Self::Fence(word.with_header_present(true)).sized(1, 1)
    }

    /// Samples four components. The payload has `sent` registers of coordinates, and no header.
    pub fn sample(op: SamplerOp, simd: SamplerSimd, surface: u8, sampler: u4, sent: u4) -> Self {
        let word = SamplerGen7::new()
            .with_msg_type(op)
            .with_simd_mode(simd)
            .with_bti(surface)
            .with_sampler(sampler);
        let returned = match simd {
            SamplerSimd::Simd4x2 => 1,
            SamplerSimd::Simd8 => 4,
            SamplerSimd::Simd16 | SamplerSimd::Simd32 => 8,
        };
        Self::Sampler(word).sized(sent.get(), returned)
    }

    /// Writes pixels from a payload of red, green, blue and alpha, without a header.
    pub fn render_target_write(surface: u8, simd: RenderTargetSimd, last: bool) -> Self {
        let word = RenderTargetWrite::new().with_msg_type(RenderCacheOp::RenderTargetWrite);
        let sent = match simd {
            RenderTargetSimd::Replicated | RenderTargetSimd::ReplicatedTiled => 1,
            RenderTargetSimd::Simd8 | RenderTargetSimd::ImageWrite => 4,
            RenderTargetSimd::Simd16
            | RenderTargetSimd::DualSourceLow
            | RenderTargetSimd::DualSourceHigh => 8,
        };
        Self::RenderTarget(word.with_bti(surface).with_simd(simd).with_last_render_target(last))
            .sized(sent, 0)
    }

    /// Writes vertex outputs: SIMD8 on Gen8, two interleaved vertices before.
    ///
    /// `sent` counts the header with the handles.
    pub fn urb_write(target: Target, offset: u11, sent: u4) -> Self {
        let message = if target == Target::Gen8 {
            Self::Gen8Urb(
                Gen8Urb::new()
                    .with_opcode(UrbOp::Simd8Write)
                    .with_global_offset(offset)
                    .with_header_present(true),
            )
        } else {
            let word =
                Gen7Urb::new().with_opcode(u3!(UrbOp::WriteHword as u8)).with_interleave(true);
            Self::Gen7Urb(word.with_global_offset(offset).with_header_present(true))
        };
        message.sized(sent.get(), 0)
    }

    /// Reads consecutive dwords at each channel's byte address, which is the payload.
    pub fn untyped_read(
        target: Target,
        surface: u8,
        simd: SurfaceSimd,
        components: WriteMask,
    ) -> Self {
        let ops = (DataCacheOp::UntypedRead, DataCache1Op::UntypedRead);
        let (addresses, data) = surface_lengths(simd, components);
        Self::untyped(target, ops, surface, simd, components).sized(addresses, data)
    }

    /// Writes consecutive dwords. The payload has the byte addresses, then each component.
    pub fn untyped_write(
        target: Target,
        surface: u8,
        simd: SurfaceSimd,
        components: WriteMask,
    ) -> Self {
        let ops = (DataCacheOp::UntypedWrite, DataCache1Op::UntypedWrite);
        let (addresses, data) = surface_lengths(simd, components);
        Self::untyped(target, ops, surface, simd, components).sized(addresses + data, 0)
    }

    /// Changes a dword for each of 8 or 16 channels. The payload has the addresses, then the operands.
    pub fn untyped_atomic(
        target: Target,
        surface: u8,
        op: AtomicOp,
        simd16: bool,
        returns: bool,
    ) -> Self {
        let word = Gen7AtomicOp::new()
            .with_bti(surface)
            .with_aop_type(op)
            .with_simd_mode(!simd16)
            .with_return_data(returns);
        let message = if target == Target::Gen7 {
            Self::Gen7Atomic(word.with_msg_type(DataCacheOp::UntypedAtomic.to_bits()))
        } else {
            Self::Atomic(
                Gen8AtomicOp::from_bits(word.to_bits()).with_msg_type(DataCache1Op::UntypedAtomic),
            )
        };
        let each = 1 + u8::from(simd16);
        message.sized(each * (1 + op.operands()), each * u8::from(returns))
    }

    /// Reads whole registers. The payload is a header with the offset.
    pub fn block_read(surface: u8, block: Block) -> Self {
        Self::owords(DataCacheOp::OwordRead, surface, block).sized(1, block as u8)
    }

    /// Writes whole registers. The payload is a header with the offset, then the data.
    pub fn block_write(surface: u8, block: Block) -> Self {
        Self::owords(DataCacheOp::OwordWrite, surface, block).sized(1 + block as u8, 0)
    }

    /// Reads spilled registers, `offset` registers into the scratch space. The payload is `g0`.
    pub fn scratch_read(target: Target, offset: u12, block: Block) -> Self {
        Self::Scratch(scratch(target, offset, block)).sized(1, block as u8)
    }

    /// Spills registers. The payload is a copy of `g0`, then the data.
    pub fn scratch_write(target: Target, offset: u12, block: Block) -> Self {
        Self::Scratch(scratch(target, offset, block).with_msg_type(true)).sized(1 + block as u8, 0)
    }

    fn untyped(
        target: Target,
        ops: (DataCacheOp, DataCache1Op),
        surface: u8,
        simd: SurfaceSimd,
        components: WriteMask,
    ) -> Self {
        let word = Gen7UntypedRw::new()
            .with_bti(surface)
            .with_simd_mode(simd)
            .with_rgba(components.complement());
        if target == Target::Gen7 {
            Self::Gen7Untyped(word.with_msg_type(ops.0.to_bits()))
        } else {
            Self::Untyped(Gen8UntypedRw::from_bits(word.to_bits()).with_msg_type(ops.1))
        }
    }

    fn owords(op: DataCacheOp, surface: u8, block: Block) -> Self {
        let size = match block {
            Block::One => u3!(2),
            Block::Two => u3!(3),
            Block::Four => u3!(4),
        };
        Self::Owords(
            Gen7OblockRw::new()
                .with_msg_type(op)
                .with_bti(surface)
                .with_block_size(size)
                .with_header_present(true),
        )
    }

    /// For the constructors above, none of which sends more than 15 registers or gets back more than 8.
    fn sized(self, sent: u8, returned: u8) -> Self {
        self.with_lengths(u4::wrapping_new(sent), u5::wrapping_new(returned))
    }
}

/// The registers of addresses and of data in an untyped message.
fn surface_lengths(simd: SurfaceSimd, components: WriteMask) -> (u8, u8) {
    let count = components.channels().count() as u8;
    match simd {
        SurfaceSimd::Simd4x2 => (1, 1),
        SurfaceSimd::Simd8 => (1, count),
        SurfaceSimd::Simd16 => (2, 2 * count),
    }
}

fn scratch(target: Target, offset: u12, block: Block) -> Gen7ScratchRw {
    let size = match (block, target) {
        (Block::One, _) => u2!(0),
        (Block::Two, _) => u2!(1),
        (Block::Four, Target::Gen8) => u2!(2),
        (Block::Four, _) => u2!(3),
    };
    Gen7ScratchRw::new()
        .with_category(true)
        .with_offset(offset)
        .with_block_size(size)
        .with_header_present(true)
}
