//! Opcodes and their properties. The C header's `opc_t` is one enum for each category here.

use core::fmt;

use gpu_instr::gpu_instr;
use isa_common::{NameIndex, slots_for, table};

/// The operands of a flow instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FlowInfo {
    /// It tests a component of `p0`.
    pub predicated: bool,
    /// `immed` is the distance to a target.
    pub branches: bool,
    /// The next instruction can run after it.
    pub falls_through: bool,
}

const GOES_ON: FlowInfo = FlowInfo {
    predicated: false,
    branches: false,
    falls_through: true,
};
const STOPS: FlowInfo = FlowInfo {
    falls_through: false,
    ..GOES_ON
};

table! {
    /// Category 0: flow control.
    #[gpu_instr(bits = 4)]
    #[doc(alias = "opc_t")]
    pub enum Cat0Opc: FlowInfo {
        Nop = 0, "nop", GOES_ON;
        Br = 1, "br", FlowInfo { predicated: true, branches: true, ..GOES_ON };
        Jump = 2, "jump", FlowInfo { branches: true, ..STOPS };
        Call = 3, "call", FlowInfo { branches: true, ..GOES_ON };
        Ret = 4, "ret", STOPS;
        Kill = 5, "kill", FlowInfo { predicated: true, ..GOES_ON };
        End = 6, "end", STOPS;
        Emit = 7, "emit", GOES_ON;
        Cut = 8, "cut", GOES_ON;
        Chmask = 9, "chmask", GOES_ON;
        Chsh = 10, "chsh", STOPS;
        FlowRev = 11, "flow_rev", GOES_ON;
    }
}

/// What an ALU opcode takes its sources to be, which decides what `(neg)` and `(abs)` do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Domain {
    /// Floats: both modifiers work.
    Float,
    /// Integers: neither modifier is known to work.
    Integer,
    /// Signed integers for which both modifiers work.
    Signed,
    /// Bits: `(neg)` inverts them.
    Bits,
}

/// The properties of a category 2 opcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AluInfo {
    /// 1 or 2.
    pub sources: u8,
    /// What the sources are.
    pub domain: Domain,
    /// It takes a condition.
    pub compares: bool,
}

const fn unary(domain: Domain) -> AluInfo {
    AluInfo {
        sources: 1,
        domain,
        compares: false,
    }
}

const fn binary(domain: Domain) -> AluInfo {
    AluInfo {
        sources: 2,
        domain,
        compares: false,
    }
}

const fn compare(domain: Domain) -> AluInfo {
    AluInfo {
        sources: 2,
        domain,
        compares: true,
    }
}

use Domain::{Bits, Float, Integer, Signed};

table! {
    /// Category 2: arithmetic with one or two sources.
    #[gpu_instr(bits = 6)]
    #[doc(alias = "opc_t")]
    pub enum Cat2Opc: AluInfo {
        AddF = 0, "add.f", binary(Float);
        MinF = 1, "min.f", binary(Float);
        MaxF = 2, "max.f", binary(Float);
        MulF = 3, "mul.f", binary(Float);
        SignF = 4, "sign.f", unary(Float);
        CmpsF = 5, "cmps.f", compare(Float);
        AbsnegF = 6, "absneg.f", unary(Float);
        CmpvF = 7, "cmpv.f", compare(Float);
        FloorF = 9, "floor.f", unary(Float);
        CeilF = 10, "ceil.f", unary(Float);
        RndneF = 11, "rndne.f", unary(Float);
        RndazF = 12, "rndaz.f", unary(Float);
        TruncF = 13, "trunc.f", unary(Float);
        AddU = 16, "add.u", binary(Integer);
        AddS = 17, "add.s", binary(Integer);
        SubU = 18, "sub.u", binary(Integer);
        SubS = 19, "sub.s", binary(Integer);
        CmpsU = 20, "cmps.u", compare(Integer);
        CmpsS = 21, "cmps.s", compare(Integer);
        MinU = 22, "min.u", binary(Integer);
        MinS = 23, "min.s", binary(Integer);
        MaxU = 24, "max.u", binary(Integer);
        MaxS = 25, "max.s", binary(Integer);
        AbsnegS = 26, "absneg.s", unary(Signed);
        AndB = 28, "and.b", binary(Bits);
        OrB = 29, "or.b", binary(Bits);
        NotB = 30, "not.b", unary(Bits);
        XorB = 31, "xor.b", binary(Bits);
        CmpvU = 33, "cmpv.u", compare(Integer);
        CmpvS = 34, "cmpv.s", compare(Integer);
        MulU = 48, "mul.u24", binary(Integer);
        MulS = 49, "mul.s24", binary(Integer);
        MullU = 50, "mull.u", binary(Integer);
        BfrevB = 51, "bfrev.b", unary(Bits);
        ClzS = 52, "clz.s", unary(Integer);
        ClzB = 53, "clz.b", unary(Bits);
        ShlB = 54, "shl.b", binary(Bits);
        ShrB = 55, "shr.b", binary(Bits);
        AshrB = 56, "ashr.b", binary(Bits);
        BaryF = 57, "bary.f", binary(Float);
        MgenB = 58, "mgen.b", binary(Bits);
        GetbitB = 59, "getbit.b", binary(Bits);
        Setrm = 60, "setrm", unary(Integer);
        CbitsB = 61, "cbits.b", unary(Bits);
        Shb = 62, "shb", binary(Integer);
        Msad = 63, "msad", binary(Integer);
    }
}

