//! The user's derives: the standard ones, serde's and bytemuck's.

use std::collections::HashSet;

use bytemuck::{Pod, Zeroable};
use gpu_instr::{gpu_instr, u1, u13, u60};
use serde::{Deserialize, Serialize};

#[gpu_instr(bits = 128)]
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Pod,
    Zeroable,
    Serialize,
    Deserialize,
)]
struct Long {
    low: u64,
    high: u64,
}

#[gpu_instr(bits = 32)]
#[derive(std::fmt::Debug, PartialOrd, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
union Short {
    unsigned: u32,
    float: f32,
}

#[gpu_instr(bits = 13)]
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct Odd {
    all: u13,
}

#[gpu_instr(bits = 124)]
#[derive(Serialize, Deserialize)]
struct LongOdd {
    low: u64,
    high: u60,
}

#[gpu_instr(bits = 1)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
enum Mode {
    Direct,
    #[serde(rename = "rel")]
    Relative,
}

#[test]
fn words_are_ordered_as_their_bits() {
    assert!(Long::from_bits(1 << 64) > Long::from_bits(2));
    assert!(Short::from_bits(1) < Short::from_bits(2));
    assert!(Mode::from_bits(u1!(0)) < Mode::Relative);
    assert_eq!(HashSet::from([Long::new(), Long::from_bits(0), Long::from_bits(1)]).len(), 2);
}

#[test]
fn bytemuck_casts_slices() {
    let words: &[Short] = bytemuck::cast_slice(&[0.5_f32, 2.0]);
    assert_eq!(words[1].unsigned(), 0x4000_0000);
    assert_eq!(bytemuck::cast::<_, Long>([1_u64, 2]).high(), 2);
    assert_eq!(Long::zeroed(), Long::new());
}

#[test]
fn serde_carries_the_bits() {
    let words = (Long::from_bits(2 << 64 | 1), Short::from_bits(3), Odd::from_bits(u13::MAX));
    let json = serde_json::to_string(&words).unwrap();
    assert_eq!(json, "[[1,2],3,8191]");
    assert_eq!(serde_json::from_str::<(Long, Short, Odd)>(&json).unwrap(), words);
    assert_eq!(
        serde_json::to_string(&[Mode::Direct, Mode::Relative]).unwrap(),
        r#"["direct","rel"]"#
    );
}

#[test]
fn serde_refuses_bits_above_the_width() {
    let error = serde_json::from_str::<Odd>("8192").unwrap_err();
    assert!(error.to_string().contains("above its 13 bits"), "{error}");
    assert!(serde_json::from_str::<LongOdd>(&format!("[0,{}]", 1_u64 << 60)).is_err());
    assert_eq!(serde_json::from_str::<LongOdd>("[0,7]").unwrap().high().get(), 7);
}

#[test]
fn a_word_of_several_limbs_may_be_packed() {
    #[gpu_instr(bits = 128)]
    #[repr(C, packed)]
    struct Packed {
        halves: [Short; 4],
    }

    assert_eq!((size_of::<Packed>(), align_of::<Packed>()), (16, 1));
    assert_eq!(Packed::from_bits(5 << 96).halves()[3].unsigned(), 5);
}
