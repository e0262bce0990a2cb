//! Runs `gpu-isa` in a folder of its own.

use std::path::PathBuf;
use std::process::{Command, Stdio};

/// A folder to run in.
pub struct Folder(pub tempfile::TempDir);

pub struct Run {
    pub status: i32,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Folder {
    pub fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, bytes) in files {
            std::fs::write(folder.path(name), bytes).unwrap();
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// `~` in an argument stands for a space.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gpu-isa"));
        command
            .args(arguments.split(' ').map(|argument| argument.replace('~', " ")))
            .current_dir(&self.0);
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            status: output.status.code().unwrap(),
            stdout: output.stdout,
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    pub fn text(self) -> String {
        assert_eq!((self.status, &self.stderr[..]), (0, ""));
        String::from_utf8(self.stdout).unwrap()
    }

    #[track_caller]
    pub fn assert_fails(&self, status: i32, message: &str) {
        assert!(
            self.status == status && self.stderr.contains(message),
            "status {}: {}",
            self.status,
            self.stderr
        );
    }
}
