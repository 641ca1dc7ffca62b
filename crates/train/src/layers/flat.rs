//! The flat network in floating point.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};
use qiju_core::memory::prefetch;
use qiju_core::network::flat::{Biases, FIRST_SCALE, Head, Layers, Row, WIDTH};
use qiju_core::network::{FIRST, SPAN, SYMMETRIES, scale};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::top::{FloatTop, FloatTopBiases, random_top};
use super::{HIGHEST_SUM, Phased, dot, from_fixed, to_fixed};
use crate::adam::{Gradient, add_scaled};

type Run = [f32; WIDTH];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct FloatHead {
    first: [[Run; SYMMETRIES]; FIRST],
    top: FloatTop,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct FloatBiases {
    sums: Run,
    top: FloatTopBiases,
}

/// Gives zeroed `layers` random weights, to start a first fit from.
pub fn randomise(layers: &mut Layers, seed: u64) {
    let mut random = Pcg64::seed_from_u64(seed);
    let first = from_fn(|_| from_fn(|_| from_fn(|_| random.random_range(-14..=14))));
    layers.heads.fill(Head::new(first, random_top(&mut random)));
    layers.biases.fill(Biases { sums: [12; WIDTH], ..Biases::zeroed() });
}

/// The weights are the table's rows, the heads and the biases.
pub struct FloatLayers<'a> {
    /// What the fit goes on from.
    start: &'a Layers,
    heads: Phased,
    biases: Phased,
    pub is_new: bool,
}

impl<'a> FloatLayers<'a> {
    pub fn new(start: &'a Layers) -> Self {
        let is_new = start.table.iter().all(|row| row.0 == [0; WIDTH]);
        let heads = Phased::of::<FloatHead>(start.table.len() * WIDTH, start.heads.len());
        let biases = Phased::of::<FloatBiases>(heads.end(), start.biases.len());
        Self { start, heads, biases, is_new }
    }

    #[inline(always)]
    fn layers(&self, weights: &[f32], phase: usize) -> (FloatHead, FloatBiases) {
        (self.heads.sum(weights, phase / SPAN), self.biases.sum(weights, phase))
    }

    pub fn weight_count(&self) -> usize {
        self.biases.end()
    }

    pub fn initial_weights(&self) -> Vec<f32> {
        let head = |head: &Head| FloatHead {
            first: head.first.map(|unit| unit.map(|run| run.map(|weight| from_fixed(weight, FIRST_SCALE)))),
            top: FloatTop::new(&head.top),
        };
        let biases = |biases: &Biases| FloatBiases {
            sums: biases.sums.map(|bias| from_fixed(bias, scale::TABLE)),
            top: FloatTopBiases::new(&biases.top),
        };
        let mut weights = self
            .start
            .table
            .iter()
            .flat_map(|row| row.0)
            .map(|weight| from_fixed(weight, scale::TABLE))
            .collect();
        self.heads.append(&mut weights, self.start.heads.iter().map(head));
        self.biases.append(&mut weights, self.start.biases.iter().map(biases));
        weights
    }

    /// A network that has learned before takes smaller steps.
    pub fn rate(&self, place: usize) -> f32 {
        let rate = if self.is_new { 0.008 } else { 0.003 };
        if place < self.heads.start { rate } else { rate / 8.0 }
    }

    pub fn quantise(&self, weights: &[f32]) -> Layers {
        let mut fitted = Layers::zeroed(self.start.table.len(), self.start.biases.len());
        for (row, run) in fitted.table.iter_mut().zip(weights.as_chunks().0) {
            *row = Row(run.map(|weight| to_fixed(weight, scale::TABLE) as i8));
        }
        for phase in 0..fitted.biases.len() {
            let (head, biases) = self.layers(weights, phase);
            let first =
                head.first.map(|unit| unit.map(|run| run.map(|weight| to_fixed(weight, FIRST_SCALE) as i8)));
            fitted.heads[phase / SPAN] = Head::new(first, head.top.quantise());
            fitted.biases[phase] = Biases {
                sums: biases.sums.map(|bias| to_fixed(bias, scale::TABLE) as i8),
                top: biases.top.quantise(),
            };
        }
        fitted
    }
}

