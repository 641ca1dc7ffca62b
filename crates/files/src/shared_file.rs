//! A stored file that several processes add to.

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use qiju_core::container::{Format, StoreError, stable_hash};

use super::atomic::beside;
use super::{Lock, OnDisk, writable_target};

/// Another writer holds the lock only while it saves.
const PATIENCE: Duration = Duration::from_secs(60);
/// A high level of compression would take minutes over much more than this.
const THOROUGHLY_PACKED_BYTES: usize = 1 << 20;

/// A payload, after the version of the format that it is in.
pub type Stored = (u32, Vec<u8>);

pub struct SharedFile {
    format: Format,
    path: PathBuf,
    rules_hash: u64,
    /// The hash of the payload that was last read or written.
    known: Option<u64>,
}

impl SharedFile {
    pub fn new(format: Format, path: &Path, rules_hash: u64) -> Self {
        Self { format, path: path.to_owned(), rules_hash, known: None }
    }

    /// The payload, unless there is no file or this has seen it before.
    pub fn read_if_changed(&mut self) -> Result<Option<Stored>, StoreError> {
        if !self.path.try_exists()? {
            return Ok(None);
        }
        let (version, payload) = self.format.read_with_version(&self.path, self.rules_hash)?;
        let hash = stable_hash(&payload);
        Ok((self.known.replace(hash) != Some(hash)).then_some((version, payload)))
    }

    /// Keeps other writers out. The file itself is replaced at each save, so the lock is on one beside it.
    pub fn lock(&self) -> Result<Lock, StoreError> {
        let path = beside(&writable_target(&self.path)?, "lock");
        let started = Instant::now();
        let lock = Lock::wait_for(&path, || started.elapsed() > PATIENCE)?;
        Ok(lock.ok_or_else(|| io::Error::other("another process has been writing it for a minute"))?)
    }

    /// Stores what `merge` returns. It is given the payload that other writers have stored meanwhile.
    pub fn update(
        &mut self,
        merge: impl FnOnce(Option<Stored>) -> Result<Vec<u8>, StoreError>,
    ) -> Result<(), StoreError> {
        let _lock = self.lock()?;
        let payload = merge(self.read_if_changed()?)?;
        let compression = if payload.len() > THOROUGHLY_PACKED_BYTES { 1 } else { self.format.compression };
        Format { compression, ..self.format }.write(&self.path, self.rules_hash, &payload)?;
        self.known = Some(stable_hash(&payload));
        Ok(())
    }
}
