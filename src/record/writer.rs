//! Writing records, and keeping count of what a format cannot hold.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use super::lost::Lost;
use super::{Error, Format, Record, ggf, listing, pgn, sgf};
use crate::engine::Variant;
use crate::store::{Existing, Output};

/// Past this many kinds of loss, a file is only inventing property names.
const MAX_LOSSES: usize = 64;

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

/// A file of records, which appears only when it is finished.
pub struct Writer {
    format: Format,
    output: Output,
    name: String,
    /// For each thing that was left out, of how many records.
    losses: BTreeMap<String, u64>,
}

impl Writer {
    pub fn create(path: &Path, format: Format, existing: Existing) -> io::Result<Self> {
        let name = path.display().to_string();
        let output = Output::create(path, existing).map_err(|error| named(&name, &error))?;
        Ok(Self { format, output, name, losses: BTreeMap::new() })
    }

    /// The inner error is this record's alone, and others can still be written.
    pub fn write(&mut self, record: &Record) -> io::Result<Result<(), Error>> {
        let mut lost = Lost::default();
        let text = match self.format.write(record, &mut lost) {
            Ok(text) => text,
            Err(cause) => return Ok(Err(cause)),
        };
        let unheld = lost.0.iter().map(|what| format!("{} cannot hold {what}", self.format.name()));
        for loss in unheld.chain(record.about.unread.iter().map(|what| format!("qiju does not read {what}")))
        {
            if self.losses.len() < MAX_LOSSES || self.losses.contains_key(&loss) {
                *self.losses.entry(loss).or_default() += 1;
            }
        }
        self.output.write(&text).map(Ok).map_err(|error| named(&self.name, &error))
    }

    /// Returns a sentence for each thing that was left out.
    pub fn finish(self) -> io::Result<Vec<String>> {
        self.output.finish().map_err(|error| named(&self.name, &error))?;
        let sentence = |(loss, count)| {
            format!("{loss}: left out of {count} record{}", if count == 1 { "" } else { "s" })
        };
        Ok(self.losses.into_iter().map(sentence).collect())
    }
}

fn named(name: &str, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{name}: {error}"))
}
