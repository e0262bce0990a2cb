//! The example programs, run as a user runs them.

use std::process::Command;

use gpu_instr_examples::{backend, compile};

use crate::GLOW;

fn stdout_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn compile_prints_the_listing_and_writes_the_binary() {
    let folder = tempfile::tempdir().unwrap();
    let binary = folder.path().join("glow.bin");
    for target in backend::all() {
        let mut command = Command::new(env!("CARGO_BIN_EXE_compile"));
        let listing = stdout_of(
            command.args(["--target", target.name(), "shaders/glow.shader", "-o"]).arg(&binary),
        );
        let program = compile(target, GLOW).unwrap();
        assert_eq!(std::fs::read(&binary).unwrap(), program, "{}", target.name());
        assert_eq!(target.assemble(&listing).unwrap(), program, "{listing}");
    }
}

/// Each short example asserts its own outcome, and prints a listing.
macro_rules! short_examples {
    ($($feature:literal: $($name:ident)*;)*) => {$($(
        #[cfg(feature = $feature)]
        #[test]
        fn $name() {
            let binary = env!(concat!("CARGO_BIN_EXE_", stringify!($name)));
            assert!(stdout_of(&mut Command::new(binary)).lines().count() > 2);
        }
    )*)*};
}

short_examples! {
    "a3xx": a3xx_words a3xx_patch;
    "gen": gen_words gen_patch;
    "midgard": midgard_words midgard_patch;
    "r600": r600_words r600_patch;
    "visa": visa_words visa_patch;
}
