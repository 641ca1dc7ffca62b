//! Games as arrays, for agents that learn: numbered actions, planes to look at, and many games stepped at once.

mod actions;
mod batch;
mod episode;
mod grid;
mod planes;
#[cfg(test)]
mod tests;

pub use actions::Actions;
use batch::Episodes;
pub use batch::{Batch, Conduct, Observations, Transition};
pub use episode::Status;
pub use grid::{Counts, Grid, sign};
pub use planes::Plane;
use qiju_core::variant::Variant;

/// How one game is put into numbers. It depends on the rules alone.
pub struct Encoding {
    pub actions: Actions,
    pub grid: Grid,
    pub planes: Vec<Plane>,
}

impl Encoding {
    pub fn new(variant: &Variant) -> Self {
        Self {
            actions: Actions::new(variant),
            grid: Grid::new(&variant.spec().layout),
            planes: Plane::of(variant),
        }
    }

    /// That many games of `variant`, whose encoding this is, at their start.
    pub fn batch(&self, variant: &Variant, count: usize) -> Box<dyn Batch> {
        match variant.clone() {
            Variant::Othello(game) => Episodes::boxed(*game, self, count),
            Variant::WideOthello(game) => Episodes::boxed(*game, self, count),
            Variant::Folk(game) => Episodes::boxed(*game, self, count),
        }
    }
}
