//! `port`, `layout` and `explain`, as a user runs them, and the renderers behind them.

#[allow(dead_code, reason = "a build may lack the features that need this")]
mod current;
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
#[cfg(feature = "port")]
mod run_port;

#[cfg(feature = "port")]
#[allow(dead_code, missing_docs)]
mod ported {
    //! What `port` writes. Compiling it here also runs its tests of the positions.
    pub mod classes;
    pub mod names;
    pub mod words;
}
