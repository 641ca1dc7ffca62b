//! qiju (棋局): one engine for the Othello family and for Chinese folk board games.
//!
//! Choose a game, set a position, then search or solve. Positions and moves are text, in the
//! notation of `protocol.md`.
//!
//! ```
//! use qiju::{Engine, Score};
//!
//! let mut engine = Engine::new("othello")?;
//! engine.play("f5 d6 c3")?;
//! engine.set_option("depth", "8")?;
//! assert!(engine.legal_moves().contains(&engine.search().line[0]));
//!
//! assert_eq!(Engine::new("othello-4")?.solve().score, Score::Lead(-10.0));
//! assert_eq!(Engine::new("田棋")?.solve().score, Score::WinIn(5));
//! # Ok::<(), qiju::Error>(())
//! ```
//!
//! | type | job |
//! |---|---|
//! | [`Game`] | the rules, built in or from a file |
//! | [`Board`] | a game in progress: moves, undo, the [`Outcome`], perft and pictures |
//! | [`Engine`] | a board with a search: evaluates, searches, solves, and chooses a move at a level |
//! | [`Search`] | one search's limits, lines, progress reports and a way to stop it; it gives an [`Analysis`] |
//! | [`Records`] | reads game records in any format |
//! | [`Positions`] | many positions, as text or as arrays, for an engine's batches |
//! | [`Environment`] | many games that an agent plays at once, by numbered actions |
//! | [`Tables`] | a solved game's values, to probe and to sample |
//!
//! With `default-features = false` it builds without the program, and so without its terminal,
//! argument and progress crates.

#![warn(missing_docs)]

mod api;
#[cfg(feature = "cli")]
mod arena;
#[cfg(feature = "cli")]
mod batch;
#[cfg(feature = "cli")]
mod board;
#[cfg(feature = "cli")]
mod chart;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod explore;
#[cfg(all(feature = "cli", any(test, fuzzing)))]
#[doc(hidden)]
pub mod fuzzing;
#[cfg(feature = "cli")]
mod play;
#[cfg(feature = "cli")]
mod protocol;
#[cfg(feature = "cli")]
mod rate;
#[cfg(feature = "cli")]
mod record_file;
#[cfg(feature = "cli")]
mod tune;

pub use api::{
    Analysis, Arrays, Board, Engine, Environment, Error, Game, Line, Observation, Outcome, Positions, Reason,
    Record, Records, Score, Search, Side, Step, Symmetry, Tables, Value,
};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run as run_command_line;
