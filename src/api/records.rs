use std::fmt;
use std::path::Path;

use qiju_records as record;
use qiju_records::{About, Lines, RecordReader};

use super::{Board, Error, Game, Outcome};

/// A recorded game or position. Text that its file does not give is empty.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// After the last move. [`Board::undo`] leads back to the start.
    pub board: Board,
    /// Black's name.
    pub black: String,
    /// White's name.
    pub white: String,
    /// The tournament.
    pub event: String,
    /// As the file writes it.
    pub date: String,
    /// About the whole game, or what follows a position's `;`.
    pub comment: String,
    /// As recorded, which may be by resignation or with a komi, or else as on the board.
    pub outcome: Option<Outcome>,
}

impl Record {
    fn of(record: record::Record) -> Self {
        let outcome = record.result().map(|result| Outcome::of(result, record.line.outcome()));
        let About { players: [black, white], event, date, comment, .. } = *record.about;
        Self { board: Board::of(&record.line), black, white, event, date, comment, outcome }
    }
}

/// The records of a file in any format that `qiju convert` reads, one at a time.
///
/// A bad record is an error that names its place, and the rest still follow. Records that do not name
/// their game are taken for the one that is given.
///
/// ```
/// use qiju::{Game, Records};
///
/// let mut records = Records::from_bytes("f5d6c3\nf5f5\n", &Game::find("othello")?);
/// assert_eq!(records.next().unwrap()?.board.moves(), ["f5", "d6", "c3"]);
/// assert!(records.next().unwrap().is_err());
/// # Ok::<(), qiju::Error>(())
/// ```
pub struct Records(RecordReader);

impl Records {
    /// `-` is stdin. If the file cannot be read, that error is the only item.
    pub fn open(path: impl AsRef<Path>, game: &Game) -> Self {
        Self(RecordReader::open(path.as_ref(), game.0.clone(), Lines::MayJoin))
    }

    /// From what a file would hold.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>, game: &Game) -> Self {
        Self(RecordReader::of_bytes("input", bytes, game.0.clone()))
    }
}

impl Iterator for Records {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.0.next()?.into_record().map(Record::of).map_err(Error::of))
    }
}

impl fmt::Debug for Records {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Records").finish_non_exhaustive()
    }
}
