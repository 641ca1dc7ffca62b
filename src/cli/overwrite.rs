//! A command replaces a file unasked only if that is its own kind of output, and can be made again.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, bail};
use qiju_core::variant::Variant;
use qiju_files::Existing;
use qiju_records::{Format, Lines, Lost, Record, RecordReader};

use super::UsageError;

/// Enough to hold a file's first record.
const START_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy, clap::Args)]
pub struct ForceFlag {
    /// Replace a file that this command did not make, or cannot make again
    #[arg(long)]
    pub force: bool,
}

impl ForceFlag {
    /// The start of what writing to `path` would destroy, if anything would be and that is not allowed.
    fn endangered(self, path: &Path) -> anyhow::Result<Option<Vec<u8>>> {
        let mut start = Vec::new();
        if !self.force && path != Path::new("-") && path.is_file() {
            let read = File::open(path).and_then(|file| file.take(START_BYTES).read_to_end(&mut start));
            read.with_context(|| path.display().to_string())?;
        }
        Ok(Some(start).filter(|start| !start.is_empty()))
    }

    /// Refuses a file that `is_own` does not know by its start as `kind`.
    pub fn check(self, path: &Path, kind: &str, is_own: impl FnOnce(&[u8]) -> bool) -> anyhow::Result<()> {
        match self.endangered(path)? {
            Some(start) if !is_own(&start) => {
                bail!("{}: it exists and is not {kind}; --force replaces it", path.display())
            }
            _ => Ok(()),
        }
    }

    /// The same for text.
    pub fn check_text(self, path: &Path, kind: &str, is_own: fn(&str) -> bool) -> anyhow::Result<()> {
        self.check(path, kind, |start| is_own(&String::from_utf8_lossy(start)))
    }

    /// Records are replaced if qiju wrote them and the first `can_be_made_again`. Others can only be added to.
    pub fn for_records(
        self,
        path: &Path,
        format: Format,
        variant: &Arc<Variant>,
        can_be_made_again: fn(&Record) -> bool,
    ) -> anyhow::Result<Existing> {
        let Some(start) = self.endangered(path)? else { return Ok(Existing::Replace) };
        let first = RecordReader::open(path, variant.clone(), Lines::MayJoin)
            .next()
            .and_then(|entry| entry.record.ok());
        let is_as_written = |record: &Record| {
            let written = format.write(record, &mut Lost::default());
            written.is_ok_and(|written| start.starts_with(written.as_bytes()))
        };
        // A transcript or a position is the same whoever writes it.
        let is_own = !format.is_bare()
            && first.is_some_and(|first| can_be_made_again(&first) && is_as_written(&first));
        Ok(if is_own { Existing::Replace } else { Existing::Extend })
    }
}

/// Refuses a name that promises one of those `others` kinds of file, where `kind` is written.
pub fn check_ending(path: &Path, kind: &str, others: &[&str]) -> Result<(), UsageError> {
    match others
        .iter()
        .find(|ending| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending)))
    {
        Some(ending) => {
            Err(UsageError(format!("{}: this writes {kind}, not a .{ending} file", path.display())))
        }
        None => Ok(()),
    }
}

/// The endings of pictures and documents that qiju does not write.
pub const FOREIGN_PICTURES: [&str; 11] =
    ["png", "jpg", "jpeg", "gif", "webp", "bmp", "tif", "tiff", "pdf", "eps", "svgz"];
