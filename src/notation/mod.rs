//! Positions and moves as text: nom parsers and their writers.

mod error;
mod items;
mod lines;
mod moves;
mod position;
mod score;

pub use error::{ParseError, excerpt};
pub use items::{Items, decoded, looks_like_moves};
pub use lines::{BadLine, read_line};
pub use moves::{parse_move, parse_moves, write_move, write_moves};
pub use position::{parse_position, parse_side, write_position};
pub use score::{score_number, write_proof, write_result, write_score};