/// The properties of a category 3 opcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alu3Info {
    /// Its sources are full registers, not half ones.
    pub full: bool,
    /// What the sources are.
    pub domain: Domain,
    /// It is a multiply-add, which reads its third source two cycles late.
    pub is_mad: bool,
}

const FULL: bool = true;
const HALF: bool = false;

const fn mad(full: bool, domain: Domain) -> Alu3Info {
    Alu3Info {
        full,
        domain,
        is_mad: true,
    }
}

const fn ternary(full: bool, domain: Domain) -> Alu3Info {
    Alu3Info {
        full,
        domain,
        is_mad: false,
    }
}

table! {
    /// Category 3: arithmetic with three sources.
    #[gpu_instr(bits = 4)]
    #[doc(alias = "opc_t")]
    pub enum Cat3Opc: Alu3Info {
        MadU16 = 0, "mad.u16", mad(HALF, Integer);
        MadshU16 = 1, "madsh.u16", mad(FULL, Integer);
        MadS16 = 2, "mad.s16", mad(HALF, Integer);
        MadshM16 = 3, "madsh.m16", mad(FULL, Integer);
        MadU24 = 4, "mad.u24", mad(FULL, Integer);
        MadS24 = 5, "mad.s24", mad(FULL, Integer);
        MadF16 = 6, "mad.f16", mad(HALF, Float);
        MadF32 = 7, "mad.f32", mad(FULL, Float);
        SelB16 = 8, "sel.b16", ternary(HALF, Integer);
        SelB32 = 9, "sel.b32", ternary(FULL, Integer);
        SelS16 = 10, "sel.s16", ternary(HALF, Integer);
        SelS32 = 11, "sel.s32", ternary(FULL, Integer);
        SelF16 = 12, "sel.f16", ternary(HALF, Float);
        SelF32 = 13, "sel.f32", ternary(FULL, Float);
        SadS16 = 14, "sad.s16", ternary(HALF, Integer);
        SadS32 = 15, "sad.s32", ternary(HALF, Integer);
    }
}

table! {
    /// Category 4: the special function unit.
    #[gpu_instr(bits = 6)]
    #[doc(alias = "opc_t")]
    pub enum Cat4Opc {
        Rcp = 0, "rcp";
        Rsq = 1, "rsq";
        Log2 = 2, "log2";
        Exp2 = 3, "exp2";
        Sin = 4, "sin";
        Cos = 5, "cos";
        Sqrt = 6, "sqrt";
    }
}

/// What a texture instruction's first source holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TexSource {
    /// It has none.
    None,
    /// One value.
    Scalar,
    /// One value for each component that is written.
    PerComponent,
    /// Two coordinates, and one more for each of `.3d`, `.s`, `.a` and `.p`.
    Coordinates,
    /// Coordinates padded to four, then their gradients in x and in y.
    Gradients,
}

/// The properties of a category 5 opcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TexInfo {
    /// What the first source holds.
    pub src1: TexSource,
    /// It has a second source even without `.o`: a level of detail or a bias, say.
    pub has_src2: bool,
    /// It names a sampler.
    pub has_samp: bool,
    /// It names a texture.
    pub has_tex: bool,
    /// Its text shows the type.
    pub has_type: bool,
}

const SAMPLE: TexInfo = TexInfo {
    src1: TexSource::Coordinates,
    has_src2: false,
    has_samp: true,
    has_tex: true,
    has_type: true,
};
const SAMPLE_2: TexInfo = TexInfo {
    has_src2: true,
    ..SAMPLE
};
const FINE_DERIVATIVE: TexInfo = TexInfo {
    has_type: false,
    ..unbound(TexSource::PerComponent)
};

const fn query(src1: TexSource) -> TexInfo {
    TexInfo {
        src1,
        has_samp: false,
        ..SAMPLE
    }
}

const fn unbound(src1: TexSource) -> TexInfo {
    TexInfo {
        has_tex: false,
        ..query(src1)
    }
}

