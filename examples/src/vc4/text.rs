//! The printer.

use gpu_instr::u6;
use isa_common::{PlacedWord, Sink};

use super::op::{AddOp, Cond, MulOp, Mux};
use super::word::{Alu, Branch, Instr, InstrKind, Load};

/// Each arm builds the word that its text stands for. What differs from that is annotated.
pub fn instr(instr: Instr, out: &mut Sink<'_>) {
    let (layout, shown): (_, Instr) = match instr.kind() {
        InstrKind::Alu(word) => (Alu::LAYOUT, alu(word, out).into()),
        InstrKind::Load(word) => {
            start(out, "ldi", word.cond_add(), word.waddr_add(), word.ws());
            out.str(", 0x").hex(word.value(), 1);
            let shown = Load::new().with_value(word.value()).with_ws(word.ws());
            let shown = shown.with_waddr_add(word.waddr_add());
            (Load::LAYOUT, shown.with_cond_add(word.cond_add()).into())
        }
        InstrKind::Branch(word) => {
            let shown = Branch::new().with_target(word.target());
            out.str("branch ").signed(word.target());
            (Branch::LAYOUT, shown.into())
        }
    };
    let words = [PlacedWord::new("", 0, layout)];
    out.annotate(&words, &instr.to_le_bytes(), &shown.to_le_bytes());
}

fn alu(word: Alu, out: &mut Sink<'_>) -> Alu {
    let (all, mut shown) = (word.to_fields(), Alu::new().to_fields());
    let mut source = |mux: Mux, out: &mut Sink<'_>| {
        out.str(", ").str(mux.name());
        match mux {
            Mux::A => shown.raddr_a = all.raddr_a,
            Mux::B => shown.raddr_b = all.raddr_b,
            _ => return,
        }
        out.show(if mux == Mux::A { all.raddr_a } else { all.raddr_b });
    };
    if let Some(op) = all.op_add.ok().filter(|op| *op != AddOp::Nop) {
        start(out, op.name(), all.cond_add, all.waddr_add, all.ws);
        source(all.add_a, out);
        source(all.add_b, out);
        (shown.op_add, shown.cond_add, shown.ws) = (Ok(op), all.cond_add, all.ws);
        (shown.waddr_add, shown.add_a, shown.add_b) = (all.waddr_add, all.add_a, all.add_b);
    } else {
        out.str("nop");
    }
    if all.op_mul != MulOp::Nop {
        out.str("; ");
        start(out, all.op_mul.name(), all.cond_mul, all.waddr_mul, !all.ws);
        source(all.mul_a, out);
        source(all.mul_b, out);
        (shown.op_mul, shown.cond_mul, shown.ws) = (all.op_mul, all.cond_mul, all.ws);
        (shown.waddr_mul, shown.mul_a, shown.mul_b) = (all.waddr_mul, all.mul_a, all.mul_b);
    }
    shown.into()
}

/// The opcode, its condition and its destination.
fn start(out: &mut Sink<'_>, name: &str, cond: Cond, address: u6, in_file_b: bool) {
    out.str(name);
    if cond != Cond::Always {
        out.char('.').str(cond.name());
    }
    out.str(if in_file_b { " rb" } else { " ra" }).show(address);
}
