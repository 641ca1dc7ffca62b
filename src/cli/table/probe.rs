//! `qiju table probe`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::ensure;
use qiju_core::game::{Position, Rules, Score, plies_to_end};
use qiju_core::language::Language;
use qiju_core::notation::write_position;
use qiju_records::{Entry, Lines};
use qiju_tablebase::Tables;
use serde::Serialize;

use super::{folder, open};
use crate::cli::sources::{EncodingFlag, EntryProgress, Sources};

#[derive(clap::Args)]
pub struct ProbeFlags {
    /// A file with one position a line, or - for stdin; text after ; is ignored
    file: PathBuf,
    /// A folk game's id or Chinese name, or the path of a game file
    #[arg(long, value_name = "ID")]
    game: String,
    /// Where solved tables live [default: $QIJU_TABLES, or the user's data folder]
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    #[command(flatten)]
    encoding: EncodingFlag,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Found {
    position: String,
    result: &'static str,
    plies: Option<u32>,
    line: u64,
}

fn result(score: Option<Score>) -> &'static str {
    score.map_or("unknown", |score| ["loss", "draw", "win"][(score.signum() + 1) as usize])
}

/// The positions come with the numbers of their lines.
fn answer(tables: &Tables, (positions, lines): (Vec<Position>, Vec<u64>), as_json: bool) -> io::Result<()> {
    let (mut output, scores) =
        (BufWriter::new(io::stdout().lock()), tables.scores_or_endings(&positions, || false));
    for ((position, line), score) in positions.iter().zip(lines).zip(scores.into_iter().flatten()) {
        let (position, result, plies) =
            (write_position(tables.game().spec(), position), result(score), score.and_then(plies_to_end));
        match plies {
            _ if as_json => {
                writeln!(output, "{}", serde_json::to_string(&Found { position, result, plies, line })?)
            }
            Some(plies) => writeln!(output, "{position}; {result} in {plies}"),
            None => writeln!(output, "{position}; {result}"),
        }?;
    }
    output.flush()
}

pub fn run(flags: &ProbeFlags) -> anyhow::Result<()> {
    let (variant, tables) = open(&flags.game, flags.tables.as_deref(), Language::ENGLISH)?;
    ensure!(!tables.is_empty(), "{}: no tables; `qiju table build` makes them", folder(&tables));
    let sources = Sources::find(std::slice::from_ref(&flags.file), variant.into(), Lines::StandAlone, None)?
        .encoded(&flags.encoding);
    let (mut progress, spec) = (EntryProgress::new(&sources), sources.variant.spec());
    // Whoever writes a stream may be waiting for each answer.
    let (batch, mut waiting) =
        (if sources.is_stream() { 1 } else { Tables::BATCH }, (Vec::new(), Vec::new()));
    for (_, Entry { origin, record, warnings }) in sources.entries() {
        let record = record.map_err(|cause| cause.to_string()).and_then(|record| match record.line.spec() {
            own if own.rules_hash == spec.rules_hash => Ok(record),
            own => Err(format!("expected a position of {}, found one of {}", spec.id, own.id)),
        });
        waiting.extend(
            progress.enter(&origin, &warnings, record).map(|record| (*record.line.position(), origin.number)),
        );
        if waiting.0.len() == batch {
            answer(&tables, std::mem::take(&mut waiting), flags.json)?;
        }
    }
    answer(&tables, waiting, flags.json)?;
    progress.finish()
}
