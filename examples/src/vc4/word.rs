//! What `gpu-isa port qpu.h` printed, with types and tags added.

use gpu_instr::{gpu_instr, u3, u4, u5, u6};

use super::op::{AddOp, Cond, MulOp, Mux};

/// An addition and a multiplication. `Alu::new()` is a `nop`: address 39 is no register.
#[gpu_instr(bits = 64)]
pub struct Alu {
    pub mul_b: Mux,
    pub mul_a: Mux,
    pub add_b: Mux,
    pub add_a: Mux,
    /// With signal 13, the number of a small immediate.
    #[default(39)]
    pub raddr_b: u6,
    #[default(39)]
    pub raddr_a: u6,
    pub op_add: Result<AddOp, u5>,
    pub op_mul: MulOp,
    #[at(32)]
    #[default(39)]
    pub waddr_mul: u6,
    #[default(39)]
    pub waddr_add: u6,
    /// The adder writes file B, and the multiplier file A.
    pub ws: bool,
    /// Set the flags.
    pub sf: bool,
    pub cond_mul: Cond,
    pub cond_add: Cond,
    pub pack: u4,
    pub pm: bool,
    pub unpack: u3,
    /// A signal: 1 is none, and 3 ends the program.
    #[default(1)]
    pub sig: u4,
}

/// Loads a number.
#[gpu_instr(bits = 64)]
pub struct Load {
    pub value: u32,
    #[default(39)]
    pub waddr_mul: u6,
    pub waddr_add: u6,
    pub ws: bool,
    pub sf: bool,
    pub cond_mul: Cond,
    pub cond_add: Cond,
    pub pack: u4,
    pub pm: bool,
    pub mode: u3,
    #[tag(14)]
    _sig: u4,
}

/// A branch. `Branch::new()` is relative and always taken.
#[gpu_instr(bits = 64)]
pub struct Branch {
    pub target: i32,
    #[default(39)]
    pub waddr_mul: u6,
    #[default(39)]
    pub waddr_add: u6,
    pub ws: bool,
    pub raddr_a: u5,
    /// Add the register at `raddr_a`.
    pub reg: bool,
    /// Add the address of the fourth instruction on.
    #[default(true)]
    pub rel: bool,
    #[default(15)]
    pub cond: u4,
    _pad_at_56: u4,
    #[tag(15)]
    _sig: u4,
}

/// Any instruction.
#[gpu_instr(bits = 64, tagged)]
pub union Instr {
    #[fallback]
    pub alu: Alu,
    pub load: Load,
    pub branch: Branch,
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each field's name, lowest bit and width, as the C compiler laid them out.
    #[test]
    #[rustfmt::skip]
    fn fields_are_where_c_has_them() {
        check(Alu::LAYOUT, 64, &[
            ("mul_b", 0, 3), ("mul_a", 3, 3), ("add_b", 6, 3), ("add_a", 9, 3), ("raddr_b", 12, 6),
            ("raddr_a", 18, 6), ("op_add", 24, 5), ("op_mul", 29, 3), ("waddr_mul", 32, 6),
            ("waddr_add", 38, 6), ("ws", 44, 1), ("sf", 45, 1), ("cond_mul", 46, 3),
            ("cond_add", 49, 3), ("pack", 52, 4), ("pm", 56, 1), ("unpack", 57, 3), ("sig", 60, 4),
        ]);
        check(Load::LAYOUT, 64, &[
            ("value", 0, 32), ("waddr_mul", 32, 6), ("waddr_add", 38, 6), ("ws", 44, 1),
            ("sf", 45, 1), ("cond_mul", 46, 3), ("cond_add", 49, 3), ("pack", 52, 4),
            ("pm", 56, 1), ("mode", 57, 3), ("sig", 60, 4),
        ]);
        check(Branch::LAYOUT, 64, &[
            ("target", 0, 32), ("waddr_mul", 32, 6), ("waddr_add", 38, 6), ("ws", 44, 1),
            ("raddr_a", 45, 5), ("reg", 50, 1), ("rel", 51, 1), ("cond", 52, 4), ("sig", 60, 4),
        ]);
        check(Instr::LAYOUT, 64, &[
            ("alu", 0, 64), ("load", 0, 64), ("branch", 0, 64),
        ]);
    }

    /// A field may gain a leading `_`, or keep its old name as a `#[doc(alias)]`.
    #[track_caller]
    fn check(layout: &gpu_instr::Layout, bits: u32, fields: &[(&str, u32, u32)]) {
        assert_eq!(layout.bits, bits, "the width of {layout}");
        for &(name, lsb, width) in fields {
            let found = layout.fields().iter().find(|field| {
                field.name.trim_start_matches('_') == name || field.aliases.contains(&name)
            });
            let place = found.map(|field| (field.lsb, field.width()));
            assert_eq!(place, Some((lsb, width)), "{layout}.{name}");
        }
    }
}
