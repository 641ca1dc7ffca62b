//! Adam, for weights of which a batch touches few. The result does not depend on the threads.

use qiju_core::cpu::{Cpu, with_cpu};
use qiju_core::memory::{ZeroedSlice, prefetch};
use qiju_core::network::pooled::Row;
use qiju_core::network::scale;
use rayon::prelude::*;

/// Weights are stepped in blocks of this many, and a block without a gradient rests.
const BLOCK: usize = 32;
const ROW: usize = size_of::<Row>();
/// How many blocks ahead memory is asked for.
const AHEAD: usize = 8;
const MEAN_RATE: f32 = 0.1;
const VARIANCE_RATE: f32 = 0.005;
/// In the units of a summed gradient, so that a weight which hardly mattered hardly moves.
const EPSILON: f32 = 0.05;
const WEIGHT_DECAY: f32 = 0.02;

type Block = [f32; BLOCK];

/// Part of a batch's gradient: runs of `WIDTH` values, each to be added at one or more places.
#[derive(Default)]
pub struct Gradient<const WIDTH: usize> {
    pub values: Vec<[f32; WIDTH]>,
    /// A run of weights, and the run of `values` that is added to it.
    pub places: Vec<(u32, u32)>,
}

/// A whole number of [`Row`]s.
pub struct Weights {
    floats: ZeroedSlice<f32>,
    /// Each weight as a network's table would hold it.
    pub rounded: ZeroedSlice<Row>,
}

impl std::ops::Deref for Weights {
    type Target = [f32];

    fn deref(&self) -> &[f32] {
        &self.floats
    }
}

pub struct Adam {
    pub weights: Weights,
    /// For each block, the running means of its gradient and of that gradient's square.
    moments: ZeroedSlice<[Block; 2]>,
    gradient: ZeroedSlice<f32>,
    /// The blocks that hold weights. One more may fill the last row.
    used: usize,
}

impl Adam {
    pub fn new(initial: &[f32]) -> Self {
        let length = initial.len().next_multiple_of(ROW);
        let mut adam = Self {
            weights: Weights {
                floats: ZeroedSlice::small(length),
                rounded: ZeroedSlice::small(length / ROW),
            },
            moments: ZeroedSlice::small(length / BLOCK),
            gradient: ZeroedSlice::small(length),
            used: initial.len().div_ceil(BLOCK),
        };
        adam.weights.floats[..initial.len()].copy_from_slice(initial);
        adam.round_all();
        adam
    }

    fn round_all(&mut self) {
        let blocks = self.weights.floats.as_chunks().0;
        bytemuck::cast_slice_mut(&mut self.weights.rounded)
            .iter_mut()
            .zip(blocks)
            .for_each(|(bytes, block)| *bytes = round(block));
    }

    /// Steps against the sum of `parts`. `rate` is that of the weight at a place.
    pub fn step<const WIDTH: usize>(
        &mut self,
        parts: &[Gradient<WIDTH>],
        rate: impl Fn(usize) -> f32 + Sync,
    ) {
        // Each thread takes a range of the weights through all the parts, so every sum keeps its order.
        let range = self.gradient.len().div_ceil(rayon::current_num_threads()).next_multiple_of(ROW);
        let ranges = (
            self.gradient.par_chunks_mut(range),
            self.weights.floats.par_chunks_mut(range),
            self.weights.rounded.par_chunks_mut(range / ROW),
            self.moments.par_chunks_mut(range / BLOCK),
        );
        ranges.into_par_iter().enumerate().for_each(|(number, (gradient, weights, rounded, moments))| {
            let first = number * range;
            with_cpu!(cpu => cpu.run(#[inline(always)] || {
                let touched = add_up(parts, first / WIDTH, gradient);
                let (weights, gradient) = (weights.as_chunks_mut().0, gradient.as_chunks_mut().0);
                let rounded = bytemuck::cast_slice_mut(rounded);
                for (number, &block) in touched.iter().enumerate() {
                    if let Some(&next) = touched.get(number + AHEAD) {
                        [&weights[next], &gradient[next], &moments[next][0], &moments[next][1]].into_iter().for_each(|block| prefetch_all(block));
                    }
                    let gradient = std::mem::replace(&mut gradient[block], [0.0; BLOCK]);
                    step_block(&mut weights[block], &mut moments[block], gradient, rate(first + block * BLOCK));
                    rounded[block] = round(&weights[block]);
                }
            }));
        });
    }

    /// For a checkpoint, which only this kind of machine need read.
    pub fn state(&self) -> [&[u8]; 2] {
        [
            bytemuck::cast_slice(&self.weights[..self.used * BLOCK]),
            bytemuck::cast_slice(&self.moments[..self.used]),
        ]
    }

    /// `state` is both parts of [`Self::state`], one after the other.
    pub fn restore(&mut self, state: &[u8]) {
        let (weights, moments) = state.split_at(self.state()[0].len());
        bytemuck::cast_slice_mut(&mut self.weights.floats[..self.used * BLOCK]).copy_from_slice(weights);
        bytemuck::cast_slice_mut(&mut self.moments[..self.used]).copy_from_slice(moments);
        self.round_all();
    }
}

#[inline(always)]
fn prefetch_all(floats: &[f32]) {
    floats.iter().step_by(16).for_each(prefetch);
}

/// Adds what `parts` have for `gradient`, whose runs are those from the `first` on. Returns the blocks that changed.
#[inline(always)]
fn add_up<const WIDTH: usize>(parts: &[Gradient<WIDTH>], first: usize, gradient: &mut [f32]) -> Vec<usize> {
    let mut is_touched = vec![false; gradient.len() / BLOCK];
    let (runs, mut own) = (gradient.as_chunks_mut::<WIDTH>().0, Vec::new());
    for part in parts {
        // Picking out this thread's places first saves a mispredicted branch for each.
        own.resize(own.len().max(part.places.len()), (0, 0));
        let mut count = 0;
        for &(place, source) in &part.places {
            own[count] = (place.wrapping_sub(first as u32), source);
            count += usize::from((own[count].0 as usize) < runs.len());
        }
        for (number, &(place, source)) in own[..count].iter().enumerate() {
            prefetch_all(&runs[own[(number + 2 * AHEAD).min(count - 1)].0 as usize]);
            add_scaled(&mut runs[place as usize], 1.0, &part.values[source as usize]);
            is_touched[place as usize * WIDTH / BLOCK..][..WIDTH.div_ceil(BLOCK)].fill(true);
        }
    }
    (0..is_touched.len()).filter(|&block| is_touched[block]).collect()
}

#[inline(always)]
fn round(weights: &Block) -> [i8; BLOCK] {
    /// A small number that is added to this ends up, rounded, in the lowest bits. A cast is much slower.
    const SHIFTER: f32 = (3 << 22) as f32;
    let mut bytes = [0; BLOCK];
    for (byte, weight) in bytes.iter_mut().zip(weights) {
        *byte = ((weight * (1 << scale::TABLE) as f32).clamp(-128.0, 127.0) + SHIFTER).to_bits() as i8;
    }
    bytes
}

#[inline(always)]
fn step_block(weights: &mut Block, moments: &mut [Block; 2], gradient: Block, rate: f32) {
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
