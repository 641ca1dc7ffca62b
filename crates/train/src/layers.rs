//! The network in floating point. A weight above the table is the sum of a part for the whole game and
//! one for its phase.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};
use qiju_core::memory::prefetch;
use qiju_core::network::{Biases, FIRST, Head, Layers, Row, SECOND, SPAN, SYMMETRIES, WIDTH, scale};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::adam::{Gradient, add_scaled};

type Run = [f32; WIDTH];

/// The largest sum that a byte holds.
const HIGHEST_SUM: f32 = i8::MAX as f32 / (1 << scale::TABLE) as f32;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct FloatHead {
    first: [[Run; SYMMETRIES]; FIRST],
    second: [[f32; SECOND]; FIRST],
    from_second: [f32; SECOND],
    /// A whole run, like every field here; the rest of it is unused.
    from_first: Run,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct FloatBiases {
    sums: Run,
    second: [f32; SECOND],
    /// And then the output's.
    first: Run,
}

fn runs<T: Pod>(part: &T) -> &[Run] {
    bytemuck::cast_slice(std::slice::from_ref(part))
}

fn from_fixed(number: impl Into<i32>, places: i32) -> f32 {
    number.into() as f32 / (1 << places) as f32
}

/// A cast of the result to a smaller integer saturates.
fn to_fixed(number: f32, places: i32) -> f32 {
    (number * (1 << places) as f32).round()
}

/// Gives zeroed `layers` random weights, to start a first fit from.
pub fn randomise(layers: &mut Layers, seed: u64) {
    let mut random = Pcg64::seed_from_u64(seed);
    let head = Head {
        first: from_fn(|_| from_fn(|_| from_fn(|_| random.random_range(-14..=14)))),
        second: from_fn(|_| from_fn(|_| from_fn(|_| random.random_range(-440..=440)))),
        output: from_fn(|_| random.random_range(-90..=90)),
        safe_pair_sum: 0,
    };
    layers.heads.fill(head);
    layers.biases.fill(Biases { sums: [12; WIDTH], ..Biases::zeroed() });
}

/// The weights are the table's rows, the shared head, each stretch's, the shared biases, and each phase's.
pub struct FloatLayers<'a> {
    /// What the fit goes on from.
    start: &'a Layers,
    rate: f32,
}

impl<'a> FloatLayers<'a> {
    /// A network that has learned before takes smaller steps.
    pub fn new(start: &'a Layers) -> Self {
        let is_new = start.table.iter().all(|row| row.0 == [0; WIDTH]);
        Self { start, rate: if is_new { 0.008 } else { 0.003 } }
    }

    /// The runs at which the shared part and the phase's own begin: of the head, and of the biases.
    fn parts(&self, phase: usize) -> [[usize; 2]; 2] {
        let [head, biases] =
            [size_of::<FloatHead>(), size_of::<FloatBiases>()].map(|bytes| bytes / size_of::<Run>());
        let (heads, all_biases) =
            (self.start.table.len(), self.start.table.len() + head * (1 + self.start.heads.len()));
        [[heads, heads + head * (1 + phase / SPAN)], [all_biases, all_biases + biases * (1 + phase)]]
    }

    #[inline(always)]
    fn layers(&self, weights: &[Run], phase: usize) -> (FloatHead, FloatBiases) {
        #[inline(always)]
        fn sum<T: Pod>(weights: &[Run], [shared, own]: [usize; 2]) -> T {
            let mut sum = [T::zeroed()];
            for (number, run) in bytemuck::cast_slice_mut::<_, Run>(&mut sum).iter_mut().enumerate() {
                *run = weights[shared + number];
                add_scaled(run, 0.5, &weights[own + number]);
            }
            sum[0]
        }
        let [head, biases] = self.parts(phase);
        (sum(weights, head), sum(weights, biases))
    }

    pub fn weight_count(&self) -> usize {
        let [_, [_, past_last_biases]] = self.parts(self.start.biases.len());
        past_last_biases * WIDTH
    }