/// Adds one sample's gradient to that of the layers, and turns the table's `sums` into their own.
/// Returns that of the offsets that the first layer's `totals` start from.
#[inline(always)]
fn backpropagate(
    (head, biases): &(FloatHead, FloatBiases),
    (head_slopes, bias_slopes): &mut (FloatHead, FloatBiases),
    sums: &mut [Run; SYMMETRIES],
    mut totals: [f32; FIRST],
    slope: impl FnOnce(f32) -> f32,
) -> [f32; FIRST] {
    sums.as_flattened_mut().iter_mut().for_each(|sum| *sum = sum.clamp(0.0, HIGHEST_SUM));
    for (total, weights) in totals.iter_mut().zip(&head.first) {
        *total += dot(weights.as_flattened(), sums.as_flattened());
    }
    let first_slopes =
        head.top.backpropagate(&biases.top, (&mut head_slopes.top, &mut bias_slopes.top), totals, slope);
    for (symmetry, sums) in sums.iter_mut().enumerate() {
        let (inputs, mut slopes) = (*sums, [0.0; WIDTH]);
        for (unit, &first_slope) in first_slopes.iter().enumerate() {
            add_scaled(&mut head_slopes.first[unit][symmetry], first_slope, &inputs);
            add_scaled(&mut slopes, first_slope, &head.first[unit][symmetry]);
        }
        for place in 0..WIDTH {
            sums[place] =
                if (inputs[place] > 0.0) & (inputs[place] < HIGHEST_SUM) { slopes[place] } else { 0.0 };
        }
        add_scaled(&mut bias_slopes.sums, 1.0, sums);
    }
    first_slopes
}

/// The gradient of samples of one phase, as it is added up.
pub struct Backpropagation<'a> {
    weights: &'a [Run],
    model: &'a FloatLayers<'a>,
    phase: usize,
    layers: (FloatHead, FloatBiases),
    slopes: (FloatHead, FloatBiases),
    gradient: Gradient<WIDTH>,
}

impl<'a> Backpropagation<'a> {
    /// With room for that many `samples`, of about that many `rows` each.
    #[inline(always)]
    pub fn new(
        model: &'a FloatLayers,
        weights: &'a [f32],
        phase: usize,
        samples: usize,
        rows: usize,
    ) -> Self {
        let (layers, slopes) = (model.layers(weights, phase), (FloatHead::zeroed(), FloatBiases::zeroed()));
        let above_table = (model.heads.length + model.biases.length) / WIDTH;
        let gradient = Gradient {
            values: Vec::with_capacity((SYMMETRIES + 1) * samples + above_table),
            places: Vec::with_capacity(rows * samples + 2 * above_table),
        };
        Self { weights: weights.as_chunks().0, model, phase, layers, slopes, gradient }
    }

    /// Every symmetry of this sample sums the `common` rows, and its own of `rows`. `slope` is the
    /// derivative of the loss at an output. `offsets` are added to the first layer, and their gradient is returned.
    #[inline(always)]
    pub fn add(
        &mut self,
        common: &[u32],
        rows: &[[u32; SYMMETRIES]],
        offsets: [f32; FIRST],
        slope: impl FnOnce(f32) -> f32,
    ) -> [f32; FIRST] {
        let Self { weights, layers, slopes, gradient: Gradient { values, places }, .. } = self;
        rows.as_flattened().iter().for_each(|&row| prefetch(&weights[row as usize]));
        let mut start = layers.1.sums;
        for &row in common {
            add_scaled(&mut start, 1.0, &weights[row as usize]);
        }
        let (mut sums, first) = ([start; SYMMETRIES], values.len() as u32);
        for (symmetry, sums) in sums.iter_mut().enumerate() {
            let mut sum = start;
            for rows in rows {
                add_scaled(&mut sum, 1.0, &weights[rows[symmetry] as usize]);
            }
            *sums = sum;
            places.extend(rows.iter().map(|rows| (rows[symmetry], first + symmetry as u32)));
        }
        let offset_slopes = backpropagate(layers, slopes, &mut sums, offsets, slope);
        values.extend(sums);
        if !common.is_empty() {
            let mut total = [0.0; WIDTH];
            for sums in &sums {
                add_scaled(&mut total, 1.0, sums);
            }
            places.extend(common.iter().map(|&row| (row, first + SYMMETRIES as u32)));
            values.push(total);
        }
        offset_slopes
    }

    pub fn finish(self) -> Gradient<WIDTH> {
        let Self { model, phase, slopes, mut gradient, .. } = self;
        model.heads.add_slopes(&mut gradient, phase / SPAN, &[slopes.0]);
        model.biases.add_slopes(&mut gradient, phase, &[slopes.1]);
        gradient
    }
}
