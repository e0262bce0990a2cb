//! C names as Rust spells them.

use std::collections::{HashMap, HashSet};

use heck::{ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};

/// Keywords of any edition that can be written `r#name`.
const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum \
    extern false final fn for gen if impl in let loop macro match mod move mut override priv pub \
    ref return static struct trait true try type typeof unsafe unsized use virtual where while yield";
/// The other keywords, and methods that every word has.
const NO_FIELD: &str = "crate self super new from_bits to_bits from_fields to_fields from_le_bytes \
    to_le_bytes from_be_bytes to_be_bytes clone default from";
const NO_TYPE: &str =
    "Self Option Some None Result Ok Err Box String Vec Default Clone Copy From Into";
const NO_VARIANT: &str = "Self BITS LAYOUT";

/// The names that are in use in one namespace.
#[derive(Default)]
pub struct Names {
    taken: HashSet<String>,
    /// How often each name was asked for in vain, so that many clashes cost linear time.
    clashes: HashMap<String, usize>,
}

impl Names {
    fn without(reserved: &str) -> Self {
        Self { taken: reserved.split(' ').map(String::from).collect(), clashes: HashMap::new() }
    }

    pub fn of_types() -> Self {
        Self::without(NO_TYPE)
    }

    pub fn of_variants() -> Self {
        Self::without(NO_VARIANT)
    }

    /// Takes `name` and what `derived` makes of it, if all of them are free.
    fn try_take(&mut self, name: &str, derived: impl Fn(&str) -> Vec<String>) -> bool {
        let mut all = derived(name);
        all.push(name.into());
        let free = !all.iter().any(|name| self.taken.contains(name));
        self.taken.extend(all.into_iter().filter(|_| free));
        free
    }

    /// Takes `wanted`, or else the first that is free of `Name2`, `Name3` or `name_`, `name3`, ...
    fn take_with(&mut self, wanted: &str, derived: fn(&str) -> Vec<String>) -> String {
        let mut name = wanted.to_owned();
        while !self.try_take(&name, derived) {
            let clashes = self.clashes.entry(wanted.into()).or_default();
            *clashes += 1;
            name = match *clashes {
                1 if wanted.starts_with(char::is_lowercase) => format!("{wanted}_"),
                count => format!("{wanted}{}", count + 1),
            };
        }
        name
    }

    pub fn take(&mut self, wanted: &str) -> String {
        self.take_with(wanted, |_| Vec::new())
    }

    /// Takes a type's name and, for a struct, that of its twin.
    pub fn take_type(&mut self, wanted: &str, is_struct: bool) -> String {
        match is_struct {
            true => self.take_with(wanted, |name| vec![format!("{name}Fields")]),
            false => self.take(wanted),
        }
    }
}

/// Distinct names for a record's fields, each with whether C gave it. Those that need no change
/// choose first, and those that we made up last.
pub fn fields(wanted: &[(String, bool)]) -> Vec<String> {
    let mut names = Names::without(NO_FIELD);
    let setters = |name: &str| vec![format!("with_{name}"), format!("set_{name}")];
    let mut chosen: Vec<_> = wanted.iter().map(|(name, _)| field(name)).collect();
    let mut order = Vec::from_iter(0..wanted.len());
    order.sort_by_key(|&index| (!wanted[index].1, wanted[index].0 != chosen[index]));
    for index in order {
        chosen[index] = names.take_with(&chosen[index], setters);
    }
    chosen
}

/// A field's name as an identifier.
pub fn escaped(name: &str) -> String {
    let is_keyword = KEYWORDS.split(' ').any(|keyword| keyword == name);
    format!("{}{name}", if is_keyword { "r#" } else { "" })
}

/// A leading `_` goes, as it would make the field padding.
fn field(name: &str) -> String {
    starting_with_letter(name.to_snake_case(), "field_")
}

pub fn constant(name: &str) -> String {
    starting_with_letter(name.to_shouty_snake_case(), "VALUE_")
}

/// `Foo` for `foo_t`, `_foo_s` and `ns::FOO`.
pub fn of_type(name: &str) -> String {
    let name = super::c::unscoped(name);
    let suffixes = ["_t", "_s", "_e", "_u"];
    let stem = suffixes.iter().find_map(|suffix| name.strip_suffix(suffix));
    starting_with_letter(camel(stem.unwrap_or(name)), "Type")
}

/// `V2` for `gpu::v2::Inst`, and nothing for a name without a scope.
pub fn of_scope(name: &str) -> String {
    let scope = &name[..name.len() - super::c::unscoped(name).len()];
    scope.strip_suffix("::").map(of_type).unwrap_or_default()
}

/// Keeps a `_` between digits, so that `RGB_5_6_5` stays legible.
pub fn camel(name: &str) -> String {
    let mut camel = String::new();
    for word in name.to_snake_case().split('_') {
        let is_digit = |c: char| c.is_ascii_digit();
        if camel.ends_with(is_digit) && word.starts_with(is_digit) {
            camel.push('_');
        }
        camel += &word.to_upper_camel_case();
    }
    camel
}

pub fn starting_with_letter(name: String, prefix: &str) -> String {
    match name.starts_with(char::is_alphabetic) {
        true => name,
        false => format!("{prefix}{name}"),
    }
}

/// The whole words that all of `names` start with, with the `_` after them. Each name has more.
pub fn common_prefix<'a>(names: &[&'a str]) -> &'a str {
    let [first, _, ..] = names else { return "" };
    let ends = first.rmatch_indices('_').map(|(at, _)| at + 1);
    let goes_on = |name: &str, prefix| {
        (name.strip_prefix(prefix)).is_some_and(|rest: &str| rest.starts_with(char::is_alphabetic))
    };
    ends.map(|end| &first[..end])
        .find(|prefix| names.iter().all(|name| goes_on(name, *prefix)))
        .unwrap_or("")
}
