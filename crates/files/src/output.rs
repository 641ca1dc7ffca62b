//! A user's output, written bit by bit.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use super::atomic::{folder_of, replace, writable_target};

/// What may become of a file that is in the output's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    Replace,
    /// It is replaced only by output that starts with all of it.
    Extend,
}

/// A file gets it only at [`Output::finish`].
pub enum Output {
    /// Until then it has no name, so that a killed run leaves nothing behind.
    Spooled { spool: BufWriter<File>, path: PathBuf, unmatched: Option<BufReader<File>> },
    /// Stdout, a pipe or a device, which renaming would destroy.
    Direct(BufWriter<Box<dyn Write>>),
}

fn would_be_lost() -> io::Error {
    io::Error::new(io::ErrorKind::AlreadyExists, "it holds something that would be lost; --force replaces it")
}

impl Output {
    /// `-` is stdout.
    pub fn create(path: &Path, existing: Existing) -> io::Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::Direct(BufWriter::new(Box::new(io::stdout()))));
        }
        if path.metadata().is_ok_and(|about| !about.is_file()) {
            return Ok(Self::Direct(BufWriter::new(Box::new(File::create(path)?))));
        }
        let path = writable_target(path)?;
        let old = (existing == Existing::Extend && path.exists()).then(|| File::open(&path)).transpose()?;
        let spool = BufWriter::new(tempfile::tempfile_in(folder_of(&path))?);
        Ok(Self::Spooled { spool, path, unmatched: old.map(BufReader::new) })
    }

    pub fn write(&mut self, text: &str) -> io::Result<()> {
        match self {
            Self::Spooled { spool, unmatched, .. } => {
                let mut old = Vec::new();
                unmatched
                    .iter_mut()
                    .try_for_each(|file| file.take(text.len() as u64).read_to_end(&mut old).map(drop))?;
                if text.as_bytes().starts_with(&old) {
                    spool.write_all(text.as_bytes())
                } else {
                    Err(would_be_lost())
                }
            }
            Self::Direct(output) => output.write_all(text.as_bytes()),
        }
    }

    pub fn finish(self) -> io::Result<()> {
        match self {
            Self::Spooled { spool, path, unmatched } => {
                if unmatched.map_or(Ok(false), |mut file| file.fill_buf().map(|rest| !rest.is_empty()))? {
                    return Err(would_be_lost());
                }
                let mut spool = spool.into_inner().map_err(io::IntoInnerError::into_error)?;
                spool.rewind()?;
                replace(&path, spool)
            }
            Self::Direct(mut output) => output.flush(),
        }
    }
}
