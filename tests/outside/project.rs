//! A crate that depends on this one.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

pub struct Project {
    pub directory: PathBuf,
}

/// All projects share it, so that syn is built once.
pub fn target() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("outside")
}

impl Project {
    /// The crate `name` with one source file, which knows this crate as `dependency`.
    pub fn new(name: &str, dependency: &str, file: &str, source: &str) -> Self {
        let (root, directory) =
            (Path::new(env!("CARGO_MANIFEST_DIR")), target().join("projects").join(name));
        let manifest = format!(
            "[package]\nname = '{name}'\nedition = '2024'\n[workspace]\n[profile.dev]\ndebug = false\nincremental = false\n\
             [dependencies]\n{dependency} = {{ package = 'gpu-instr', path = {root:?} }}\n"
        );
        fs::create_dir_all(directory.join("src")).unwrap();
        fs::write(directory.join("Cargo.toml"), manifest).unwrap();
        fs::write(directory.join("src").join(file), source).unwrap();
        fs::copy(root.join("Cargo.lock"), directory.join("Cargo.lock")).unwrap();
        Self { directory }
    }

    pub fn cargo(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO"));
        command.args(args).args(["--quiet", "--offline"]).current_dir(&self.directory);
        command.env("CARGO_TARGET_DIR", target());
        command
    }

    /// Runs cargo, which must succeed and warn of nothing.
    pub fn succeed(&self, args: &[&str]) -> String {
        output_of(&mut self.cargo(args))
    }
}

/// What `command` prints. It must succeed, with nothing on stderr.
pub fn output_of(command: &mut Command) -> String {
    let Output { status, stdout, stderr } =
        command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let stderr = String::from_utf8_lossy(&stderr);
    assert!(status.success() && stderr.is_empty(), "{command:?}: {status}\n{stderr}");
    String::from_utf8(stdout).unwrap()
}
