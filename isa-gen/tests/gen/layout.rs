//! The words against the C compiler's layout of the originals, with their faults mended.

use std::collections::BTreeSet;

use gpu_instr::Layout;
use isa_common::testing::CField;
use isa_gen::word::{Gen7NativeInstruction, Gen8NativeInstruction, LAYOUTS};

fn mended_fields() -> Vec<CField<'static>> {
    let mut fields = CField::table(include_str!("data/gen.tsv"));
    for erratum in CField::table(include_str!("data/gen-errata.tsv")) {
        fields.retain(|field| (field.c_type, field.path) != (erratum.c_type, erratum.path));
        fields.extend((erratum.width != 0).then_some(erratum));
    }
    fields
}

/// Where the port has the field with this very path, as first bit, width and sign.
fn ported(layout: &'static Layout, path: &str) -> Option<(u32, u32, bool)> {
    let (parent, name) = path.rsplit_once('.')?;
    let parent = layout.find(parent)?;
    // The C's low part of a split offset has the name that the whole has here.
    let names = [format!("{name}_low"), name.into(), format!("_{name}")];
    let place = names.iter().find_map(|name| parent.field(name))?;
    Some((place.lsb, place.width(), place.layout.is_signed()))
}

#[test]
fn every_field_is_where_the_c_has_it() {
    let fields = mended_fields();
    assert!(fields.len() > 690);
    let differs = |field: &&CField| {
        let layout = match field.c_type {
            "Gen7NativeInstruction" => Gen7NativeInstruction::LAYOUT,
            _ => Gen8NativeInstruction::LAYOUT,
        };
        ported(layout, field.path) != Some((field.lsb, field.width, field.signed))
    };
    let departures: Vec<_> = fields
        .iter()
        .filter(differs)
        .map(|field| format!("{}.{}", &field.c_type[..4], field.path))
        .collect();
    assert_eq!(departures, [""; 0]);
}

#[test]
fn layouts_lists_every_word_within_the_natives_once() {
    let names: BTreeSet<_> = LAYOUTS.iter().map(|layout| layout.name).collect();
    assert_eq!(names.len(), LAYOUTS.len());
    for native in [Gen7NativeInstruction::LAYOUT, Gen8NativeInstruction::LAYOUT] {
        native.walk(|node| {
            let is_word = node.width() == 32 && !node.layout.fields().is_empty();
            assert!(!is_word || names.contains(node.layout.name), "{node}");
            true
        });
    }
}

#[test]
fn the_three_short_structs_of_the_c_do_not_compile() {
    trybuild::TestCases::new().compile_fail("tests/originals/*.rs");
}
