//! `gpu-isa explain`.

use std::path::Path;

use anstyle::Style;
use gpu_instr::layout::render::Bits;
use gpu_instr::layout::{Kind, Place, Role};
use isa_common::Reading;

use crate::failure::Failure;
use crate::highlight::ERROR;
use crate::output::Stdout;
use crate::targets::TargetOption;
use crate::{input, snippet};

/// Take an instruction apart, field by field
///
/// It follows the union members that are in use, and marks with `!` a must-be field that has
/// another value and bits that should mean nothing but are set.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gpu-isa explain --target a3xx 4070040e108e000e
  gpu-isa explain --target a3xx 0x108e000e, 0x4070040e
  gpu-isa explain --target a3xx 0e 00 8e 10 0e 04 70 40")]
pub struct Explain {
    #[command(flatten)]
    target: TargetOption,
    /// Bytes, or words of 32, 64 or 128 bits, in the order of memory; `-` is standard input
    #[arg(required = true)]
    hex: Vec<String>,
}

impl Explain {
    pub fn run(self) -> Result<(), Failure> {
        let (name, text) = match self.hex.join(" ") {
            text if text == "-" => ("<stdin>", input::read_source(Path::new("-"), "<stdin>")?),
            text => ("<arguments>", text),
        };
        let bytes = isa_common::parse_hex_dump(&text).map_err(|errors| {
            snippet::show(name, &text, &errors.0[..1]);
            Failure::faulty(name, "these are not hex words")
        })?;
        let (mut stdout, mut offset) = (Stdout::new(), 0);
        loop {
            let readings = self
                .target
                .isa
                .explain(&bytes[offset..])
                .map_err(|finding| {
                    let offset = offset + finding.offset;
                    Failure::faulty(name, format!("byte {offset:#x}: {}", finding.reason))
                })?;
            for (index, reading) in readings.iter().enumerate() {
                stdout.print(if offset + index > 0 { "\n" } else { "" })?;
                print(&mut stdout, reading, &bytes[offset..])?;
            }
            stdout.flush()?;
            if readings.iter().all(|one| one.text.starts_with(".raw")) {
                return Err(Failure::faulty(
                    name,
                    format!("byte {offset:#x}: no instruction"),
                ));
            }
            let longest = readings.iter().map(|reading| reading.len).max();
            offset += longest.unwrap_or(bytes.len()).max(1);
            if offset >= bytes.len() {
                return Ok(());
            }
        }
    }
}

struct Row {
    lsb: u32,
    /// The bits, the field, its raw value, and what that means.
    columns: [String; 4],
    /// What is wrong with it.
    mark: Option<String>,
}

fn print(stdout: &mut Stdout, reading: &Reading, bytes: &[u8]) -> Result<(), Failure> {
    let heading = Row {
        lsb: 0,
        columns: ["bits", "field", "value", "meaning"].map(String::from),
        mark: None,
    };
    let mut table = Table {
        bytes: &bytes[..reading.len.min(bytes.len())],
        covered: vec![false; reading.len * 8],
        rows: vec![heading],
        unions: Vec::new(),
    };
    for word in &reading.words {
        table.add(word.name.into(), word.place(), true);
    }
    table.add_unions();
    table.add_the_rest();
    table.rows.sort_by_key(|row| row.lsb);

    stdout.print(format_args!("{}\n\n", reading.text.trim_end()))?;
    let widest = |column: usize| table.rows.iter().map(|row| row.columns[column].len()).max();
    let [w0, w1, w2] = [0, 1, 2].map(|column| widest(column).unwrap_or(0));
    let alarm = if stdout.colour { ERROR } else { Style::new() };
    for Row { columns, mark, .. } in &table.rows {
        let [bits, field, value, meaning] = columns;
        let line = format!("{bits:>w0$}  {field:w1$}  {value:>w2$}  ");
        match mark {
            Some(mark) => stdout.print(format_args!("{alarm}! {line}{mark}{alarm:#}\n"))?,
            None => stdout.print(format_args!("  {}\n", (line + meaning).trim_end()))?,
        }
    }
    Ok(())
}

struct Table<'a> {
    bytes: &'a [u8],
    /// Whether each bit has a row.
    covered: Vec<bool>,
    rows: Vec<Row>,
    /// Plain unions, whose member in use a further word may give.
    unions: Vec<(String, Place)>,
}

impl Table<'_> {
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
        let (meaning, mark) = match (place.role, place.layout.kind) {
            (Role::MustBe(wanted), _) if raw != wanted => {
                (None, Some(format!("must be {}", number(wanted))))
            }
            (Role::Tag(wanted), _) if raw != wanted => {
                (None, Some(format!("the tag is {}", number(wanted))))
            }
            (Role::Padding, _) if raw != 0 => (None, Some("stray bits in padding".into())),
            (Role::MustBe(_), _) => (Some("as it must be".into()), None),
            (Role::Tag(_), _) => (Some("tag".into()), None),
            (Role::Padding, _) => (Some("padding".into()), None),
            (Role::Part, _) => (Some("part of a join".into()), None),
            (_, Kind::Union { tagged: true, .. }) if place.active_member(self.bytes).is_none() => (
                None,
                Some(format!("no member of {} has these tags", place.layout)),
            ),
            (_, Kind::Enum { variants }) if !variants.iter().any(is_variant) => {
                (None, Some(format!("no {} has this value", place.layout)))
            }
            (_, Kind::Union { fields, .. }) => {
                let names = Vec::from_iter(fields.iter().map(|member| member.name));
                (Some(names.join(" or ")), None)
            }
            _ => (Some(place.value(self.bytes).to_string()), None),
        };
        let name = if path.is_empty() {
            place.layout.to_string()
        } else {
            path
        };
        let meaning = meaning.filter(|meaning| *meaning != value);
        self.rows.push(Row {
            lsb: place.lsb,
            columns: [
                Bits(place).to_string(),
                name,
                value,
                meaning.unwrap_or_default(),
            ],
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
        let is_set = |bit: usize| {
            self.bytes
                .get(bit / 8)
                .is_some_and(|b| b >> (bit % 8) & 1 == 1)
        };
        let mut lsb = 0;
        for run in self
            .covered
            .chunks(32)
            .flat_map(|word| word.chunk_by(PartialEq::eq))
        {
            let end = lsb + run.len();
            if !run[0] {
                let raw = (lsb..end)
                    .rev()
                    .fold(0, |raw, bit| raw * 2 + u128::from(is_set(bit)));
                let high = if run.len() > 1 {
                    format!("{}:", end - 1)
                } else {
                    String::new()
                };
                self.rows.push(Row {
                    lsb: lsb as u32,
                    columns: [
                        format!("{high}{lsb}"),
                        "-".into(),
                        number(raw),
                        "unused".into(),
                    ],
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
