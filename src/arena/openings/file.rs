//! A file of openings: positions, lists of moves or game records.

use std::path::Path;
use std::sync::Arc;

use encoding_rs::Encoding;
use qiju_core::variant::Variant;
use qiju_records::{Lines, Record, RecordReader};

use super::Opening;
use crate::arena::Error;

const MAX_OPENINGS: usize = 1_000_000;

pub fn read(
    variant: &Arc<Variant>,
    path: &Path,
    encoding: Option<&'static Encoding>,
) -> Result<Vec<Opening>, Error> {
    let mut openings = Vec::new();
    for entry in RecordReader::open_as(path, encoding, variant.clone(), Lines::StandAlone) {
        let place = entry.origin.to_string();
        let record = entry.into_record().map_err(|cause| Error::Settings(cause.to_string()))?;
        if let Some(cause) = objection(variant, &record) {
            return Err(Error::File { place, cause });
        }
        if openings.len() == MAX_OPENINGS {
            return Err(Error::in_file(path, format!("more than the limit of {MAX_OPENINGS} openings")));
        }
        openings.push(Opening::of(&record.line));
    }
    if openings.is_empty() { Err(Error::in_file(path, "there is no opening in it")) } else { Ok(openings) }
}

/// Why `record` is no opening for `variant`.
fn objection(variant: &Variant, record: &Record) -> Option<String> {
    let (found, wanted) = (record.line.spec(), variant.spec());
    if !found.is_same_game(wanted) {
        return Some(format!("this is a game of {}, not of {}", found.id, wanted.id));
    }
    record.line.outcome().map(|_| "the game is already over".into())
}
