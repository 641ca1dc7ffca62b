//! An Elo difference with its 95% interval.

use std::f64::consts::{LN_10, SQRT_2};

use super::{Pairs, SHARES, elo_of};

/// 95% of a normal distribution lies within this many standard deviations.
const Z: f64 = 1.959_963_984_540_054;

/// Every number in it is finite.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    /// A score of 0% or 100% is rated as if one game had been drawn.
    pub elo: f64,
    /// Half the interval's width.
    pub error: f64,
    /// The interval's ends, where the games put a limit on that side.
    pub low: Option<f64>,
    pub high: Option<f64>,
    /// The likelihood of superiority: how probable it is that the true difference is above zero.
    pub superiority: f64,
}

impl Estimate {
    pub fn from_pairs(Pairs(counts): Pairs) -> Option<Self> {
        let pairs = Some(counts.iter().sum::<u64>()).filter(|&pairs| pairs > 0)? as f64;
        let average = |of: &dyn Fn(f64) -> f64| {
            counts.iter().zip(SHARES).map(|(&count, share)| count as f64 * of(share)).sum::<f64>() / pairs
        };
        let mean = average(&|share| share);
        let deviation = (average(&|share| (share - mean).powi(2)) / pairs).sqrt();
        let (ends, superiority) = if deviation > 0.0 {
            let superiority = libm::erfc((0.5 - mean) / deviation / SQRT_2) / 2.0;
            ([mean - Z * deviation, mean + Z * deviation], superiority)
        } else {
            without_spread(mean, pairs)
        };
        let share = mean.clamp(0.25 / pairs, 1.0 - 0.25 / pairs);
        let elo = elo_of(share);
        let [low, high] = ends.map(|end| (0.0 < end && end < 1.0).then(|| elo_of(end)));
        let error = match (low, high) {
            (Some(low), Some(high)) => (high - low) / 2.0,
            (Some(end), None) | (None, Some(end)) => (elo - end).abs(),
            (None, None) => Z * deviation * 400.0 / (LN_10 * share * (1.0 - share)),
        };
        Some(Self { elo, error, low, high, superiority })
    }
}

/// When all pairs ended alike, the normal interval would have no width. Instead, allow for other
/// results as frequent as could go unseen one time in twenty, and judge superiority by a sign test.
fn without_spread(mean: f64, pairs: f64) -> ([f64; 2], f64) {
    let seen = 0.05f64.powf(1.0 / pairs);
    let lead = f64::from(mean.total_cmp(&0.5) as i8);
    ([mean * seen, 1.0 - (1.0 - mean) * seen], 0.5 + lead * (0.5 - 0.5f64.powf(pairs + 1.0)))
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_pcg::Pcg64;

    use super::super::simulate_pair;
    use super::*;

    fn estimate(counts: [u64; 5]) -> Estimate {
        Estimate::from_pairs(Pairs(counts)).unwrap()
    }

    #[test]
    fn it_agrees_with_what_fastchess_printed() {
        let shown = |counts| {
            let Estimate { elo, error, superiority, .. } = estimate(counts);
            format!("{elo:.2} {error:.2} {:.2}", 100.0 * superiority)
        };
        // github.com/Disservin/fastchess/issues/807 and github.com/lynx-chess/Lynx/pull/1899
        assert_eq!(shown([30, 6, 18, 0, 6]), "-168.40 73.37 0.00");
        assert_eq!(shown([235, 1384, 2521, 1341, 239]), "-1.06 4.05 30.33");
    }

    #[test]
    fn a_perfect_score_gives_a_bound() {
        let (won, lost) = (estimate([0, 0, 0, 0, 50]), estimate([50, 0, 0, 0, 0]));
        assert_eq!((won.low.map(f64::round), won.high), (Some(484.0), None));
        assert_eq!((lost.low, lost.high.map(f64::round)), (None, Some(-484.0)));
    }

    #[test]
    fn every_small_sample_gives_finite_numbers_in_order() {
        assert!(Estimate::from_pairs(Pairs::default()).is_none());
        for code in 1..4u64.pow(5) {
            let found = estimate([0, 2, 4, 6, 8].map(|shift| code >> shift & 3));
            assert!(found.elo.is_finite() && found.error.is_finite() && found.error > 0.0, "{found:?}");
            assert!(found.low.is_none_or(|low| low < found.elo), "{found:?}");
            assert!(found.high.is_none_or(|high| high > found.elo), "{found:?}");
            assert!((0.0..=1.0).contains(&found.superiority), "{found:?}");
        }
    }

    #[test]
    fn the_interval_holds_the_truth_95_times_in_100() {
        let mut random = Pcg64::seed_from_u64(1);
        let holds = |_: &u32| {
            let mut counts = [0; 5];
            (0..200).for_each(|_| counts[simulate_pair(40.0, &mut random)] += 1);
            let found = estimate(counts);
            (found.low.unwrap()..found.high.unwrap()).contains(&40.0)
        };
        let held = (0..4000).filter(holds).count();
        assert!((3750..=3850).contains(&held), "{held}");
    }
}
