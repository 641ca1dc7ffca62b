//! Fits the network of work to the recorded problems.

use qiju_core::search::SearchProfile;

use qiju_core::cpu::{Cpu, with_cpu};
use qiju_core::game::{DOUBLING, UNIT};
use qiju_core::network::flat::WIDTH;
use qiju_core::network::{FIRST, SPAN, SYMMETRIES, scale};
use qiju_core::othello::network::flat::{FlatNetwork, Inputs};
use qiju_core::othello::network::work::{COUNT_SCALE, COUNTS, WorkNetwork, baseline, counts};
use qiju_core::othello::network::{Evaluation, Network};
use qiju_core::othello::{Bits, Othello};

use super::problem::Problem;
use super::{Order, loss};
use crate::adam::{Gradient, Weights, add_scaled};
use crate::descent::Model;
use crate::layers::Phased;
use crate::layers::flat::{Backpropagation, FloatLayers, randomise};

/// The weights of the counts in one stretch.
type CountWeights = [[f32; FIRST]; COUNTS];

/// In floating point a count is given in sixteenths, to be of the size of the other inputs.
const COUNT_PARTS: f32 = 16.0;
const FIXED_COUNT_WEIGHT: f32 = (1 << COUNT_SCALE) as f32 / COUNT_PARTS;
/// What an output of 1 stands for.
const DOUBLINGS: f32 = (scale::DISCS * UNIT / DOUBLING) as f32;

/// The network of work that `network` has, or else a flat evaluation: a better position takes more work to refute.
pub fn starting_point<B: Bits>(game: &Othello<B>, network: &Network<B>, seed: u64) -> WorkNetwork<B> {
    match (&network.work, &network.evaluation) {
        (Some(work), _) => work.clone(),
        (None, Evaluation::Flat(FlatNetwork { inputs, layers: known })) => {
            let mut work = WorkNetwork::zeroed(game.geometry(), inputs.clone());
            let layers = &mut work.flat.layers;
            layers.table.copy_from_slice(&known.table);
            layers.heads.iter_mut().zip(&known.heads).for_each(|(head, known)| *head = *known);
            layers.biases.iter_mut().zip(&known.biases).for_each(|(biases, known)| *biases = *known);
            work
        }
        (None, Evaluation::Pooled(_)) => {
            let mut work = WorkNetwork::zeroed(game.geometry(), Inputs::usual(game.geometry()));
            randomise(&mut work.flat.layers, seed);
            work
        }
    }
}

/// The weights are those of the layers, and then those of the counts.
pub struct WorkModel<'a, B: Bits> {
    game: &'a Othello<B>,
    start: &'a WorkNetwork<B>,
    layers: FloatLayers<'a>,
    counts: Phased,
}

impl<'a, B: Bits> WorkModel<'a, B> {
    pub fn new(game: &'a Othello<B>, start: &'a WorkNetwork<B>) -> Self {
        let layers = FloatLayers::new(&start.flat.layers);
        Self {
            game,
            start,
            counts: Phased::of::<CountWeights>(layers.weight_count(), start.counts.len()),
            layers,
        }
    }
}

impl<B: Bits> Model<Order<'_, B>, WIDTH> for WorkModel<'_, B> {
    type Fitted = WorkNetwork<B>;

    fn initial_weights(&self) -> Vec<f32> {
        let own = self.start.counts.as_flattened().as_flattened();
        let mut weights = self.layers.initial_weights();
        self.counts.append(&mut weights, own.iter().map(|&weight| f32::from(weight) / FIXED_COUNT_WEIGHT));
        weights
    }

    fn rate(&self, place: usize) -> f32 {
        // The layers above the table have another job to learn, and the counts start from nothing.
        match place {
            _ if place >= self.counts.start => 0.008,
            _ if self.layers.is_new => self.layers.rate(place),
            _ if place / WIDTH >= self.start.flat.layers.table.len() => 0.001,
            _ => 0.002,
        }
    }

    fn phase(&self, problem: &Problem<B>) -> usize {
        self.game.empties(problem.board).count() as usize - 1
    }

    fn gradient(&self, weights: &Weights, empty_count: usize, problems: &[Problem<B>]) -> Gradient<WIDTH> {
        let (game, inputs, patterns) = (self.game, &self.start.flat.inputs, Inputs::<B>::PATTERNS);
        let phase = self.start.flat.phase(empty_count as i32);
        let baseline = baseline(empty_count as i32) as f32 / DOUBLING as f32;
        let (count_weights, mut count_slopes) =
            (self.counts.sum::<CountWeights>(weights, phase / SPAN), CountWeights::default());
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
        self.counts.add_slopes(&mut gradient, phase / SPAN, &count_slopes);
        gradient
    }

    fn quantise(&self, weights: &Weights) -> WorkNetwork<B> {
        let fixed =
            |weights: [f32; FIRST]| weights.map(|weight| (weight * FIXED_COUNT_WEIGHT).round() as i16);
        let counts = (0..self.counts.count)
            .map(|stretch| self.counts.sum::<CountWeights>(weights, stretch).map(fixed));
        let flat =
            FlatNetwork { inputs: self.start.flat.inputs.clone(), layers: self.layers.quantise(weights) };
        WorkNetwork { flat, counts: counts.collect() }
    }
}
