//! Times each instruction set through the library and the command line, beside existing tools, and
//! prints the tables of docs/speed.md.

#![forbid(unsafe_code)]

mod chart;
mod commands;
mod family;
mod library;
mod peers;
#[path = "../../../examples/tests/compiler/random.rs"]
#[allow(dead_code)]
mod random;
mod timing;

use std::error::Error;
use std::path::PathBuf;

use clap::Parser;

use family::Family;

type Fallible<T = ()> = Result<T, Box<dyn Error>>;

/// Time the instruction sets. `iga64`, `GenX_IR` and GNU `time` come from PATH.
#[derive(Parser)]
struct Arguments {
    /// A folder that has compiled programs in `**/TARGET/*.bin` [default: generated programs]
    #[arg(long)]
    corpus: Option<PathBuf>,
    /// A folder of executables, named as their targets, that each list the files they are given
    #[arg(long)]
    peers: Option<PathBuf>,
    /// The seed of the generated programs [default: a fresh one]
    #[arg(long)]
    seed: Option<u64>,
    /// Time only this target
    #[arg(long)]
    only: Option<String>,
    /// Write a chart of the ratios to this SVG file
    #[arg(long)]
    chart: Option<PathBuf>,
}

fn main() -> Fallible {
    let arguments = Arguments::parse();
    let seed = arguments.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let tools = commands::Tools::build()?;
    let wanted =
        |family: &Family| arguments.only.as_ref().is_none_or(|only| only == family.target.name());
    let mut inputs = Vec::new();
    for family in Family::all().into_iter().filter(wanted) {
        inputs.push(family.inputs(arguments.corpus.as_deref(), seed)?);
    }
    println!("Generated programs have the seed {seed}.");

    let bars = peers::compare(&tools, arguments.peers.as_deref(), &inputs)?;
    if let Some(path) = arguments.chart {
        std::fs::write(path, chart::render(&bars))?;
    }
    tools.alone(&inputs)?;
    library::throughput(&inputs);
    library::growth(&inputs, seed)?;
    library::single_instructions();
    Ok(())
}

/// Starts a Markdown table.
fn table(title: &str, columns: &[&str]) {
    println!("\n### {title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}
