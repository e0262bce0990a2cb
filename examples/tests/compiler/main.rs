//! The example compiler, for every target.

mod binaries;
mod front;
mod random;
mod shape;

use gpu_instr_examples::{backend, compile};

const GLOW: &str = include_str!("../../shaders/glow.shader");

fn assert_sound(source: &str) {
    assert!(!backend::all().is_empty());
    for target in backend::all() {
        let context = format!("{} on\n{source}", target.name());
        let program = compile(target, source).unwrap_or_else(|error| panic!("{error}: {context}"));
        let findings = target.check(&program);
        assert!(findings.is_empty(), "{findings:?}: {context}");
        let listing = target.listing(&program).unwrap();
        assert!(target.assemble(&listing).unwrap() == program, "{listing}: {context}");
    }
}

#[test]
fn samples_pass_check_and_round_trip() {
    assert_sound(GLOW);
    assert_sound("out 1");
    assert_sound("in x\nif x < 1 { } else { }\nrepeat 2 { }\nout x");
    let names: Vec<_> = (0..16).map(|n| format!("v{n}")).collect();
    assert_sound(&format!("in {0}\nout {0}", names.join(", ")));
    assert_sound(&format!(
        "in x\n{}x = x + 1{}\nout x",
        "if x < 9 { repeat 2 { ".repeat(8),
        " } }".repeat(8)
    ));
    assert_sound(&format!("in x\nrepeat 2 {{\n{}}}\nout x", "x = sqrt(x) * 1.5 + x\n".repeat(300)));
}

#[test]
fn random_shaders_pass_check_and_round_trip() {
    (0..300).for_each(|seed| assert_sound(&random::shader(seed)));
}

#[test]
fn running_out_of_registers_is_an_error() {
    for target in backend::all() {
        let keep = |count: u32| {
            let lets: String = (1..count).map(|n| format!("let v{n} = x * x\n")).collect();
            let sum: String = (1..count).map(|n| format!(" + v{n}")).collect();
            compile(target, &format!("in x\n{lets}out x{sum}"))
        };
        let available = target.registers();
        assert!(target.check(&keep(available).unwrap()).is_empty(), "{}", target.name());
        assert_eq!(
            keep(available + 1).unwrap_err().to_string(),
            format!(
                "out of registers: the shader keeps {} values at once, but the target holds {available}",
                available + 1
            )
        );
    }
}

#[cfg(unix)]
#[test]
fn the_command_writes_through_a_link_and_spares_the_source() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    std::fs::write(path("glow"), GLOW).unwrap();
    std::fs::write(path("binary"), "old").unwrap();
    std::os::unix::fs::symlink("binary", path("link")).unwrap();
    let target = backend::all()[0];
    let succeeds = |output| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_compile"));
        command.args(["-t", target.name(), "glow", "-o", output]);
        command.current_dir(&folder).output().unwrap().status.success()
    };
    assert!(succeeds("link") && !succeeds("./glow"));
    assert_eq!(std::fs::read(path("binary")).unwrap(), compile(target, GLOW).unwrap());
    assert_eq!(std::fs::read_to_string(path("glow")).unwrap(), GLOW);
}
