//! One evaluation for every game: a weighted sum of features that any game file yields.

mod features;
mod weights;

pub use features::Terrain;
pub use weights::Weights;
