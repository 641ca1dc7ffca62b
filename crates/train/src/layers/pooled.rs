//! The pooled network in floating point. Its sums come from the rounded table, by the engine's own kernel, so a
//! fit learns to live with their rounding and saturation.

use std::array::from_fn;

use bytemuck::Zeroable;
use qiju_core::cpu::Cpu;
use qiju_core::network::pooled::{
    First, LOGIT_SCALE, Layers, MAX_PATTERNS, Row, Rows, SPREAD_SCALE, Sums, WIDTH, log_spread, logit,
};
use qiju_core::network::{FIRST, SPAN, SYMMETRIES, scale};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::spread::Misses;
use super::top::{FloatTop, FloatTopBiases, random_top};
use super::{HIGHEST_SUM, Loss, Phased, dot, from_fixed, to_fixed};
use crate::adam::{Gradient, Weights, add_scaled};

type Run = [f32; WIDTH];
type FloatFirst = [Run; FIRST];

/// The learning rate above the table, as a share of the table's.
const UPPER_RATE: f32 = 0.2;
/// The weight of the policy's cross entropy in its own weights, and in the table, which serves the score first.
const POLICY_WEIGHT: f32 = 10.0;
const POLICY_WEIGHT_IN_TABLE: f32 = 1.5;
/// The same for the spread.
const SPREAD_WEIGHT: f32 = 5.0;
const SPREAD_WEIGHT_IN_TABLE: f32 = 0.6;

/// Gives zeroed `layers` random weights, to start a first fit from.
pub fn randomise(layers: &mut Layers, seed: u64) {
    let mut random = Pcg64::seed_from_u64(seed);
    for bank in &mut layers.banks {
        bank.first.fill(First(from_fn(|_| from_fn(|_| from_fn(|_| random.random_range(-110..=110))))));
        bank.biases.fill(Row([25; WIDTH]));
    }
    layers.tops.fill(random_top(&mut random));
}

fn float_row(row: &Row) -> Run {
    row.0.map(|weight| from_fixed(weight, scale::TABLE))
}

fn fixed_row(run: &Run) -> Row {
    Row(run.map(|weight| to_fixed(weight, scale::TABLE) as i8))
}

/// Where the weights of a bank lie, but for its table.
struct BankPlaces {
    biases: Phased,
    first: Phased,
    policy: Phased,
    spread: Phased,
}

/// The weights are the table of each bank, the rest of each bank, the tops and their biases.
pub struct FloatLayers<'a> {
    /// What the fit goes on from.
    start: &'a Layers,
    banks: Vec<BankPlaces>,
    tops: Phased,
    biases: Phased,
    rate: f32,
}

impl<'a> FloatLayers<'a> {
    /// A network that has learned before takes smaller steps.
    pub fn new(start: &'a Layers) -> Self {
        let (stretches, phases, any) = (start.tops.len(), start.biases.len(), &start.banks[0]);
        let (mut banks, mut end) = (Vec::new(), start.banks.len() * any.table.len() * WIDTH);
        for _ in &start.banks {
            let biases = Phased::of::<Run>(end, phases);
            let first = Phased::of::<FloatFirst>(biases.end(), stretches);
            let policy = Phased { start: first.end(), length: any.policy[0].len() * WIDTH, count: stretches };
            let spread = Phased::of::<Run>(policy.end(), stretches);
            end = spread.end();
            banks.push(BankPlaces { biases, first, policy, spread });
        }
        let tops = Phased::of::<FloatTop>(end, stretches);
        let biases = Phased::of::<FloatTopBiases>(tops.end(), phases);
        let is_new = any.table.iter().all(|row| row.0 == [0; WIDTH]);
        Self { start, banks, tops, biases, rate: if is_new { 0.012 } else { 0.005 } }
    }

    pub fn initial_weights(&self) -> Vec<f32> {
        let mut weights = self.start.banks.iter().flat_map(|bank| &*bank.table).flat_map(float_row).collect();
        let first = |First(first): &First| -> FloatFirst {
            from_fn(|unit| from_fn(|input| from_fixed(first[input / 2][unit][input % 2], scale::WEIGHT)))
        };
        for (bank, places) in self.start.banks.iter().zip(&self.banks) {
            places.biases.append(&mut weights, bank.biases.iter().map(float_row));
            places.first.append(&mut weights, bank.first.iter().map(first));
            places.policy.append(&mut weights, bank.policy.iter().flatten().map(float_row));
            places.spread.append(&mut weights, bank.spread.iter().map(float_row));
        }
        self.tops.append(&mut weights, self.start.tops.iter().map(FloatTop::new));
        self.biases.append(&mut weights, self.start.biases.iter().map(FloatTopBiases::new));
        weights
    }

    pub fn rate(&self, place: usize) -> f32 {
        if place < self.banks[0].biases.start { self.rate } else { self.rate * UPPER_RATE }
    }

