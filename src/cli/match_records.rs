//! The `--records` file of `match` and `merge`.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use qiju_core::variant::Variant;
use qiju_files::Existing;
use qiju_records::Format;

use super::UsageError;
use super::overwrite::ForceFlag;
use super::sources::keep_apart;
use crate::arena::{Aliases, Record};
use crate::record_file::RecordFile;

pub struct MatchRecords {
    writer: RecordFile,
    variant: Arc<Variant>,
    games: u64,
    written: anyhow::Result<()>,
}

impl MatchRecords {
    /// Fails now, not after the games, if the file cannot be written or its format cannot hold them.
    /// Unless it is forced, a file that exists is only added to.
    pub fn create<'a>(
        path: &Path,
        variant: Arc<Variant>,
        inputs: impl IntoIterator<Item = &'a Path>,
        force: ForceFlag,
    ) -> anyhow::Result<Self> {
        keep_apart(path, inputs)?;
        let format = Format::of_path(path).map_err(UsageError::of)?;
        format.check(&variant).map_err(UsageError::of)?;
        let existing = if force.force { Existing::Replace } else { Existing::Extend };
        Ok(Self { writer: RecordFile::create(path, format, existing)?, variant, games: 0, written: Ok(()) })
    }

    /// Ends the tournament if the game cannot be written.
    pub fn game(&mut self, record: &Record, aliases: &Aliases) -> ControlFlow<()> {
        (self.written, self.games) = (self.write(record, aliases), self.games + 1);
        if self.written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn write(&mut self, record: &Record, aliases: &Aliases) -> anyhow::Result<()> {
        self.writer.write(&record.replayed(&self.variant, aliases)?)?.map_err(anyhow::Error::msg)
    }

    pub fn finish(self) -> anyhow::Result<()> {
        self.written?;
        if self.games > 0 {
            self.writer.finish()?.iter().for_each(|loss| log::warn!("{loss}"));
        }
        Ok(())
    }
}
