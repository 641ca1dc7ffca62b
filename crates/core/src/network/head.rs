//! The sizes and scales of the network, and the weights above its table.

use bytemuck::{Pod, Zeroable};

use crate::container::{Payload, StoreError};

/// The ways in which the board is turned and mirrored.
pub const SYMMETRIES: usize = 8;
/// The sums of one symmetry: a vector register of bytes.
pub const WIDTH: usize = 32;
/// The units of the two layers.
pub const FIRST: usize = 16;
pub const SECOND: usize = 32;
/// How many phases share a [`Head`].
pub const SPAN: usize = 4;

/// The binary places of each kind of number.
pub mod scale {
    pub const TABLE: i32 = 6;
    pub const FIRST_WEIGHT: i32 = 7;
    /// Of the second layer and of the output.
    pub const WEIGHT: i32 = 10;
    /// Of the units of both layers.
    pub const UNIT: i32 = 9;
    /// An output of 1 is this many discs, or `UNIT`s of score.
    pub const DISCS: i32 = 16;

    pub const FIRST_SHIFT: i32 = TABLE + FIRST_WEIGHT - UNIT;
    pub const OUTPUT_SHIFT: i32 = UNIT + WEIGHT - (DISCS * crate::game::UNIT).ilog2() as i32;
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Row(pub [i8; WIDTH]);

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(32))]
pub struct Head {
    pub first: [[[i8; WIDTH]; SYMMETRIES]; FIRST],
    /// For each pair of the first layer's units, its two weights in each of the second's.
    pub second: [[[i16; 2]; SECOND]; FIRST / 2],
    /// The output sees the first layer, negative units too, and then the second.
    pub output: [i16; FIRST + SECOND],
    /// While a pair of neighbouring sums adds up to no more over all symmetries, its products with `first` cannot
    /// saturate. Zero is always safe.
    #[cfg_attr(not(target_arch = "aarch64"), allow(dead_code))]
    pub safe_pair_sum: i16,
}

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(32))]
pub struct Biases {
    pub sums: [i8; WIDTH],
    pub first: [i32; FIRST],
    pub second: [i32; SECOND],
    pub output: i32,
}

impl Head {
    pub(super) fn decode(&mut self, payload: &mut Payload) -> Result<(), StoreError> {
        payload.fill(self.first.as_flattened_mut().as_flattened_mut(), i8::from_le_bytes)?;
        payload.fill(self.second.as_flattened_mut().as_flattened_mut(), i16::from_le_bytes)?;
        self.find_safe_pair_sum();
        payload.fill(&mut self.output, i16::from_le_bytes)
    }

    pub fn find_safe_pair_sum(&mut self) {
        let sizes = self.first.as_flattened().as_flattened().iter().map(|&weight| i16::from(weight).abs());
        self.safe_pair_sum = i16::MAX / sizes.fold(1, i16::max);
    }

    pub(super) fn encode(&self, bytes: &mut Vec<u8>) {
        bytes.extend(bytemuck::bytes_of(&self.first));
        let wide = self.second.as_flattened().as_flattened().iter().chain(&self.output);
        bytes.extend(wide.flat_map(|weight| weight.to_le_bytes()));
    }
}

impl Biases {
    pub(super) fn decode(&mut self, payload: &mut Payload) -> Result<(), StoreError> {
        payload.fill(&mut self.sums, i8::from_le_bytes)?;
        payload.fill(&mut self.first, i32::from_le_bytes)?;
        payload.fill(&mut self.second, i32::from_le_bytes)?;
        payload.fill(std::slice::from_mut(&mut self.output), i32::from_le_bytes)
    }

    pub(super) fn encode(&self, bytes: &mut Vec<u8>) {
        bytes.extend(bytemuck::bytes_of(&self.sums));
        let wide = self.first.iter().chain(&self.second).chain([&self.output]);
        bytes.extend(wide.flat_map(|bias| bias.to_le_bytes()));
    }
}
