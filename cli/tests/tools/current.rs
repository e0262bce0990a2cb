//! Files of the repository that the tool writes.

/// Holds a file of the repository against what the tool writes now. `BLESS=1` writes it.
#[track_caller]
pub fn assert_current(path: &str, text: &str) {
    let path = format!("{}/{path}", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(&path, text).unwrap();
    }
    let stored = std::fs::read_to_string(&path).unwrap_or_default();
    assert!(stored == text, "{path} differs from this; BLESS=1 updates it\n{text}");
}
