//! Category 6.

use gpu_instr::gpu_instr;
use isa_common::table;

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
    MemInfo { form, space: Some(space), shows_half: matches!(space, Global), established: true }
}

const fn assumed(form: MemForm, space: Space) -> MemInfo {
    MemInfo { form, space: Some(space), shows_half: true, established: false }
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
