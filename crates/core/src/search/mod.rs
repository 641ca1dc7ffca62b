//! One search for every game: iterative-deepening alpha-beta on many threads. Knows only
//! the traits `Rules`, `Evaluator` and `SearchProfile`.

mod alpha_beta;
mod clock;
mod deepening;
mod eval_cache;
mod eval_stack;
mod favourite;
mod forecast;
mod gauge;
mod history;
mod leaves;
mod node;
mod ordering;
mod parameters;
mod perft;
mod policy;
mod profile;
mod pruning;
mod request;
mod searcher;
mod selectivity;
mod solving;
mod split;
mod transposition;
mod worker;
mod young_brothers;

pub use clock::{Clock, TimeControl};
pub use eval_cache::EvalCache;
pub use favourite::Contest;
pub use forecast::{Forecast, Situation};
pub use gauge::Gauge;
pub use leaves::QUIESCENCE_PLIES;
pub use parameters::{PARAMETERS, Parameter, Tuning};
pub use perft::Perft;
pub use profile::{HISTORY_SLOTS, SearchProfile};
pub use pruning::probcut_depth;
pub use request::{Certainty, Goal, Limits, Line, MAX_DEPTH, Report, Request, Stop};
pub use searcher::Searcher;
pub use selectivity::Selectivity;

/// Room for the deepest search with a pass before every move, or with captures after it.
const MAX_PLY: usize = 256;
