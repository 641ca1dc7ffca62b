//! Positions and moves as text: nom parsers and their writers.

mod clicks;
mod error;
mod lines;
mod moves;
mod position;
mod score;
mod time_control;
mod width;

pub use clicks::Clicks;
pub use error::{ParseError, excerpt};
pub use lines::{BadLine, LineError, MAX_LINE_BYTES, decoded, read_line};
pub use moves::{looks_like_moves, parse_move, parse_moves, write_move, write_moves};
pub use position::{parse_position, parse_side, write_position};
pub use score::{hundredths, in_units, score_number, show_score, write_score};
pub use time_control::{MAX_SECONDS, TimeControlError, seconds};
pub use width::narrowed;
