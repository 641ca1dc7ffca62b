//! Small networks in integers, for any game that can name rows of a table.
//!
//! Each of the board's eight symmetries sums some rows. There are two ways from those sums to a first layer:
//! [`flat`] and [`pooled`]. Both end in a [`Top`]. Biases belong to a phase of the game, and the weights above
//! the table to a stretch of phases.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(avx512)]
mod avx512;
pub mod flat;
#[cfg(target_arch = "aarch64")]
mod neon;
pub mod pooled;
mod portable;
#[cfg(any(test, target_family = "wasm"))]
mod simd128;
#[cfg(test)]
mod tests;
mod top;

pub use top::{Top, TopBiases};

/// The ways in which the board is turned and mirrored.
pub const SYMMETRIES: usize = 8;
/// The units of the two layers.
pub const FIRST: usize = 16;
pub const SECOND: usize = 32;
/// How many phases share their weights.
pub const SPAN: usize = 4;

/// The binary places of each kind of number.
pub mod scale {
    pub const TABLE: i32 = 6;
    /// Of the first layer's totals and biases.
    pub const TOTAL: i32 = 13;
    /// Of the weights that are 16 bits wide.
    pub const WEIGHT: i32 = 10;
    /// Of the units of both layers.
    pub const UNIT: i32 = 9;
    /// An output of 1 is this many discs, or `UNIT`s of score.
    pub const DISCS: i32 = 16;

    pub const FIRST_SHIFT: i32 = TOTAL - UNIT;
    pub const OUTPUT_SHIFT: i32 = UNIT + WEIGHT - (DISCS * crate::game::UNIT).ilog2() as i32;
}
