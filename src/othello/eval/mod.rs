//! Two evaluations: learned patterns, and rules of thumb for where there are no weights.

mod heuristic;
mod model;
mod patterns;
mod shapes;
mod spread;

pub use heuristic::heuristic;
pub use model::{Coefficients, Model, Phases, WEIGHTS};
pub use patterns::Patterns;
pub use spread::SpreadModel;
