//! One search for every game: iterative-deepening alpha-beta on many threads. Knows only `Game`.

mod alpha_beta;
mod clock;
mod deepening;
mod history;
mod leaves;
mod ordering;
mod perft;
mod pruning;
mod request;
mod searcher;
mod selectivity;
mod split;
mod table;
mod task;
mod worker;

pub use clock::{Clock, TimeControl};
#[cfg(test)]
pub use leaves::QUIESCENCE_PLIES;
pub use perft::Perft;
pub use pruning::probcut_depth;
pub use request::{Certainty, Goal, Limits, Line, MAX_DEPTH, Report, Request, Stop};
pub use searcher::Searcher;
pub use selectivity::Selectivity;

#[cfg(test)]
mod tests;
