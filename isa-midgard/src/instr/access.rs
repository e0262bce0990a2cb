//! What instructions read and write.

use gpu_instr::u4;

use crate::Target;
use crate::op::{AluOp, LoadStoreForm, LoadStoreOp, Sources, TextureOp};
use crate::operand::slots::{bytes_of, ones};
use crate::operand::{ALL_LANES, Lane, LdstReg, Reg, Swizzle, TexReg};
use crate::word::{
    BranchExtended, IndexFormat, JmpWriteoutOp, LoadStoreWord, RegMode, ScalarInstr,
    TexHandleRegister, TexRegisterSelect, TextureWord, VectorAluSrc, VectorInstr,
};

/// 16 bytes of state. Unlike a register's number, it means the same to every unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// What a write to this register reaches.
    Reg(Reg),
    /// The bundle's constants.
    Constants,
    /// A result of T860's texture unit.
    TextureResult(TexReg),
    /// A value that the hardware supplies.
    Special(LdstReg),
}

impl Place {
    #[inline(always)]
    fn read_by_alu(reg: Reg) -> Self {
        match reg {
            Reg::CONSTANT => Self::Constants,
            Reg::TA0 => Self::TextureResult(TexReg::T0),
            Reg::TA1 => Self::TextureResult(TexReg::T1),
            Reg::PC_SP => Self::Special(LdstReg::PcSp),
            _ => Self::Reg(reg),
        }
    }
}

/// Some bytes of a [`Place`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Access {
    /// Where.
    pub place: Place,
    /// One bit for each byte.
    pub bytes: u16,
}

impl Access {
    /// A condition counts as all of r31, since its reader takes whatever one unit computed.
    const CONDITION: Self = Self::of(Reg::CONDITION, u16::MAX);

    const fn of(reg: Reg, bytes: u16) -> Self {
        let place = Place::Reg(reg);
        Self { place, bytes }
    }

    /// Whether the two have a byte in common.
    pub fn overlaps(self, other: Self) -> bool {
        self.place == other.place && self.bytes & other.bytes != 0
    }
}

/// Some bytes of a register as an ALU instruction names it. It is cheaper than an [`Access`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Span {
    pub reg: Reg,
    pub bytes: u16,
}

impl Span {
    /// For a source: the bytes in which an ALU result can have landed.
    #[inline(always)]
    pub fn writable(self) -> Self {
        let is_writable = Place::read_by_alu(self.reg) == Place::Reg(self.reg);
        Self { bytes: self.bytes * u16::from(is_writable), ..self }
    }

    #[inline(always)]
    pub fn overlaps(self, other: Self) -> bool {
        (self.reg == other.reg) & (self.bytes & other.bytes != 0)
    }
}

fn present<const N: usize>(accesses: [Option<Access>; N]) -> impl Iterator<Item = Access> + Clone {
    accesses.into_iter().flatten().filter(|access| access.bytes != 0)
}

/// The bytes that the masked lanes read through a swizzle, from the element `first` on.
fn swizzled(swizzle: Swizzle, mask: u4, size: u8, first: u8) -> u16 {
    let elements = ones(mask.get()).map(|lane| swizzle.lanes()[usize::from(lane)] as u8);
    elements.fold(0, |all, element| all | bytes_of(size, first + element))
}

impl VectorInstr {
    /// Source 0 or 1, unless it is an inline constant.
    #[inline]
    pub(crate) fn source(self, index: usize) -> Option<(Reg, VectorAluSrc)> {
        let (regs, alu) = (self.regs(), self.alu());
        match index {
            0 => Some((regs.src1_reg(), alu.src1())),
            _ => (!regs.src2_imm()).then_some((regs.src2_reg(), alu.src2())),
        }
    }

    /// What it reads. A source field that the operation ignores is left out.
    pub fn reads(self) -> impl Iterator<Item = Access> + Clone {
        present(self.alu().op().map_or([None; 3], |op| {
            let [first, second] = self
                .source_spans(op)
                .map(|Span { reg, bytes }| Some(Access { place: Place::read_by_alu(reg), bytes }));
            [first, second, op.is_select().then_some(Access::CONDITION)]
        }))
    }

    /// What it writes.
    pub fn writes(self) -> impl Iterator<Item = Access> + Clone {
        let Span { reg, bytes } = self.result_span();
        present([Some(Access::of(reg, bytes))])
    }

    /// What each source field reads: no bytes if it is inline, or the operation ignores it.
    #[inline(always)]
    pub(crate) fn source_spans(self, op: AluOp) -> [Span; 2] {
        let (regs, alu, sources) = (self.regs(), self.alu(), op.info().sources);
        let read = alu.read_slots(op);
        let span = |is_read: bool, reg, src: VectorAluSrc| Span {
            reg,
            bytes: src.bytes(alu.reg_mode(), read * u8::from(is_read)),
        };
        [
            span(sources != Sources::Second, regs.src1_reg(), alu.src1()),
            span(sources != Sources::First && !regs.src2_imm(), regs.src2_reg(), alu.src2()),
        ]
    }

    #[inline(always)]
    pub(crate) fn result_span(self) -> Span {
        Span { reg: self.regs().out_reg(), bytes: self.alu().written_bytes() }
    }
}

impl ScalarInstr {
    /// What it reads. A source field that the operation ignores is left out.
    pub fn reads(self) -> impl Iterator<Item = Access> + Clone {
        self.to_vector().reads()
    }

    /// What it writes.
    pub fn writes(self) -> impl Iterator<Item = Access> + Clone {
        self.to_vector().writes()
    }
}

