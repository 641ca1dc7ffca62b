use std::panic::resume_unwind;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::sync_channel;

use anyhow::ensure;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use qiju_records as record;
use qiju_records::{Entry, Format, Lines, Record};

use super::UsageError;
use super::flags::GameFlags;
use super::overwrite::ForceFlag;
use super::sources::{EntryProgress, RecordFlags, Sources, keep_apart};
use crate::record_file::RecordFile;

#[derive(clap::Args)]
pub struct Arguments {
    /// Games or positions in any format, a folder of such files, or - for stdin
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// A file that ends in .sgf, .ggf, .pgn, .txt or .obf, or - for stdout
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// The format to write [default: by OUT's ending, or SGF if it has none]
    #[arg(long, value_name = "FORMAT", value_parser = format_names())]
    to: Option<Format>,
    /// Write the position before each move of each game, as a record of its own
    #[arg(long)]
    positions: bool,
    #[command(flatten)]
    force: ForceFlag,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    records: RecordFlags,
}

fn format_names() -> impl TypedValueParser<Value = Format> {
    let names = [
        PossibleValue::new("sgf").help("Any game, with names, results and comments"),
        PossibleValue::new("ggf").help("Othello, with names and results"),
        PossibleValue::new("pgn").help("Any game, with names, results and comments, as sites give them"),
        PossibleValue::new("transcript").alias("txt").help("The moves alone, a game on each line"),
        PossibleValue::new("obf").help("The last position alone, one on each line"),
    ];
    PossibleValuesParser::new(names).map(|name| Format::named(&name).expect("each is a format's"))
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let Arguments { input, output, to, positions, force, game, records } = arguments;
    let format = to.map_or_else(|| Format::of_path(&output), Ok).map_err(UsageError::of)?;
    let sources =
        Sources::find(std::slice::from_ref(&input), Arc::new(game.variant()?), Lines::MayJoin, None)?
            .read_with(&records)?;
    sources.protect_from(&output)?;
    keep_apart(&output, game.files())?;
    let existing = force.for_records(&output, format, &sources.variant, |record| !was_played_here(record))?;
    let (mut writer, mut progress) =
        (RecordFile::create(&output, format, existing)?, EntryProgress::new(&sources));
    for Entry { origin, record, warnings } in read_ahead(&sources)? {
        let written = match record {
            Ok(record) if positions => write_positions(&mut writer, &record)?,
            Ok(record) => writer.write(&record)?,
            Err(cause) => Err(cause),
        };
        progress.enter(&origin, &warnings, written);
    }
    progress.bar.finish_and_clear();
    ensure!(
        progress.done > 0,
        "{}: no game or position could be converted, so nothing is written",
        input.display()
    );
    writer.finish()?.iter().for_each(|loss| log::warn!("{loss}"));
    progress.finish()
}

/// Whether `record` is from `match` or from `play`, and so may be the only copy.
fn was_played_here(record: &Record) -> bool {
    crate::arena::Record::has_made(record)
        || record.about.players.iter().any(|name| name.starts_with(qiju_review::ENGINE_NAME))
}

/// Reads on a thread of its own, in batches large enough that handing them over costs little.
fn read_ahead(sources: &Sources) -> std::io::Result<impl Iterator<Item = Entry> + use<>> {
    const BATCH: usize = 32;
    let (mut entries, (sender, batches)) =
        (sources.entries().map(|(_, entry)| entry).fuse(), sync_channel(1));
    let mut next_batch =
        move || Some(Vec::from_iter(entries.by_ref().take(BATCH))).filter(|batch| !batch.is_empty());
    let reading = std::thread::Builder::new()
        .spawn(move || while next_batch().is_some_and(|batch| sender.send(batch).is_ok()) {})?;
    // If the reader failed, the output must not be taken for complete.
    let end =
        std::iter::once_with(|| reading.join().map_or_else(|panic| resume_unwind(panic), |()| Vec::new()));
    Ok(batches.into_iter().chain(end).flatten())
}

fn write_positions(
    writer: &mut RecordFile,
    Record { line, .. }: &Record,
) -> std::io::Result<Result<(), record::Error>> {
    for &position in &line.positions()[..line.moves().len().max(1)] {
        let record = Record::new(qiju_core::variant::GameLine::starting_at(line.variant().clone(), position));
        if let Err(cause) = writer.write(&record)? {
            return Ok(Err(cause));
        }
    }
    Ok(Ok(()))
}
