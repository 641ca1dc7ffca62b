//! A line of JSON whose last field is a checksum of the rest, so that any tool can still read it.

use qiju_core::container::stable_hash;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Holds the longest game and the longest list of engines.
pub const MAX_LINE_BYTES: u64 = 4 << 20;
const FIELD: &str = ",\"checksum\":";

#[derive(Debug, thiserror::Error)]
pub enum SealError {
    #[error("damaged: its checksum is wrong")]
    WrongChecksum,
    #[error("damaged, or not written by qiju match: it has no checksum")]
    NoChecksum,
    #[error(transparent)]
    Json(#[from] serde_json::Error),
}

fn ending(fields: &str) -> String {
    format!("\"{:016x}\"}}", stable_hash(fields.as_bytes()))
}

/// `value` is a struct. The line ends in a line feed.
pub fn seal(value: &impl Serialize) -> String {
    let text = serde_json::to_string(value).expect("it is plain data");
    let fields = text.strip_suffix('}').expect("it is an object");
    format!("{fields}{FIELD}{}\n", ending(fields))
}

pub fn unseal<T: DeserializeOwned>(line: &[u8]) -> Result<T, SealError> {
    let text = String::from_utf8_lossy(line);
    let text = text.trim_start_matches('\u{feff}').trim();
    match text.rsplit_once(FIELD) {
        Some((fields, rest)) if rest == ending(fields) => Ok(serde_json::from_str(text)?),
        Some(_) => Err(SealError::WrongChecksum),
        None => Err(SealError::NoChecksum),
    }
}