table! {
    /// Category 5: textures.
    #[gpu_instr(bits = 5)]
    #[doc(alias = "opc_t")]
    pub enum Cat5Opc: TexInfo {
        Isam = 0, "isam", SAMPLE;
        Isaml = 1, "isaml", SAMPLE_2;
        Isamm = 2, "isamm", SAMPLE;
        Sam = 3, "sam", SAMPLE;
        Samb = 4, "samb", SAMPLE_2;
        Saml = 5, "saml", SAMPLE_2;
        Samgq = 6, "samgq", TexInfo { src1: TexSource::Gradients, ..SAMPLE };
        Getlod = 7, "getlod", SAMPLE;
        Conv = 8, "conv", SAMPLE_2;
        Convm = 9, "convm", SAMPLE_2;
        Getsize = 10, "getsize", query(TexSource::Scalar);
        Getbuf = 11, "getbuf", query(TexSource::None);
        Getpos = 12, "getpos", query(TexSource::Scalar);
        Getinfo = 13, "getinfo", query(TexSource::None);
        Dsx = 14, "dsx", unbound(TexSource::PerComponent);
        Dsy = 15, "dsy", unbound(TexSource::PerComponent);
        Gather4r = 16, "gather4r", SAMPLE;
        Gather4g = 17, "gather4g", SAMPLE;
        Gather4b = 18, "gather4b", SAMPLE;
        Gather4a = 19, "gather4a", SAMPLE;
        Samgp0 = 20, "samgp0", SAMPLE;
        Samgp1 = 21, "samgp1", SAMPLE;
        Samgp2 = 22, "samgp2", SAMPLE;
        Samgp3 = 23, "samgp3", SAMPLE;
        Dsxpp1 = 24, "dsxpp.1", FINE_DERIVATIVE;
        Dsypp1 = 25, "dsypp.1", FINE_DERIVATIVE;
        Rgetpos = 26, "rgetpos", unbound(TexSource::Scalar);
        Rgetinfo = 27, "rgetinfo", unbound(TexSource::None);
    }
}

table! {
    /// The memory that an address points into.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum Space {
        /// Global memory.
        Global, "g";
        /// Memory that a work group shares.
        Local, "l";
        /// A thread's own memory.
        Private, "p";
    }
}

/// The operands of a memory instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemForm {
    /// A destination and an address, in [`Cat6a`](crate::word::Cat6a).
    Load,
    /// An address alone, in [`Cat6a`](crate::word::Cat6a).
    Prefetch,
    /// An address and a source, in [`Cat6b`](crate::word::Cat6b).
    Store,
}

/// The properties of a category 6 opcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemInfo {
    /// Its operands.
    pub form: MemForm,
    /// What it addresses. `sti` has none: its address is a bare half register.
    pub space: Option<Space>,
    /// Its text puts `h` on a half data register.
    pub shows_half: bool,
    /// Real programs confirm that the header's fields are its operands.
    pub established: bool,
}

use MemForm::{Load, Prefetch, Store};
use Space::{Global, Local, Private};

const fn known(form: MemForm, space: Space) -> MemInfo {
    MemInfo {
        form,
        space: Some(space),
        shows_half: matches!(space, Global),
        established: true,
    }
}

const fn assumed(form: MemForm, space: Space) -> MemInfo {
    MemInfo {
        form,
        space: Some(space),
        shows_half: true,
        established: false,
    }
}

table! {
    /// Category 6: memory.
    #[gpu_instr(bits = 5)]
    #[doc(alias = "opc_t")]
    pub enum Cat6Opc: MemInfo {
        Ldg = 0, "ldg", known(Load, Global);
        Ldl = 1, "ldl", known(Load, Local);
        Ldp = 2, "ldp", known(Load, Private);
        Stg = 3, "stg", known(Store, Global);
        Stl = 4, "stl", known(Store, Local);
        Stp = 5, "stp", known(Store, Private);
        Sti = 6, "sti", MemInfo { space: None, ..known(Store, Global) };
        G2l = 7, "g2l", assumed(Load, Global);
        L2g = 8, "l2g", assumed(Load, Local);
        Prefetch = 9, "prefetch", assumed(Prefetch, Global);
        Ldlw = 10, "ldlw", known(Load, Local);
        Stlw = 11, "stlw", known(Store, Local);
        Resfmt = 14, "resfmt", assumed(Load, Global);
        Resinfo = 15, "resinfo", assumed(Load, Global);
        AtomicAddL = 16, "atomic.add.l", assumed(Load, Local);
        AtomicSubL = 17, "atomic.sub.l", assumed(Load, Local);
        AtomicXchgL = 18, "atomic.xchg.l", assumed(Load, Local);
        AtomicIncL = 19, "atomic.inc.l", assumed(Load, Local);
        AtomicDecL = 20, "atomic.dec.l", assumed(Load, Local);
        AtomicCmpxchgL = 21, "atomic.cmpxchg.l", assumed(Load, Local);
        AtomicMinL = 22, "atomic.min.l", assumed(Load, Local);
        AtomicMaxL = 23, "atomic.max.l", assumed(Load, Local);
        AtomicAndL = 24, "atomic.and.l", assumed(Load, Local);
        AtomicOrL = 25, "atomic.or.l", assumed(Load, Local);
        AtomicXorL = 26, "atomic.xor.l", assumed(Load, Local);
        LdgbTyped4d = 27, "ldgb.typed.4d", assumed(Load, Global);
        Stgb4d4 = 28, "stgb.4d.4", assumed(Store, Global);
        Stib = 29, "stib", assumed(Store, Global);
        Ldc4 = 30, "ldc.4", assumed(Load, Global);
        Ldlv = 31, "ldlv", assumed(Load, Local);
    }
}

