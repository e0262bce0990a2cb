//! The table that `explain` prints for one reading of an instruction.

use anstyle::Style;
use gpu_instr::layout::render::Bits;
use gpu_instr::layout::{Kind, Place, Role};
use isa_common::Reading;

use crate::failure::Failure;
use crate::highlight::ERROR;
use crate::output::Stdout;

struct Row {
    lsb: u32,
    /// The bits, the field, its raw value, and what that means.
    columns: [String; 4],
    /// What is wrong with it.
    mark: Option<String>,
}

pub struct Table<'a> {
    pub reading: &'a Reading,
    bytes: &'a [u8],
    /// Whether each bit has a row.
    covered: Vec<bool>,
    rows: Vec<Row>,
    /// Plain unions, whose member in use a further word may give.
    unions: Vec<(String, Place)>,
}

impl<'a> Table<'a> {
    pub fn new(reading: &'a Reading, bytes: &'a [u8]) -> Self {
        let heading = Row {
            lsb: 0,
            columns: ["bits", "field", "value", "meaning"].map(String::from),
            mark: None,
        };
        let mut table = Self {
            reading,
            bytes: &bytes[..reading.len.min(bytes.len())],
            covered: vec![false; reading.len * 8],
            rows: vec![heading],
            unions: Vec::new(),
        };
        let mut outer = "";
        for word in &reading.words {
            let path = if word.name.starts_with('.') {
                format!("{outer}{}", word.name)
            } else {
                outer = word.name;
                outer.into()
            };
            table.add(path, word.place(), true);
        }
        table.add_unions();
        table.add_the_rest();
        table.rows.sort_by_key(|row| row.lsb);
        table
    }

    /// How many fields have something wrong.
    pub fn marks(&self) -> usize {
        self.rows.iter().filter(|row| row.mark.is_some()).count()
    }

    pub fn print(&self, stdout: &mut Stdout) -> Result<(), Failure> {
        stdout.print(format_args!("{}\n\n", self.reading.text.trim_end()))?;
        let widest = |column: usize| self.rows.iter().map(|row| row.columns[column].len()).max();
        let [w0, w1, w2] = [0, 1, 2].map(|column| widest(column).unwrap_or(0));
        let alarm = if stdout.colour { ERROR } else { Style::new() };
        for Row { columns, mark, .. } in &self.rows {
            let [bits, field, value, meaning] = columns;
            let line = format!("{bits:>w0$}  {field:w1$}  {value:>w2$}  ");
            match mark {
                Some(mark) => stdout.print(format_args!("{alarm}! {line}{mark}{alarm:#}\n"))?,
                None => stdout.print(format_args!("  {}\n", (line + meaning).trim_end()))?,
            }
        }
        Ok(())
    }

    /// Adds the fields in use within a place.
    fn add(&mut self, path: String, place: Place, is_word: bool) {
        let within = |name: &str| match path.is_empty() {
            true => name.to_owned(),
            false => format!("{path}.{name}"),
        };
        if !matches!(place.role, Role::Plain | Role::Member | Role::Fallback) {
            return self.add_leaf(path, place);
        }
        match (place.layout.kind, place.active_member(self.bytes)) {
            (_, Some(member)) => self.add(within(member.name), place.child(member), is_word),
            _ if self.reading.meaning(&path).is_some() => self.add_leaf(path, place),
            (Kind::Union { tagged: false, .. }, _) if !is_word => self.unions.push((path, place)),
            (Kind::Struct { fields }, _) => {
                for field in fields {
                    self.add(within(field.name), place.child(field), false);
                }
            }
            (Kind::Array { .. }, _) => {
                for (index, element) in (0..).map_while(|n| place.element(n)).enumerate() {
                    self.add(format!("{path}[{index}]"), element, false);
                }
            }
            _ => self.add_leaf(path, place),
        }
    }

    fn add_leaf(&mut self, path: String, place: Place) {
        let Some(raw) = place.read(self.bytes) else {
            return;
        };
        for (lsb, width) in place.ranges() {
            self.covered[lsb as usize..][..width as usize].fill(true);
        }
        let value = number(raw);
        let is_variant = |variant: &gpu_instr::layout::Variant| u128::from(variant.value) == raw;
        let given = self.reading.meaning(&path).map(String::from);
        let (meaning, mark) = match (place.role, place.layout.kind) {
            (Role::MustBe(wanted), _) if raw != wanted => {
                (None, Some(format!("must be {}", number(wanted))))
            }
            (Role::Tag(wanted), _) if raw != wanted => {
                (None, Some(format!("the tag is {}", number(wanted))))
            }
            (Role::Padding, _) if raw != 0 => (None, Some("stray bits in padding".into())),
            _ if given.is_some() => (given, None),
            (Role::MustBe(_), _) => (Some("as it must be".into()), None),
            (Role::Tag(_), _) => (Some("tag".into()), None),
            (Role::Padding, _) => (Some("padding".into()), None),
            (Role::Part, _) => (Some("part of a join".into()), None),
            (_, Kind::Union { tagged: true, .. }) if place.active_member(self.bytes).is_none() => {
                (None, Some(format!("no member of {} has these tags", place.layout)))
            }
            (_, Kind::Enum { variants }) if !variants.iter().any(is_variant) => {
                (None, Some(format!("no {} has this value", place.layout)))
            }
            (_, Kind::Union { fields, .. }) => {
                let names = Vec::from_iter(fields.iter().map(|member| member.name));
                (Some(names.join(" or ")), None)
            }
            _ => (Some(place.value(self.bytes).to_string()), None),
        };
        let name = if path.is_empty() { place.layout.to_string() } else { path };
        let meaning = meaning.filter(|meaning| *meaning != value);
        self.rows.push(Row {
            lsb: place.lsb,
            columns: [Bits(place).to_string(), name, value, meaning.unwrap_or_default()],
            mark,
        });
    }

    /// Adds as a whole each plain union of which no member is known to be in use.
    fn add_unions(&mut self) {
        for (path, place) in std::mem::take(&mut self.unions) {
            let bits = self.covered.iter().skip(place.lsb as usize);
            if !bits.take(place.width() as usize).any(|covered| *covered) {
                self.add_leaf(path, place);
            }
        }
    }

    /// Adds the bits that no word in use has, in runs that stay within 32-bit words.
    fn add_the_rest(&mut self) {
        let is_set = |bit: usize| self.bytes.get(bit / 8).is_some_and(|b| b >> (bit % 8) & 1 == 1);
        let mut lsb = 0;
        for run in self.covered.chunks(32).flat_map(|word| word.chunk_by(PartialEq::eq)) {
            let end = lsb + run.len();
            if !run[0] {
                let raw = (lsb..end).rev().fold(0, |raw, bit| raw * 2 + u128::from(is_set(bit)));
                let high = if run.len() > 1 { format!("{}:", end - 1) } else { String::new() };
                self.rows.push(Row {
                    lsb: lsb as u32,
                    columns: [format!("{high}{lsb}"), "-".into(), number(raw), "unused".into()],
                    mark: (raw != 0).then(|| "stray bits in no field".into()),
                });
            }
            lsb = end;
        }
    }
}

fn number(raw: u128) -> String {
    match raw {
        ..1024 => raw.to_string(),
        _ => format!("{raw:#x}"),
    }
}
