//! What the tests of C and of C++ headers share.

use crate::folder::{Folder, Run};

/// The module and the warnings.
#[track_caller]
pub fn success(run: Run) -> (String, String) {
    assert_eq!(run.status, 0, "{}", run.stderr);
    (String::from_utf8(run.stdout).unwrap(), run.stderr)
}

pub fn port(header: &str, arguments: &str) -> Run {
    Folder::with(&[("x.h", header.as_bytes())]).run(format!("port x.h {arguments}").trim())
}
