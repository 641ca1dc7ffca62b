use super::Score;

/// The spread of a usual position.
const USUAL: i32 = 64;
/// The binary places of the logarithm that [`Estimate::with_log_spread`] takes.
pub const LOG_SPREAD_SCALE: i32 = 6;

/// A static eval, and its *spread*: how far a search is likely to stray from it, beside other positions of its phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Estimate {
    pub score: Score,
    pub spread: u8,
}

impl Estimate {
    /// As sure as any other.
    #[inline(always)]
    pub fn usual(score: Score) -> Self {
        Self { score, spread: USUAL as u8 }
    }

    #[inline(always)]
    pub fn with_log_spread(score: Score, logarithm: i32) -> Self {
        const ONE: i32 = 1 << LOG_SPREAD_SCALE;
        // Three terms of the exponential's series, from where they stop falling.
        let x = logarithm.clamp(-ONE, ONE);
        Self { score, spread: ((ONE + x + x * x / (2 * ONE)) * USUAL / ONE) as u8 }
    }

    /// What a standard deviation that holds for usual positions comes to here.
    #[inline(always)]
    pub fn widen(self, sigma: Score) -> Score {
        sigma * i32::from(self.spread) / USUAL
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_spread_follows_its_logarithm_within_bounds() {
        let widened = |logarithm| Estimate::with_log_spread(0, logarithm).widen(640);
        assert_eq!([i32::MIN, -32, 0, 32, i32::MAX].map(widened), [320, 400, 640, 1040, 1600]);
        assert_eq!(Estimate::usual(5), Estimate::with_log_spread(5, 0));
    }
}
