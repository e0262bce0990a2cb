//! The words of declarations, operands and arithmetic.

use gpu_instr::{gpu_instr, u1, u2, u3, u4, u5, u12};

choices! {
    /// The type of a variable or an immediate.
    #[doc(alias = "VISA_Type")]
    Type: 4 {
        Ud = 0, "ud";
        D = 1, "d";
        Uw = 2, "uw";
        W = 3, "w";
        Ub = 4, "ub";
        B = 5, "b";
        Df = 6, "df";
        F = 7, "f";
        /// Eight signed 4-bit integers, in an immediate.
        V = 8, "v";
        /// Four 8-bit floats, in an immediate.
        Vf = 9, "vf";
        /// The type of predicates.
        Bool = 10, "bool";
        Uq = 11, "uq";
        /// Eight unsigned 4-bit integers, in an immediate.
        Uv = 12, "uv";
        Q = 13, "q";
        Hf = 14, "hf";
        Bf = 15, "bf";
    }

    /// Where a variable may start.
    #[doc(alias = "VISA_Align")]
    Align: 4 {
        Byte = 0, "byte";
        Word = 1, "word";
        Dword = 2, "dword";
        Qword = 3, "qword";
        Oword = 4, "oword";
        Grf = 5, "GRF";
        TwoGrf = 6, "GRFx2";
        Hword = 7, "hword";
        Word32 = 8, "wordx32";
        Word64 = 9, "wordx64";
    }

    /// How many channels an instruction works on.
    #[doc(alias = "VISA_Exec_Size")]
    ExecSize: 4 {
        S1 = 0, "1";
        S2 = 1, "2";
        S4 = 2, "4";
        S8 = 3, "8";
        S16 = 4, "16";
        S32 = 5, "32";
    }

    /// How a predicate's bits are combined.
    #[doc(alias = "VISA_PREDICATE_CONTROL")]
    PredControl: 2 {
        /// Each channel follows its own bit.
        PerChannel = 0, "";
        Any = 1, ".any";
        All = 2, ".all";
    }

    /// What a vector operand names.
    #[doc(alias = "Common_ISA_Operand_Class")]
    OperandClass: 3 {
        General = 0, "general";
        Address = 1, "address";
        Predicate = 2, "predicate";
        Indirect = 3, "indirect";
        Immediate = 5, "immediate";
        /// A surface or a sampler.
        State = 6, "state";
    }

    /// What is done to a source as it is read, or to a destination as it is written.
    #[doc(alias = "VISA_Modifier")]
    Modifier: 3 {
        None = 0, "";
        Abs = 1, "(abs)";
        Neg = 2, "(-)";
        NegAbs = 3, "(-abs)";
        Sat = 4, ".sat";
        Not = 5, "(~)";
    }

    /// A stride or the width of a [`Region`], in elements.
    #[doc(alias = "Common_ISA_Region_Val")]
    Stride: 4 {
        /// Not given.
        Null = 0, "";
        S0 = 1, "0";
        S1 = 2, "1";
        S2 = 3, "2";
        S4 = 4, "4";
        S8 = 5, "8";
        S16 = 6, "16";
        S32 = 7, "32";
    }

    /// What `cmp` tests.
    #[doc(alias = "VISA_Cond_Mod")]
    Relation: 3 {
        Eq = 0, "eq";
        Ne = 1, "ne";
        Gt = 2, "gt";
        Ge = 3, "ge";
        Lt = 4, "lt";
        Le = 5, "le";
    }

    /// Which of its sources [`Op::Fminmax`](crate::op::Op::Fminmax) takes.
    #[doc(alias = "CISA_MIN_MAX_SUB_OPCODE")]
    MinMax: 8 {
        Min = 0, "min";
        Max = 1, "max";
    }

    /// Which table a state operand indexes.
    #[doc(alias = "Common_ISA_State_Opnd_Class")]
    StateClass: 8 {
        Surface = 0, "surface";
        Sampler = 1, "sampler";
    }

    /// Which table an input indexes.
    #[doc(alias = "Common_ISA_Input_Class")]
    InputClass: 3 {
        General = 0, "general";
        Sampler = 1, "sampler";
        Surface = 2, "surface";
    }

    /// An input that the runtime fills in.
    #[doc(alias = "Common_ISA_Implicit_Input_Kind")]
    Implicit: 5 {
        /// An ordinary argument.
        Explicit = 0, "EXPLICIT";
        LocalSize = 1, "LOCAL_SIZE";
        GroupCount = 2, "GROUP_COUNT";
        LocalId = 3, "LOCAL_ID";
        Pseudo = 16, "PSEUDO_INPUT";
    }

    /// What a label marks.
    #[doc(alias = "VISA_Label_Kind")]
    LabelKind: 8 {
        Block = 0, "block";
        Subroutine = 1, "subroutine";
        /// A kernel that is linked in later, by fast composition.
        Composed = 2, "composed kernel";
        Function = 3, "function";
    }

    /// The precision of a `dpas` source.
    #[doc(alias = "GenPrecision")]
    Precision: 8 {
        U1 = 1, "u1";
        S1 = 2, "s1";
        U2 = 3, "u2";
        S2 = 4, "s2";
        U4 = 5, "u4";
        S4 = 6, "s4";
        U8 = 7, "u8";
        S8 = 8, "s8";
        Bf = 9, "bf";
        Hf = 10, "hf";
        Bf8 = 11, "bf8";
        Tf32 = 12, "tf32";
    }
}

