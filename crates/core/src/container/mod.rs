//! The container of weights, books and training data. `docs/training.md` gives the layout.

mod compression;
mod payload;
mod trained;

use std::io;

pub use payload::Payload;
pub use trained::Trained;
use zerocopy::little_endian::{U32, U64};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

const MAGIC: [u8; 4] = *b"QIJU";
/// The most that a file holds, packed or unpacked.
pub const MAX_BYTES: usize = 1 << 30;

/// A hash that is the same on every machine and in every release.
pub fn stable_hash(bytes: &[u8]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(bytes)
}

/// One kind of stored file.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// What messages call it, such as "weights".
    pub name: &'static str,
    pub tag: [u8; 4],
    pub version: u32,
    /// The zstd level: high for files that are made once and shipped.
    pub compression: i32,
}

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("not a qiju {0} file")]
    WrongKind(&'static str),
    #[error("format version {0} is newer than this qiju")]
    Newer(u32),
    #[error("made for a game with other rules")]
    OtherRules,
    #[error("the file is damaged: {0}")]
    Damaged(&'static str),
    #[error("larger than the limit of {} MiB", MAX_BYTES >> 20)]
    TooLarge,
}

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
struct Header {
    magic: [u8; 4],
    tag: [u8; 4],
    version: U32,
    payload_length: U32,
    rules_hash: U64,
    checksum: U64,
}

const _: () = assert!(size_of::<Header>() == 32);

impl Header {
    fn checksum_of(&self, body: &[u8]) -> u64 {
        let fields = &self.as_bytes()[..std::mem::offset_of!(Self, checksum)];
        xxhash_rust::xxh3::xxh3_64_with_seed(body, stable_hash(fields))
    }
}

impl Format {
    pub fn pack(&self, rules_hash: u64, payload: &[u8]) -> Result<Vec<u8>, StoreError> {
        if payload.len() > MAX_BYTES {
            return Err(StoreError::TooLarge);
        }
        let body = compression::compress(payload, self.compression)?;
        let mut header = Header {
            magic: MAGIC,
            tag: self.tag,
            version: self.version.into(),
            payload_length: (payload.len() as u32).into(),
            rules_hash: rules_hash.into(),
            checksum: 0.into(),
        };
        header.checksum = header.checksum_of(&body).into();
        Ok([header.as_bytes(), &body].concat())
    }

    pub fn unpack(&self, rules_hash: u64, bytes: &[u8]) -> Result<Vec<u8>, StoreError> {
        Ok(self.unpack_with_version(rules_hash, bytes)?.1)
    }

    pub fn unpack_with_version(&self, rules_hash: u64, bytes: &[u8]) -> Result<(u32, Vec<u8>), StoreError> {
        self.check_kind(bytes)?;
        let (header, body) =
            Header::ref_from_prefix(bytes).map_err(|_| StoreError::Damaged("it is cut short"))?;
        if header.checksum != header.checksum_of(body) {
            return Err(StoreError::Damaged("its checksum is wrong"));
        }
        let (version, length) = (header.version.get(), header.payload_length.get() as usize);
        if version > self.version {
            return Err(StoreError::Newer(version));
        }
        if header.rules_hash != rules_hash {
            return Err(StoreError::OtherRules);
        }
        if length > MAX_BYTES {
            return Err(StoreError::TooLarge);
        }
        let payload = compression::decompress(body, length);
        Ok((version, payload.ok_or(StoreError::Damaged("it does not decompress"))?))
    }

    /// The first eight bytes are enough.
    pub fn check_kind(&self, bytes: &[u8]) -> Result<(), StoreError> {
        let is_ours = bytes.starts_with(&MAGIC) && bytes[MAGIC.len()..].starts_with(&self.tag);
        if is_ours { Ok(()) } else { Err(StoreError::WrongKind(self.name)) }
    }

    /// The payload of the one among `files` that is of this format and for these rules.
    pub fn find<'a>(&self, rules_hash: u64, files: impl IntoIterator<Item = &'a [u8]>) -> Option<Vec<u8>> {
        let is_wanted = |bytes: &&[u8]| {
            Header::ref_from_prefix(bytes)
                .is_ok_and(|(header, _)| header.tag == self.tag && header.rules_hash == rules_hash)
        };
        self.unpack(rules_hash, files.into_iter().find(is_wanted)?)
            .inspect_err(|error| log::error!("built-in {}: {error}", self.name))
            .ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FORMAT: Format = Format { name: "test", tag: *b"TEST", version: 1, compression: 1 };

    #[test]
    fn any_changed_or_missing_byte_is_refused() {
        let bytes = FORMAT.pack(7, b"some payload").unwrap();
        assert_eq!(FORMAT.unpack(7, &bytes).unwrap(), b"some payload");
        for index in 0..bytes.len() {
            let mut changed = bytes.clone();
            changed[index] ^= 1;
            assert!(FORMAT.unpack(7, &changed).is_err(), "byte {index}");
            assert!(FORMAT.unpack(7, &bytes[..index]).is_err(), "length {index}");
        }
    }

    #[test]
    fn foreign_files_are_refused_with_the_reason() {
        let packed = |format: Format| format.pack(7, b"x").unwrap();
        assert!(matches!(FORMAT.unpack(8, &packed(FORMAT)), Err(StoreError::OtherRules)));
        assert!(matches!(
            FORMAT.unpack(7, &packed(Format { version: 2, ..FORMAT })),
            Err(StoreError::Newer(2))
        ));
        let other = packed(Format { tag: *b"BOOK", ..FORMAT });
        assert!(matches!(FORMAT.unpack(7, &other), Err(StoreError::WrongKind("test"))));
    }
}
