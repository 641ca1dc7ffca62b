//! What a score says about strength. The unit is a pair of games, since the two share an opening.

mod estimate;
mod laplacian;
mod rating;
mod sprt;

pub use estimate::Estimate;
pub use rating::{Encounter, Rating, ratings};
pub use sprt::{Sprt, Verdict};

/// How many pairs brought 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pairs(pub [u64; 5]);

/// 95% of a normal distribution lies within this many standard deviations.
const Z: f64 = 1.959_963_984_540_054;

/// The share of the points that each kind of pair brings.
const SHARES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

fn elo_of(share: f64) -> f64 {
    400.0 * (share / (1.0 - share)).log10()
}

fn share_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// A pair between engines `elo` apart. Each game is drawn one time in ten, and the opening favours a side.
#[cfg(test)]
fn simulate_pair(elo: f64, random: &mut impl rand::RngExt) -> usize {
    let halves = [0.15, -0.15].map(|bias| match random.random::<f64>() - (share_of(elo) + bias) {
        ..-0.05 => 2,
        ..0.05 => 1,
        _ => 0,
    });
    halves[0] + halves[1]
}
