//! A finished game, as it is printed and stored.

use serde::{Deserialize, Serialize};

use crate::engine::GameLine;
use crate::game::{Position, Side};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    /// From 1.
    pub game: u64,
    pub black: String,
    pub white: String,
    pub result: Winner,
    pub reason: Ending,
    /// The reason in words.
    pub detail: String,
    /// Black's lead in an Othello game that was played out.
    pub score: Option<i32>,
    /// Where `moves` start.
    pub position: String,
    /// How many of `moves` were given.
    pub opening_plies: usize,
    /// Passes included.
    pub moves: Vec<String>,
    /// How long Black and White thought, in all.
    pub seconds: [f64; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Winner {
    Black,
    White,
    Draw,
}

impl From<Option<Side>> for Winner {
    fn from(side: Option<Side>) -> Self {
        match side {
            Some(Side::Black) => Self::Black,
            Some(Side::White) => Self::White,
            None => Self::Draw,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Rules,
    Repetition,
    MoveLimit,
    Resignation,
    Time,
    Hang,
    Crash,
    Illegal,
    Garbled,
    Flood,
    Refusal,
}

impl Ending {
    /// Whether the loser misbehaved.
    pub fn is_fault(self) -> bool {
        !matches!(self, Self::Rules | Self::Repetition | Self::MoveLimit | Self::Resignation)
    }
}

impl Record {
    pub fn loser(&self) -> Option<Side> {
        match self.result {
            Winner::Black => Some(Side::White),
            Winner::White => Some(Side::Black),
            Winner::Draw => None,
        }
    }
}

/// The position before the first move of `line`.
pub fn start_of(line: &GameLine) -> Position {
    let mut rewound = line.clone();
    rewound.truncate(0);
    *rewound.position()
}
