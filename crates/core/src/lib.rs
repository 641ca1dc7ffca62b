//! The core of qiju: rules, notation, pictures, networks and the search.
//!
//! It reads and writes no files, and builds for WebAssembly. Programs use it through the `qiju` crate, whose
//! names are the stable ones; those here may change in any release.

pub mod container;
pub mod cpu;
pub mod folk;
pub mod game;
pub mod game_file;
pub mod language;
pub mod memory;
pub mod network;
pub mod notation;
pub mod othello;
pub mod render;
pub mod search;
pub mod threads;
pub mod variant;

/// The standard library's, but in a browser, where that has no clock.
pub use web_time::Instant;

// The generator of games for tests is shared with other crates.
#[cfg(test)]
extern crate self as qiju_core;
