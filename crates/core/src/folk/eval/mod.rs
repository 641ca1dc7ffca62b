//! One evaluation for every game: a weighted sum of features that any game file yields, and for some games
//! a network on top.

mod features;
pub mod network;
mod sum;
mod weights;

pub use features::{FEATURES, Features, Terrain};
pub use sum::{STAGES, Sum};
pub use weights::Weights;
