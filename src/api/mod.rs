//! The library's whole public surface. Positions and moves are text, as on the command line, and no type
//! from the rest of the crate shows through.

mod analysis;
mod batches;
mod board;
mod crew;
mod engine;
mod environment;
mod game;
mod history;
mod outcome;
mod positions;
mod records;
mod search;
mod tables;
#[cfg(test)]
mod tests;

use std::fmt;

pub use analysis::{Analysis, Line, Score};
pub use board::Board;
pub use engine::Engine;
pub use environment::{Environment, Observation, Step, Symmetry};
pub use game::Game;
pub use outcome::{Outcome, Reason, Side};
pub use positions::{Arrays, Positions};
pub use records::{Record, Records};
pub use search::Search;
pub use tables::{Tables, Value};

/// Why a request was refused, in words for a person. A refusal changes nothing.
#[derive(Debug)]
pub struct Error(String);

impl Error {
    fn of(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {}
