//! The end of every network: from the totals of its first layer, through a second, to a score.

use bytemuck::Zeroable;

use super::{FIRST, SECOND, portable};
use crate::container::{Payload, StoreError};
use crate::cpu::Cpu;
use crate::game::Score;

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(32))]
pub struct Top {
    /// For each pair of the first layer's units, its two weights in each of the second's.
    pub second: [[[i16; 2]; SECOND]; FIRST / 2],
    /// The output sees the first layer, negative units too, and then the second.
    pub output: [i16; FIRST + SECOND],
}

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(32))]
pub struct TopBiases {
    pub first: [i32; FIRST],
    pub second: [i32; SECOND],
    pub output: i32,
}

impl Top {
    #[inline(always)]
    pub(super) fn output<C: Cpu>(&self, cpu: C, totals: [i32; FIRST], biases: &TopBiases) -> Score {
        #[cfg(avx512)]
        if let Some(cpu) = cpu.avx512() {
            return super::avx512::top(cpu, totals, self, biases);
        }
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = cpu.avx2() {
            return super::avx2::top(cpu, totals, self, biases);
        }
        #[cfg(target_arch = "aarch64")]
        if let Some(cpu) = cpu.neon() {
            return super::neon::top(cpu, totals, self, biases);
        }
        #[cfg(any(test, target_family = "wasm"))]
        if C::IS_SIMD128 {
            return super::simd128::top(totals, self, biases);
        }
        let _ = cpu;
        portable::top(totals, self, biases)
    }

    pub(super) fn decode(&mut self, payload: &mut Payload) -> Result<(), StoreError> {
        payload.fill(self.second.as_flattened_mut().as_flattened_mut(), i16::from_le_bytes)?;
        payload.fill(&mut self.output, i16::from_le_bytes)
    }

    pub(super) fn encode(&self, bytes: &mut Vec<u8>) {
        let weights = self.second.as_flattened().as_flattened().iter().chain(&self.output);
        bytes.extend(weights.flat_map(|weight| weight.to_le_bytes()));
    }
}

impl TopBiases {
    pub(super) fn decode(&mut self, payload: &mut Payload) -> Result<(), StoreError> {
        payload.fill(&mut self.first, i32::from_le_bytes)?;
        payload.fill(&mut self.second, i32::from_le_bytes)?;
        payload.fill(std::slice::from_mut(&mut self.output), i32::from_le_bytes)
    }

    pub(super) fn encode(&self, bytes: &mut Vec<u8>) {
        let biases = self.first.iter().chain(&self.second).chain([&self.output]);
        bytes.extend(biases.flat_map(|bias| bias.to_le_bytes()));
    }
}
