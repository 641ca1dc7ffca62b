use qiju_core::game;
use qiju_records::{Cause, GameResult};

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// `X` in a position.
    Black,
    /// `O` in a position.
    White,
}

impl Side {
    pub(super) fn of(side: game::Side) -> Self {
        [Self::Black, Self::White][side.index()]
    }
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// `None` in a draw.
    pub winner: Option<Side>,
    /// The winner's lead in Othello, with the empty squares.
    pub margin: Option<f64>,
    /// Why it ended.
    pub reason: Reason,
}

/// Why a game ended. The last four come only from records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// Neither side of an Othello game could move, and the discs were counted.
    Discs,
    /// The side to move had no move.
    NoMove,
    /// The loser had too few men left.
    TooFewMen,
    /// A man reached his goal.
    Goal,
    /// The winner made a figure, such as a row.
    Figure,
    /// The loser's men were in the trap.
    Trapped,
    /// The board was full.
    BoardFull,
    /// A position stood for the third time.
    Repetition,
    /// No man was taken for as long as the rules allow.
    NoCapture,
    /// The loser gave up.
    Resignation,
    /// The loser's time ran out.
    Time,
    /// The loser forfeited the game.
    Forfeit,
    /// The record has a result for a game that its moves do not finish.
    Recorded,
}

impl Reason {
    /// Such as `too-few-men`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Discs => "discs",
            Self::NoMove => "no-move",
            Self::TooFewMen => "too-few-men",
            Self::Goal => "goal",
            Self::Figure => "figure",
            Self::Trapped => "trapped",
            Self::BoardFull => "board-full",
            Self::Repetition => "repetition",
            Self::NoCapture => "no-capture",
            Self::Resignation => "resignation",
            Self::Time => "time",
            Self::Forfeit => "forfeit",
            Self::Recorded => "recorded",
        }
    }

    fn of(on_board: game::Outcome) -> Self {
        match on_board.reason {
            game::Reason::Discs { .. } => Self::Discs,
            game::Reason::NoMove => Self::NoMove,
            game::Reason::TooFewMen => Self::TooFewMen,
            game::Reason::GoalReached => Self::Goal,
            game::Reason::FigureMade => Self::Figure,
            game::Reason::Trapped => Self::Trapped,
            game::Reason::BoardFull => Self::BoardFull,
            game::Reason::Repetition => Self::Repetition,
            game::Reason::NoCapture => Self::NoCapture,
        }
    }
}

impl Outcome {
    pub(super) fn of(result: GameResult, on_board: Option<game::Outcome>) -> Self {
        let reason = match result.cause {
            Cause::Play => on_board.map_or(Reason::Recorded, Reason::of),
            Cause::Resignation => Reason::Resignation,
            Cause::Time => Reason::Time,
            Cause::Forfeit => Reason::Forfeit,
        };
        Self { winner: result.winner.map(Side::of), margin: result.margin, reason }
    }
}
