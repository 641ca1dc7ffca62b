//! Adam, for weights of which a batch touches few. The result does not depend on the threads.

use qiju_core::cpu::{Cpu, with_cpu};
use qiju_core::memory::ZeroedSlice;
use rayon::prelude::*;

/// Weights are stepped in blocks of this many, and a block without a gradient rests.
pub const BLOCK: usize = 32;
const MEAN_RATE: f32 = 0.1;
const VARIANCE_RATE: f32 = 0.005;
/// In the units of a summed gradient, so that a weight which hardly mattered hardly moves.
const EPSILON: f32 = 0.05;
const WEIGHT_DECAY: f32 = 0.02;

/// Part of a batch's gradient: runs of `WIDTH` values, each to be added at one or more places.
#[derive(Default)]
pub struct Gradient<const WIDTH: usize> {
    pub values: Vec<[f32; WIDTH]>,
    /// A run of weights, and the run of `values` that is added to it.
    pub places: Vec<(u32, u32)>,
}

pub struct Adam {
    /// A whole number of blocks.
    pub weights: ZeroedSlice<f32>,
    /// For each block, the running means of its gradient and of that gradient's square.
    moments: ZeroedSlice<[[f32; BLOCK]; 2]>,
    gradient: ZeroedSlice<f32>,
}

impl Adam {
    pub fn new(initial: &[f32]) -> Self {
        let blocks = initial.len().div_ceil(BLOCK);
        let mut weights = ZeroedSlice::small(blocks * BLOCK);
        weights[..initial.len()].copy_from_slice(initial);
        Self { weights, moments: ZeroedSlice::small(blocks), gradient: ZeroedSlice::small(blocks * BLOCK) }
    }

    /// Steps against the sum of `parts`. `rate` is that of the weight at a place.
    pub fn step<const WIDTH: usize>(
        &mut self,
        parts: &[Gradient<WIDTH>],
        rate: impl Fn(usize) -> f32 + Sync,
    ) {
        // Each thread takes a range of the weights through all the parts, so every sum keeps its order.
        let blocks = self.moments.len().div_ceil(rayon::current_num_threads());
        let ranges =
            self.gradient.par_chunks_mut(blocks * BLOCK).zip(self.weights.par_chunks_mut(blocks * BLOCK));
        ranges.zip(self.moments.par_chunks_mut(blocks)).enumerate().for_each(|(range, ((gradient, weights), moments))| {
            let first = range * blocks * BLOCK;
            with_cpu!(cpu => cpu.run(#[inline(always)] || {
                let mut is_touched = vec![false; moments.len()];
                let runs = gradient.as_chunks_mut::<WIDTH>().0;
                for part in parts {
                    for &(place, source) in &part.places {
                        let place = (place as usize).wrapping_sub(first / WIDTH);
                        if let Some(run) = runs.get_mut(place) {
                            add_scaled(run, 1.0, &part.values[source as usize]);
                            is_touched[place * WIDTH / BLOCK] = true;
                        }
                    }
                }
                let (weights, gradient) = (weights.as_chunks_mut().0, gradient.as_chunks_mut().0);
                for block in (0..moments.len()).filter(|&block| is_touched[block]) {
                    let gradient = std::mem::replace(&mut gradient[block], [0.0; BLOCK]);
                    step_block(&mut weights[block], &mut moments[block], gradient, rate(first + block * BLOCK));
                }
            }));
        });
    }

    /// For a checkpoint, which only this kind of machine need read.
    pub fn state(&mut self) -> [&mut [u8]; 2] {
        [bytemuck::cast_slice_mut(&mut self.weights), bytemuck::cast_slice_mut(&mut self.moments)]
    }
}

#[inline(always)]
fn step_block(
    weights: &mut [f32; BLOCK],
    moments: &mut [[f32; BLOCK]; 2],
    gradient: [f32; BLOCK],
    rate: f32,
) {
    /// Keeps moments that fade clear of the subnormal numbers, which are slow.
    const FLOOR: f32 = 1e-12;
    let (mut stepped, [mut means, mut variances]) = (*weights, *moments);
    for place in 0..BLOCK {
        means[place] += MEAN_RATE * (gradient[place] + FLOOR - means[place]);
        variances[place] += VARIANCE_RATE * (gradient[place] * gradient[place] + FLOOR - variances[place]);
        stepped[place] -=
            rate * (means[place] / (variances[place].sqrt() + EPSILON) + WEIGHT_DECAY * stepped[place]);
    }
    (*weights, *moments) = (stepped, [means, variances]);
}

#[inline(always)]
pub fn add_scaled<const N: usize>(sum: &mut [f32; N], factor: f32, terms: &[f32; N]) {
    // Once this is inlined, only a copy shows the compiler that the two cannot overlap.
    let mut copy = *sum;
    for place in 0..N {
        copy[place] += factor * terms[place];
    }
    *sum = copy;
}
