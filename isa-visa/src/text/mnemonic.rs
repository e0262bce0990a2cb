//! The words with which an instruction can start, gathered from the table.

use isa_common::{NameIndex, slots_for};

use crate::op::{Idiom, Item, Op, Spelling};

pub(super) const CALLS: [&str; 2] = ["call", "fccall"];
pub(super) const FENCES: [&str; 3] = ["fence_global", "fence_local", "fence_sw"];

/// The spelling of an operation at an index. Some have one for each value of an option.
const fn spelling(op: Op, index: usize) -> Option<&'static str> {
    let (form, first) = (op.form(), op.form().pieces()[0]);
    match first.item {
        Item::Mnemonic if index == 0 => Some(op.mnemonic()),
        Item::Idiom(Idiom::Call) if index < CALLS.len() => Some(CALLS[index]),
        Item::Idiom(Idiom::Fence) if index < FENCES.len() => Some(FENCES[index]),
        Item::Part => match form.part(first.place).spelling {
            Spelling::Choice(choices) if index < choices.len() => Some(choices[index].1),
            _ => None,
        },
        _ => None,
    }
}

/// As many spellings as fit, each with its operation, and how many there are.
const fn gather<const N: usize>() -> ([&'static str; N], [Op; N], usize) {
    let (mut names, mut ops, mut count) = ([""; N], [Op::Add; N], 0);
    let mut rest = Op::ALL;
    while let [op, tail @ ..] = rest {
        let mut index = 0;
        while let Some(name) = spelling(*op, index) {
            if count < N {
                (names[count], ops[count]) = (name, *op);
            }
            (index, count) = (index + 1, count + 1);
        }
        rest = tail;
    }
    (names, ops, count)
}

const COUNT: usize = gather::<0>().2;
pub(super) static ALL: [&str; COUNT] = gather().0;
static OPS: [Op; COUNT] = gather().1;
static INDEX: NameIndex<{ slots_for(COUNT) }> = NameIndex::new(&ALL);

/// The operation that starts with this word, in any letter case, and its usual spelling.
#[inline]
pub(super) fn find(word: &str) -> Option<(Op, &'static str)> {
    INDEX.find(word).map(|row| (OPS[row], ALL[row]))
}
