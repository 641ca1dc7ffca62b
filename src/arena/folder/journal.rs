//! `games.jsonl`: each game is appended as it ends, so a killed run loses only those in progress.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use qiju_files::Lock;

use super::Manifest;
use super::seal::{MAX_LINE_BYTES, seal, unseal};
use crate::arena::ledger::Ledger;
use crate::arena::{Error, Openings, Record};

const FILE: &str = "games.jsonl";

/// The writer, of which a folder has one at a time.
pub struct Journal {
    path: PathBuf,
    lock: Lock,
}

impl Journal {
    /// Opens the folder of `manifest`'s tournament, making it if it is new.
    pub fn open(folder: &Path, manifest: &Manifest) -> Result<Self, Error> {
        fs::create_dir_all(folder).map_err(|cause| Error::in_file(folder, cause))?;
        let path = folder.join(FILE);
        let lock = Lock::try_take(&path).map_err(|cause| Error::in_file(&path, cause))?;
        let lock = lock.ok_or_else(|| Error::in_file(folder, "another match is running in this folder"))?;
        if Manifest::is_in(folder) {
            manifest.check_is_same_match(folder)?;
        } else if lock.length().is_ok_and(|length| length > 0) {
            return Err(Error::in_file(
                &path,
                "there is no match.json to say which match these games are from",
            ));
        } else {
            manifest.write(folder)?;
        }
        Ok(Self { path, lock })
    }

    /// Opens the folder, and tells `ledger` and `openings` of its games.
    pub fn resume(
        folder: &Path,
        manifest: &Manifest,
        ledger: &mut Ledger,
        openings: &mut Openings,
    ) -> Result<Self, Error> {
        let mut journal = Self::open(folder, manifest)?;
        let mut reader = JournalReader::open(folder)?;
        while let Some(record) = reader.next_record()? {
            let kept = openings.keep(ledger.schedule().round_of(record.game), &record);
            kept.map_err(|cause| Error::in_file(folder, cause))?;
            ledger.enter(record).map_err(|cause| reader.error(cause))?;
        }
        let has_new_openings = manifest.later_openings.is_some() && ledger.awaited().is_some();
        if has_new_openings {
            log::warn!("this qiju generates other openings; the rounds that are begun keep theirs");
        }
        let stored = Manifest::read(folder)?.settings;
        let lacks_builds = stored.engines.iter().all(|engine| engine.build.is_empty());
        if has_new_openings
            || stored.size() != manifest.settings.size()
            || lacks_builds && ledger.awaited().is_some()
        {
            manifest.write(folder)?;
        }
        let mended = journal.lock.truncate(reader.whole_bytes);
        let mended = mended.and_then(|()| journal.lock.append(if reader.is_mid_line { b"\n" } else { b"" }));
        mended.map_err(|cause| Error::in_file(&journal.path, cause))?;
        Ok(journal)
    }

    pub fn append(&mut self, record: &Record) -> Result<(), Error> {
        self.lock.append(seal(record).as_bytes()).map_err(|cause| Error::in_file(&self.path, cause))
    }
}

pub struct JournalReader {
    path: PathBuf,
    input: BufReader<File>,
    line_number: u64,
    /// How far the file is sound.
    whole_bytes: u64,
    /// The last record lacks only its line feed.
    is_mid_line: bool,
}

impl JournalReader {
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(FILE);
        let input = BufReader::new(File::open(&path).map_err(|cause| Error::in_file(&path, cause))?);
        Ok(Self { path, input, line_number: 0, whole_bytes: 0, is_mid_line: false })
    }

    /// A last line that is cut short was being written when the run died, and is left out.
    pub fn next_record(&mut self) -> Result<Option<Record>, Error> {
        loop {
            let mut line = Vec::new();
            let read = self.input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line);
            let length = read.map_err(|cause| Error::in_file(&self.path, cause))? as u64;
            let is_last = length < MAX_LINE_BYTES && !line.ends_with(b"\n");
            self.line_number += 1;
            match unseal(&line) {
                Ok(record) => {
                    self.whole_bytes += length;
                    self.is_mid_line = is_last;
                    return Ok(Some(record));
                }
                Err(_) if is_last => return Ok(None),
                Err(_) if line.trim_ascii().is_empty() => self.whole_bytes += length,
                Err(cause) => return Err(self.error(cause)),
            }
        }
    }

    /// An error in the line that was read last.
    pub fn error(&self, cause: impl ToString) -> Error {
        Error::at_line(&self.path, self.line_number, cause)
    }
}
