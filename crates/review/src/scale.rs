//! How much a loss is, and what to call it.

use qiju_core::game::{DECISIVE, Family, Score, UNIT};
use qiju_core::notation::{hundredths, in_units};

/// In a folk game's losses a forced win counts as this many men, and no guess counts as much.
const WIN_IN_MEN: Score = 10;
/// As a loss, a man is about as bad as this many discs.
const DISCS_IN_MAN: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Grade {
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    pub fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }

    pub fn mark(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }
}

/// Discs or men.
#[derive(Clone, Copy)]
pub struct Scale(pub Family);

impl Scale {
    /// A score on a scale where a slower win is no worse.
    pub fn worth(self, score: Score) -> f64 {
        in_units(match self.0 {
            Family::Othello => score,
            Family::Folk if score.abs() > DECISIVE => score.signum() * WIN_IN_MEN * UNIT,
            Family::Folk => score.clamp((1 - WIN_IN_MEN) * UNIT, (WIN_IN_MEN - 1) * UNIT),
        })
    }

    pub fn loss(self, best: Score, played: Score) -> f64 {
        hundredths(self.worth(best) - self.worth(played))
    }

    /// What is as much on this scale as so many discs.
    pub fn discs(self, count: f64) -> f64 {
        if self.0 == Family::Othello { count } else { count / DISCS_IN_MAN }
    }

    /// The least loss with that grade.
    pub fn least(self, grade: Grade) -> f64 {
        self.discs([2.0, 4.0, 8.0][grade as usize])
    }

    pub fn grade(self, loss: f64) -> Option<Grade> {
        Grade::ALL.into_iter().rfind(|&grade| loss >= self.least(grade))
    }
}
