//! Through the library, in this process.

use std::fmt;
use std::hint::black_box;

use gpu_instr_examples::backend::Backend;
use gpu_instr_examples::front::Shader;
use isa_common::{Isa, ListOptions};

use crate::family::{Family, Inputs};
use crate::timing::fastest;
use crate::{Fallible, table};

struct Discard;

impl fmt::Write for Discard {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        black_box(text);
        Ok(())
    }
}

fn list(isa: &dyn Isa, program: &[u8], options: ListOptions) {
    isa.list(program, options, &mut Discard).expect("a sound program");
}

pub fn throughput(inputs: &[Inputs]) {
    let columns = [
        "Target",
        "Input",
        "Decode",
        "Encode",
        "Build",
        "`check`",
        "List",
        "`--plain`",
        "Assemble",
        "Assemble, ns a line",
    ];
    table("The library, in MB of program a second", &columns);
    for Inputs { family, programs, large, large_shader, .. } in inputs {
        let isa: &dyn Isa = family.target;
        let typical = &programs[programs.len() / 2..][..1];
        let rows = [
            ("typical", typical),
            ("all programs", programs),
            ("generated", std::slice::from_ref(large)),
        ];
        for (name, programs) in rows {
            let encoders: Vec<_> =
                programs.iter().map(|program| (family.decode)(program)).collect();
            let listings: Vec<_> = programs
                .iter()
                .map(|program| isa.listing(program).expect("a sound program"))
                .collect();
            let is_built = name == "generated";
            let seconds = fastest([
                &mut || programs.iter().for_each(|program| drop((family.decode)(program))),
                &mut || encoders.iter().for_each(|encode| encode()),
                &mut || drop(is_built.then(|| black_box(family.target.emit(large_shader)))),
                &mut || programs.iter().for_each(|program| drop(black_box(isa.check(program)))),
                &mut || {
                    programs.iter().for_each(|program| list(isa, program, ListOptions::default()))
                },
                &mut || programs.iter().for_each(|program| list(isa, program, ListOptions::PLAIN)),
                &mut || listings.iter().for_each(|listing| drop(black_box(isa.assemble(listing)))),
            ]);
            let bytes: usize = programs.iter().map(Vec::len).sum();
            let lines = listings.iter().flat_map(|listing| listing.lines());
            let lines = lines.filter(|line| !line.is_empty() && !line.ends_with(':')).count();
            let mut cells = seconds.map(|seconds| format!("{:.0}", bytes as f64 / 1e6 / seconds));
            if !is_built {
                cells[2].clear();
            }
            println!(
                "| {} | {name}, {:.1} KB | {} | {:.0} |",
                isa.name(),
                bytes as f64 / 1e3,
                cells.join(" | "),
                seconds[6] * 1e9 / lines as f64
            );
        }
    }
}

/// One generated program in the forms that the jobs take.
struct Sample {
    target: &'static dyn Backend,
    shader: Shader,
    program: Vec<u8>,
    listing: String,
}

impl Sample {
    const JOBS: [fn(&Self); 4] = [
        |sample| drop(black_box(sample.target.emit(&sample.shader))),
        |sample| drop(black_box(sample.target.check(&sample.program))),
        |sample| list(sample.target, &sample.program, ListOptions::default()),
        |sample| drop(black_box(sample.target.assemble(&sample.listing))),
    ];

    fn new(family: &Family, seed: u64, statements: f64) -> Fallible<Self> {
        let (target, shader) = (family.target, family.shader(seed, statements as u32)?);
        let program = target.emit(&shader)?;
        Ok(Self { target, shader, listing: target.listing(&program)?, program })
    }

    fn per_byte(&self, cost: f64) -> f64 {
        cost / self.program.len() as f64
    }
}

/// Each job's peak heap for a byte of program. A `Vec` is between half full and full, so this is
/// the mean over sizes that span a factor of two.
fn heap_per_byte(family: &Family, seed: u64, statements: f64) -> Fallible<[f64; 4]> {
    const SIZES: u32 = 8;
    let mut means = [0.0; 4];
    for size in 0..SIZES {
        let shrink = (f64::from(size) / f64::from(SIZES)).exp2();
        let sample = Sample::new(family, seed, statements / shrink)?;
        for (mean, job) in means.iter_mut().zip(Sample::JOBS) {
            let peak = allocation_counter::measure(|| job(&sample)).bytes_max.max(1);
            *mean += sample.per_byte(peak as f64) / f64::from(SIZES);
        }
    }
    Ok(means)
}

pub fn growth(inputs: &[Inputs], seed: u64) -> Fallible {
    table(
        "Ten times the program takes so many times the time / peak heap",
        &["Target", "Build", "`check`", "List", "Assemble"],
    );
    for Inputs { family, large_statements, .. } in inputs {
        let (few, many) = (f64::from(*large_statements) / 10.0, f64::from(*large_statements));
        let heaps = [heap_per_byte(family, seed, few)?, heap_per_byte(family, seed, many)?];
        let (small, large) = (Sample::new(family, seed, few)?, Sample::new(family, seed, many)?);
        let cells = Sample::JOBS.iter().enumerate().map(|(index, job)| {
            let seconds = fastest([&mut || job(&small), &mut || job(&large)]);
            // The programs differ by only about ten times.
            let time = 10.0 * large.per_byte(seconds[1]) / small.per_byte(seconds[0]);
            format!("{time:.1} / {:.1}", 10.0 * heaps[1][index] / heaps[0][index])
        });
        println!("| {} | {} |", family.target.name(), Vec::from_iter(cells).join(" | "));
    }
    Ok(())
}

pub fn single_instructions() {
    table("Decoding and encoding one instruction", &["Target", "Time", "Allocations"]);
    let a3xx = 0x4070040e_108e000e_u64.to_le_bytes();
    let gen8 = isa_gen::Target::Gen8;
    let add = gen8
        .assemble("add(8) g2<1>F -g3<8,8,1>F g4.1<0,1,0>F { align1 1Q };")
        .expect("an instruction");
    let jobs: [(&str, &dyn Fn()); 2] = [
        ("a3xx", &|| {
            let instr = isa_a3xx::Instr::from_le_bytes(black_box(a3xx));
            instr.operands().for_each(|operand| _ = black_box(operand));
            black_box(instr.to_le_bytes());
        }),
        ("gen8", &|| {
            _ = black_box(
                isa_gen::Instr::decode(gen8, black_box(&add)).map(|instr| instr.encode(gen8)),
            )
        }),
    ];
    for (name, job) in jobs {
        let [seconds] = fastest([&mut || (0..1000).for_each(|_| job())]);
        println!(
            "| {name} | {:.0} ns | {} |",
            seconds * 1e6,
            allocation_counter::measure(job).count_total
        );
    }
}
