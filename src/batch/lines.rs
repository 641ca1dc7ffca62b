//! Input for a script that waits for each answer: every line is one item, whatever it holds.
//!
//! A file's reader would skip a title or a blank line, and wait for the rest of a board or of a record.

use std::io::BufRead;
use std::sync::Arc;

use qiju_core::notation::read_line;
use qiju_core::variant::{GameLine, Variant};
use qiju_records::{Entry, Error, Origin, Record, RecordReader};

const NAME: &str = "stdin";

fn record(text: &str, variant: &Arc<Variant>) -> (Result<Record, Error>, Vec<String>) {
    let mut entries = RecordReader::of_bytes(NAME, text, variant.clone());
    match (entries.next(), entries.next()) {
        (Some(entry), None) if entry.origin.number > 0 => (entry.record, entry.warnings),
        _ => {
            let line =
                variant.parse_position(text).map(|start| GameLine::starting_at(variant.clone(), start));
            (line.map(Record::new).map_err(Error::from), Vec::new())
        }
    }
}

pub fn each_line(input: impl BufRead, variant: Arc<Variant>) -> impl Iterator<Item = Entry> {
    let mut input = Some(input);
    (1..).map_while(move |number| {
        let (record, warnings) = match read_line(input.as_mut()?).transpose()? {
            Ok(Ok(text)) => record(&text, &variant),
            Ok(Err(bad)) => (Err(bad.error.into()), Vec::new()),
            Err(cause) => {
                input = None;
                (Err(cause.into()), Vec::new())
            }
        };
        Some(Entry { origin: Origin { file: NAME.into(), number, is_binary: false }, record, warnings })
    })
}
