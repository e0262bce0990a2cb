//! `gpu-isa explain`.

use std::cmp::Reverse;
use std::path::Path;

use crate::buffer::Buffer;
use crate::failure::Failure;
use crate::field_table::Table;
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
        let mut buffer = Buffer::default();
        let (name, text) = match self.hex.join(" ") {
            text if text == "-" => {
                ("<stdin>", input::read_source(Path::new("-"), "<stdin>", &mut buffer)?)
            }
            text => ("<arguments>", text.into()),
        };
        let bytes = isa_common::parse_hex_dump(&text).map_err(|errors| {
            snippet::show(name, &text, &errors.0[..1]);
            Failure::faulty(name, "these are not hex words")
        })?;
        let (mut stdout, mut offset) = (Stdout::new(), 0);
        loop {
            let rest = &bytes[offset..];
            let readings = self.target.isa.explain(rest).map_err(|finding| {
                let offset = offset + finding.offset;
                Failure::faulty(name, format!("byte {offset:#x}: {}", finding.reason))
            })?;
            // The likeliest reading comes first, and says where the next instruction starts.
            let mut tables = Vec::from_iter(readings.iter().map(|one| Table::new(one, rest)));
            tables.sort_by_key(|table| (table.marks(), Reverse(table.reading.len)));
            for (index, table) in tables.iter().enumerate() {
                stdout.print(if offset + index > 0 { "\n" } else { "" })?;
                table.print(&mut stdout)?;
            }
            stdout.flush()?;
            if readings.iter().all(|one| one.text.starts_with(".raw")) {
                let reason = format!("byte {offset:#x}: no instruction");
                return Err(Failure::faulty(name, reason));
            }
            offset += tables[0].reading.len.max(1);
            if offset >= bytes.len() {
                return Ok(());
            }
        }
    }
}
