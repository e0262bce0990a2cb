//! The registers that an instruction reads and writes.

use crate::op::{Cat2Opc, MemForm, Opc, TexSource};
use crate::operand::{A0, File, Operand, P0, REG_NULL, Register, Slot};
use crate::word::{Cat5, Cat6, Instr, REG_A0, REG_P0, WriteMask};

/// An operand, with the run of components that it stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Access {
    /// Its place in the instruction.
    pub slot: Slot,
    /// The operand, which names the first component.
    pub operand: Operand,
    /// How many components the run has.
    pub len: u8,
    /// Which of the first four are touched: all, except in a texture result.
    pub mask: WriteMask,
}

impl Access {
    const fn run(slot: Slot, operand: Operand, len: u8) -> Self {
        Self { slot, operand, len, mask: WriteMask::XYZW }
    }

    /// The components, each with its place in the run. A relative operand has none that are known.
    ///
    /// `a0` is always half and `p0` always full, whatever the instruction's width.
    #[inline]
    pub fn registers(self) -> impl Iterator<Item = (u8, Register)> {
        let touched = [self.mask.x(), self.mask.y(), self.mask.z(), self.mask.w()];
        let first = self.operand.register();
        (0..self.len).filter_map(move |step| {
            let register = first?.plus(step.into());
            let half = match (register.file, register.num) {
                (File::Gpr, REG_NULL) if self.slot == Slot::Dst => return None,
                (File::Gpr, REG_A0) => true,
                (File::Gpr, REG_P0) => false,
                _ => register.half,
            };
            let is_touched = touched.get(usize::from(step)) != Some(&false);
            is_touched.then_some((step, Register { half, ..register }))
        })
    }
}

impl Instr {
    /// The destination and then the sources. A word that is no instruction has none.
    pub fn operands(self) -> impl Iterator<Item = Access> + Clone {
        self.accesses().into_iter().flatten()
    }

    /// The registers and constants that it reads. For a relative operand that is `a0.x` alone.
    pub fn reads(self) -> impl Iterator<Item = Register> {
        let sources = self.operands().filter(|access| access.slot != Slot::Dst);
        let direct = sources.flat_map(Access::registers).map(|(_, register)| register);
        direct.chain(self.is_relative().then_some(A0))
    }

    /// The registers that it writes. Those of a relative destination are not known.
    pub fn writes(self) -> impl Iterator<Item = Register> {
        let [dst, ..] = self.accesses();
        dst.into_iter().flat_map(Access::registers).map(|(_, register)| register)
    }

    /// Whether an operand goes through `a0.x`.
    pub fn is_relative(self) -> bool {
        self.accesses().iter().flatten().any(|access| access.operand.is_relative())
    }

    /// The destination and the three sources, each in its place.
    #[inline(always)]
    pub(crate) fn accesses(self) -> [Option<Access>; 4] {
        let Ok(opc) = self.opc() else {
            return [None; 4];
        };
        let (dst, sources) = match opc {
            Opc::Cat0(opc) => {
                let word = self.cat0();
                let register = Register { comp: word.comp(), ..P0 };
                let predicate = Operand { neg: word.inv(), ..register.into() };
                (None, [opc.info().predicated.then_some(predicate), None, None])
            }
            Opc::Cat1 => {
                (Some(self.cat1().destination()), [Some(self.cat1().source()), None, None])
            }
            Opc::Cat2(opc) => {
                let word = self.cat2();
                let src1 = word.src1().operand(word.full(), word.src1_r());
                let src2 = word.src2().operand(word.full(), word.src2_r());
                let dst = word.dst().alu_dst(word.full(), word.dst_half());
                (Some(dst), [src1, src2.filter(|_| opc.info().sources == 2), None])
            }
            Opc::Cat3(_) => {
                let word = self.cat3();
                (Some(word.dst().alu_dst(word.full(), word.dst_half())), word.sources().map(Some))
            }
            Opc::Cat4(_) => {
                let word = self.cat4();
                let dst = word.dst().alu_dst(word.full(), word.dst_half());
                (Some(dst), [word.src().operand(word.full(), word.src_r()), None, None])
            }
            Opc::Cat5(opc) => return self.cat5().accesses(opc.info().src1, opc.info().has_src2),
            Opc::Cat6(opc) => {
                return self.cat6().accesses(opc.info().form, opc.info().space.is_none());
            }
        };
        let runs = self.repeat() + 1;
        let source = |index: usize| {
            let operand: Operand = sources[index]?;
            Some(Access::run(Slot::SOURCES[index], operand, if operand.advance { runs } else { 1 }))
        };
        let mut accesses =
            [dst.map(|dst| Access::run(Slot::Dst, dst, runs)), source(0), source(1), source(2)];
        if let (Opc::Cat2(Cat2Opc::BaryF), Some(weights)) = (opc, &mut accesses[2]) {
            // It interpolates with a pair of barycentric coordinates.
            weights.len += 1;
        }
        accesses
    }
}

impl Cat5 {
    fn accesses(self, src1: TexSource, has_src2: bool) -> [Option<Access>; 4] {
        let (mask, dimensions) = (self.wrmask(), 2 + u8::from(self.is_3d()));
        let written = [mask.x(), mask.y(), mask.z(), mask.w()].iter().rposition(|set| *set);
        let written = written.map_or(0, |last| last as u8 + 1);
        let coordinates =
            dimensions + u8::from(self.is_s()) + u8::from(self.is_a()) + u8::from(self.is_p());
        let lens = [
            match src1 {
                TexSource::None | TexSource::Scalar => 1,
                TexSource::PerComponent => written,
                TexSource::Coordinates => coordinates,
                TexSource::Gradients => coordinates.max(4) + 2 * dimensions,
            },
            u8::from(self.is_o()) * dimensions + u8::from(has_src2),
            2,
        ];
        let dst = Access::run(Slot::Dst, self.dst().operand(self.r#type().is_half()), written);
        let sources = self.sources();
        let source =
            |index: usize| Some(Access::run(Slot::SOURCES[index], sources[index]?, lens[index]));
        [Some(Access { mask, ..dst }), source(0), source(1), source(2)]
    }
}

impl Cat6 {
    fn accesses(self, form: MemForm, half_address: bool) -> [Option<Access>; 4] {
        let (base, _, data) = self.parts(form);
        let address = Some(Access::run(Slot::Src1, base.operand(half_address), 1));
        let data =
            |slot| Some(Access::run(slot, data.operand(self.r#type().is_half()), self.iim_val()));
        match form {
            MemForm::Load => [data(Slot::Dst), address, None, None],
            MemForm::Prefetch => [None, address, None, None],
            MemForm::Store => [None, address, data(Slot::Src2), None],
        }
    }
}
