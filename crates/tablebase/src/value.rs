use std::cmp::Ordering;
use std::fmt;

use qiju_core::game::{DECISIVE, Outcome, Score, WIN};

/// What a position is worth to the side to move: zero for a draw, else one more than the plies to
/// the end. The loser is always the side to move at the end, so an odd number of plies is a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value(pub u16);

/// Leaves room below the decisive scores for the depth of a search.
pub const MAX_PLIES: u16 = 9_000;

const DRAW_MERIT: u16 = 1 << 15;

const _: () = assert!(WIN - MAX_PLIES as Score - 512 > DECISIVE);

impl Value {
    pub const DRAW: Value = Value(0);
    pub const LOST: Value = Value(1);

    #[inline(always)]
    pub fn at_end(outcome: Outcome) -> Self {
        if outcome.winner.is_some() { Self::LOST } else { Self::DRAW }
    }

    pub fn plies(self) -> Option<u16> {
        self.0.checked_sub(1)
    }

    #[inline(always)]
    pub fn is_win(self) -> bool {
        (self != Self::DRAW) & !self.is_loss()
    }

    #[inline(always)]
    pub fn is_loss(self) -> bool {
        self.0 & 1 == 1
    }

    /// What it is worth to move to a position of this value.
    #[inline(always)]
    pub fn earlier(self) -> Self {
        Self(self.0.saturating_add(u16::from(self != Self::DRAW)))
    }

    #[inline(always)]
    pub fn score(self) -> Score {
        let sign = Score::from(self.is_win()) - Score::from(self.is_loss());
        sign * (WIN + 1 - Score::from(self.0))
    }

    pub fn result(self) -> Ordering {
        self.score().cmp(&0)
    }

    /// The level of a loss in a WDL table, which counts only the plies to the next capture.
    pub fn lost_with_dtz(dtz: u16) -> Self {
        Self(dtz << 1 | 1)
    }

    #[inline(always)]
    pub fn dtz(self) -> u16 {
        self.0 >> 1
    }

    /// A number that is higher for a better value, and zero for [`Self::LOST`].
    #[inline(always)]
    pub fn merit(self) -> u16 {
        if self.is_loss() { self.0 - 1 } else { self.0.wrapping_neg() | DRAW_MERIT }
    }

    #[inline(always)]
    pub fn of_merit(merit: u16) -> Self {
        Self(if merit < DRAW_MERIT { merit + 1 } else { merit.wrapping_neg() & !DRAW_MERIT })
    }

    /// The one that the side to move would rather have.
    #[inline(always)]
    pub fn better(self, other: Self) -> Self {
        if other.score() > self.score() { other } else { self }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.plies() {
            None => f.write_str("draw"),
            Some(plies) => write!(f, "{} {plies}", if self.is_win() { "win" } else { "loss" }),
        }
    }
}