/// Placeholders for a compiler's own use. They have no encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "opc_t")]
pub enum MetaOpc {
    /// Marks a shader input.
    Input = 0,
    /// Marks a shader output.
    Output = 1,
    /// Fan-out: one of several registers that an instruction writes.
    Fo = 2,
    /// Fan-in: gathers consecutive registers for an instruction to read.
    Fi = 3,
    /// Control flow before it is lowered.
    Flow = 4,
    /// Joins values from several paths.
    Phi = 5,
    /// Relative addressing before it is lowered.
    Deref = 6,
}

/// An opcode of any category.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "opc_t")]
pub enum Opc {
    /// Flow control.
    Cat0(Cat0Opc),
    /// A move. It has no opcode field: `mov`, `cov` and `mova` follow from its types.
    Cat1,
    /// Arithmetic with one or two sources.
    Cat2(Cat2Opc),
    /// Arithmetic with three sources.
    Cat3(Cat3Opc),
    /// A special function.
    Cat4(Cat4Opc),
    /// A texture instruction.
    Cat5(Cat5Opc),
    /// A memory instruction.
    Cat6(Cat6Opc),
}

/// The part of the GPU that runs an instruction, which decides how its result is waited for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unit {
    /// Category 0.
    Flow,
    /// Categories 1 to 3. Results are ready after a fixed delay.
    Alu,
    /// Category 4.
    Sfu,
    /// Category 5.
    Texture,
    /// Category 6.
    Memory,
}

const OPCODES: usize = 140;

impl Opc {
    /// Every opcode, by category and number.
    pub const ALL: &'static [Self] = &{
        let (mut all, mut len) = ([Self::Cat1; OPCODES], 0);
        macro_rules! append {
            ($($variant:ident $table:ident),*) => {$(
                let mut rest = $table::ALL;
                while let [opc, tail @ ..] = rest {
                    (all[len], len, rest) = (Self::$variant(*opc), len + 1, tail);
                }
            )*};
        }
        append!(Cat0 Cat0Opc);
        len += 1;
        append!(Cat2 Cat2Opc, Cat3 Cat3Opc, Cat4 Cat4Opc, Cat5 Cat5Opc, Cat6 Cat6Opc);
        assert!(len == OPCODES);
        all
    };

    /// The mnemonic, without suffixes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Cat0(opc) => opc.name(),
            Self::Cat1 => "mov",
            Self::Cat2(opc) => opc.name(),
            Self::Cat3(opc) => opc.name(),
            Self::Cat4(opc) => opc.name(),
            Self::Cat5(opc) => opc.name(),
            Self::Cat6(opc) => opc.name(),
        }
    }

    /// The opcode with this [`name`](Self::name), in any letter case.
    #[inline]
    pub fn from_name(name: &str) -> Option<Self> {
        static NAMES: [&str; OPCODES] = {
            let (mut names, mut row) = ([""; OPCODES], 0);
            while row < OPCODES {
                (names[row], row) = (Opc::ALL[row].name(), row + 1);
            }
            names
        };
        static INDEX: NameIndex<{ slots_for(OPCODES) }> = NameIndex::new(&NAMES);
        INDEX.find(name).map(|row| Self::ALL[row])
    }

    /// The unit that runs it.
    pub const fn unit(self) -> Unit {
        match self {
            Self::Cat0(_) => Unit::Flow,
            Self::Cat1 | Self::Cat2(_) | Self::Cat3(_) => Unit::Alu,
            Self::Cat4(_) => Unit::Sfu,
            Self::Cat5(_) => Unit::Texture,
            Self::Cat6(_) => Unit::Memory,
        }
    }
}

impl fmt::Display for Opc {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
