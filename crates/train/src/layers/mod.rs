//! The networks in floating point.

pub mod flat;
mod phased;
pub mod pooled;
mod spread;
mod top;

pub use phased::Phased;
use qiju_core::network::scale;

/// The largest sum that a byte holds.
const HIGHEST_SUM: f32 = i8::MAX as f32 / (1 << scale::TABLE) as f32;

/// How an output does against its label.
pub struct Loss {
    /// By how much it is off, in any unit.
    pub miss: f32,
    /// The derivative of the loss at it, with the `weight` in it.
    pub slope: f32,
    /// How much the sample counts, from 0 to 1.
    pub weight: f32,
}

#[inline(always)]
fn from_fixed(number: impl Into<i32>, places: i32) -> f32 {
    number.into() as f32 / (1 << places) as f32
}

/// A cast of the result to a smaller integer saturates.
fn to_fixed(number: f32, places: i32) -> f32 {
    (number * (1 << places) as f32).round()
}

/// In a fixed order, so that every instruction set gives the same weights.
#[inline(always)]
fn dot(one: &[f32], other: &[f32]) -> f32 {
    let mut sums = [0.0; 32];
    for (one, other) in one.as_chunks::<32>().0.iter().zip(other.as_chunks::<32>().0) {
        for place in 0..32 {
            sums[place] += one[place] * other[place];
        }
    }
    let eighths: [f32; 8] =
        std::array::from_fn(|place| (sums[place] + sums[place + 8]) + (sums[place + 16] + sums[place + 24]));
    let quarters: [f32; 4] = std::array::from_fn(|place| eighths[place] + eighths[place + 4]);
    (quarters[0] + quarters[2]) + (quarters[1] + quarters[3])
}
