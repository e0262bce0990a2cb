//! The instructions of fetch clauses.

use gpu_instr::{i5, i7, u2, u4, u5, u6, u7, u12, u13};

use crate::Target;
use crate::op::{CfOp, DataFormat, FetchKind, FetchOp};
use crate::operand::{
    CfIndex, Chan, ChanMask, Elem, EndianSwap, FetchType, NumFormat, R0, Reg, Sel, Swizzle,
};

/// An instruction of a fetch clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fetch {
    /// A texture fetch.
    Tex(Tex),
    /// A vertex or buffer fetch.
    Vtx(Vtx),
    /// A read of scratch or other memory.
    MemRead(MemRead),
    /// A global data share operation, or a write of tessellation factors.
    Gds(Gds),
}

/// A texture fetch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tex {
    /// What it does.
    pub op: FetchOp,
    /// The destination register.
    pub dst: Reg,
    /// What each destination channel gets.
    pub dst_sel: Swizzle,
    /// The register that holds the coordinates.
    pub src: Reg,
    /// Where each coordinate comes from.
    pub src_sel: Swizzle,
    /// Which texture.
    pub resource_id: u8,
    /// Which sampler.
    pub sampler_id: u5,
    /// Which coordinates are normalised.
    pub coord_type: ChanMask,
    /// Added to x, y and z, in half texels.
    pub offset: [i5; 3],
    /// Added to the level of detail; fixed point.
    pub lod_bias: i7,
    /// Fetches for inactive pixels of a quad too.
    pub fetch_whole_quad: bool,
    /// R600, R700: forces a black texel and a white border.
    pub bc_frac_mode: bool,
    /// R700 and later: uses the other shader stage's constants.
    pub alt_const: bool,
    /// Evergreen, Cayman: the gathered channel, or the kind of gradient.
    pub inst_mod: u2,
    /// Evergreen, Cayman: the index register added to `resource_id`.
    pub resource_index_mode: CfIndex,
    /// Evergreen, Cayman: the index register added to `sampler_id`.
    pub sampler_index_mode: CfIndex,
    /// The reserved bits that were set when it was decoded.
    pub stray: u128,
}

impl Tex {
    /// Fetches all four channels, at the normalised coordinates in `src`.
    pub const fn new(op: FetchOp, dst: Reg, src: Reg, resource_id: u8, sampler_id: u5) -> Self {
        Self {
            op,
            dst,
            dst_sel: Swizzle::XYZW,
            src,
            src_sel: Swizzle::XYZW,
            resource_id,
            sampler_id,
            coord_type: ChanMask::XYZW,
            offset: [i5!(0); 3],
            lod_bias: i7!(0),
            fetch_whole_quad: false,
            bc_frac_mode: false,
            alt_const: false,
            inst_mod: u2::MIN,
            resource_index_mode: CfIndex::None,
            sampler_index_mode: CfIndex::None,
            stray: 0,
        }
    }
}

/// How a buffer's bytes become channels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    /// The number of a [`DataFormat`].
    pub data: u6,
    /// How integers become results.
    pub num: NumFormat,
    /// Whether the data is signed.
    pub signed: bool,
    /// Maps signed fractions with no zero, rather than clamping at -1.
    pub no_zero: bool,
}

impl Format {
    /// All fields zero, as where the buffer's descriptor gives the format.
    pub const NONE: Self =
        Self { data: u6::MIN, num: NumFormat::Norm, signed: false, no_zero: false };

    /// An unsigned format. Floats want [`NumFormat::Scaled`].
    pub fn new(data: DataFormat, num: NumFormat) -> Self {
        Self { data: data.into(), num, ..Self::NONE }
    }
}

/// A vertex or buffer fetch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vtx {
    /// What it does.
    pub op: FetchOp,
    /// The destination register; not for `SEMFETCH`.
    pub dst: Reg,
    /// `SEMFETCH`: the entry of the semantic table that names the destination.
    pub semantic_id: u8,
    /// What each destination channel gets.
    pub dst_sel: Swizzle,
    /// The channel that holds the index.
    pub src: Elem,
    /// Cayman: the channel that holds a structured read's offset.
    pub src_sel_y: Chan,
    /// Which buffer.
    pub buffer_id: u8,
    /// Bytes added to the address.
    pub offset: u16,
    /// Which offset is added to the index.
    pub fetch_type: FetchType,
    /// The format.
    pub format: Format,
    /// Takes the format from the buffer's descriptor instead.
    pub use_const_fields: bool,
    /// Which bytes are swapped.
    pub endian_swap: EndianSwap,
    /// Forces the stride to zero.
    pub const_buf_no_stride: bool,
    /// Fetches for inactive pixels of a quad too.
    pub fetch_whole_quad: bool,
    /// Before Cayman: starts a mega-fetch. With `None` it does.
    pub mega_fetch: Option<bool>,
    /// Before Cayman: the bytes that it reads, less one. With `None` they hold any element.
    pub mega_fetch_count: Option<u6>,
    /// R700 and later: uses the other shader stage's constants.
    pub alt_const: bool,
    /// Evergreen, Cayman: the index register added to `buffer_id`.
    pub buffer_index_mode: CfIndex,
    /// Cayman: the kind of structured buffer read.
    pub structured_read: u2,
    /// Cayman: sends the data to the local data share.
    pub lds_req: bool,
    /// Cayman: the threads read consecutive addresses.
    pub coalesced_read: bool,
    /// The reserved bits that were set when it was decoded.
    pub stray: u128,
}

