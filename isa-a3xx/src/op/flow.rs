//! Category 0.

use gpu_instr::gpu_instr;
use isa_common::table;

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

const GOES_ON: FlowInfo = FlowInfo { predicated: false, branches: false, falls_through: true };
const STOPS: FlowInfo = FlowInfo { falls_through: false, ..GOES_ON };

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
