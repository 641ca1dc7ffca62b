//! Fits the pattern weights by stochastic gradient descent on the squared error.
//!
//! Most patterns are rare in any one phase, so the phases are fitted in a chain, each starting from
//! its neighbour's weights. The result is the mean of one chain from each end of the game.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;
use rayon::prelude::*;

use super::sample::Sample;
use crate::game::{Cpu, with_cpu};
use crate::othello::{Bits, Othello, Patterns, Phases};
use crate::train::generations::HeldOut;

const EPOCHS: usize = 2;
/// The first step for a rare weight. Being small, it keeps rare weights near the neighbour's.
const RATE: f32 = 0.012;
/// A weight with more samples than this takes smaller steps, so that it does not jitter.
const COMMON: f32 = 300.0;

/// Larger boards get longer phases, since they have more weights and fewer games.
pub fn phases<B: Bits>(game: &Othello<B>) -> Phases {
    let empties = game.geometry().square_count as u8 - 4;
    let span = if B::BITS > 64 { 14 } else { 6 };
    Phases { span, stretches: empties.div_ceil(span) }
}

/// Samples as rows of parameter numbers.
struct Rows {
    parameters: Vec<u32>,
    labels: Vec<f32>,
}

impl Rows {
    fn new<B: Bits>(game: &Othello<B>, patterns: &Patterns<B>, samples: &[Sample<B>]) -> Self {
        let mut parameters = Vec::new();
        with_cpu!(cpu => cpu.run(#[inline(always)] || {
            for &Sample { board, .. } in samples {
                patterns.parameters(board, game.mobility(cpu, board), game.empties(board).count(), &mut parameters);
            }
        }));
        Self { parameters, labels: samples.iter().map(|sample| sample.discs).collect() }
    }

    fn iter(&self) -> impl Iterator<Item = (&[u32], f32)> {
        let width = self.parameters.len().checked_div(self.labels.len()).unwrap_or(1);
        self.parameters.chunks(width).zip(self.labels.iter().copied())
    }
}

fn descend(weights: &mut [f32], rows: &Rows) {
    // Each weight sits beside its step size, so that both arrive in one cache line.
    let mut cells: Vec<[f32; 2]> = weights.iter().map(|&weight| [weight, 0.0]).collect();
    rows.parameters.iter().for_each(|&parameter| cells[parameter as usize][1] += 1.0);
    cells.iter_mut().for_each(|[_, step]| *step = RATE / (1.0 + *step / COMMON).sqrt());
    let total = EPOCHS * rows.labels.len();
    for (done, (row, label)) in (0..EPOCHS).flat_map(|_| rows.iter()).enumerate() {
        let error = label - row.iter().map(|&parameter| cells[parameter as usize][0]).sum::<f32>();
        let pull = error * (1.0 - done as f32 / total as f32);
        for &parameter in row {
            let [weight, step] = &mut cells[parameter as usize];
            *weight += *step * pull;
        }
    }
    weights.iter_mut().zip(cells).for_each(|(weight, [fitted, _])| *weight = fitted);
}

/// The weights of each phase, from the samples of each phase.
pub fn fit<B: Bits>(game: &Othello<B>, mut samples: Vec<Vec<Sample<B>>>) -> Vec<Vec<f32>> {
    let patterns = Patterns::new(game.geometry());
    samples.iter_mut().for_each(|samples| samples.shuffle(&mut Pcg64::seed_from_u64(0)));
    let fit_parity = |parity: usize| {
        let chain: Vec<_> = samples.iter().skip(parity).step_by(2).collect();
        let mut weights = vec![0.0; patterns.parameter_count()];
        let mut means = vec![weights.clone(); chain.len()];
        let (forth, back) = (0..chain.len(), (0..chain.len()).rev());
        // The first pass only gives the second a start.
        for (step, link) in back.clone().chain(forth).chain(back).enumerate() {
            descend(&mut weights, &Rows::new(game, &patterns, chain[link]));
            if step >= chain.len() {
                means[link].iter_mut().zip(&weights).for_each(|(mean, weight)| *mean += weight / 2.0);
            }
        }
        means
    };
    let (even, odd) = rayon::join(|| fit_parity(0), || fit_parity(1));
    even.into_iter().zip(odd).flat_map(|(even, odd)| [even, odd]).collect()
}

/// The error in each stretch of the game.
pub fn errors<B: Bits>(
    game: &Othello<B>,
    phases: Phases,
    weights: &[Vec<f32>],
    samples: &[Vec<Sample<B>>],
) -> Vec<HeldOut> {
    let patterns = Patterns::new(game.geometry());
    let squared_error = |phase: usize| -> f64 {
        let miss = |(row, label): (&[u32], f32)| {
            label - row.iter().map(|&parameter| weights[phase][parameter as usize]).sum::<f32>()
        };
        Rows::new(game, &patterns, &samples[phase]).iter().map(|row| f64::from(miss(row)).powi(2)).sum()
    };
    let held_out = |stretch: usize| {
        let (first, count) =
            (stretch * usize::from(phases.span), samples[2 * stretch].len() + samples[2 * stretch + 1].len());
        HeldOut {
            phase: format!("{first}-{} empty", first + usize::from(phases.span) - 1),
            samples: count,
            error: ((squared_error(2 * stretch) + squared_error(2 * stretch + 1)) / count.max(1) as f64)
                .sqrt(),
        }
    };
    (0..usize::from(phases.stretches)).into_par_iter().map(held_out).collect()
}
