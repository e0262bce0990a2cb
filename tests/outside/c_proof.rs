//! Random layouts, compiled by the C compiler and by the macro.
//!
//! For each layout, both programs print its size, read every field from random bytes, and write
//! every field in turn, printing the bytes each time. GCC and Clang fill bitfields from bit 0 up
//! only on little-endian hosts.

#![cfg(target_endian = "little")]

use std::process::Command;
use std::{env, fs};

use crate::project::{Project, output_of};
use crate::random::Random;

const LAYOUTS: usize = 300;

/// A struct or union, which later ones may contain.
struct Layout {
    bits: usize,
    leaves: Vec<Leaf>,
}

#[derive(Clone)]
struct Leaf {
    path: String,
    bits: usize,
    signed: bool,
}

#[derive(Default)]
struct Programs {
    layouts: Vec<Layout>,
    c: String,
    rust: String,
}

impl Programs {
    /// An earlier layout that `fits`, and isn't too rich in fields.
    fn earlier(&self, random: &mut Random, fits: impl Fn(usize) -> bool) -> Option<usize> {
        let suits = |&index: &usize| {
            fits(self.layouts[index].bits) && self.layouts[index].leaves.len() <= 10
        };
        let suitable = Vec::from_iter((0..self.layouts.len()).filter(suits));
        (!suitable.is_empty()).then(|| random.pick(&suitable))
    }

    fn declare(&mut self, random: &mut Random) {
        let bits = random.pick(&[8, 16, 16, 24, 32, 32, 32, 48, 64, 64, 64, 72, 128, 128, 256]);
        let is_union =
            random.below(3) == 0 && self.earlier(random, |width| width == bits).is_some();
        let (mut c, mut rust, mut leaves) = (String::new(), String::new(), Vec::new());
        let mut used = 0;
        for field in 0.. {
            let (name, left) = (format!("f{field}"), bits - used);
            // C can nest only at a whole byte.
            let nests = is_union || used % 8 == 0 && random.below(2) == 0;
            let fits = |width| {
                if is_union { width == bits } else { width <= left }
            };
            let width = if let Some(index) = self.earlier(random, fits).filter(|_| nests) {
                let Layout { bits, leaves: inner } = &self.layouts[index];
                let hint =
                    if random.below(2) == 0 { format!("#[bits({bits})]") } else { String::new() };
                c += &format!("T{index} {name}; ");
                rust += &format!("{hint} {name}: T{index}, ");
                leaves.extend(
                    inner
                        .iter()
                        .map(|leaf| Leaf { path: format!("{name}.{}", leaf.path), ..*leaf }),
                );
                *bits
            } else {
                let most = random.pick(&[8, 16, 64]).min(left);
                let width =
                    if random.below(4) == 0 { 8 - used % 8 } else { 1 + random.below(most) };
                let signed = random.below(2) == 0;
                c += &format!(
                    "{} long long {name} : {width}; ",
                    if signed { "signed" } else { "unsigned" }
                );
                let leaf = Leaf { path: name.clone(), bits: width, signed };
                rust += &format!("{name}: {}, ", leaf.rust_type());
                leaves.push(leaf);
                width
            };
            used += if is_union { 0 } else { width };
            if used == bits || is_union && field > random.below(2) {
                break;
            }
        }
        let (index, keyword) = (self.layouts.len(), if is_union { "union" } else { "struct" });
        self.c += &format!("typedef {keyword} __attribute__((packed)) {{ {c} }} T{index};\n");
        self.rust += &format!("#[gpu_instr(bits = {bits})] {keyword} T{index} {{ {rust} }}\n");
        self.layouts.push(Layout { bits, leaves });
        self.exercise(index, random);
    }