    fn table<'w>(&self, weights: &'w Weights, bank: usize) -> &'w [Row] {
        let length = self.start.banks[bank].table.len();
        &weights.rounded[bank * length..][..length]
    }

    pub fn quantise(&self, weights: &Weights) -> Layers {
        let mut fitted = self.start.clone();
        for (number, (bank, places)) in fitted.banks.iter_mut().zip(&self.banks).enumerate() {
            bank.table.copy_from_slice(self.table(weights, number));
            for (phase, biases) in bank.biases.iter_mut().enumerate() {
                *biases = fixed_row(&places.biases.sum(weights, phase));
            }
            for (stretch, (First(fixed), policy)) in bank.first.iter_mut().zip(&mut bank.policy).enumerate() {
                let first: FloatFirst = places.first.sum(weights, stretch);
                *fixed = from_fn(|pair| {
                    from_fn(|unit| {
                        from_fn(|half| to_fixed(first[unit][2 * pair + half], scale::WEIGHT) as i16)
                    })
                });
                *policy = places.policy.sums(weights, stretch).iter().map(fixed_row).collect();
                bank.spread[stretch] = fixed_row(&places.spread.sum(weights, stretch));
            }
        }
        for (phase, biases) in fitted.biases.iter_mut().enumerate() {
            *biases = self.biases.sum::<FloatTopBiases>(weights, phase).quantise();
            fitted.tops[phase / SPAN] = self.tops.sum::<FloatTop>(weights, phase / SPAN).quantise();
        }
        fitted
    }
}

/// One bank in one phase: its weights, their slopes, and what it makes of the present sample.
struct BankPass<'a> {
    table: &'a [Row],
    biases: Row,
    first: FloatFirst,
    policy: Vec<Run>,
    rounded_policy: Vec<Row>,
    spread: Run,
    rounded_spread: Row,
    bias_slopes: Run,
    first_slopes: FloatFirst,
    policy_slopes: Vec<Run>,
    spread_slopes: Run,
    sums: Sums,
    float_sums: [Run; SYMMETRIES],
    inputs: Run,
}

impl BankPass<'_> {
    #[inline(always)]
    fn forward(&mut self, cpu: impl Cpu, rows: &Rows, totals: &mut [f32; FIRST]) {
        let mut inputs = [0.0; WIDTH];
        self.sums = rows.sums(cpu, self.table, &self.biases);
        for (floats, sums) in self.float_sums.iter_mut().zip(&self.sums) {
            for place in 0..WIDTH {
                floats[place] = from_fixed(sums.0[place], scale::TABLE);
                inputs[place] += 0.5 * floats[place] * floats[place];
            }
        }
        self.inputs = inputs;
        for (total, weights) in totals.iter_mut().zip(&self.first) {
            *total += dot(weights, &inputs);
        }
    }

    /// Adds the slopes of each symmetry's sums to `values`. The policy's loss rises with the logit of the first
    /// of `swap`, and falls with that of the second.
    #[inline(always)]
    fn backward(
        &mut self,
        total_slopes: [f32; FIRST],
        spread_slope: f32,
        swap: Option<[&[u16; SYMMETRIES]; 2]>,
        values: &mut Vec<Run>,
    ) {
        let mut input_slopes = [0.0; WIDTH];
        for (unit, slope) in total_slopes.into_iter().enumerate() {
            add_scaled(&mut self.first_slopes[unit], slope, &self.inputs);
            add_scaled(&mut input_slopes, slope, &self.first[unit]);
        }
        let mut slopes_by_spread = [0.0; WIDTH];
        add_scaled(&mut slopes_by_spread, spread_slope * SPREAD_WEIGHT_IN_TABLE, &self.spread);
        for (symmetry, sums) in self.float_sums.iter().enumerate() {
            let mut slopes = slopes_by_spread;
            for place in 0..WIDTH {
                slopes[place] += input_slopes[place] * sums[place];
            }
            add_scaled(&mut self.spread_slopes, spread_slope * SPREAD_WEIGHT, sums);
            for (views, sign) in swap.iter().flatten().zip([1.0, -1.0]) {
                let view = usize::from(views[symmetry]);
                add_scaled(&mut self.policy_slopes[view], sign * POLICY_WEIGHT, sums);
                add_scaled(&mut slopes, sign * POLICY_WEIGHT_IN_TABLE, &self.policy[view]);
            }
            for place in 0..WIDTH {
                let is_free = (sums[place] > 0.0) & (sums[place] < HIGHEST_SUM);
                slopes[place] = if is_free { slopes[place] } else { 0.0 };
            }
            add_scaled(&mut self.bias_slopes, 1.0, &slopes);
            values.push(slopes);
        }
    }
}

/// A position's moves, each as the rows by which the symmetries see it, and which of them is the best.
pub struct Choice<'a> {
    pub moves: &'a [&'a [u16; SYMMETRIES]],
    pub best: usize,
    /// A random number from 0 to 1.
    pub chance: f32,
}

/// The gradient of samples of one phase, as it is added up.
pub struct Backpropagation<'a> {
    model: &'a FloatLayers<'a>,
    phase: usize,
    banks: Vec<BankPass<'a>>,
    top: (FloatTop, FloatTopBiases),
    top_slopes: (FloatTop, FloatTopBiases),
    odds: Vec<f32>,
    misses: Misses,
    gradient: Gradient<WIDTH>,
}