impl Vtx {
    /// A `VFETCH` of four channels, from the vertex whose index is in `src`.
    pub const fn new(dst: Reg, src: Elem, buffer_id: u8, format: Format) -> Self {
        Self {
            op: FetchOp::Vfetch,
            dst,
            semantic_id: 0,
            dst_sel: Swizzle::XYZW,
            src,
            src_sel_y: Chan::X,
            buffer_id,
            offset: 0,
            fetch_type: FetchType::Vertex,
            format,
            use_const_fields: false,
            endian_swap: EndianSwap::None,
            const_buf_no_stride: false,
            fetch_whole_quad: false,
            mega_fetch: None,
            mega_fetch_count: None,
            alt_const: false,
            buffer_index_mode: CfIndex::None,
            structured_read: u2::MIN,
            lds_req: false,
            coalesced_read: false,
            stray: 0,
        }
    }
}

/// A read of scratch or other memory; R700 and later.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemRead {
    /// Which memory.
    pub op: FetchOp,
    /// The first destination register.
    pub dst: Reg,
    /// What each destination channel gets.
    pub dst_sel: Swizzle,
    /// The channel that holds the index.
    pub src: Elem,
    /// The channel that holds a second address.
    pub src_sel_y: Chan,
    /// Adds the index to the address.
    pub indexed: bool,
    /// The first element.
    pub array_base: u13,
    /// The array's size, to which the index is clamped.
    pub arr_size: u12,
    /// The dwords in an element, less one.
    pub elem_size: u2,
    /// How many further registers follow the first.
    pub burst_count: u4,
    /// The format.
    pub format: Format,
    /// Which bytes are swapped.
    pub endian_swap: EndianSwap,
    /// Bypasses the cache.
    pub uncached: bool,
    /// Fetches for inactive pixels of a quad too.
    pub fetch_whole_quad: bool,
    /// Sends the data to the local data share.
    pub lds_req: bool,
    /// The threads read consecutive addresses.
    pub coalesced_read: bool,
    /// The reserved bits that were set when it was decoded.
    pub stray: u128,
}

impl MemRead {
    /// Reads an element of four dwords, past the cache, so that earlier writes are seen.
    pub fn new(op: FetchOp, dst: Reg, array_base: u13) -> Self {
        Self {
            op,
            dst,
            dst_sel: Swizzle::XYZW,
            src: R0.x(),
            src_sel_y: Chan::X,
            indexed: false,
            array_base,
            arr_size: u12::MAX,
            elem_size: u2::MAX,
            burst_count: u4::MIN,
            format: Format::new(DataFormat::Int32x4, NumFormat::Int),
            endian_swap: EndianSwap::None,
            uncached: true,
            fetch_whole_quad: false,
            lds_req: false,
            coalesced_read: false,
            stray: 0,
        }
    }
}

/// A global data share operation, or `TF_WRITE`; Evergreen and Cayman.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gds {
    /// What it does.
    pub op: FetchOp,
    /// The destination register.
    pub dst_gpr: u7,
    /// How the destination is indexed: 1 by the loop index, 2 as a global register.
    pub dst_rel_mode: u2,
    /// What each destination channel gets.
    pub dst_sel: Swizzle,
    /// The register that holds the address and the data.
    pub src_gpr: u7,
    /// How the source is indexed.
    pub src_rel_mode: u2,
    /// Where the address and the two operands come from.
    pub src_sel: [Sel; 3],
    /// A second source register.
    pub src2_gpr: u7,
    /// Which append counter.
    pub uav_id: u4,
    /// The index register added to `uav_id`.
    pub uav_index_mode: CfIndex,
    /// Addresses an append counter.
    pub alloc_consume: bool,
    /// Serves the first active thread, and gives all its result.
    pub bcast_first_req: bool,
    /// The reserved bits that were set when it was decoded.
    pub stray: u128,
}