impl BranchExtended {
    /// What it reads: the condition, and for a writeout the colour in r0 and the state in r1.
    pub fn reads(self) -> impl Iterator<Item = Access> + Clone {
        let writeout = self.op() == Ok(JmpWriteoutOp::Writeout);
        let whole = |reg| writeout.then_some(Access::of(reg, u16::MAX));
        let condition = self.is_conditional().then_some(Access::CONDITION);
        present([condition, whole(Reg::R0), whole(Reg::R1)])
    }
}

impl LdstReg {
    fn access(self, bytes: u16) -> Option<Access> {
        let place = match self {
            Self::Al0 => Place::Reg(Reg::Al0),
            Self::Al1 => Place::Reg(Reg::Al1),
            Self::Zero => return None,
            special => Place::Special(special),
        };
        Some(Access { place, bytes })
    }

    /// One lane, or two if `wide`.
    fn lanes(self, first: Lane, wide: bool) -> Option<Access> {
        self.access(bytes_of(4 << u8::from(wide), 0) << (4 * first as u8))
    }
}

impl LoadStoreWord {
    /// The registers that it reads.
    pub fn reads(self) -> impl Iterator<Item = Access> + Clone {
        present(self.op().map_or([None; 3], |op| self.arguments(op)))
    }

    fn arguments(self, op: LoadStoreOp) -> [Option<Access>; 3] {
        use LoadStoreForm::*;
        let (info, view, toggle) = (op.info(), self.view(), self.bitsize_toggle());
        let arg = |wide| self.arg_reg().lanes(self.arg_comp(), wide);
        let index = |wide| self.index_reg().lanes(self.index_comp(), wide);
        let wide = info.reg_mode == Some(RegMode::Bits64);
        let value = if info.is_atomic() {
            view.atomic().src_reg().lanes(view.atomic().src_comp(), wide)
        } else {
            let bytes = swizzled(self.swizzle(), self.stored_lanes(op), 4, 0);
            self.stored().filter(|_| info.is_store).and_then(|reg| reg.access(bytes))
        };
        let [arg, index] = match info.form {
            Noop | Trap => [None; 2],
            Move => [self.arg_reg().access(swizzled(self.swizzle(), self.mask(), 4, 0)), None],
            Colour | Project => {
                [self.arg_reg().access(swizzled(self.swizzle(), ALL_LANES, 4, 0)), None]
            }
            Lea | Memory | Atomic => [arg(toggle), index(self.index_format() == IndexFormat::U64)],
            CompareExchange => [arg(toggle), index(wide)],
            // Mesa's compiler gives the buffer's number with the bit clear, so the header seems to
            // have it backwards.
            Ubo => [arg(false).filter(|_| view.ubo().immediate()), index(false)],
            Attribute | Varying => [arg(false), index(false)],
            Image | LeaImage => [arg(toggle), index(false)],
            Special => [None, index(false)],
            Tilebuffer => [arg(false).filter(|_| view.tilebuffer().sample_register()), None],
        };
        [value, arg, index]
    }

    /// The lanes that a store reads. A narrow store's mask counts less than lanes.
    fn stored_lanes(self, op: LoadStoreOp) -> u4 {
        match op as u8 {
            _ if op.info().form != LoadStoreForm::Memory => ALL_LANES,
            number if number >= LoadStoreOp::St128 as u8 => self.mask(),
            number if number >= LoadStoreOp::St64 as u8 => u4!(0b0011),
            _ => u4!(0b0001),
        }
    }

    /// The register that it writes.
    pub fn writes(self) -> impl Iterator<Item = Access> + Clone {
        let loads = self.op().is_ok_and(|op| op.info().has_result());
        let bytes = swizzled(Swizzle::IDENTITY, self.mask(), 4, 0);
        present([loads.then_some(Access::of(self.reg(), bytes))])
    }
}

/// The bytes of a texture operand.
fn texture_bytes(swizzle: Swizzle, mask: u4, full: bool, upper: bool) -> u16 {
    swizzled(swizzle, mask, 2 << u8::from(full), 4 * u8::from(upper && !full))
}

impl TextureWord {
    /// The registers that it reads. All four selectors of a swizzle count.
    pub fn reads(self, target: Target) -> impl Iterator<Item = Access> + Clone {
        let input = |used: bool, select, swizzle, full, upper| {
            let bytes = texture_bytes(swizzle, ALL_LANES, full, upper);
            (used && self.op() != Ok(TextureOp::Barrier))
                .then_some(Access::of(TexReg::selected(select).input(target), bytes))
        };
        let element = |used, at: TexRegisterSelect| {
            input(used, at.select(), Swizzle::splat(at.component()), at.full(), at.upper())
        };
        let handle = |used, bits| element(used, TexHandleRegister::from_bits(bits).register());
        let (coords, offset) = (self.in_reg_swizzle(), self.offset().register());
        present([
            input(true, self.in_reg_select(), coords, self.in_reg_full(), self.in_reg_upper()),
            input(
                self.offset_register(),
                offset.select(),
                offset.swizzle(),
                offset.full(),
                offset.upper(),
            ),
            element(self.lod_register(), TexRegisterSelect::from_bits(self.bias())),
            handle(self.texture_register(), self.texture_handle()),
            handle(self.sampler_register(), self.sampler_handle()),
        ])
    }

    /// The register that it writes.
    pub fn writes(self, target: Target) -> impl Iterator<Item = Access> + Clone {
        let place = Place::read_by_alu(TexReg::selected(self.out_reg_select()).result(target));
        let bytes =
            texture_bytes(Swizzle::IDENTITY, self.mask(), self.out_full(), self.out_upper());
        present([(self.op() != Ok(TextureOp::Barrier)).then_some(Access { place, bytes })])
    }
}
