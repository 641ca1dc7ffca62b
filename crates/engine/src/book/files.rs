//! Books in files, which several processes may add to.

use std::path::Path;

use qiju_core::container::StoreError;
use qiju_files::{OnDisk, SharedFile, Stored};

use super::graph::OnTie;
use super::{BOOK, Book, Graph, Keys, version_1};

impl Book {
    fn of_version(keys: &Keys, (version, payload): (u32, Vec<u8>)) -> Result<Self, StoreError> {
        if version < 2 { version_1::decode(keys, &payload) } else { Self::decode(keys, &payload) }
    }

    pub fn load(keys: &Keys, path: &Path) -> Result<Self, StoreError> {
        Self::of_version(keys, BOOK.read_with_version(path, keys.spec().rules_hash)?)
    }
}

impl Graph {
    /// A file's scores are older than those that are to be saved in it.
    pub(super) fn take_in_stored(&mut self, stored: Option<Stored>) -> Result<(), StoreError> {
        let Some(stored) = stored else { return Ok(()) };
        self.link_all(&Book::of_version(&self.keys, stored)?, OnTie::Keep)
    }

    /// Adds these positions to what the file holds by now, if anything, and returns both together.
    pub fn merge_into(mut self, path: &Path) -> Result<Book, StoreError> {
        let mut merged = Book::empty(self.keys.clone());
        SharedFile::new(BOOK, path, self.keys.spec().rules_hash).update(|stored| {
            self.take_in_stored(stored)?;
            merged = self.into_book();
            Ok(merged.encode())
        })?;
        Ok(merged)
    }
}
