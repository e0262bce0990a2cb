//! `disasm`, `asm` and `check`, as a user runs them.

#![cfg(feature = "a3xx")]

#[cfg(feature = "r600")]
mod elf;
mod files;
mod verbs;

use std::path::PathBuf;
use std::process::{Command, Stdio};

const SOURCE: &str = "(sat)mul.f r3.z, r3.z, c35.z\nend\n";
const PROGRAM: &[u8] = b"\x0e\x00\x8e\x10\x0e\x04\x70\x40\0\0\0\0\0\0\0\x03";

/// A folder to run in.
struct Folder(tempfile::TempDir);

struct Run {
    status: i32,
    stdout: Vec<u8>,
    stderr: String,
}

impl Folder {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, bytes) in files {
            std::fs::write(folder.path(name), bytes).unwrap();
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// `~` in an argument stands for a space.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gpu-isa"));
        command
            .args(
                arguments
                    .split(' ')
                    .map(|argument| argument.replace('~', " ")),
            )
            .current_dir(&self.0);
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }
}

impl Run {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            status: output.status.code().unwrap(),
            stdout: output.stdout,
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    fn text(self) -> String {
        assert_eq!((self.status, &self.stderr[..]), (0, ""));
        String::from_utf8(self.stdout).unwrap()
    }

    #[track_caller]
    fn assert_fails(&self, status: i32, message: &str) {
        assert!(
            self.status == status && self.stderr.contains(message),
            "status {}: {}",
            self.status,
            self.stderr
        );
    }
}