    fn exercise(&mut self, index: usize, random: &mut Random) {
        let Layout { bits, leaves } = &self.layouts[index];
        let bytes = String::from_iter((0..bits / 8).map(|_| format!("{},", random.below(256))));
        let mut c = format!(
            "T{index} w; memcpy(&w, (unsigned char[]) {{ {bytes} }}, sizeof w); puts(\"T{index}\");\n"
        );
        let mut rust =
            format!("let mut w = T{index}::from_le_bytes([{bytes}]); println!(\"T{index}\");\n");
        if bits.is_power_of_two() {
            c += "value(sizeof w);\n";
            rust += "value(size_of_val(&w) as i128);\n";
        }
        for leaf @ Leaf { path, bits, signed } in leaves {
            let new = match signed {
                true => i128::from(random.bits().cast_signed() >> (64 - bits)),
                false => i128::from(random.bits() >> (64 - bits)),
            };
            let (getters, ty) = (path.replace('.', "()."), leaf.rust_type());
            let (read, literal) = match bits {
                8 | 16 | 32 | 64 => ("", new.to_string()),
                _ => (".get()", format!("{ty}::wrapping_new({new})")),
            };
            c += &format!(
                "value(w.{path}); w.{path} = (long long) {}ull; dump(&w, sizeof w);\n",
                new as u64
            );
            rust += &format!(
                "value(w.{getters}(){read} as i128); set!(w.{path} = {literal}); dump(&w.to_le_bytes());\n"
            );
        }
        self.c += &format!("static void test{index}(void) {{ {c} }}\n");
        self.rust += &format!("fn test{index}() {{ {rust} }}\n");
    }
}

impl Leaf {
    fn rust_type(&self) -> String {
        format!("{}{}", if self.signed { 'i' } else { 'u' }, self.bits)
    }
}

const C_PRELUDE: &str = r#"#include <stdio.h>
#include <string.h>
static void value(__int128 v) { printf("%s%llu\n", v < 0 ? "-" : "", (unsigned long long) (v < 0 ? -v : v)); }
static void dump(const void *bytes, size_t len) {
    for (size_t i = 0; i < len; i++) printf("%s%02x", i ? ", " : "[", ((const unsigned char *) bytes)[i]);
    puts("]");
}
"#;

const RUST_PRELUDE: &str = r#"use gpu_instr::*;
fn value(value: i128) { println!("{value}"); }
fn dump(bytes: &[u8]) { println!("{bytes:02x?}"); }
"#;

#[test]
fn random_layouts_agree_with_the_c_compiler() {
    let (mut programs, mut random) = (Programs::default(), Random::seeded());
    (0..LAYOUTS).for_each(|_| programs.declare(&mut random));
    let Programs { layouts, c, rust } = programs;
    let leaves = Vec::from_iter(layouts.iter().flat_map(|layout| &layout.leaves));
    assert!(
        rust.matches("] union").count() > 50
            && leaves.iter().any(|leaf| leaf.path.matches('.').count() > 2)
    );

    let calls = String::from_iter((0..LAYOUTS).map(|index| format!("test{index}();")));
    let project = Project::new(
        "proof",
        "gpu-instr",
        "main.rs",
        &format!("{RUST_PRELUDE}{rust}fn main() {{ {calls} }}"),
    );
    let [source, program] = ["proof.c", "proof-c"].map(|name| project.directory.join(name));
    fs::write(&source, format!("{C_PRELUDE}{c}int main(void) {{ {calls} }}")).unwrap();
    let compiler = env::var("CC").unwrap_or_else(|_| "cc".to_owned());
    output_of(
        Command::new(compiler)
            .args(["-w", "-Wno-packed-bitfield-compat", "-o"])
            .args([&program, &source]),
    );

    let (from_c, from_rust) = (output_of(&mut Command::new(program)), project.succeed(&["run"]));
    assert!(from_c.lines().count() > 2 * leaves.len());
    for (c, rust) in from_c.split('T').zip(from_rust.split('T')) {
        assert_eq!(rust, c, "the programs are in {}", project.directory.display());
    }
    assert_eq!(from_rust.len(), from_c.len());
}
