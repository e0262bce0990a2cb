//! The words that a bundle really uses, and the member in use of each union in them.

use alloc::vec::Vec;
use alloc::{format, vec};

use gpu_instr::{FieldType, Layout};
use isa_common::{PlacedWord, Reading};

use crate::op::{QUADWORD, TextureOp, Unit};
use crate::program::{AluBundle, Bundle};
use crate::word::{
    BranchCond, BranchUncond, JmpWriteoutOp, LoadStore, TextureBarrierWord, TextureWord,
};

pub(crate) fn words(bundle: &Bundle) -> Vec<PlacedWord> {
    let whole = |layout| PlacedWord::new("", 0, layout);
    match bundle {
        Bundle::Alu(alu) => alu_words(alu, bundle.size()),
        Bundle::LoadStore(_) => vec![whole(LoadStore::LAYOUT)],
        Bundle::Texture(word) if word.op() == Ok(TextureOp::Barrier) => {
            vec![whole(TextureBarrierWord::LAYOUT)]
        }
        Bundle::Texture(word) => {
            let path = if word.offset_register() { "offset.register" } else { "offset.immediate" };
            let offset = field_at(TextureWord::LAYOUT, path)
                .map(|(lsb, layout)| PlacedWord::new(path, lsb, layout));
            [whole(TextureWord::LAYOUT)].into_iter().chain(offset).collect()
        }
        Bundle::Padding | Bundle::Raw(_) => Vec::new(),
    }
}

fn alu_words(bundle: &AluBundle, size: usize) -> Vec<PlacedWord> {
    let (mut words, mut lsb) = (Vec::new(), 0);
    bundle.for_each_word(|name, layout, _, is_there| {
        if !is_there {
            return;
        }
        let layout = match bundle.compact.filter(|_| name == "br").map(|word| word.cond().op()) {
            Some(Ok(JmpWriteoutOp::BranchUncond)) => BranchUncond::LAYOUT,
            Some(_) => BranchCond::LAYOUT,
            None => layout,
        };
        words.push(PlacedWord::new(name, lsb, layout));
        for path in Unit::from_name(name).into_iter().flat_map(|unit| modifiers(bundle, unit)) {
            let field = path.split_once('.').and_then(|(_, path)| field_at(layout, path));
            words.extend(field.map(|(at, layout)| PlacedWord::new(path, lsb + at, layout)));
        }
        lsb += layout.bits;
    });
    if bundle.constants.is_some() {
        let first = (size - QUADWORD) as u32 * u8::BITS;
        let names = ["constants.x", "constants.y", "constants.z", "constants.w"];
        let placed = |(nth, name)| PlacedWord::new(name, first + nth * u32::BITS, u32::LAYOUT);
        words.extend((0..).zip(names).map(placed));
    }
    words
}

/// An inline constant lies where the second source's register and fields would.
pub(crate) fn name_inline_constants(bundle: &AluBundle, reading: &mut Reading) {
    for &unit in Unit::ALL {
        if let Some(value) = bundle.instr(unit).and_then(|instr| instr.inline()) {
            let source = format!("{unit}.src2");
            reading.words.retain(|word| !word.name.starts_with(&source));
            for field in [format!("{unit}.regs.src2_reg"), source] {
                let meaning = format_args!("part of the inline constant {value:#x}");
                reading.set_meaning(field, meaning);
            }
        }
    }
}

/// The paths of the members that a unit's operation gives its three modifiers.
fn modifiers(bundle: &AluBundle, unit: Unit) -> impl Iterator<Item = &'static str> {
    macro_rules! paths {
        ($unit:literal, $src2:literal) => {
            [paths!($unit, "src1.mod", ..), paths!($unit, $src2, ..), paths!($unit, "outmod", ..)]
        };
        ($unit:literal, $union:literal, ..) => {
            [concat!($unit, ".", $union, ".float"), concat!($unit, ".", $union, ".int")]
        };
    }
    let paths = match unit {
        Unit::Vmul => paths!("vmul", "src2.mod"),
        Unit::Sadd => paths!("sadd", "src2.src.mod"),
        Unit::Vadd => paths!("vadd", "src2.mod"),
        Unit::Smul => paths!("smul", "src2.src.mod"),
        Unit::Vlut => paths!("vlut", "src2.mod"),
    };
    let op = bundle.instr(unit).and_then(|instr| instr.alu().op().ok());
    op.into_iter().flat_map(move |op| {
        let (reads, writes) = (op.info().reads_integers(), op.info().writes_integers());
        paths
            .into_iter()
            .zip([reads, reads, writes])
            .map(|(members, is_integer)| members[usize::from(is_integer)])
    })
}

/// The first bit and the type of a nested field, such as `src1.mod`.
pub(crate) fn field_at(layout: &'static Layout, path: &str) -> Option<(u32, &'static Layout)> {
    path.split('.').try_fold((0, layout), |(lsb, layout), step| {
        let field = layout.fields().iter().find(|field| field.name == step)?;
        Some((lsb + field.lsb, field.layout))
    })
}
