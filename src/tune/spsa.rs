//! Simultaneous perturbation stochastic approximation, over whole-number parameters.

use qiju_core::search::Parameter;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

pub struct Spsa {
    parameters: Vec<&'static Parameter>,
    values: Vec<f64>,
}

fn within(parameter: &Parameter, value: f64) -> f64 {
    value.clamp((*parameter.range.start()).into(), (*parameter.range.end()).into())
}

/// For each parameter, whether a trial's first engine gets the higher value or the lower.
fn directions(seed: u64) -> impl Iterator<Item = f64> {
    Pcg64::seed_from_u64(seed).random_iter().map(|is_up| if is_up { 1.0 } else { -1.0 })
}

impl Spsa {
    pub fn new(starts: &[(&'static Parameter, i32)]) -> Self {
        let (parameters, values) =
            starts.iter().map(|&(parameter, start)| (parameter, f64::from(start))).unzip();
        Self { parameters, values }
    }

    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// The options of a trial's first engine, with `sign` 1, or of its second, with -1.
    pub fn perturbed(&self, seed: u64, sign: f64) -> impl Iterator<Item = (&'static str, i32)> {
        self.parameters.iter().zip(&self.values).zip(directions(seed)).map(
            move |((parameter, value), direction)| {
                (
                    parameter.name,
                    within(parameter, value + sign * direction * f64::from(parameter.step)).round() as i32,
                )
            },
        )
    }

    /// Moves towards the winners, given each trial's seed and its first engine's lead.
    pub fn update(&mut self, leads: &[(u64, i64)], rate: f64) {
        for &(seed, lead) in leads {
            for ((parameter, value), direction) in
                self.parameters.iter().zip(&mut self.values).zip(directions(seed))
            {
                *value =
                    within(parameter, *value + rate * lead as f64 * direction * f64::from(parameter.step));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noisy_games_lead_to_the_best_values() {
        let named = |name| Parameter::named(name).unwrap();
        let (mut spsa, best) =
            (Spsa::new(&[(named("probcut_margin"), 170), (named("reply_cost"), 10)]), [80, 120]);
        let mut random = Pcg64::seed_from_u64(1);
        for seed in 0..4000 {
            let weakness = |sign| {
                spsa.perturbed(seed, sign)
                    .zip(best)
                    .map(|((_, value), best)| (value - best).pow(2))
                    .sum::<i32>()
            };
            let wins = 0.5 + f64::from(weakness(-1.0) - weakness(1.0)) / 40_000.0;
            spsa.update(&[(seed, if random.random_bool(wins.clamp(0.0, 1.0)) { 1 } else { -1 })], 0.02);
        }
        assert!(
            spsa.values().iter().zip(best).all(|(value, best)| (value - f64::from(best)).abs() < 15.0),
            "{:?}",
            spsa.values()
        );
    }
}
