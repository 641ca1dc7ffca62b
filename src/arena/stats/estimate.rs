//! An Elo difference with its 95% interval.

use std::f64::consts::{LN_10, SQRT_2};

use super::{Pairs, SHARES, Z, elo_of};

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
    /// A better result never gets a lower Elo, end of the interval or likelihood of superiority.
    pub fn from_pairs(Pairs(counts): Pairs) -> Option<Self> {
        let pairs = Some(counts.iter().sum::<u64>()).filter(|&pairs| pairs > 0)? as f64;
        let sum = |of: &dyn Fn(f64) -> f64| {
            counts.iter().zip(SHARES).map(|(&count, share)| count as f64 * of(share)).sum::<f64>()
        };
        let mean = sum(&|share| share) / pairs;
        let own = Sample { pairs, mean, spread: sum(&|share| (share - mean).powi(2)).sqrt() };
        let opponent = Sample { mean: 1.0 - mean, ..own };
        let ends = [own.least_mean(), 1.0 - opponent.least_mean()];
        let superiority = if mean >= 0.5 { 1.0 - own.doubt() } else { opponent.doubt() };
        let share = mean.clamp(0.25 / pairs, 1.0 - 0.25 / pairs);
        let elo = elo_of(share);
        let [low, high] = ends.map(|end| (0.0 < end && end < 1.0).then(|| elo_of(end)));
        let error = match (low, high) {
            (Some(low), Some(high)) => (high - low) / 2.0,
            (Some(end), None) | (None, Some(end)) => (elo - end).abs(),
            (None, None) => (ends[1] - ends[0]) / 2.0 * 400.0 / (LN_10 * share * (1.0 - share)),
        };
        Some(Self { elo, error, low, high, superiority })
    }
}

/// One engine's shares of the points in its pairs.
///
/// The normal approximation holds once they have some spread. With little, two more cautious bounds take over:
/// lost pairs may be as frequent as could go unseen one time in twenty, and the spread counts as no less than
/// [`Self::headroom`] asks for.
#[derive(Clone, Copy)]
struct Sample {
    pairs: f64,
    mean: f64,
    /// The root of the sum of their squared deviations.
    spread: f64,
}

impl Sample {
    /// With a spread of under `z` times this, half a point more in a pair could widen an interval of `z`
    /// standard errors by more than it raises the mean.
    fn headroom(self) -> f64 {
        (SHARES[3].midpoint(SHARES[4]) - self.mean).max(0.0)
    }

    fn least_mean(self) -> f64 {
        let normal = self.mean - Z * self.spread.max(Z * self.headroom()) / self.pairs;
        normal.min(self.mean * 0.05f64.powf(1.0 / self.pairs))
    }

    /// How probable it is that an engine which leads is not the better, by the same three bounds.
    fn doubt(self) -> f64 {
        let lead = (self.mean - 0.5) * self.pairs;
        let z = if lead > 0.0 { (lead / self.spread).min((lead / self.headroom()).sqrt()) } else { 0.0 };
        libm::erfc(z / SQRT_2).max((0.5 / self.mean).powf(self.pairs)) / 2.0
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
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
    fn a_better_result_never_rates_worse() {
        let figures = |counts| {
            let Estimate { elo, low, high, superiority, .. } = estimate(counts);
            [elo, low.unwrap_or(f64::MIN), high.unwrap_or(f64::MAX), superiority]
        };
        let mut random = Pcg64::seed_from_u64(2);
        let mut large = || [(); 5].map(|()| random.random_range(0..1000_u64) >> random.random_range(0..12));
        let small = (1..8_u64.pow(5)).map(|code| [0, 3, 6, 9, 12].map(|shift| code >> shift & 7));
        for counts in small.chain((0..20_000).map(|_| large())) {
            for kind in (0..4).filter(|&kind| counts[kind] > 0) {
                let mut better = counts;
                (better[kind], better[kind + 1]) = (better[kind] - 1, better[kind + 1] + 1);
                let mut pairs = figures(counts).into_iter().zip(figures(better));
                assert!(pairs.all(|(before, after)| after >= before - 1e-9), "{counts:?} {better:?}");
            }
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
