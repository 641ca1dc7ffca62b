//! Writing a record in any format.

use qiju_core::variant::Variant;

use super::{Error, Format, Lost, Record, ggf, listing, pgn, sgf};

impl Format {
    /// Fails if this format cannot hold such a game at all.
    pub fn check(self, variant: &Variant) -> Result<(), Error> {
        if self == Self::Ggf { ggf::board(variant).map(drop) } else { Ok(()) }
    }

    pub fn write(self, record: &Record, lost: &mut Lost) -> Result<String, Error> {
        match self {
            Self::Sgf => return Ok(sgf::write(record, lost)),
            Self::Pgn => return Ok(pgn::write(record, lost)),
            Self::Ggf => return ggf::write(record, lost),
            Self::Transcript | Self::Obf => lost.note_description(self, record),
        }
        Ok(if self == Self::Obf { listing::write_obf(record) } else { listing::write_transcript(record) })
    }
}
