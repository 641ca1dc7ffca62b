use std::path::PathBuf;

use anyhow::bail;
use qiju_core::search::Limits;
use qiju_records::{Entry, Lines};

use super::flags::{LanguageFlag, PositionFlags, SearchFlags};
use super::output::say;
use super::sources::{EntryProgress, RecordFlags, Sources};
use crate::explore::Explorer;

/// For the scores of all the moves, unless a limit is given.
const USUAL_NODES: u64 = 1_000_000;
const USUAL_HASH_MIB: usize = 16;

#[derive(clap::Args)]
pub struct Arguments {
    /// Games in any format, folders of such files or of matches, or - for stdin
    #[arg(required = true)]
    file: Vec<PathBuf>,
    #[command(flatten)]
    start: PositionFlags,
    #[command(flatten)]
    records: RecordFlags,
    /// Name so many of the newest games for each move
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u16).range(..=1000))]
    examples: u16,
    /// Print one JSON object for each move
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    language: LanguageFlag,
    #[command(flatten, next_help_heading = "Search, for the engine's scores [default: a million nodes]")]
    search: SearchFlags,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let Arguments { file, start, records, examples, json, language, search } = arguments;
    let (line, mut options) = (start.line()?, search.options()?);
    if options.limits == Limits::default() {
        options.limits.nodes = Some(USUAL_NODES);
        options.hash_mib = options.hash_mib.min(USUAL_HASH_MIB);
    }
    let mut engine = start.game.engine(line.clone(), options)?;
    let sources = Sources::find(&file, line.variant().clone(), Lines::MayJoin, None)?.read_with(&records)?;
    let (mut explorer, mut progress) =
        (Explorer::new(line.clone(), examples.into()), EntryProgress::new(&sources));
    let (mut has_own, mut other) = (false, None);
    for (_, Entry { origin, record, warnings }) in sources.entries() {
        let Some(record) = progress.enter(&origin, &warnings, record) else { continue };
        if record.line.spec().rules_hash == line.spec().rules_hash {
            has_own = true;
            // The moves of a player's opponents are not that player's.
            let mover = &record.about.players[line.position().turn.index()];
            if sources.selection.players.is_empty() || sources.selection.concerns(mover) {
                explorer.add(origin, record);
            }
        } else {
            other.get_or_insert_with(|| record.line.spec().id.clone());
        }
    }
    progress.bar.finish_and_clear();
    match other {
        _ if has_own => {}
        Some(other) => {
            bail!("there is no game of {}; for those of {other}, add --game {other}", line.spec().id)
        }
        None => bail!("there is no game to explore"),
    }
    engine.prepare_tables();
    explorer.score(&engine.score_moves(&|| false));
    match json {
        true => explorer.json().try_for_each(say)?,
        false => say(explorer.text(language.language()))?,
    }
    progress.finish()
}
