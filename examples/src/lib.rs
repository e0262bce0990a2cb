//! Backends and ports to read.
