//! The core's container, as a file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use qiju_core::container::{Format, MAX_BYTES, StoreError};

use crate::write_whole;

pub trait OnDisk {
    fn write(&self, path: &Path, rules_hash: u64, payload: &[u8]) -> Result<(), StoreError>;

    fn read_with_version(&self, path: &Path, rules_hash: u64) -> Result<(u32, Vec<u8>), StoreError>;

    fn read(&self, path: &Path, rules_hash: u64) -> Result<Vec<u8>, StoreError> {
        Ok(self.read_with_version(path, rules_hash)?.1)
    }
}

impl OnDisk for Format {
    fn write(&self, path: &Path, rules_hash: u64, payload: &[u8]) -> Result<(), StoreError> {
        Ok(write_whole(path, &self.pack(rules_hash, payload)?)?)
    }

    fn read_with_version(&self, path: &Path, rules_hash: u64) -> Result<(u32, Vec<u8>), StoreError> {
        // A file of another kind is refused before it is read through.
        const START_BYTES: u64 = 32;
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        file.by_ref().take(START_BYTES).read_to_end(&mut bytes)?;
        self.check_kind(&bytes)?;
        file.take(MAX_BYTES as u64).read_to_end(&mut bytes)?;
        self.unpack_with_version(rules_hash, &bytes)
    }
}
