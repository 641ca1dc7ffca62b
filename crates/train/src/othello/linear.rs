//! Fits the sum over patterns. Most patterns are rare in any one phase, so a weight is the sum of three
//! parts: one for the whole game, one for a stretch of it, and one for the phase.

use qiju_core::cpu::{Cpu, with_cpu};
use qiju_core::othello::{Bits, Coefficients, Fitted, Othello, Patterns, Phases};

use super::sample::Sample;
use crate::adam::{Gradient, Weights};
use crate::descent::Model;

/// What 1 is worth in each part, in discs. The parts with the most samples move the fastest.
const PART_DISCS: [f32; 3] = [4.0, 2.0, 1.0];
/// Neighbouring phases, of both parities, that share the middle part.
const SHARING_PHASES: usize = 4;

pub struct LinearModel<'a, B: Bits> {
    game: &'a Othello<B>,
    patterns: Patterns<B>,
    phases: Phases,
}

impl<'a, B: Bits> LinearModel<'a, B> {
    pub fn new(game: &'a Othello<B>) -> Self {
        // Larger boards get longer phases, since they have more weights and fewer games.
        let span = if B::BITS > 64 { 14 } else { 6 };
        let phases =
            Phases { span, stretches: ((game.geometry().square_count - 4).max(1) as u8).div_ceil(span) };
        Self { game, patterns: Patterns::new(game.geometry()), phases }
    }

    /// Where each part of a phase's weights starts.
    fn parts(&self, phase: usize) -> [usize; 3] {
        let stretches = self.phases.count().div_ceil(SHARING_PHASES);
        [0, 1 + phase / SHARING_PHASES, 1 + stretches + phase]
            .map(|part| part * self.patterns.parameter_count())
    }
}

#[inline(always)]
fn weight(weights: &[f32], parts: [usize; 3], parameter: usize) -> f32 {
    parts.into_iter().zip(PART_DISCS).map(|(start, discs)| discs * weights[start + parameter]).sum()
}

impl<B: Bits> Model<Othello<B>, 1> for LinearModel<'_, B> {
    type Fitted = Fitted<B>;

    fn initial_weights(&self) -> Vec<f32> {
        vec![0.0; self.parts(self.phases.count())[2]]
    }

    fn rate(&self, _: usize) -> f32 {
        0.006
    }

    fn phase(&self, sample: &Sample<B>) -> usize {
        self.game.empties(sample.board).count() as usize
    }

    fn gradient(&self, weights: &Weights, empty_count: usize, samples: &[Sample<B>]) -> Gradient<1> {
        let (mut gradient, mut parameters) = (Gradient::default(), Vec::new());
        let parts = self.parts(self.phases.of(empty_count));
        with_cpu!(cpu => cpu.run(#[inline(always)] || {
            for (number, sample) in (0..).zip(samples) {
                let mobility = self.game.both_moves(cpu, sample.board).map(B::count);
                parameters.clear();
                self.patterns.parameters(sample.board, mobility, empty_count as i32, &mut parameters);
                let guess = parameters.iter().map(|&parameter| weight(weights, parts, parameter as usize)).sum();
                gradient.values.push([sample.loss(guess).slope]);
                for start in parts {
                    gradient.places.extend(parameters.iter().map(|parameter| (start as u32 + parameter, number)));
                }
            }
        }));
        gradient
    }

    fn quantise(&self, weights: &Weights) -> Fitted<B> {
        let of_phase = |phase| {
            (0..self.patterns.parameter_count())
                .map(|parameter| weight(weights, self.parts(phase), parameter))
                .collect()
        };
        Fitted::PatternSum(Coefficients {
            phases: self.phases,
            weights: (0..self.phases.count()).map(of_phase).collect(),
        })
    }
}
