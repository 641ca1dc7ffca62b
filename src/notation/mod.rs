//! Positions and moves as text: nom parsers and their writers.

mod error;
mod moves;
mod position;

pub use error::{ParseError, excerpt};
pub use moves::{parse_move, parse_moves, parse_place, write_move, write_moves};
pub use position::{parse_position, parse_side, write_position};