    /// The shared parts start at zero, so that each phase keeps what it had.
    pub fn initial_weights(&self) -> Vec<f32> {
        let head = |head: &Head| FloatHead {
            first: head
                .first
                .map(|unit| unit.map(|run| run.map(|weight| from_fixed(weight, scale::FIRST_WEIGHT)))),
            second: from_fn(|input| {
                from_fn(|unit| from_fixed(head.second[input / 2][unit][input % 2], scale::WEIGHT))
            }),
            from_second: from_fn(|unit| from_fixed(head.output[FIRST + unit], scale::WEIGHT)),
            from_first: from_fn(|unit| {
                if unit < FIRST { from_fixed(head.output[unit], scale::WEIGHT) } else { 0.0 }
            }),
        };
        let biases = |biases: &Biases| FloatBiases {
            sums: biases.sums.map(|bias| from_fixed(bias, scale::TABLE)),
            second: biases.second.map(|bias| from_fixed(bias, scale::UNIT + scale::WEIGHT)),
            first: from_fn(|unit| match unit {
                ..FIRST => from_fixed(biases.first[unit], scale::TABLE + scale::FIRST_WEIGHT),
                FIRST => from_fixed(biases.output, scale::UNIT + scale::WEIGHT),
                _ => 0.0,
            }),
        };
        let table =
            self.start.table.iter().flat_map(|row| row.0).map(|weight| from_fixed(weight, scale::TABLE));
        let heads: Vec<_> =
            [FloatHead::zeroed()].into_iter().chain(self.start.heads.iter().map(head)).collect();
        let all_biases: Vec<_> =
            [FloatBiases::zeroed()].into_iter().chain(self.start.biases.iter().map(biases)).collect();
        let layers = bytemuck::cast_slice::<_, f32>(&heads).iter().chain(bytemuck::cast_slice(&all_biases));
        table.chain(layers.map(|weight| 2.0 * weight)).collect()
    }

    pub fn rate(&self, place: usize) -> f32 {
        if place / WIDTH < self.start.table.len() { self.rate } else { self.rate / 8.0 }
    }

    pub fn quantise(&self, weights: &[f32]) -> Layers {
        let weights = weights.as_chunks::<WIDTH>().0;
        let mut fitted = Layers::zeroed(self.start.table.len(), self.start.biases.len());
        for (row, run) in fitted.table.iter_mut().zip(weights) {
            *row = Row(run.map(|weight| to_fixed(weight, scale::TABLE) as i8));
        }
        for phase in 0..fitted.biases.len() {
            let (head, biases) = self.layers(weights, phase);
            let output = |unit: usize| {
                if unit < FIRST { head.from_first[unit] } else { head.from_second[unit - FIRST] }
            };
            fitted.heads[phase / SPAN] = Head {
                first: head.first.map(|unit| {
                    unit.map(|run| run.map(|weight| to_fixed(weight, scale::FIRST_WEIGHT) as i8))
                }),
                second: from_fn(|pair| {
                    from_fn(|unit| {
                        from_fn(|half| to_fixed(head.second[2 * pair + half][unit], scale::WEIGHT) as i16)
                    })
                }),
                output: from_fn(|unit| to_fixed(output(unit), scale::WEIGHT) as i16),
                safe_pair_sum: 0,
            };
            fitted.heads[phase / SPAN].find_safe_pair_sum();
            fitted.biases[phase] = Biases {
                sums: biases.sums.map(|bias| to_fixed(bias, scale::TABLE) as i8),
                first: from_fn(|unit| {
                    to_fixed(biases.first[unit], scale::TABLE + scale::FIRST_WEIGHT) as i32
                }),
                second: biases.second.map(|bias| to_fixed(bias, scale::UNIT + scale::WEIGHT) as i32),
                output: to_fixed(biases.first[FIRST], scale::UNIT + scale::WEIGHT) as i32,
            };
        }
        fitted
    }
}