impl Gds {
    /// An operation on the address and the operands in a register. It writes no register.
    pub const fn new(op: FetchOp, src_gpr: u7, src_sel: [Sel; 3]) -> Self {
        Self {
            op,
            dst_gpr: u7::MIN,
            dst_rel_mode: u2::MIN,
            dst_sel: Swizzle::of([Sel::Mask; 4]),
            src_gpr,
            src_rel_mode: u2::MIN,
            src_sel,
            src2_gpr: u7::MIN,
            uav_id: u4::MIN,
            uav_index_mode: CfIndex::None,
            alloc_consume: false,
            bcast_first_req: false,
            stray: 0,
        }
    }

    /// The same, with its result written to one channel.
    #[must_use]
    pub const fn returning(self, dst_gpr: u7, chan: Chan) -> Self {
        let mut sels = [Sel::Mask; 4];
        sels[chan as usize] = Sel::X;
        Self { dst_gpr, dst_sel: Swizzle::of(sels), ..self }
    }
}

/// The same field of whichever instruction a [`Fetch`] is.
macro_rules! any {
    ($fetch:expr, $instr:ident => $value:expr) => {
        match $fetch {
            Fetch::Tex($instr) => $value,
            Fetch::Vtx($instr) => $value,
            Fetch::MemRead($instr) => $value,
            Fetch::Gds($instr) => $value,
        }
    };
}

impl Fetch {
    /// What it does.
    #[inline]
    pub const fn op(&self) -> FetchOp {
        any!(self, instr => instr.op)
    }

    #[inline]
    pub(crate) const fn stray(&self) -> u128 {
        any!(self, instr => instr.stray)
    }

    #[inline]
    pub(crate) const fn stray_mut(&mut self) -> &mut u128 {
        any!(self, instr => &mut instr.stray)
    }

    /// The clause that runs it on a class, unless you choose another.
    pub fn clause_op(&self, target: Target) -> CfOp {
        match self {
            Self::Gds(_) => CfOp::Gds,
            Self::Vtx(_) | Self::MemRead(_) if target != Target::Cayman => CfOp::Vtx,
            _ => CfOp::Tex,
        }
    }

    /// The register channels that it reads. A relative one stands for its base.
    pub fn reads(&self) -> impl Iterator<Item = Elem> + use<> {
        let (reg, chans) = match self {
            Self::Tex(tex) => (tex.src, tex.src_sel.selected()),
            Self::Vtx(vtx) => {
                let second = (vtx.structured_read.get() != 0).then_some(vtx.src_sel_y);
                (vtx.src.reg, second.into_iter().chain([vtx.src.chan]).collect())
            }
            Self::MemRead(mem) => {
                (mem.src.reg, mem.indexed.then_some(mem.src.chan).into_iter().collect())
            }
            Self::Gds(gds) => {
                let chans = gds.src_sel.into_iter().filter_map(Sel::chan).collect();
                (R0.with_gpr(gds.src_gpr).with_rel(gds.src_rel_mode.get() != 0), chans)
            }
        };
        reg.elems(0, chans)
    }

    /// The register channels that it writes. A relative one stands for its base.
    ///
    /// Those of `SEMFETCH` are in a table of the driver's, and are not among them.
    pub fn writes(&self) -> impl Iterator<Item = Elem> + use<> {
        let (reg, further) = match self {
            Self::Tex(tex) => (tex.dst, 0),
            Self::Vtx(vtx) => (vtx.dst, 0),
            Self::MemRead(mem) => (mem.dst, mem.burst_count.get()),
            Self::Gds(gds) => (R0.with_gpr(gds.dst_gpr).with_rel(gds.dst_rel_mode.get() != 0), 0),
        };
        let known = self.op().has_dst() && self.op() != FetchOp::Semfetch;
        let chans =
            if known { any!(self, instr => instr.dst_sel.unmasked()) } else { ChanMask::new() };
        reg.elems(further, chans)
    }

    /// A channel that it reads and that an earlier fetch writes.
    pub(crate) fn needs(&self, earlier: &Self) -> Option<Elem> {
        // All that a fetch reads is in one register, and nearly all that it writes.
        let (read, written) = (self.reads().next()?.reg.gpr(), earlier.writes().next()?.reg.gpr());
        if read != written && !matches!(earlier, Self::MemRead(_)) {
            return None;
        }
        self.reads().find(|read| earlier.writes().any(|written| written.index() == read.index()))
    }

    /// The instruction with this opcode, on register 0 and buffer 0.
    #[inline]
    pub(crate) fn blank(op: FetchOp) -> Self {
        match op.kind() {
            FetchKind::Tex => Tex::new(op, R0, R0, 0, u5::MIN).into(),
            FetchKind::Vtx => Vtx { op, ..Vtx::new(R0, R0.x(), 0, Format::NONE) }.into(),
            FetchKind::MemRead => MemRead::new(op, R0, u13::MIN).into(),
            FetchKind::Gds => Gds::new(op, u7::MIN, [Sel::X; 3]).into(),
        }
    }
}

isa_common::variants!(Fetch: Tex(Tex), Vtx(Vtx), MemRead(MemRead), Gds(Gds));
