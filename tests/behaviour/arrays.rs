//! Arrays of fields.

use gpu_instr::{Word, gpu_instr, i3, set, u2, u6, u60};

use crate::enums::Channel::{self, W, X, Y, Z};
use crate::sample::{Cat2, Cat2Opc};

const LANES: usize = 4;

#[gpu_instr(bits = 256)]
struct Arrays {
    swizzle: [Channel; LANES],
    #[default([true, false, false, true])]
    mask: [bool; 4],
    grid: [[i3; 2]; 3],
    ops: [Result<Cat2Opc, u6>; 6],
    words: [Cat2; 2],
    #[at(194)]
    _pad: u60,
    last: u2,
}

#[test]
fn element_zero_has_the_lowest_bits() {
    let mut word = Arrays::from_le_bytes([0; 32]).with_swizzle([W, Z, Y, X]);
    set!(word.grid[1][0] = i3!(-2));
    set!(word.ops[5] = Err(u6::MAX));
    assert_eq!(word.to_le_bytes()[..9], [0x1b, 0, 0x18, 0, 0, 0, 0, 0xf0, 3]);
    assert_eq!(word.swizzle(), [W, Z, Y, X]);
    assert_eq!(word.grid().map(|row| row.map(i3::get)), [[0, 0], [-2, 0], [0, 0]]);
    assert_eq!(word.ops()[4..], [Ok(Cat2Opc::AddF), Err(u6::MAX)]);
}

#[test]
fn elements_bring_their_defaults_and_rules() {
    let mut word = Arrays::new();
    assert_eq!((word.mask(), word.words()), ([true, false, false, true], [Cat2::new(); 2]));
    assert!(word.must_be_ok());
    set!(word.words[1].dst = 9);
    assert_eq!(Arrays::from_fields(word.to_fields()), word);
    let place = Arrays::LAYOUT.find("words[1].dst").unwrap();
    assert_eq!((place.lsb, place.read(&word.to_le_bytes())), (162, Some(9)));
    set!(word.words[1] = Cat2::from_bits(0));
    assert!(!word.must_be_ok());
}
