//! How likely each side is to play a move, which decides both what a book plays and where it grows.

use std::ops::Not;

use qiju_core::game::{Score, Spec};

use super::slip;
use crate::openings::level_enough;

/// The part of a game that a book grows in.
#[derive(Clone, Copy)]
pub struct Span {
    /// So many moves come first that neither player chooses.
    pub random_plies: usize,
    /// It ends when so many have been played.
    pub plies: usize,
}

/// The odds that a game starts from a random opening with that `score`, against a level one.
pub(super) fn odds_of_opening(spec: &Spec, score: Score) -> f64 {
    Player::Opponent.odds(spec, (score.abs() - level_enough(spec.family)).max(0))
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Player {
    Book,
    Opponent,
}

impl Player {
    /// The odds of a move that scores `loss` below the best, against the best. They fall by a power and not
    /// exponentially, since people make large mistakes too.
    pub fn odds(self, spec: &Spec, loss: Score) -> f64 {
        let care = match self {
            Self::Book => 3.0,
            Self::Opponent => 1.0,
        };
        let root = 1.0 + care * f64::from(loss) / f64::from(slip(spec));
        // `powi` may round differently from one platform to the next.
        (root * root * root * root).recip()
    }
}

impl Not for Player {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Book => Self::Opponent,
            Self::Opponent => Self::Book,
        }
    }
}
