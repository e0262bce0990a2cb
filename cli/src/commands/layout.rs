//! `gpu-isa layout`.

use std::collections::HashSet;

use gpu_instr::Layout;
use gpu_instr::layout::Kind;
use gpu_instr::layout::render::{Json, JsonIndex, Svg, Table, kind_name};

use crate::failure::Failure;
use crate::input::printable;
use crate::output::Stdout;
use crate::targets;

/// The most names that a message offers.
const MAX_OFFERS: usize = 12;

/// Show where a type's bits are, or list the types
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gpu-isa layout
  gpu-isa layout a3xx::Cat2
  gpu-isa layout instr_cat2_t --format svg > cat2.svg")]
pub struct LayoutCommand {
    /// A Rust or C name, with `ISA::` before it if several have it; or an ISA, to list its types
    #[arg(value_name = "TYPE")]
    name: Option<String>,
    /// How to show it
    #[arg(long, default_value = "text", ignore_case = true)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Svg,
}

/// A type with its qualified name: `a3xx::Cat2`.
type Entry = (String, &'static Layout);

impl LayoutCommand {
    pub fn run(self) -> Result<(), Failure> {
        let mut stdout = Stdout::new();
        let mut types = catalogue();
        let name = self.name.as_deref().map(str::trim);
        match (name, name.and_then(family_called), self.format) {
            (Some(name), None, Format::Text) => stdout.print(Table(find(&types, name)?)),
            (Some(name), None, Format::Json) => stdout.print(Json(find(&types, name)?)),
            (Some(name), None, Format::Svg) => stdout.print(Svg(find(&types, name)?)),
            (.., Format::Svg) => {
                Err(Failure::Call("a diagram shows one type; `gpu-isa layout` lists them".into()))
            }
            (_, family, format) => {
                types.retain(|(name, _)| family.is_none_or(|family| name.starts_with(family)));
                match format {
                    Format::Json => stdout.print(JsonIndex(&types)),
                    _ => list(&mut stdout, &types),
                }
            }
        }?;
        stdout.flush()
    }
}

/// Each ISA's words, and the named types within them.
fn catalogue() -> Vec<Entry> {
    let mut types = Vec::new();
    for (family, targets) in targets::families() {
        let mut seen = HashSet::new();
        let mut pending: Vec<_> = targets.iter().flat_map(|isa| isa.layouts()).copied().collect();
        pending.reverse();
        while let Some(layout) = pending.pop() {
            if let Kind::Array { element, .. } = layout.kind {
                pending.push(element);
            } else if layout.name.starts_with(char::is_uppercase) && seen.insert(layout.name) {
                types.push((format!("{family}::{layout}"), layout));
                pending.extend(layout.fields().iter().rev().map(|field| field.layout));
            }
        }
    }
    types
}

/// The ISA with this name, or with a crate or a target of this name.
fn family_called(name: &str) -> Option<&'static str> {
    let name = name.to_ascii_lowercase();
    let name = name.trim_start_matches("isa_").trim_start_matches("isa-");
    let mut families = targets::families().into_iter();
    families
        .find(|(family, targets)| *family == name || targets.iter().any(|isa| isa.name() == name))
        .map(|(family, _)| family)
}

/// The one type with this name or alias. Letter case counts only where it has to.
fn find(types: &[Entry], wanted: &str) -> Result<&'static Layout, Failure> {
    // What lies between is a module, as in `isa_a3xx::word::Cat2`.
    let (family, name) = match wanted.split_once("::").zip(wanted.rsplit_once("::")) {
        Some(((family, _), (_, name))) => (family_called(family).unwrap_or("?"), name),
        None => ("", wanted),
    };
    let matching = |suits: &dyn Fn(&str) -> bool| {
        let is_called =
            |layout: &Layout| suits(layout.name) || layout.aliases.iter().any(|a| suits(a));
        Vec::from_iter(
            (types.iter()).filter(|(full, layout)| full.starts_with(family) && is_called(layout)),
        )
    };
    let mut found = matching(&|other| other == name);
    if found.is_empty() {
        found = matching(&|other| other.eq_ignore_ascii_case(name));
    }
    let wanted = printable(wanted);
    let problem = match found[..] {
        [(_, layout)] => return Ok(layout),
        [_, ..] => format!("several types are called `{wanted}`: {}", offers(&found)),
        [] => match &matching(&|other| other.to_lowercase().contains(&name.to_lowercase()))[..] {
            [] => format!("no type is called `{wanted}`; `gpu-isa layout` lists them"),
            similar => format!("no type is called `{wanted}`; there is {}", offers(similar)),
        },
    };
    Err(Failure::Call(problem))
}

fn offers(types: &[&Entry]) -> String {
    let names = types.iter().take(MAX_OFFERS).map(|(name, _)| name.as_str());
    let more = (types.len() > MAX_OFFERS).then_some("...");
    Vec::from_iter(names.chain(more)).join(", ")
}

fn list(stdout: &mut Stdout, types: &[Entry]) -> Result<(), Failure> {
    let width = types.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    stdout.print(format_args!("{:width$}  bits  kind      C name\n", "type"))?;
    for (name, layout) in types {
        let (bits, kind, aliases) = (layout.bits, kind_name(layout), layout.aliases.join(", "));
        let line = format!("{name:width$}  {bits:4}  {kind:8}  {aliases}");
        stdout.print(format_args!("{}\n", line.trim_end()))?;
    }
    Ok(())
}
