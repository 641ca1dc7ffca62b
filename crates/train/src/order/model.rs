//! Fits the network of work to the recorded problems.

use qiju_core::search::SearchProfile;
use std::array::from_fn;

use qiju_core::cpu::{Cpu, with_cpu};
use qiju_core::game::{DOUBLING, UNIT};
use qiju_core::network::{FIRST, SPAN, SYMMETRIES, WIDTH, scale};
use qiju_core::othello::network::work::{COUNT_SCALE, COUNTS, WorkNetwork, counts};
use qiju_core::othello::network::{Inputs, Network, phase};
use qiju_core::othello::{Bits, Othello};

use super::problem::Problem;
use super::{Order, loss};
use crate::adam::{Gradient, add_scaled};
use crate::descent::Model;
use crate::layers::{Backpropagation, FloatLayers};

/// The weights of the counts in one stretch.
type CountWeights = [[f32; FIRST]; COUNTS];

const COUNT_RUNS: usize = COUNTS * FIRST / WIDTH;
/// In floating point a count is given in sixteenths, to be of the size of the other inputs.
const COUNT_PARTS: f32 = 16.0;
const FIXED_COUNT_WEIGHT: f32 = (1 << COUNT_SCALE) as f32 / COUNT_PARTS;
/// What an output of 1 stands for.
const DOUBLINGS: f32 = (scale::DISCS * UNIT / DOUBLING) as f32;

/// The network of work that `network` has, or else its evaluation: a better position takes more work to refute.
pub fn starting_point<B: Bits>(network: &Network<B>) -> WorkNetwork {
    network.work.clone().unwrap_or_else(|| {
        let (mut work, evaluation) = (WorkNetwork::zeroed(&network.layers), &network.layers);
        work.layers.table.copy_from_slice(&evaluation.table);
        work.layers.heads.iter_mut().zip(&evaluation.heads).for_each(|(head, known)| *head = *known);
        work.layers.biases.iter_mut().zip(&evaluation.biases).for_each(|(biases, known)| *biases = *known);
        work
    })
}

/// The weights are those of the layers, the counts' shared part, and each stretch's.
pub struct WorkModel<'a, B: Bits> {
    game: &'a Othello<B>,
    evaluation: &'a Network<B>,
    start: &'a WorkNetwork,
    layers: FloatLayers<'a>,
    counts_from: usize,
}

impl<'a, B: Bits> WorkModel<'a, B> {
    pub fn new(game: &'a Othello<B>, evaluation: &'a Network<B>, start: &'a WorkNetwork) -> Self {
        let layers = FloatLayers::new(&start.layers);
        Self { game, evaluation, start, counts_from: layers.weight_count(), layers }
    }

    fn count_weights(&self, weights: &[f32], stretch: usize) -> CountWeights {
        let parts: &[CountWeights] = bytemuck::cast_slice(&weights[self.counts_from..]);
        from_fn(|count| from_fn(|unit| parts[0][count][unit] + parts[1 + stretch][count][unit] / 2.0))
    }
}

impl<B: Bits> Model<Order<'_, B>, WIDTH> for WorkModel<'_, B> {
    type Fitted = Network<B>;

    fn initial_weights(&self) -> Vec<f32> {
        let own = self.start.counts.as_flattened().as_flattened();
        let mut weights = self.layers.initial_weights();
        weights.extend([0.0; COUNTS * FIRST]);
        weights.extend(own.iter().map(|&weight| 2.0 * f32::from(weight) / FIXED_COUNT_WEIGHT));
        weights
    }

    fn rate(&self, place: usize) -> f32 {
        // The layers above the table have another job to learn, and the counts start from nothing.
        match place {
            _ if place >= self.counts_from => 0.008,
            _ if place / WIDTH >= self.start.layers.table.len() => 0.001,
            _ => 0.002,
        }
    }

    fn phase(&self, problem: &Problem<B>) -> usize {
        self.game.empties(problem.board).count() as usize - 1
    }

    fn gradient(&self, weights: &[f32], empty_count: usize, problems: &[Problem<B>]) -> Gradient<WIDTH> {
        let (game, inputs, patterns) = (self.game, &self.evaluation.inputs, Inputs::<B>::PATTERNS);
        let phase = phase(&self.start.layers, empty_count as i32);
        let baseline = WorkNetwork::baseline(empty_count as i32) as f32 / DOUBLING as f32;
        let (count_weights, mut count_slopes) =
            (self.count_weights(weights, phase / SPAN), CountWeights::default());
        let moves = problems.iter().map(|problem| problem.choices().len()).sum();
        let mut gradient = with_cpu!(cpu => cpu.run(#[inline(always)] || {
            let mut gradient = Backpropagation::new(&self.layers, weights, phase, moves, SYMMETRIES * patterns);
            for problem in problems {
                let indices = inputs.indexer.indices(problem.board);
                for choice in problem.choices() {
                    let child = game.geometry().play(cpu, problem.board, choice.square.into());
                    let moves = game.both_moves(cpu, child);
                    let rows = inputs.rows(&inputs.indexer.advance(&indices, problem.board, child), moves);
                    let counts = counts(game.geometry(), child, moves, game.ceiling(problem.alpha));
                    let (counts, mut offsets) = (counts.map(|count| count as f32 / COUNT_PARTS), [0.0; FIRST]);
                    for (count, weights) in counts.iter().zip(&count_weights) {
                        add_scaled(&mut offsets, *count, weights);
                    }
                    let (rows, scale) = (&rows[..patterns], scale::DISCS as f32);
                    let slope = |output| scale * loss::slope(problem, choice, baseline + DOUBLINGS * output);
                    let offset_slopes = gradient.add(&[], rows, offsets, slope);
                    for (count, slopes) in counts.iter().zip(&mut count_slopes) {
                        add_scaled(slopes, *count, &offset_slopes);
                    }
                }
            }
            gradient.finish()
        }));
        for (number, &run) in count_slopes.as_flattened().as_chunks().0.iter().enumerate() {
            let place = |part: usize| (self.counts_from / WIDTH + part * COUNT_RUNS + number) as u32;
            gradient
                .places
                .extend([0, 1 + phase / SPAN].map(|part| (place(part), gradient.values.len() as u32)));
            gradient.values.push(run);
        }
        gradient
    }

    fn quantise(&self, weights: &[f32]) -> Network<B> {
        let fixed =
            |weights: [f32; FIRST]| weights.map(|weight| (weight * FIXED_COUNT_WEIGHT).round() as i16);
        let counts =
            (0..self.start.counts.len()).map(|stretch| self.count_weights(weights, stretch).map(fixed));
        Network {
            inputs: self.evaluation.inputs.copy(self.game.geometry()),
            layers: self.evaluation.layers.clone(),
            work: Some(WorkNetwork { layers: self.layers.quantise(weights), counts: counts.collect() }),
        }
    }
}
