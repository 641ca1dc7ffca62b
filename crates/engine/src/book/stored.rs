//! A book from the bytes of its file, in any version of the format.

use qiju_core::container::Format;

use super::{Book, Keys};
use crate::built_in::built_in_files;

pub const BOOK: Format = Format { name: "book", tag: *b"OBOK", version: 2, compression: 17 };

impl Book {
    /// Empty if the program has none for this game.
    pub fn built_in(keys: Keys) -> Self {
        Self::among(keys, &built_in_files())
    }

    /// Empty if none of these whole files is a book for this game.
    pub fn among(keys: Keys, files: &[&[u8]]) -> Self {
        let payload = BOOK.find(keys.spec().rules_hash, files.iter().copied());
        payload.and_then(|payload| Self::decode(&keys, &payload).ok()).unwrap_or_else(|| Self::empty(keys))
    }
}
