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

    /// The share of a normal distribution within [`Selectivity::sigmas`] of its mean.
    pub fn percent(self) -> u8 {
        [73, 87, 95, 99, 100][self as usize]
    }

    /// How many hundredths of a standard deviation outside the window a shallow score must lie to be trusted.
    #[inline(always)]
    pub(super) fn sigmas(self) -> Option<i32> {
        [110, 150, 200, 260].get(self as usize).copied()
    }

    pub fn from_percent(text: &str) -> Option<Self> {
        let percent = text.trim_end_matches('%').parse::<u8>().ok()?;
        Self::ALL.into_iter().find(|level| level.percent() == percent)
    }
}
