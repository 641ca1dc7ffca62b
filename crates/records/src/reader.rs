//! One reader for every format, which it recognises by content.

use std::collections::HashSet;
use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::Path;
use std::sync::Arc;

use encoding_rs::Encoding;
use qiju_core::variant::Variant;

use super::games::Games;
use super::source::{Lines, Source};
use super::text::TextRecords;
use super::wthor::{self, Wthor};
use super::{Error, Record};
use crate::Text;

const MAX_REMEMBERED: usize = 1000;

/// Where a record starts.
#[derive(Clone, Debug)]
pub struct Origin {
    pub file: Arc<str>,
    /// Its line, or its place in a binary file; zero for the file as a whole.
    pub number: u64,
    pub is_binary: bool,
}

impl Origin {
    /// For games that have numbers, not lines.
    pub fn of_game(file: &str, number: u64) -> Self {
        Self { file: super::one_line(file).into(), number, is_binary: true }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.number {
            0 => write!(f, "{}", self.file),
            number if self.is_binary => write!(f, "{}: game {number}", self.file),
            number => write!(f, "{}:{number}", self.file),
        }
    }
}

/// A record, or why the one that stands there cannot be read.
pub struct Entry {
    pub origin: Origin,
    pub record: Result<Record, Error>,
    pub warnings: Vec<String>,
}

pub struct RecordReader {
    file: Arc<str>,
    is_binary: bool,
    /// `None` after an error that ends the file.
    source: Option<Result<Box<dyn Source>, Error>>,
    /// The caveats that have been given, since each is given once.
    said: HashSet<String>,
}

impl RecordReader {
    /// `-` is stdin. Records that do not name their game are of `variant`. A failure to open is the first entry.
    pub fn open(path: &Path, variant: Arc<Variant>, lines: Lines) -> Self {
        Self::open_as(path, None, variant, lines)
    }

    /// An `encoding` overrides all but a byte-order mark.
    pub fn open_as(
        path: &Path,
        encoding: Option<&'static Encoding>,
        variant: Arc<Variant>,
        lines: Lines,
    ) -> Self {
        if path == Path::new("-") {
            return Self::new("stdin", Ok(io::stdin()), None, encoding, variant, lines.in_stream());
        }
        let lines = if path.is_file() { lines } else { lines.in_stream() };
        Self::new(&path.display().to_string(), File::open(path), Some(path), encoding, variant, lines)
    }

    pub fn of_bytes(name: &str, bytes: impl Into<Vec<u8>>, variant: Arc<Variant>) -> Self {
        Self::new(name, Ok(io::Cursor::new(bytes.into())), None, None, variant, Lines::MayJoin)
    }

    fn new(
        name: &str,
        input: io::Result<impl Read + Send + 'static>,
        path: Option<&Path>,
        encoding: Option<&'static Encoding>,
        variant: Arc<Variant>,
        lines: Lines,
    ) -> Self {
        let mut is_binary = false;
        let source = input.map_err(Error::from).and_then(|input| {
            let (mut input, games) = (io::BufReader::with_capacity(64 << 10, input), Games::new(variant));
            is_binary = wthor::is_start(input.fill_buf()?);
            Ok(match is_binary {
                true => Box::new(Wthor::new(input, path, encoding, games)?) as Box<dyn Source>,
                false => Box::new(TextRecords::new(Text::of_file(input, encoding)?, games, lines)),
            })
        });
        Self { file: super::one_line(name).into(), is_binary, source: Some(source), said: HashSet::new() }
    }
}

impl Iterator for RecordReader {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let mut warnings = Vec::new();
        let found = self.source.take()?.and_then(|mut source| {
            let found = source.next_record()?;
            warnings.extend(source.caveat());
            self.source = found.is_some().then_some(Ok(source));
            Ok(found)
        });
        let (number, mut record) = found.unwrap_or_else(|error| Some((0, Err(error))))?;
        warnings.extend(record.iter_mut().flat_map(|record| std::mem::take(&mut record.about.caveats)));
        warnings.retain(|caveat| !self.said.contains(caveat));
        self.said.extend(warnings.iter().take(MAX_REMEMBERED.saturating_sub(self.said.len())).cloned());
        warnings.extend(record.as_mut().ok().and_then(Record::check_result));
        Some(Entry {
            origin: Origin { file: self.file.clone(), number, is_binary: self.is_binary },
            record,
            warnings,
        })
    }
}

impl Entry {
    /// The record, or an error that says where and why there is none. Logs the warnings.
    pub fn into_record(self) -> Result<Record, Error> {
        self.warnings.iter().for_each(|warning| log::warn!("{}: {warning}", self.origin));
        self.record.map_err(|cause| cause.at(&self.origin))
    }
}

/// The record with that number in a file, from 1, for a session whose own input must not be read.
pub fn load(path: &Path, number: usize, variant: Arc<Variant>) -> Result<Record, Error> {
    let name = path.display();
    // Opening a pipe could wait for ever.
    if path == Path::new("-") || !path.metadata().map_err(|error| Error::from(error).at(&name))?.is_file() {
        return Err(Error::NotAFile.at(name));
    }
    let found = RecordReader::open(path, variant, Lines::MayJoin).nth(number.saturating_sub(1));
    found.ok_or_else(|| Error::NoSuchRecord(number).at(name))?.into_record()
}
