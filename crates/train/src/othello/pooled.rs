//! Fits the pooled network, with its policy, to Othello's samples.

use qiju_core::cpu::{Cpu, with_cpu};
use qiju_core::network::pooled::WIDTH;
use qiju_core::othello::network::pooled::PooledNetwork;
use qiju_core::othello::network::{Evaluation, Shape};
use qiju_core::othello::{Bits, Othello};

use super::sample::Sample;
use crate::adam::{Gradient, Weights};
use crate::descent::Model;
use crate::layers::Loss;
use crate::layers::pooled::{Backpropagation, Choice, FloatLayers, randomise};

/// With fewer empty squares the errors are largest, and would take over the table, though a search soon solves such
/// positions. So they count for this much.
const LATE_SQUARES: usize = 16;
const LATE_SHARE: f32 = 0.4;

/// Random weights, to start a first fit from.
pub fn random_network<B: Bits>(game: &Othello<B>, shape: Shape, seed: u64) -> PooledNetwork {
    let mut network = PooledNetwork::zeroed(game.geometry(), shape);
    randomise(&mut network.layers, seed);
    network
}

pub struct PooledModel<'a, B: Bits> {
    game: &'a Othello<B>,
    /// What the fit goes on from.
    start: &'a PooledNetwork,
    layers: FloatLayers<'a>,
}

impl<'a, B: Bits> PooledModel<'a, B> {
    pub fn new(game: &'a Othello<B>, start: &'a PooledNetwork) -> Self {
        Self { game, start, layers: FloatLayers::new(&start.layers) }
    }
}

impl<B: Bits> Model<Othello<B>, WIDTH> for PooledModel<'_, B> {
    type Fitted = Evaluation<B>;

    const IS_SYMMETRIC: bool = true;

    fn initial_weights(&self) -> Vec<f32> {
        self.layers.initial_weights()
    }

    fn rate(&self, place: usize) -> f32 {
        self.layers.rate(place)
    }

    fn phase(&self, sample: &Sample<B>) -> usize {
        self.game.empties(sample.board).count() as usize
    }

    fn gradient(&self, weights: &Weights, empty_count: usize, samples: &[Sample<B>]) -> Gradient<WIDTH> {
        let (inputs, phase) = (&self.start.inputs, self.start.phase(empty_count as i32));
        let share = if empty_count < LATE_SQUARES { LATE_SHARE } else { 1.0 };
        with_cpu!(cpu => cpu.run(#[inline(always)] || {
            let (mut gradient, mut views) = (Backpropagation::new(&self.layers, weights, phase, samples.len()), Vec::new());
            let mut inputs_of = Vec::with_capacity(samples.len());
            for sample in samples {
                let moves = self.game.both_moves(cpu, sample.board);
                if !moves[0].is_empty() {
                    inputs_of.push((sample, moves[0], inputs.rows(&inputs.indexer.indices(sample.board), moves)));
                }
            }
            for (number, &(sample, moves, ref rows)) in inputs_of.iter().enumerate() {
                if let Some((_, _, next)) = inputs_of.get(number + 1) {
                    gradient.prefetch(next);
                }
                views.clear();
                views.extend(moves.squares().map(|square| inputs.views(square)));
                let best = moves.squares().position(|square| square == u32::from(sample.best));
                let chance = (sample.board.hash()[0] >> 40) as f32 / (1 << 24) as f32;
                let choice = best.map(|best| Choice { moves: &views, best, chance });
                gradient.add(cpu, rows, choice, |output| {
                    let Loss { miss, slope, weight } = sample.network_loss(output);
                    Loss { miss, slope: share * slope, weight: share * weight }
                });
            }
            gradient.finish()
        }))
    }

    fn quantise(&self, weights: &Weights) -> Evaluation<B> {
        let PooledNetwork { shape, inputs, .. } = self.start;
        Evaluation::Pooled(PooledNetwork {
            shape: shape.clone(),
            inputs: inputs.clone(),
            layers: self.layers.quantise(weights),
        })
    }
}
