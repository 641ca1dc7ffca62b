//! Simultaneous perturbation stochastic approximation.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::Parameter;

pub struct Spsa<'a> {
    parameters: &'a [Parameter],
    values: Vec<f64>,
}

/// For each parameter, whether a trial's first engine gets the higher value or the lower.
fn directions(seed: u64) -> impl Iterator<Item = f64> {
    Pcg64::seed_from_u64(seed).random_iter().map(|is_up| if is_up { 1.0 } else { -1.0 })
}

impl<'a> Spsa<'a> {
    pub fn new(parameters: &'a [Parameter]) -> Self {
        Self { parameters, values: parameters.iter().map(|parameter| parameter.start).collect() }
    }

    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// The values of a trial's first engine, with `sign` 1, or of its second, with -1.
    pub fn perturbed(&self, seed: u64, sign: f64) -> impl Iterator<Item = f64> {
        let changes = self.parameters.iter().zip(&self.values).zip(directions(seed));
        changes.map(move |((parameter, value), direction)| {
            parameter.within(value + sign * direction * parameter.step)
        })
    }

    /// Moves towards the winners, given each trial's seed and its first engine's lead.
    pub fn update(&mut self, leads: &[(u64, i64)], rate: f64) {
        for &(seed, lead) in leads {
            for ((parameter, value), direction) in
                self.parameters.iter().zip(&mut self.values).zip(directions(seed))
            {
                *value = parameter.within(*value + rate * lead as f64 * direction * parameter.step);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noisy_games_lead_to_the_best_values() {
        let parameters = [170.0, 10.0].map(|start| Parameter::new("any", start, [0.0, 200.0], true));
        let (mut spsa, best) = (Spsa::new(&parameters), [80.0, 120.0]);
        let mut random = Pcg64::seed_from_u64(1);
        for seed in 0..4000 {
            let weakness = |sign| {
                spsa.perturbed(seed, sign).zip(best).map(|(value, best)| (value - best).powi(2)).sum::<f64>()
            };
            let wins = 0.5 + (weakness(-1.0) - weakness(1.0)) / 40_000.0;
            spsa.update(&[(seed, if random.random_bool(wins.clamp(0.0, 1.0)) { 1 } else { -1 })], 0.02);
        }
        assert!(
            spsa.values().iter().zip(best).all(|(value, best)| (value - best).abs() < 15.0),
            "{:?}",
            spsa.values()
        );
    }
}
