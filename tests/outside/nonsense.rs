//! Declarations put together at random. The macro may refuse them, but not panic or emit bad syntax.

use crate::project::Project;
use crate::random::Random;

const OPTIONS: &[&str] = &[
    "bits = 1",
    "bits = 8",
    "bits = 8",
    "bits = 8, tagged",
    "bits = 64",
    "bits = 65",
    "bits = 128, tagged",
    "bits = 4096",
    "bits = 0",
    "bits = -1",
    "bits = 99999999999999999999999999999999999999999",
    "bits",
    "",
    "bits = N",
    "bits = 8, custom",
    "bits = 70, custom_debug",
    "bits = 8 8",
    "= 8",
    "bits = 8, fields_derive",
];
const ATTRIBUTES: &[&str] = &[
    "",
    "",
    "",
    "",
    "",
    "",
    "#[at(0)]",
    "#[at(7)]",
    "#[at(4096)]",
    "#[at]",
    "#[bits(3)]",
    "#[bits(200)]",
    "#[bits(0)]",
    "#[tag(1)]",
    "#[tag(-1)]",
    "#[tag(N)]",
    "#[tag()]",
    "#[tag = 1]",
    "#[must_be(340282366920938463463374607431768211455)]",
    "#[default]",
    "#[default(1)]",
    "#[default(\"\")]",
    "#[join(a)]",
    "#[join(a, b)]",
    "#[join(b, b)]",
    "#[join()]",
    "#[fallback]",
    "#[cfg(test)]",
    "#[cfg_attr(true, tag(0))]",
    "#[doc(alias = \"x\")]",
    "#[derive(Clone)]",
];
const NAMES: &[&str] =
    &["a", "a", "b", "b", "_c", "r#type", "new", "set_a", "__", "_1", "self_", "é", "unclaimed"];
const TYPES: &[&str] = &[
    "bool",
    "u1",
    "u4",
    "u4",
    "u8",
    "i7",
    "u64",
    "i128",
    "u0",
    "u129",
    "f32",
    "Byte",
    "Byte",
    "[u4; 2]",
    "[Byte; N]",
    "[u8; 0]",
    "[[u128; 4294967295]; 4294967295]",
    "Result<Byte, u8>",
    "Result<u8, Byte>",
    "&u8",
    "()",
    "Self",
    "é",
];
const VALUES: &[&str] = &[
    "",
    "",
    "= 0",
    "= 255",
    "= -1",
    "= N as isize",
    "= 340282366920938463463374607431768211455",
    "(u8)",
];

fn declaration(index: usize, random: &mut Random) -> String {
    let form = random.pick(&["struct", "struct", "union", "enum", "newtype"]);
    let mut body = String::new();
    for _ in 0..random.below(4) {
        let [first, second, name, ty, value] =
            [ATTRIBUTES, ATTRIBUTES, NAMES, TYPES, VALUES].map(|list| random.pick(list));
        body += &match form {
            "enum" => format!("{first} {name} {value},"),
            "newtype" => format!("{first} {ty},"),
            _ => format!("{first} {second} {name}: {ty},"),
        };
    }
    let item = match form {
        "newtype" => format!("struct T{index}({body});"),
        _ => format!("{form} T{index} {{ {body} }}"),
    };
    format!("#[gpu_instr({})] {item}\n", random.pick(OPTIONS))
}

#[test]
fn the_macro_never_panics() {
    let mut random = Random::seeded();
    let items = String::from_iter((0..600).map(|index| declaration(index, &mut random)));
    let source = format!(
        "use gpu_instr::*; const N: usize = 2; #[gpu_instr(bits = 8)] struct Byte {{ all: u8 }}\n{items}"
    );
    let project = Project::new("nonsense", "gpu-instr", "lib.rs", &source);
    let output = project.cargo(&["check", "--message-format=short"]).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(errors.contains("its fields cover"), "the macro didn't run:\n{errors}");
    let faults = [
        "attribute panicked",
        "internal compiler error",
        "expected one of",
        "expected expression, found",
    ];
    let found = Vec::from_iter(
        errors.lines().filter(|line| faults.iter().any(|fault| line.contains(fault))),
    );
    assert!(found.is_empty(), "in {}: {found:#?}", project.directory.display());
}
