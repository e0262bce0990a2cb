//! The port of the porting guide.

use std::collections::HashSet;

use gpu_instr::layout::render::Svg;
use gpu_instr_examples::vc4::Vc4;
use gpu_instr_examples::vc4::word::{Alu, Instr};
use isa_common::Isa;

fn line(word: u64) -> String {
    Vc4.explain(&word.to_le_bytes()).unwrap().remove(0).text
}

#[test]
fn each_format_prints() {
    assert_eq!(Alu::new().to_bits(), 0x100009e7_009e7000);
    assert_eq!(line(0x100009e7_009e7000), "nop");
    assert_eq!(line(0x10020027_15827d80), "or ra0, ra32, ra32");
    assert_eq!(line(0xe00400e7_3f800000), "ldi.zs ra3, 0x3f800000");
    assert_eq!(line(0xf03809e7_ffffffe0), "branch -32 {cond=3}");
}

#[test]
fn no_bit_is_hidden() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..200 {
        let word = random.u64(..);
        let neighbours = (0..64).map(|bit| word ^ 1 << bit);
        let lines: HashSet<_> = neighbours.chain([word]).map(line).collect();
        assert_eq!(lines.len(), 65, "{word:#x}");
    }
}

#[test]
fn faults_are_found_and_raw_lines_assemble() {
    let program = Vc4.assemble(".raw 0x099e7000, 0x100009e7\n.raw 0x00000000").unwrap();
    let offsets = Vec::from_iter(Vc4.check(&program).iter().map(|finding| finding.offset));
    assert_eq!(offsets, [0, 8]);
    assert!(Vc4.listing(&program).is_err());
}

/// `BLESS=1` redraws it.
#[test]
fn the_diagram_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/img/vc4-Instr.svg");
    let diagram = Svg(Instr::LAYOUT).to_string();
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(path, &diagram).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == diagram);
}
