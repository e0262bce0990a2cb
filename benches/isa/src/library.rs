//! Through the library, in this process.

use std::fmt;
use std::hint::black_box;

use isa_common::{Isa, ListOptions};

use crate::family::Inputs;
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

pub fn growth(inputs: &[Inputs], seed: u64) -> Fallible {
    table(
        "Ten times the program takes so many times the time / peak memory",
        &["Target", "Build", "`check`", "List", "Assemble"],
    );
    for Inputs { family, large, large_shader, large_statements, .. } in inputs {
        let target = family.target;
        let small_shader = family.shader(seed, large_statements / 10)?;
        let small = target.emit(&small_shader)?;
        let (shaders, programs) = ([&small_shader, large_shader], [&small, large]);
        let listings = [target.listing(&small)?, target.listing(large)?];
        let jobs: [&dyn Fn(usize); 4] = [
            &|size| drop(black_box(target.emit(shaders[size]))),
            &|size| drop(black_box(target.check(programs[size]))),
            &|size| list(target, programs[size], ListOptions::default()),
            &|size| drop(black_box(target.assemble(&listings[size]))),
        ];
        // The programs differ by only about ten times.
        let to_ten = 10.0 * small.len() as f64 / large.len() as f64;
        let cells = jobs.map(|job| {
            let seconds = fastest([&mut || job(0), &mut || job(1)]);
            let peak = [0, 1]
                .map(|size| allocation_counter::measure(|| job(size)).bytes_max.max(1) as f64);
            format!("{:.1} / {:.1}", to_ten * seconds[1] / seconds[0], to_ten * peak[1] / peak[0])
        });
        println!("| {} | {} |", target.name(), cells.join(" | "));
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
