//! Fits the network to Othello's samples.

use qiju_core::cpu::{Cpu, with_cpu};
use qiju_core::network::{SYMMETRIES, WIDTH, scale};
use qiju_core::othello::network::{Inputs, Network, phase};
use qiju_core::othello::{Bits, Fitted, Othello};

use super::sample::{Sample, slope};
use crate::adam::Gradient;
use crate::descent::Model;
use crate::layers::{Backpropagation, FloatLayers, randomise};

pub struct NetworkModel<'a, B: Bits> {
    game: &'a Othello<B>,
    /// What the fit goes on from.
    start: &'a Network<B>,
    layers: FloatLayers<'a>,
}

impl<'a, B: Bits> NetworkModel<'a, B> {
    /// Random weights, to start a first fit from.
    pub fn random_network(game: &Othello<B>, seed: u64) -> Network<B> {
        let mut network = Network::zeroed(game.geometry(), Inputs::usual(game.geometry()));
        randomise(&mut network.layers, seed);
        network
    }

    pub fn new(game: &'a Othello<B>, start: &'a Network<B>) -> Self {
        Self { game, start, layers: FloatLayers::new(&start.layers) }
    }
}

impl<B: Bits> Model<Othello<B>, WIDTH> for NetworkModel<'_, B> {
    type Fitted = Fitted<B>;

    fn initial_weights(&self) -> Vec<f32> {
        self.layers.initial_weights()
    }

    fn rate(&self, place: usize) -> f32 {
        self.layers.rate(place)
    }

    fn phase(&self, sample: &Sample<B>) -> usize {
        self.game.empties(sample.board).count() as usize
    }

    fn gradient(&self, weights: &[f32], empty_count: usize, samples: &[Sample<B>]) -> Gradient<WIDTH> {
        const DISCS: f32 = scale::DISCS as f32;
        let (inputs, phase) = (&self.start.inputs, phase(&self.start.layers, empty_count as i32));
        with_cpu!(cpu => cpu.run(#[inline(always)] || {
            let patterns = Inputs::<B>::PATTERNS;
            let mut gradient = Backpropagation::new(&self.layers, weights, phase, samples.len(), SYMMETRIES * patterns);
            for sample in samples {
                let moves = self.game.both_moves(cpu, sample.board);
                if !moves[0].is_empty() {
                    let rows = inputs.rows(&inputs.indexer.indices(sample.board), moves);
                    gradient.add(&[], &rows[..patterns], Default::default(), |output| DISCS * slope(DISCS * output, sample.discs));
                }
            }
            gradient.finish()
        }))
    }

    fn quantise(&self, weights: &[f32]) -> Fitted<B> {
        let inputs = self.start.inputs.copy(self.game.geometry());
        Fitted::Network(Box::new(Network {
            inputs,
            layers: self.layers.quantise(weights),
            work: self.start.work.clone(),
        }))
    }
}