impl<'a> Backpropagation<'a> {
    /// With room for that many `samples`.
    #[inline(always)]
    pub fn new(model: &'a FloatLayers, weights: &'a Weights, phase: usize, samples: usize) -> Self {
        let bank = |(number, places): (usize, &BankPlaces)| {
            let policy = places.policy.sums(weights, phase / SPAN);
            let spread = places.spread.sum(weights, phase / SPAN);
            BankPass {
                table: model.table(weights, number),
                biases: fixed_row(&places.biases.sum(weights, phase)),
                first: places.first.sum(weights, phase / SPAN),
                rounded_policy: policy.iter().map(fixed_row).collect(),
                bias_slopes: Zeroable::zeroed(),
                first_slopes: Zeroable::zeroed(),
                policy_slopes: bytemuck::zeroed_vec(policy.len()),
                policy,
                spread,
                rounded_spread: fixed_row(&spread),
                spread_slopes: Zeroable::zeroed(),
                sums: Zeroable::zeroed(),
                float_sums: Zeroable::zeroed(),
                inputs: Zeroable::zeroed(),
            }
        };
        let runs =
            model.banks.len() * (SYMMETRIES * samples + model.banks[0].policy.length / WIDTH + 2 * FIRST);
        Self {
            model,
            phase,
            banks: model.banks.iter().enumerate().map(bank).collect(),
            top: (model.tops.sum(weights, phase / SPAN), model.biases.sum(weights, phase)),
            top_slopes: (Zeroable::zeroed(), Zeroable::zeroed()),
            odds: Vec::new(),
            misses: Misses::default(),
            gradient: Gradient {
                values: Vec::with_capacity(runs),
                places: Vec::with_capacity(MAX_PATTERNS * runs),
            },
        }
    }

    /// Asks memory for what a later sample reads.
    #[inline(always)]
    pub fn prefetch(&self, rows: &Rows) {
        for bank in &self.banks {
            rows.prefetch(bank.table);
        }
    }

    /// `loss` says how an output does against the sample's label.
    #[inline(always)]
    pub fn add(
        &mut self,
        cpu: impl Cpu,
        rows: &Rows,
        choice: Option<Choice>,
        loss: impl FnOnce(f32) -> Loss,
    ) {
        let (mut totals, mut spread, mut spread_slope) = ([0.0; FIRST], 0, 0.0);
        for bank in &mut self.banks {
            bank.forward(cpu, rows, &mut totals);
            spread += log_spread(cpu, &bank.sums, &bank.rounded_spread);
        }
        let (slopes, bias_slopes) = &mut self.top_slopes;
        let total_slopes = self.top.0.backpropagate(&self.top.1, (slopes, bias_slopes), totals, |output| {
            let loss = loss(output);
            spread_slope = self.misses.slope(from_fixed(spread, SPREAD_SCALE), &loss);
            loss.slope
        });
        // One move drawn from the policy gives the gradient of the cross entropy on average, for a fifth of the work.
        let mut swap = None;
        if let Some(choice) = choice {
            let drawn = self.draw(cpu, &choice);
            swap = (drawn != choice.best).then(|| [choice.moves[drawn], choice.moves[choice.best]]);
        }
        let Gradient { values, places } = &mut self.gradient;
        for (number, bank) in self.banks.iter_mut().enumerate() {
            let first_row = (number * bank.table.len()) as u32;
            for (symmetry, source) in (0..SYMMETRIES).zip(values.len() as u32..) {
                places.extend(rows.of_symmetry(symmetry).map(|row| (first_row + row, source)));
            }
            bank.backward(total_slopes, spread_slope, swap, values);
        }
    }

    #[inline(always)]
    fn draw(&mut self, cpu: impl Cpu, choice: &Choice) -> usize {
        self.odds.clear();
        for views in choice.moves {
            let mut sum = 0;
            for bank in &self.banks {
                sum += logit(cpu, &bank.sums, &bank.rounded_policy, views);
            }
            self.odds.push(from_fixed(sum, LOGIT_SCALE));
        }
        let (highest, mut total) = (self.odds.iter().copied().fold(f32::MIN, f32::max), 0.0);
        for odds in &mut self.odds {
            total += libm::expf(*odds - highest);
            *odds = total;
        }
        self.odds.iter().filter(|&&so_far| so_far < choice.chance * total).count()
    }

    pub fn finish(self) -> Gradient<WIDTH> {
        let Self { model, phase, banks, top_slopes, mut gradient, .. } = self;
        for (bank, places) in banks.iter().zip(&model.banks) {
            places.biases.add_slopes(&mut gradient, phase, &bank.bias_slopes);
            places.first.add_slopes(&mut gradient, phase / SPAN, &bank.first_slopes);
            places.policy.add_slopes(&mut gradient, phase / SPAN, &bank.policy_slopes);
            places.spread.add_slopes(&mut gradient, phase / SPAN, &[bank.spread_slopes]);
        }
        model.tops.add_slopes(&mut gradient, phase / SPAN, &[top_slopes.0]);
        model.biases.add_slopes(&mut gradient, phase, &[top_slopes.1]);
        gradient
    }
}
