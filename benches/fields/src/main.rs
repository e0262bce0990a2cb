//! Measures `#[gpu_instr]` beside other bitfield crates, C bitfields and plain shifts.
//!
//! It writes a workspace into `target/generated`, where the code that it measures can be read.
//! It needs valgrind, a C compiler and bash. The arguments `release`, `dev` and `check` choose
//! among the three tables.

mod contenders;
mod kernels;
mod words;

use std::collections::HashMap;
use std::error::Error;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use contenders::Contender;
use words::Word;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/target/generated");
const TABLES: [&str; 3] = ["release", "dev", "check"];

fn main() -> Result<()> {
    let chosen = Vec::from_iter(env::args().skip(1));
    if let Some(unknown) = chosen.iter().find(|name| !TABLES.contains(&name.as_str())) {
        return Err(format!("no table `{unknown}`; choose among {}", TABLES.join(", ")).into());
    }
    let words = words::instructions();
    write_workspace(&words)?;
    for table in TABLES
        .into_iter()
        .filter(|table| chosen.is_empty() || chosen.iter().any(|name| name == table))
    {
        match table {
            "release" => run_table(&words, "release", "release", &["encode", "decode", "patch"])?,
            "dev" => run_table(&words, "dev", "debug", &["pack", "unpack", "patch"])?,
            _ => check_table()?,
        }
    }
    Ok(())
}

/// Leaves an unchanged file alone, so that cargo doesn't build it again.
fn write(path: &str, text: &str) -> Result<()> {
    let path = Path::new(ROOT).join(path);
    if fs::read_to_string(&path).ok().as_deref() != Some(text) {
        fs::create_dir_all(path.parent().ok_or("no directory")?)?;
        fs::write(path, text)?;
    }
    Ok(())
}

fn write_crate(name: &str, dependencies: &str, file: &str, source: &str) -> Result<()> {
    let manifest =
        format!("[package]\nname = '{name}'\nedition = '2024'\n[dependencies]\n{dependencies}");
    write(&format!("crates/{name}/Cargo.toml"), &manifest)?;
    write(&format!("crates/{name}/src/{file}"), source)
}

fn declarations(contender: Contender, words: &[Word]) -> String {
    let items = String::from_iter(words.iter().map(|word| contender.declare(word)));
    format!("#![allow(warnings)]\n{}\n{items}", contender.imports())
}

fn write_workspace(words: &[Word]) -> Result<()> {
    let manifest = "[workspace]\nmembers = ['crates/*']\nresolver = '3'\n\
        [workspace.dependencies]\ngpu-instr.path = '../../../..'\n";
    write("Cargo.toml", manifest)?;
    let (mut all, mut modules) = (String::new(), String::new());
    for contender in Contender::ALL {
        let module = contender.module();
        modules += &format!("pub mod {module} {{\n{}}}\n", declarations(contender, words));
        if let Some(dependencies) = contender.dependencies() {
            all += dependencies;
            let source =
                declarations(contender, &words::many(200)).replace("#![allow(warnings)]", "");
            write_crate(&module, dependencies, "lib.rs", &source)?;
        }
    }
    write_crate("layouts", &all, "lib.rs", &modules)?;
    let dependencies = "layouts.path = '../layouts'\n[build-dependencies]\ncc = '1'\n";
    write_crate("kernels", dependencies, "main.rs", &kernels::program(words))?;
    write("crates/kernels/kernels.c", &kernels::c_source(words))?;
    let script = r#"fn main() { cc::Build::new().file("kernels.c").compile("kernels"); }"#;
    write("crates/kernels/build.rs", script)
}

/// What the command prints.
fn run(program: &str, args: &[&str]) -> Result<String> {
    let mut command = Command::new(program);
    // Incremental builds split crates differently, and would let a second check skip its work.
    command
        .args(args)
        .current_dir(ROOT)
        .env("CARGO_INCREMENTAL", "0")
        .env("CARGO_TARGET_DIR", "target");
    // Cargo's default, whatever the user's configuration says.
    command.env("CARGO_PROFILE_DEV_DEBUG", "true");
    let output =
        command.stderr(Stdio::inherit()).output().map_err(|error| format!("{program}: {error}"))?;
    if !output.status.success() {
        return Err(format!("{program} {}: {}", args.join(" "), output.status).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// Host instructions for each call of each function, with all that it calls.
fn instructions_per_call(program: &str) -> Result<HashMap<String, f64>> {
    let options =
        ["--tool=callgrind", "-q", "--compress-strings=no", "--callgrind-out-file=counts", program];
    run("valgrind", &options)?;
    let counts = fs::read_to_string(Path::new(ROOT).join("counts"))?;
    let mut totals = HashMap::<_, (f64, f64)>::new();
    for record in Vec::from_iter(counts.lines()).windows(3) {
        let (Some(function), Some(calls)) =
            (record[0].strip_prefix("cfn="), record[1].strip_prefix("calls="))
        else {
            continue;
        };
        let total = totals.entry(function).or_default();
        total.0 += record[2].split(' ').nth(1).ok_or("no cost")?.parse::<f64>()?;
        total.1 += calls.split(' ').next().ok_or("no calls")?.parse::<f64>()?;
    }
    Ok(totals.into_iter().map(|(name, (cost, calls))| (name.to_owned(), cost / calls)).collect())
}

fn run_table(words: &[Word], profile: &str, directory: &str, kernels: &[&str]) -> Result<()> {
    run("cargo", &["build", "-q", "-p", "kernels", "--profile", profile])?;
    let counts = instructions_per_call(&format!("target/{directory}/kernels"))?;
    println!("\nProfile {profile}: host instructions to encode / decode / patch one word\n");
    println!("| |{}", String::from_iter(words.iter().map(|word| format!(" {} |", word.name))));
    println!("|---|{}", "---|".repeat(words.len()));
    for contender in Contender::ALL {
        print!("| {} |", contender.title());
        for word in words {
            let mut cell = Vec::new();
            for kernel in kernels {
                let symbol = kernels::symbol(contender, word, kernel);
                cell.push(format!(
                    "{:.0}",
                    counts.get(&symbol).ok_or(format!("{symbol} was not called"))?
                ));
            }
            print!(" {} |", cell.join(" / "));
        }
        println!();
    }
    Ok(())
}

fn check_table() -> Result<()> {
    let mut best = Vec::from_iter(
        Contender::ALL.into_iter().filter(|c| c.dependencies().is_some()).map(|c| (c, f64::MAX)),
    );
    // A round that has to build the dependencies too is never the best.
    for _ in 0..4 {
        for (contender, best) in &mut best {
            let script = "touch crates/$0/src/lib.rs; TIMEFORMAT='%U %S'; { time cargo check -q -p $0 2>&3; } 3>&2 2>&1";
            let times = run("bash", &["-c", script, &contender.module()])?.replace(',', ".");
            let seconds = times.split_whitespace().map(str::parse::<f64>);
            *best = best.min(seconds.sum::<std::result::Result<f64, _>>()?);
        }
    }
    println!("\n`cargo check` of 200 structs of 20 fields: CPU seconds, the best of four rounds\n");
    println!("| | Seconds | Against gpu-instr |\n|---|---|---|");
    for (contender, seconds) in &best {
        println!("| {} | {seconds:.2} | {:.2}x |", contender.title(), seconds / best[0].1);
    }
    Ok(())
}
