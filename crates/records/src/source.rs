//! What the readers of all formats have in common.

use super::{Error, Record};

/// A record's line, or its place in a binary file, and the record.
pub type Found = (u64, Result<Record, Error>);

/// The records of one kind of file.
pub trait Source: Send {
    /// The outer error ends the file.
    fn next_record(&mut self) -> Result<Option<Found>, Error>;

    /// What had to be assumed about the file.
    fn caveat(&self) -> Option<String>;
}

/// Whether a transcript can go on over several lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lines {
    MayJoin,
    /// Only if its lines are numbered as a game's moves are.
    StandAlone,
    /// The same, and a transcript does not wait for lines that may describe it: its writer may be waiting.
    Prompt,
}

impl Lines {
    pub(super) fn in_stream(self) -> Self {
        if self == Self::StandAlone { Self::Prompt } else { self }
    }
}
