//! The program that callgrind watches: every contender's kernels, and a `main` that calls them
//! and holds their results against those of the others.
//!
//! `encode`, `decode` and `patch` take and give primitives. `pack` and `unpack` take and give a
//! plain struct of the types that the contender's setters take: for gpu-instr, the twin.

use crate::contenders::Contender::{self, C, GpuInstr, GpuInstrNested};
use crate::words::{Field, Word};

pub fn symbol(contender: Contender, word: &Word, kernel: &str) -> String {
    format!("{}_{}_{kernel}", contender.module(), word.name)
}

pub fn program(words: &[Word]) -> String {
    let (mut items, mut calls) = (String::new(), String::new());
    for word in words {
        let (Word { name, bits, .. }, patched) = (word, word.patched());
        let fields = word.each(|field| format!("{}: {},", field.name, field.primitive()));
        items += &format!(
            "#[repr(C)] #[derive(Debug, Default, PartialEq)] pub struct {name}Values {{ {fields} }}\n"
        );
        let values =
            word.each(|field| format!("{}: {},", field.name, Contender::Shifts.read(field)));
        let (lsb, max) = (patched.lsb, patched.max());
        calls += &format!(
            "let word = random as u{bits};
            let (values, patched) = ({name}Values {{ {values} }}, word & !({max} << {lsb}) | 77 << {lsb});\n"
        );
        for contender in Contender::ALL {
            let [encode, decode, patch, pack, unpack] =
                ["encode", "decode", "patch", "pack", "unpack"]
                    .map(|kernel| symbol(contender, word, kernel));
            items += &kernels(contender, word);
            calls += &format!(
                "let (mut bits, mut found) = (0, {name}Values::default());
                black_box({encode})(&values, &mut bits);
                black_box({decode})(&word, &mut found);
                assert_eq!((bits, &found), (word, &values), \"{encode} or {decode}\");
                black_box({patch})(&77, &mut bits);
                assert_eq!(bits, patched, \"{patch}\");
                let mut typed = Default::default();
                black_box({unpack})(&word, &mut typed);
                black_box({pack})(&typed, &mut bits);
                assert_eq!(bits, word, \"{pack} or {unpack}\");\n"
            );
        }
    }
    format!(
        "#![allow(warnings)]
        use std::hint::black_box;
        {items}
        fn main() {{
            let mut random = black_box(1_u128);
            for _ in 0..200 {{
                random = (random ^ random >> 61).wrapping_mul(0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645);
                {calls}
            }}
        }}"
    )
}

fn kernels(contender: Contender, word: &Word) -> String {
    let (Word { name, bits, .. }, patched) = (word, word.patched());
    let (loaded, raw, values) =
        (contender.wrap(word, "*input"), format!("u{bits}"), format!("{name}Values"));
    let store = |value: &str| format!("*output = {};", contender.unwrap(word, value));
    let input = |field: &Field| format!("input.{}", field.name);

    let encode = store(&contender.build(word, &|field| contender.checked(field, &input(field))));
    let reads =
        word.each(|f| format!("{}: {}{},", f.name, contender.read(f), contender.primitive(f)));
    let decode = format!("let word = {loaded}; *output = {values} {{ {reads} }};");
    let write = contender.write(word, patched, &contender.checked(patched, "*input"));
    let patch =
        format!("let mut word = {}; {write} {}", contender.wrap(word, "*output"), store("word"));

    let fields = word.each(|field| format!("{}: {},", field.name, contender.field_type(field)));
    let (mut typed, mut declaration) =
        ("Typed".to_owned(), format!("#[derive(Default)] pub struct Typed {{ {fields} }}"));
    let reads = word.each(|field| format!("{}: {},", field.name, contender.read(field)));
    let mut pack = store(&contender.build(word, &input));
    let mut unpack = format!("let word = {loaded}; *output = Typed {{ {reads} }};");
    match contender {
        GpuInstr => {
            typed = format!("{name}Fields");
            pack = store(&format!("{name}::from_fields(*input)"));
            unpack = format!("*output = {loaded}.to_fields();");
        }
        GpuInstrNested => {
            let each = |text: &dyn Fn(&str, &str) -> String| -> String {
                word.groups().map(|group| text(group.fields[0].group, &group.name)).collect()
            };
            let fields = each(&|group, ty| format!("{group}: {ty}Fields,"));
            declaration = format!("#[derive(Default)] pub struct Typed {{ {fields} }}");
            let fields =
                each(&|group, ty| format!("{group}: {ty}::from_fields(input.{group}).into(),"));
            pack = store(&format!("{name}::from_fields({name}Fields {{ {fields} }})"));
            let reads = each(&|group, _| format!("{group}: word.{group}().view().to_fields(),"));
            unpack = format!("let word = {loaded}; *output = Typed {{ {reads} }};");
        }
        C => typed = values.clone(),
        _ => {}
    }

    let kernels = [
        ("encode", &values, &raw, encode),
        ("decode", &raw, &values, decode),
        ("patch", &patched.primitive(), &raw, patch),
        ("pack", &typed, &raw, pack),
        ("unpack", &raw, &typed, unpack),
    ]
    .map(|(kernel, input, output, body)| {
        let symbol = symbol(contender, word, kernel);
        let head = format!("fn {symbol}(input: &{input}, output: &mut {output})");
        // In a section of its own, a kernel is not merged with another that has the same code.
        let attributes = format!(
            "#[unsafe(no_mangle)] #[unsafe(link_section = \".text.{symbol}\")] #[inline(never)]"
        );
        match contender {
            C => format!("unsafe extern \"C\" {{ pub safe {head}; }}\n"),
            _ => format!("{attributes} pub {head} {{ {body} }}\n"),
        }
    });
    let (module, kernels) = (contender.module(), kernels.concat());
    format!(
        "mod {module}_{name} {{ use layouts::{module}::*; use super::{values};\n{declaration}\n{kernels} }}
        use {module}_{name}::*;\n"
    )
}

/// The kernels of [`Contender::C`].
pub fn c_source(words: &[Word]) -> String {
    let mut source = "#include <stdbool.h>\n#include <stdint.h>\n".to_owned();
    for word in words {
        let (Word { name, bits, .. }, patched) = (word, word.patched());
        let primitive = |field: &Field| match field.primitive().strip_prefix('u') {
            Some(bits) => format!("uint{bits}_t"),
            None => "bool".to_owned(),
        };
        let values = word.each(|field| format!("{} {};", primitive(field), field.name));
        let fields = word.each(|field| format!("uint32_t {} : {};", field.name, field.width));
        let copy = word.each(|field| format!(".{0} = input->{0},", field.name));
        source += &format!(
            "typedef struct {{ {values} }} {name}Values;
            typedef struct {{ {fields} }} {name};
            _Static_assert(sizeof({name}) * 8 == {bits}, \"no padding\");\n"
        );
        let values = format!("{name}Values");
        for (kernel, input, output) in [
            ("encode", &values, name),
            ("pack", &values, name),
            ("decode", name, &values),
            ("unpack", name, &values),
        ] {
            let symbol = symbol(C, word, kernel);
            source += &format!(
                "void {symbol}(const {input} *restrict input, {output} *restrict output) {{ *output = ({output}) {{ {copy} }}; }}\n"
            );
        }
        let (symbol, ty, field) = (symbol(C, word, "patch"), primitive(patched), &patched.name);
        source += &format!(
            "void {symbol}(const {ty} *input, {name} *output) {{ output->{field} = *input; }}\n"
        );
    }
    source
}