impl Type {
    /// The size of one element.
    pub const fn bytes(self) -> u32 {
        match self {
            Self::Ub | Self::B | Self::Bool => 1,
            Self::Uw | Self::W | Self::Hf | Self::Bf => 2,
            Self::Ud | Self::D | Self::F | Self::V | Self::Vf | Self::Uv => 4,
            Self::Df | Self::Uq | Self::Q => 8,
        }
    }

    /// An immediate as Intel's reader takes it: a narrow one is extended to 32 bits.
    #[inline]
    pub(crate) fn extend(self, bits: u64) -> u64 {
        match self {
            Self::B => i32::from(bits as i8).cast_unsigned().into(),
            Self::W => i32::from(bits as i16).cast_unsigned().into(),
            Self::Ub => (bits as u8).into(),
            Self::Uw | Self::Hf | Self::Bf => (bits as u16).into(),
            _ => bits,
        }
    }

    /// The least alignment of its elements.
    pub const fn align(self) -> Align {
        match self.bytes() {
            1 => Align::Byte,
            2 => Align::Word,
            4 => Align::Dword,
            _ => Align::Qword,
        }
    }
}

impl Align {
    /// The alignment in bytes, where a register has `register` bytes.
    pub const fn bytes(self, register: u32) -> u32 {
        match self {
            Self::Byte => 1,
            Self::Word => 2,
            Self::Dword => 4,
            Self::Qword => 8,
            Self::Oword => 16,
            Self::Hword => 32,
            Self::Word32 => 64,
            Self::Word64 => 128,
            Self::Grf => register,
            Self::TwoGrf => 2 * register,
        }
    }
}

impl ExecSize {
    /// The number of channels.
    pub const fn channels(self) -> u32 {
        1 << self as u32
    }

    /// The size with so many channels.
    pub const fn of(channels: u32) -> Option<Self> {
        if channels.is_power_of_two() { Self::from_code(channels.ilog2()) } else { None }
    }
}

impl Stride {
    /// The number of elements, unless it is [`Null`](Self::Null).
    pub const fn elements(self) -> Option<u32> {
        match self {
            Self::Null => None,
            _ => Some((1 << self as u32) / 4),
        }
    }

    /// The stride of so many elements.
    pub const fn of(elements: u32) -> Option<Self> {
        match elements {
            0 => Some(Self::S0),
            _ if elements.is_power_of_two() => Self::from_code(elements.ilog2() + Self::S1 as u32),
            _ => None,
        }
    }
}

/// The execution size and mask: `(M1_NM, 8)`.
#[gpu_instr(bits = 8)]
#[doc(alias = "VISA_EMask_Ctrl", alias = "OPND_EXECSIZE")]
pub struct Exec {
    /// How many channels there are.
    #[bits(4)]
    pub size: Result<ExecSize, u4>,
    /// The first channel, in fours: 0 is `M1`.
    pub group: u3,
    /// Runs on disabled channels too.
    pub no_mask: bool,
}

