//! The findings of an unfinished search, on disk: containers one after another, each after its length.

use std::fs::File;
use std::io::{ErrorKind, Read, Seek, Write};
use std::path::Path;

use qiju_core::container::{Format, StoreError};
use qiju_files::write_whole_from;

use super::ProofError;
use super::findings::Entry;
use super::ledger::Ledger;

/// Hashes do not compress.
const FORMAT: Format = Format { name: "unfinished proof", tag: *b"PRFU", version: 1, compression: -5 };
const PART_ENTRIES: usize = 1 << 20;

pub fn save(path: &Path, rules_hash: u64, ledger: &Ledger) -> Result<(), ProofError> {
    let write = || -> Result<(), StoreError> {
        let mut spool = tempfile::tempfile_in(path.parent().unwrap_or(path))?;
        ledger.in_parts::<StoreError>(PART_ENTRIES, |part| {
            let packed = FORMAT.pack(rules_hash, bytemuck::cast_slice(part))?;
            spool.write_all(&(packed.len() as u32).to_le_bytes())?;
            Ok(spool.write_all(&packed)?)
        })?;
        spool.rewind()?;
        Ok(write_whole_from(path, spool)?)
    };
    write().map_err(|cause| ProofError::in_file(path, cause))
}

/// Each finding is true by itself, so those before any damage are kept.
pub fn load(path: &Path, rules_hash: u64, ledger: &Ledger) -> Result<(), ProofError> {
    let in_file = |cause| ProofError::in_file(path, cause);
    let mut file = match File::open(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(()),
        opened => opened.map_err(in_file)?,
    };
    ledger.reserve(file.metadata().map_err(in_file)?.len() as usize / size_of::<Entry>())?;
    let mut length = [0; 4];
    while file.read_exact(&mut length).is_ok() {
        let mut packed = Vec::new();
        (&file).take(u32::from_le_bytes(length).into()).read_to_end(&mut packed).map_err(in_file)?;
        let part = FORMAT.unpack(rules_hash, &packed);
        let Ok(part) = part.inspect_err(|cause| log::warn!("{}: {cause}; searching again", path.display()))
        else {
            break;
        };
        for entry in part.chunks_exact(size_of::<Entry>()) {
            ledger.restore(bytemuck::pod_read_unaligned(entry))?;
        }
    }
    Ok(())
}
