//! Why a record cannot be read or written.

use std::{fmt, io};

use qiju_core::game::{Place, Side};
use qiju_core::notation::{LineError, ParseError, excerpt};
use qiju_core::variant::RulesError;

pub const MAX_RECORD_BYTES: usize = 1 << 20;
/// Some servers nest every move inside the one before.
pub const MAX_NESTING: usize = 10_000;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{place}: {cause}")]
    At { place: String, cause: Box<Error> },
    #[error("{cause} (move {number})")]
    InMove { number: usize, cause: Box<Error> },

    #[error("{cause}; {why}")]
    Explained { cause: Box<Error>, why: String },

    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("not an ordinary file")]
    NotAFile,
    #[error("there is no position or game in it")]
    NoRecords,
    #[error("there is no game {0} in it")]
    NoSuchRecord(usize),
    #[error(transparent)]
    Line(#[from] LineError),
    #[error("the record is larger than the limit of {} MiB", MAX_RECORD_BYTES >> 20)]
    TooLarge,
    #[error("variations are nested deeper than the limit of {MAX_NESTING}")]
    TooDeep,
    #[error("the record is cut short: a '{0}' is missing")]
    CutShort(char),
    #[error("expected {wanted}, found {}", excerpt(found))]
    Expected { wanted: &'static str, found: String },

    #[error("unknown game {}; give its file with --game", excerpt(.0))]
    UnknownGame(String),
    #[error("there is no {} on a board of size {}", if *is_anti { "anti-Othello" } else { "Othello" }, excerpt(size))]
    UnknownBoard { size: String, is_anti: bool },
    #[error("{0} is not a game of qiju's")]
    ForeignGame(String),
    #[error("the board is not that of {0}; name the game with --game")]
    OtherBoard(String),
    #[error("it was played by other rules of {0}; give their file with --game")]
    OtherRules(String),

    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error("{}", .0.cause)]
    NotAMove(#[from] ParseError),
    #[error("{} is not on the board", excerpt(.0))]
    OffBoard(String),
    #[error("illegal move: {0} cannot choose {1}")]
    IllegalClick(Side, Place),
    #[error("the board is changed by hand after the first move")]
    LateSetUp,
    #[error("the position is in the middle of a move: a man is still to be taken")]
    HalfMove,

    #[error("the board has {found} rows, not {wanted}; is --game {game} right?")]
    RowCount { found: usize, wanted: usize, game: String },
    #[error("expected {width} of X, O or - in row {row}, found {}", excerpt(found))]
    BadRow { row: usize, width: usize, found: String },
    #[error("the board does not say who is to move: add X or O after it")]
    NoTurn,
    #[error("no board follows the side to move")]
    NoBoard,

    #[error("the row has neither moves nor a position")]
    EmptyRow,
    #[error("the columns {} and {} differ; rename the one that is not to be read", excerpt(.0), excerpt(.1))]
    TwoColumns(String, String),
    #[error(transparent)]
    Csv(#[from] csv::Error),
    #[error("bad JSON: {0} of the object")]
    Json(#[from] serde_json::Error),
    #[error("the JSON has no game of Othello Quest or of Egaroucid")]
    NoJsonGame,
    #[error("no move leads to the board with {0} discs from the one before")]
    Gap(u32),

    #[error("not a WTHOR file of games; those end in .wtb or .wtd")]
    NotWthorGames,
    #[error("the WTHOR header is cut short")]
    ShortHeader,
    #[error("it ends after {found} of its {promised} games")]
    TooFewGames { found: u32, promised: u32 },
    #[error("it goes on after the {0} games that its header counts")]
    TooManyGames(u32),

    #[error("records are written as .sgf, .ggf, .pgn, .txt or .obf")]
    UnknownEnding,
    #[error("GGF holds only Othello, not {0}; use SGF")]
    NotForGgf(String),
    #[error("GGF holds only the six built-in Othello boards, with no blocked squares; use SGF or PGN")]
    ShapeNotForGgf,
}

impl Error {
    /// `place` is a file, a line of one or a property.
    pub(super) fn at(self, place: impl fmt::Display) -> Self {
        Self::At { place: place.to_string(), cause: self.into() }
    }

    pub(super) fn in_move(self, number: usize) -> Self {
        Self::InMove { number, cause: self.into() }
    }

    pub(super) fn expected(wanted: &'static str, found: &str) -> Self {
        Self::Expected { wanted, found: found.to_owned() }
    }
}

/// What is wrong in a text, and where: `part` is a slice of that text.
pub struct Flaw<'a> {
    pub part: &'a str,
    pub cause: Error,
}

impl<'a> Flaw<'a> {
    pub fn at(part: &'a str, cause: impl Into<Error>) -> Self {
        Self { part, cause: cause.into() }
    }

    pub fn expected(wanted: &'static str, part: &'a str) -> Self {
        Self::at(part, Error::expected(wanted, part))
    }
}
