//! Fits the flat network to Othello's samples.

use qiju_core::cpu::{Cpu, with_cpu};
use qiju_core::network::SYMMETRIES;
use qiju_core::network::flat::WIDTH;
use qiju_core::othello::network::Evaluation;
use qiju_core::othello::network::flat::{FlatNetwork, Inputs};
use qiju_core::othello::{Bits, Othello};

use super::sample::Sample;
use crate::adam::{Gradient, Weights};
use crate::descent::Model;
use crate::layers::flat::{Backpropagation, FloatLayers};

pub struct FlatModel<'a, B: Bits> {
    game: &'a Othello<B>,
    /// What the fit goes on from.
    start: &'a FlatNetwork<B>,
    layers: FloatLayers<'a>,
}

impl<'a, B: Bits> FlatModel<'a, B> {
    pub fn new(game: &'a Othello<B>, start: &'a FlatNetwork<B>) -> Self {
        Self { game, start, layers: FloatLayers::new(&start.layers) }
    }
}

impl<B: Bits> Model<Othello<B>, WIDTH> for FlatModel<'_, B> {
    type Fitted = Evaluation<B>;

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
        with_cpu!(cpu => cpu.run(#[inline(always)] || {
            let patterns = Inputs::<B>::PATTERNS;
            let mut gradient = Backpropagation::new(&self.layers, weights, phase, samples.len(), SYMMETRIES * patterns);
            for sample in samples {
                let moves = self.game.both_moves(cpu, sample.board);
                if !moves[0].is_empty() {
                    let rows = inputs.rows(&inputs.indexer.indices(sample.board), moves);
                    gradient.add(&[], &rows[..patterns], Default::default(), |output| sample.network_loss(output).slope);
                }
            }
            gradient.finish()
        }))
    }

    fn quantise(&self, weights: &Weights) -> Evaluation<B> {
        Evaluation::Flat(FlatNetwork {
            inputs: self.start.inputs.clone(),
            layers: self.layers.quantise(weights),
        })
    }
}
