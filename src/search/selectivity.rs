/// How sure the search must be of a guess to skip a subtree. Later variants are surer and slower.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Selectivity {
    #[default]
    Percent73,
    Percent87,
    Percent95,
    Percent99,
    /// No guess is trusted: the result equals plain minimax.
    None,
}

impl Selectivity {
    const ALL: [Self; 5] = [Self::Percent73, Self::Percent87, Self::Percent95, Self::Percent99, Self::None];

    #[inline(always)]
    pub(super) fn from_rank(rank: u8) -> Self {
        Self::ALL[usize::from(rank).min(Self::ALL.len() - 1)]
    }

    /// The share of a normal distribution within [`Selectivity::deviations`] of its mean.
    pub fn percent(self) -> u8 {
        [73, 87, 95, 99, 100][self as usize]
    }

    /// How many standard deviations outside the window a shallow score must lie to be trusted.
    #[inline(always)]
    pub(super) fn deviations(self) -> Option<f32> {
        [1.1, 1.5, 2.0, 2.6].get(self as usize).copied()
    }
}

impl std::str::FromStr for Selectivity {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let percent = text.trim_end_matches('%').parse().ok();
        Self::ALL
            .into_iter()
            .find(|level| Some(level.percent()) == percent)
            .ok_or("expected 73, 87, 95, 99 or 100")
    }
}
