//! Proofs of a position's value that rest on the tables.
//!
//! A proof is a strategy that makes good one side's `Claim`. The `Solver` finds it, with the engine as its
//! `Guide`. `walk` follows a strategy through every reply, which is how it is both written down and checked,
//! and trusts nothing but the rules and the tables. `docs/proofs.md` gives the method and the file format.

mod adviser;
mod build;
mod file;
mod findings;
mod guide;
mod ledger;
mod solver;
mod walk;
mod work;

use std::fmt;
use std::path::{Path, PathBuf};

pub use adviser::Adviser;
pub use build::{Job, Progress, build};
pub use file::ProofFiles;
use findings::Finding;
pub use guide::Guide;
use qiju_core::container::StoreError;
use qiju_core::folk::{Folk, State};
use qiju_core::game::{Position, Rules, Score, Side};
pub use walk::Extent;
pub(crate) use walk::Walk;

use crate::steps::Action;

/// A game, and what its tables say of a position: only the sign of that score counts.
pub struct Ground<'a> {
    pub rules: &'a Folk,
    pub tables: &'a (dyn Fn(&Position) -> Option<Score> + Sync),
}

/// What a side can do against any play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    Wins(Side),
    /// It wins or draws. Endless play is a draw.
    Holds(Side),
}

impl Claim {
    pub fn side(self) -> Side {
        let (Self::Wins(side) | Self::Holds(side)) = self;
        side
    }

    /// The side whose win is in question.
    fn attacker(self) -> Side {
        match self {
            Self::Wins(side) => side,
            Self::Holds(side) => !side,
        }
    }

    fn is_met_by(self, winner: Option<Side>) -> bool {
        (winner == Some(self.attacker())) == matches!(self, Self::Wins(_))
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wins(side) => write!(f, "{side} wins"),
            Self::Holds(side) => write!(f, "{side} does not lose"),
        }
    }
}

/// The winner, or `Some(None)` for a draw, if `claims` settle it.
pub fn winner(claims: impl IntoIterator<Item = Claim>) -> Option<Option<Side>> {
    let mut holds = [false; 2];
    for claim in claims {
        match claim {
            Claim::Wins(side) => return Some(Some(side)),
            Claim::Holds(side) => holds[side.index()] = true,
        }
    }
    (holds == [true; 2]).then_some(None)
}

impl Ground<'_> {
    /// Whether the `attacker` wins, if the rules or the tables say.
    fn finding(&self, state: &State, attacker: Side) -> Option<Finding> {
        let ended = self.rules.outcome(state).map(|outcome| outcome.winner);
        let winner = ended.or_else(|| self.tabled_winner(&self.rules.position(state)))?;
        Some(if winner == Some(attacker) { Finding::Won(0) } else { Finding::Held })
    }

    /// As [`winner`], if the tables hold `position`.
    fn tabled_winner(&self, position: &Position) -> Option<Option<Side>> {
        let score = (self.tables)(position)?;
        Some((score != 0).then_some(if score > 0 { position.turn } else { !position.turn }))
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ProofError {
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: StoreError },
    #[error("{flaw}")]
    Flawed { position: Box<Position>, flaw: Flaw },
    #[error("the proof needs more memory than it is allowed")]
    OutOfMemory,
    #[error("cannot have the memory: {0}")]
    Resources(#[from] std::io::Error),
    #[error("stopped")]
    Stopped,
}

/// Why a strategy fails at a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("the game ends against the claim")]
    EndsOtherwise,
    #[error("the tables contradict the claim")]
    TablesDiffer,
    #[error("the proof rests on a table that is missing")]
    TableMissing,
    #[error("the win goes round in a circle")]
    Circle,
    #[error("the strategy has no legal move")]
    NoMove,
    #[error("the file has steps left over, or a line that is not the strategy's")]
    Surplus,
}

impl Flaw {
    fn at(self, position: Position) -> ProofError {
        ProofError::Flawed { position: Box::new(position), flaw: self }
    }
}

impl ProofError {
    fn in_file(path: &Path, cause: impl Into<StoreError>) -> Self {
        Self::File { path: path.to_owned(), cause: cause.into() }
    }
}

#[cfg(test)]
mod tests;
