//! Writing a file of records, and keeping count of what its format cannot hold.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use qiju_files::{Existing, Output};
use qiju_records::{Error, Format, Lost, Record};

/// Past this many kinds of loss, a file is only inventing property names.
const MAX_LOSSES: usize = 64;

/// A file of records, which appears only when it is finished.
pub struct RecordFile {
    format: Format,
    output: Output,
    name: String,
    /// For each thing that was left out, of how many records.
    losses: BTreeMap<String, u64>,
}

impl RecordFile {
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
