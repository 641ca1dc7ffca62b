//! Fits the network to what the sum of features leaves unexplained.

use qiju_core::cpu::{Cpu, with_cpu};
use qiju_core::folk::network::{Inputs, Network};
use qiju_core::folk::{Features, Folk, Sum};
use qiju_core::game::{Rules, UNIT};
use qiju_core::network::flat::WIDTH;

use super::sample::{Sample, logistic};
use crate::adam::{Gradient, Weights};
use crate::descent::Model;
use crate::layers::flat::{Backpropagation, FloatLayers, randomise};

/// Brings the slopes of the cross entropy to the size that Adam expects.
const LOSS_SCALE: f32 = 256.0;
/// About the most rows that a sample sums, in all symmetries.
const ROWS: usize = 160;

pub struct NetworkModel<'a> {
    game: &'a Folk,
    sum: &'a Sum,
    /// What the fit goes on from.
    start: &'a Network,
    layers: FloatLayers<'a>,
}

impl<'a> NetworkModel<'a> {
    /// Random weights, to start a first fit from.
    pub fn random_network(game: &Folk, seed: u64) -> Network {
        let mut network = Network::zeroed(game, Inputs::usual(game));
        randomise(&mut network.layers, seed);
        network
    }

    pub fn new(game: &'a Folk, sum: &'a Sum, start: &'a Network) -> Self {
        Self { game, sum, start, layers: FloatLayers::new(&start.layers) }
    }
}

impl Model<Folk, WIDTH> for NetworkModel<'_> {
    type Fitted = Network;

    fn initial_weights(&self) -> Vec<f32> {
        self.layers.initial_weights()
    }

    fn rate(&self, place: usize) -> f32 {
        self.layers.rate(place)
    }

    fn phase(&self, sample: &Sample) -> usize {
        self.start.phases.of(self.game, &self.game.state(&sample.position()))
    }

    fn gradient(&self, weights: &Weights, phase: usize, samples: &[Sample]) -> Gradient<WIDTH> {
        with_cpu!(cpu => cpu.run(#[inline(always)] || {
            let mut gradient = Backpropagation::new(&self.layers, weights, phase, samples.len(), ROWS);
            for sample in samples {
                let state = self.game.state(&sample.position());
                let mut features = Features::default();
                let sum = f64::from(self.sum.evaluate(self.game, &state, &mut features).0) / f64::from(UNIT);
                let common = Inputs::common_rows(self.game, &state, &features);
                let slope = |output| {
                    let guess = logistic(sum + f64::from(output) * f64::from(Network::MEN));
                    LOSS_SCALE * (guess - sample.prospects()) as f32
                };
                self.start.inputs.with_rows(self.game, &state, #[inline(always)] |rows| gradient.add(&common, rows, Default::default(), slope));
            }
            gradient.finish()
        }))
    }

    fn quantise(&self, weights: &Weights) -> Network {
        Network {
            layers: self.layers.quantise(weights),
            ..Network::zeroed(self.game, self.start.inputs.clone())
        }
    }
}
