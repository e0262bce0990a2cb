//! `port`, `layout` and `explain`, as a user runs them, and the renderers behind them.

#[cfg(feature = "a3xx")]
mod explain;
#[allow(dead_code, reason = "the other test binary uses the rest")]
#[path = "../cli/folder.rs"]
mod folder;
#[cfg(all(
    feature = "a3xx",
    feature = "gen",
    feature = "midgard",
    feature = "r600",
    feature = "visa"
))]
mod layout;
#[cfg(feature = "port")]
mod port;
mod render;

#[allow(dead_code, reason = "a build may lack the features that need this")]
/// Holds a file of the repository against what the tool writes now. `BLESS=1` writes it.
#[track_caller]
fn assert_current(path: &str, text: &str) {
    let path = format!("{}/{path}", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(&path, text).unwrap();
    }
    let stored = std::fs::read_to_string(&path).unwrap_or_default();
    assert!(
        stored == text,
        "{path} differs from this; BLESS=1 updates it\n{text}"
    );
}

#[cfg(feature = "port")]
#[allow(dead_code, missing_docs)]
mod ported {
    //! What `port` writes. Compiling it here also runs its tests of the positions.
    pub mod classes;
    pub mod names;
    pub mod words;
}