impl Exec {
    /// `(M1, 1)`.
    pub const SIMD1: Self = Self::new().with_size(ExecSize::S1);
    /// `(M1, 2)`.
    pub const SIMD2: Self = Self::new().with_size(ExecSize::S2);
    /// `(M1, 4)`.
    pub const SIMD4: Self = Self::new().with_size(ExecSize::S4);
    /// `(M1, 8)`.
    pub const SIMD8: Self = Self::new().with_size(ExecSize::S8);
    /// `(M1, 16)`.
    pub const SIMD16: Self = Self::new().with_size(ExecSize::S16);
    /// `(M1, 32)`.
    pub const SIMD32: Self = Self::new().with_size(ExecSize::S32);
    /// `(M1_NM, 1)`: once for the thread, whichever channels are enabled.
    pub const UNIFORM: Self = Self::SIMD1.with_no_mask(true);

    /// The first channel that the instruction covers.
    pub const fn first_channel(self) -> u32 {
        self.group().get() as u32 * 4
    }
}

/// The predicate of an instruction, `(!P1.any)`, or a predicate operand. All zeros is none.
#[gpu_instr(bits = 16)]
#[doc(alias = "PredicateOpnd", alias = "OPND_PRED")]
pub struct Predicate {
    /// The predicate variable, from 1.
    pub id: u12,
    _reserved: u1,
    /// How its bits are combined.
    #[bits(2)]
    pub control: Result<PredControl, u2>,
    /// Runs where the bit is clear.
    pub inverse: bool,
}

/// The first byte of a vector operand.
#[gpu_instr(bits = 8)]
pub struct OperandTag {
    /// What follows.
    #[bits(3)]
    pub class: Result<OperandClass, u3>,
    /// What is done to the value.
    #[bits(3)]
    pub modifier: Result<Modifier, u3>,
    _reserved: u2,
}

/// Which elements an operand covers: `<vertical;width,horizontal>`.
#[gpu_instr(bits = 16)]
pub struct Region {
    /// The step from one row of the region to the next.
    #[bits(4)]
    pub vertical: Result<Stride, u4>,
    /// The elements in a row.
    #[bits(4)]
    pub width: Result<Stride, u4>,
    /// The step within a row; all that a destination has.
    #[bits(4)]
    pub horizontal: Result<Stride, u4>,
    _reserved: u4,
}

impl Region {
    /// `<0;1,0>`: one element for all channels.
    pub const SCALAR: Self = Self::of(Stride::S0, Stride::S1, Stride::S0);
    /// `<1;1,0>`: one element after another, at any execution size.
    pub const CONTIGUOUS: Self = Self::of(Stride::S1, Stride::S1, Stride::S0);

    /// A source's region.
    pub const fn of(vertical: Stride, width: Stride, horizontal: Stride) -> Self {
        Self::step(horizontal).with_vertical(vertical).with_width(width)
    }

    /// A destination's region.
    pub const fn step(horizontal: Stride) -> Self {
        Self::new().with_horizontal(horizontal)
    }
}

/// A variable's type and alignment. Immediates and indirect operands use the type alone.
#[gpu_instr(bits = 8)]
#[doc(alias = "bit_properties")]
pub struct TypeAlign {
    /// The type of the elements.
    #[bits(4)]
    pub ty: Type,
    /// The alignment.
    #[bits(4)]
    pub align: Result<Align, u4>,
}

/// The first byte of a kernel's input.
#[gpu_instr(bits = 8)]
pub struct InputKind {
    /// Which table has the variable.
    #[bits(3)]
    pub class: Result<InputClass, u3>,
    /// What the runtime puts there.
    #[bits(5)]
    pub implicit: Result<Implicit, u5>,
}

/// The option of `cmp`.
#[gpu_instr(bits = 8)]
pub struct Comparison {
    /// What is tested.
    #[bits(3)]
    pub relation: Result<Relation, u3>,
    _reserved: u5,
}

/// The option of `lifetime`.
#[gpu_instr(bits = 8)]
pub struct Lifetime {
    /// Whether the variable's life ends here, rather than starts.
    pub end: bool,
    _reserved: u3,
    /// Which table has the variable: general, address or predicate.
    #[bits(3)]
    pub class: Result<OperandClass, u3>,
    _unused: u1,
}

/// The shape of a `dpas`.
#[gpu_instr(bits = 32)]
pub struct DpasParams {
    /// The precision of the weights.
    #[bits(8)]
    pub src1_precision: Result<Precision, u8>,
    /// The precision of the activations.
    #[bits(8)]
    pub src2_precision: Result<Precision, u8>,
    /// The systolic depth: 1, 2, 4 or 8.
    pub depth: u8,
    /// The repeat count, 1 to 8.
    pub repeat: u8,
}
