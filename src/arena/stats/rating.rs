//! Ratings for several engines: those under which the results are most likely (Bradley and Terry).

const MAX_SWEEPS: usize = 100_000;

/// `points[a][b]` is what `a` scored against `b`. The ratings are in Elo, around a mean of zero.
pub fn ratings(points: &[Vec<f64>]) -> Vec<f64> {
    let count = points.len();
    // One more draw in each pairing keeps an engine that won or lost everything finite.
    let scored =
        |a: usize, b: usize| if points[a][b] + points[b][a] > 0.0 { points[a][b] + 0.5 } else { 0.0 };
    let mut strengths = vec![1.0; count];
    for _ in 0..MAX_SWEEPS {
        let mut largest_step = 0f64;
        for a in 0..count {
            let actual: f64 = (0..count).map(|b| scored(a, b)).sum();
            let against = |b| (scored(a, b) + scored(b, a)) * strengths[a] / (strengths[a] + strengths[b]);
            let expected: f64 = (0..count).map(against).sum();
            if actual > 0.0 {
                strengths[a] *= actual / expected;
                largest_step = largest_step.max((actual / expected - 1.0).abs());
            }
        }
        if largest_step < 1e-10 {
            break;
        }
    }
    let elos = strengths.iter().map(|strength| 400.0 * f64::log10(*strength));
    let mean = elos.clone().sum::<f64>() / count as f64;
    elos.map(|elo| elo - mean).collect()
}

#[cfg(test)]
mod tests {
    use super::super::share_of;
    use super::*;

    #[test]
    fn known_ratings_come_back_from_a_round_robin_and_a_gauntlet() {
        let truth = [150.0, 50.0, 0.0, -200.0];
        for is_gauntlet in [false, true] {
            let games = |a, b| if a == b || (is_gauntlet && a * b > 0) { 0.0 } else { 1e6 };
            let row = |a: usize| (0..4).map(|b| games(a, b) * share_of(truth[a] - truth[b])).collect();
            let found = ratings(&(0..4).map(row).collect::<Vec<_>>());
            assert!(found.iter().zip(truth).all(|(found, truth)| (found - truth).abs() < 0.01), "{found:?}");
        }
    }

    #[test]
    fn perfect_scores_and_idle_engines_stay_finite() {
        let found = ratings(&[vec![0.0, 10.0, 0.0], vec![0.0; 3], vec![0.0; 3]]);
        assert!(found.iter().all(|rating| rating.is_finite()));
        assert!((found[0] - found[1] - 400.0 * 21f64.log10()).abs() < 0.01);
    }
}
