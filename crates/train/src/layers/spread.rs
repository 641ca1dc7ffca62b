//! The loss that teaches a network its spread: the likelihood of its misses, under Laplace's distribution.

use super::Loss;

/// The likelihood leaves the usual spread of a phase open, and this pull makes its logarithm zero.
const CENTRING: f32 = 0.5;

/// Weighted sums over the samples so far in one phase.
#[derive(Default)]
pub struct Misses {
    weight: f32,
    /// Of each miss divided by its spread.
    surprise: f32,
    log_spread: f32,
}

impl Misses {
    /// The derivative of the spread's loss at `log_spread`, for a sample whose score has that `loss`.
    #[inline(always)]
    pub fn slope(&mut self, log_spread: f32, &Loss { miss, weight, .. }: &Loss) -> f32 {
        let surprise = miss.abs() * libm::expf(-log_spread.clamp(-4.0, 4.0)) + f32::EPSILON;
        // With the sample itself in the mean, the slopes cancel on average however few there are.
        self.weight += weight;
        self.surprise += weight * surprise;
        self.log_spread += weight * log_spread;
        weight * (1.0 - surprise * self.weight / self.surprise + CENTRING * self.log_spread / self.weight)
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64;

    use super::*;

    #[test]
    fn the_spread_follows_the_misses_and_centres_on_those_that_count() {
        for unit in [0.01, 100.0] {
            let (mut random, mut log_spreads) = (Pcg64::seed_from_u64(0), [0.0_f32; 2]);
            for _ in 0..4000 {
                let mut misses = Misses::default();
                for _ in 0..50 {
                    let kind = random.random_range(0..2);
                    let miss = unit * [1.0, 3.0][kind] * random.random_range(-1.0..1.0);
                    let loss = Loss { miss, slope: 0.0, weight: [1.0, 0.25][kind] };
                    log_spreads[kind] -= 0.0005 * misses.slope(log_spreads[kind], &loss);
                }
            }
            let [calm, wild] = log_spreads;
            assert!(
                (2.6..3.4).contains(&(wild - calm).exp()) && (calm + 0.25 * wild).abs() < 0.1,
                "{log_spreads:?}"
            );
        }
    }
}
