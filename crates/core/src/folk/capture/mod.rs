//! The kinds of capture, each compiled to patterns.
//!
//! Jumps and leaps are moves of their own. The others follow from where a man arrives, and answer
//! two questions: `victims` exactly, for one move; and `chances`, the points outside which no move
//! captures, for all moves at once.

mod between;
mod figure;
mod jump;
mod leap;
mod sandwich;
pub mod surround;
mod two_against_one;

pub use between::Between;
pub use figure::Figures;
pub use jump::{Jumps, MAX_CHAINS};
pub use leap::Leaps;
pub use sandwich::Sandwich;
pub use two_against_one::TwoAgainstOne;
