//! C enums as Rust enums, or as constants where they can't be that.

use std::collections::{HashMap, HashSet};

use super::c::Enumerator;
use super::names::{self, Names};
use super::rust::{Constants, Enum, Ty};

/// Whether a field of this width can have the enum as its type.
pub fn suits(enumerators: &[Enumerator], bits: u64) -> bool {
    bits <= 64 && !has_negative(enumerators) && enumerators.iter().any(|e| e.value >> bits == 0)
}

pub fn has_negative(enumerators: &[Enumerator]) -> bool {
    enumerators.iter().any(|e| e.value < 0)
}

/// Several tables in one enum, as opcodes often are, would make a misleading Rust enum.
pub fn repeats_values(enumerators: &[Enumerator]) -> bool {
    let distinct: HashSet<_> = enumerators.iter().map(|e| e.value).collect();
    distinct.len() * 4 < enumerators.len() * 3
}

/// The fewest bits that hold every value.
pub fn least_bits(enumerators: &[Enumerator]) -> u64 {
    let magnitude = |e: &Enumerator| if e.value < 0 { !e.value } else { e.value };
    let all = enumerators.iter().map(magnitude).fold(1, |a, b| a | b);
    u64::from(all.ilog2() + 1) + u64::from(has_negative(enumerators))
}

impl Enum {
    /// Adds the variants, without the prefix that they share.
    pub fn fill(&mut self, enumerators: &[Enumerator]) {
        let c_names: Vec<_> = enumerators.iter().map(|e| e.name.as_str()).collect();
        let prefix = names::common_prefix(&c_names).len();
        let (mut taken, mut by_value) = (Names::of_variants(), HashMap::<_, String>::new());
        for Enumerator { name, value } in enumerators {
            // C++ code often writes `kName`.
            let is_word = |rest: &&str| rest.starts_with(char::is_uppercase);
            let stem = &name[prefix..];
            let stem = stem.strip_prefix('k').filter(is_word).unwrap_or(stem);
            if value >> self.bits != 0 {
                self.left_out.push(name.clone());
            } else if let Some(variant) = by_value.get(value) {
                let synonym = taken.take(&names::constant(stem));
                self.synonyms.push((synonym, variant.clone()));
            } else {
                let variant = taken.take(&names::starting_with_letter(names::camel(stem), "V"));
                by_value.insert(value, variant.clone());
                self.variants.push((variant, *value));
            }
        }
    }

    /// The type of a field that holds it.
    pub fn field_type(&self) -> Ty {
        let (name, bits) = (self.name.clone(), self.bits);
        match self.variants.len() as u128 == 1 << bits {
            true => Ty::Named(name),
            false => Ty::Fallible { name, bits },
        }
    }
}

pub fn constants(
    name: Option<&String>,
    enumerators: &[Enumerator],
    taken: &mut Names,
) -> Constants {
    let signed = has_negative(enumerators);
    let bits = least_bits(enumerators).next_power_of_two().max(8);
    let reason = if signed { "negative" } else { "repeated" };
    let constant = |e: &Enumerator| (taken.take(&names::constant(&e.name)), e.value);
    Constants {
        remark: name.map(|name| format!("`{name}`, which has {reason} values.")),
        ty: Ty::Int { signed, bits },
        values: enumerators.iter().map(constant).collect(),
    }
}
