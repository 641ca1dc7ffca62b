use std::fmt;

use super::Side;
use crate::language::{Message, message};

/// How a finished game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` in a draw.
    pub winner: Option<Side>,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// Othello. The margin gives the empty squares to the winner.
    Discs {
        black: u32,
        white: u32,
        margin: u32,
    },
    NoMove,
    TooFewMen,
    GoalReached,
    FigureMade,
    Trapped,
    BoardFull,
    Repetition,
    NoCapture,
}

impl Reason {
    fn message(self) -> Message {
        match self {
            Reason::Discs { black, white, .. } => message!("ending-discs", black, white),
            Reason::NoMove => message!("ending-no-move"),
            Reason::TooFewMen => message!("ending-too-few-men"),
            Reason::GoalReached => message!("ending-goal"),
            Reason::FigureMade => message!("ending-figure"),
            Reason::Trapped => message!("ending-trapped"),
            Reason::BoardFull => message!("ending-board-full"),
            Reason::Repetition => message!("ending-repetition"),
            Reason::NoCapture => message!("ending-no-capture"),
        }
    }
}

impl Outcome {
    /// The reason, as the winner is told it.
    pub fn why(self) -> Message {
        match (self.winner, self.reason) {
            (None, Reason::NoMove) => message!("ending-no-move-draw"),
            (_, reason) => reason.message(),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.winner.map_or("draw", Side::name), self.reason)
    }
}