/// In a fixed order, so that every instruction set gives the same weights.
#[inline(always)]
fn dot(one: &[Run], other: &[Run]) -> f32 {
    let mut sums = [0.0; WIDTH];
    for (one, other) in one.iter().zip(other) {
        for place in 0..WIDTH {
            sums[place] += one[place] * other[place];
        }
    }
    let eighths: [f32; 8] =
        from_fn(|place| (sums[place] + sums[place + 8]) + (sums[place + 16] + sums[place + 24]));
    let quarters: [f32; 4] = from_fn(|place| eighths[place] + eighths[place + 4]);
    (quarters[0] + quarters[2]) + (quarters[1] + quarters[3])
}

/// Adds one sample's gradient to that of the layers, and turns the table's `sums` into their own.
/// Returns that of the `offsets` to the first layer.
#[inline(always)]
fn backpropagate(
    (head, biases): &(FloatHead, FloatBiases),
    (head_slopes, bias_slopes): &mut (FloatHead, FloatBiases),
    sums: &mut [Run; SYMMETRIES],
    offsets: [f32; FIRST],
    slope: impl FnOnce(f32) -> f32,
) -> [f32; FIRST] {
    sums.as_flattened_mut().iter_mut().for_each(|sum| *sum = sum.clamp(0.0, HIGHEST_SUM));
    let (mut first, mut second) = ([0.0; WIDTH], biases.second);
    for (unit, value) in first[..FIRST].iter_mut().enumerate() {
        *value = biases.first[unit] + offsets[unit] + dot(&head.first[unit], sums);
        add_scaled(&mut second, value.max(0.0), &head.second[unit]);
    }
    second.iter_mut().for_each(|unit| *unit = unit.max(0.0));
    let output = biases.first[FIRST] + dot(&[second, first], &[head.from_second, head.from_first]);

    let output_slope = slope(output);
    bias_slopes.first[FIRST] += output_slope;
    add_scaled(&mut head_slopes.from_first, output_slope, &first);
    add_scaled(&mut head_slopes.from_second, output_slope, &second);
    for (unit, weight) in second.iter_mut().zip(head.from_second) {
        *unit = if *unit > 0.0 { output_slope * weight } else { 0.0 };
    }
    add_scaled(&mut bias_slopes.second, 1.0, &second);
    let mut first_slopes = [0.0; FIRST];
    for (unit, first_slope) in first_slopes.iter_mut().enumerate() {
        add_scaled(&mut head_slopes.second[unit], first[unit].max(0.0), &second);
        let through_second = f32::from(first[unit] > 0.0) * dot(&[head.second[unit]], &[second]);
        *first_slope = output_slope * head.from_first[unit] + through_second;
        bias_slopes.first[unit] += *first_slope;
    }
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
    parts: [[usize; 2]; 2],
    layers: (FloatHead, FloatBiases),
    slopes: (FloatHead, FloatBiases),
    gradient: Gradient<WIDTH>,
}

impl<'a> Backpropagation<'a> {
    /// With room for that many `samples`, of about that many `rows` each.
    #[inline(always)]
    pub fn new(model: &FloatLayers, weights: &'a [f32], phase: usize, samples: usize, rows: usize) -> Self {
        let (weights, slopes) = (weights.as_chunks().0, (FloatHead::zeroed(), FloatBiases::zeroed()));
        let above_table = runs(&slopes.0).len() + runs(&slopes.1).len();
        let gradient = Gradient {
            values: Vec::with_capacity((SYMMETRIES + 1) * samples + above_table),
            places: Vec::with_capacity(rows * samples + 2 * above_table),
        };
        Self { weights, parts: model.parts(phase), layers: model.layers(weights, phase), slopes, gradient }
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
        let Self { parts, slopes, gradient: Gradient { mut values, mut places }, .. } = self;
        for (starts, runs) in parts.into_iter().zip([runs(&slopes.0), runs(&slopes.1)]) {
            for (number, &run) in runs.iter().enumerate() {
                places.extend(starts.map(|start| ((start + number) as u32, values.len() as u32)));
                values.push(run);
            }
        }
        Gradient { values, places }
    }
}
