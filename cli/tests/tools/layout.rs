//! `gpu-isa layout`.

use serde_json::Value;

use crate::current::assert_current;
use crate::folder::{Folder, Run};

fn layout(arguments: &str) -> Run {
    Folder::with(&[]).run(format!("layout {arguments}").trim())
}

#[test]
fn it_lists_every_isa_or_one() {
    let all = layout("").text();
    for family in ["a3xx", "gen", "midgard", "r600", "visa"] {
        let ours = |text: &str| text.lines().filter(|line| line.starts_with(family)).count();
        let one = layout(family).text();
        assert!(ours(&all) > 20 && ours(&all) + 1 == one.lines().count());
    }
    assert_eq!(layout("cayman").text(), layout("r600").text());
}

#[test]
fn a_type_has_many_names() {
    let table = layout("a3xx::Cat2").text();
    assert!(table.starts_with("Cat2: struct, 64 bits"));
    for name in ["Cat2", "cat2", "instr_cat2_t", "isa_a3xx::word::Cat2"] {
        assert_eq!(layout(name).text(), table, "{name}");
    }
    assert!(layout("t860::Swizzle").text().starts_with("Swizzle: struct, 8 bits"));
}

#[test]
fn a_wrong_name_gets_offers() {
    layout("Swizzle").assert_fails(2, "midgard::Swizzle, gen::Swizzle, r600::Swizzle");
    layout("Cat").assert_fails(2, "there is a3xx::Cat0, ");
    layout("gen::Cat2").assert_fails(2, "no type is called `gen::Cat2`");
    layout("--format svg").assert_fails(2, "a diagram shows one type");
}

#[test]
fn every_type_is_found_and_its_json_is_sound() {
    let json = |name: &str| -> Value {
        serde_json::from_str(&layout(&format!("--format json {name}")).text()).unwrap()
    };
    let index = json("");
    assert_eq!(index["version"], 1);
    for entry in index["types"].as_array().unwrap() {
        let whole = json(entry["name"].as_str().unwrap());
        assert_eq!((&whole["type"], &whole["width"]), (&entry["type"], &entry["width"]));
    }
}

/// A page shows `img/ISA-Type.svg`.
#[test]
fn the_diagrams_in_the_docs_are_current() {
    for page in ["a3xx", "gen", "midgard", "r600", "visa", "tools"] {
        let path = format!("{}/../docs/{page}.md", env!("CARGO_MANIFEST_DIR"));
        let text = std::fs::read_to_string(path).unwrap();
        let links = text.split("](img/").skip(1);
        let names = Vec::from_iter(links.map(|rest| rest.split_once(".svg)").unwrap().0));
        assert!(!names.is_empty(), "{page} has no diagram");
        for name in names {
            let diagram = layout(&format!("{} --format svg", name.replace('-', "::"))).text();
            assert_current(&format!("../docs/img/{name}.svg"), &diagram);
        }
    }
}

#[test]
fn the_commands_in_the_docs_are_current() {
    let page = include_str!("../../../docs/tools.md");
    let examples = Vec::from_iter(page.split("$ gpu-isa ").skip(1));
    assert_eq!(examples.len(), 2);
    for example in examples {
        let (arguments, rest) = example.split_once('\n').unwrap();
        let shown = rest.split_once("```").unwrap().0;
        assert_eq!(Folder::with(&[]).run(arguments).text(), shown);
    }
}
