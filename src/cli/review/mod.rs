mod outputs;
mod problems;

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::time::Duration;

use anyhow::ensure;
use outputs::{OutputFlags, Outputs};
use qiju_core::variant::GameLine;
use qiju_engine::Engine;
use qiju_records::{Entry, Lines, Origin};
use qiju_review::{Effort, Review, Survey, reconcile, survey};

use super::flags::{GameFlags, LanguageFlag};
use super::sources::{EntryProgress, RecordFlags, Sources};
use super::spread::SpreadFlags;
use crate::batch::{Item, parallel_map};

/// The most positions that wait to be reconciled: about 4,000 games of Othello, in 200 MiB.
const MOST_POSITIONS: usize = 250_000;
/// A pipe that is silent for so long may be waiting for the answers.
const PAUSE: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Arguments {
    /// Games in any format, folders of such files or of matches, or - for stdin
    #[arg(required = true)]
    file: Vec<PathBuf>,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    records: RecordFlags,
    #[command(flatten)]
    outputs: OutputFlags,
    /// Judge each game by itself and print it at once, as --shard does. Scores of one position may then differ
    /// between games
    #[arg(long)]
    separately: bool,
    /// Solve Othello exactly from this many empty squares [default: 22, or none if a limit is given]
    #[arg(long, value_name = "N")]
    exact: Option<u32>,
    #[command(flatten)]
    spread: SpreadFlags,
    #[command(flatten)]
    language: LanguageFlag,
}

struct Surveyed {
    origin: Origin,
    warnings: Vec<String>,
    game: Result<(Item, Survey), String>,
}

/// The games that have been searched, and wait for those that may correct them.
#[derive(Default)]
struct Waiting {
    items: Vec<Item>,
    surveys: Vec<Survey>,
    positions: usize,
}

impl Waiting {
    fn push(&mut self, item: Item, survey: Survey) {
        self.positions += survey.positions();
        self.items.push(item);
        self.surveys.push(survey);
    }

    fn report(&mut self, outputs: &mut Outputs, progress: &mut EntryProgress) -> anyhow::Result<()> {
        let Self { items, mut surveys, .. } = std::mem::take(self);
        reconcile(&mut surveys);
        for (item, survey) in items.into_iter().zip(surveys) {
            let review = Review::new(&item.record.line, &survey);
            if let Err(cause) = progress.bar.suspend(|| outputs.add(&item, &review))? {
                progress.take_back(&item.origin, cause);
            }
        }
        Ok(())
    }
}

/// The entries, with `None` wherever a stream has paused.
fn with_pauses(sources: &Sources) -> io::Result<impl Iterator<Item = Option<(u64, Entry)>> + use<>> {
    let (mut entries, (sender, read)) = (sources.entries(), sync_channel(1));
    std::thread::Builder::new().spawn(move || {
        // If the reader fails, what came before must not be taken for all there is.
        if let Err(cause) = Engine::contain_panic(|| entries.try_for_each(|entry| sender.send(entry).ok())) {
            let record = Err(io::Error::other(cause).into());
            let _ =
                sender.send((0, Entry { origin: Origin::of_game("input", 0), record, warnings: Vec::new() }));
        }
    })?;
    let patience = if sources.is_stream() { PAUSE } else { Duration::MAX };
    Ok(std::iter::from_fn(move || match read.recv_timeout(patience) {
        Err(RecvTimeoutError::Disconnected) => None,
        entry => Some(entry.ok()),
    }))
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let Arguments { file, game, records, outputs, separately, exact, spread: flags, language } = arguments;
    let sources =
        Sources::find(&file, Arc::new(game.variant()?), Lines::MayJoin, flags.shard)?.read_with(&records)?;
    let language = if flags.json { language.for_scripts() } else { language.language() };
    let mut outputs = Outputs::create(outputs, &sources, &game, &flags, language)?;
    let knowledge = game.knowledge(&sources.variant)?;
    let search = move |engine: &mut Engine, game: &GameLine| {
        engine.set_knowledge(knowledge.clone());
        let effort = Effort::for_game(game, engine.options().limits, exact);
        (!game.moves().is_empty()).then(|| survey(engine, game, effort, &|| false, &mut |_, _| {}))?
    };
    let engines = flags.share(&sources)?.jobs.engines(&GameLine::new(sources.variant.clone()))?;
    let results = parallel_map(with_pauses(&sources)?, engines, move |engine, entry| {
        let (number, Entry { origin, record, warnings }) = entry?;
        let game = record.map_err(|cause| cause.to_string()).and_then(|record| {
            let found =
                Engine::contain_panic(|| search(engine, &record.line)).map_err(|cause| cause.to_string())?;
            let found = found.ok_or("there is no move to review; `qiju analyze` takes positions")?;
            Ok((Item { origin: origin.clone(), number, record }, found))
        });
        Some(Surveyed { origin, warnings, game })
    })?;

    let (mut progress, mut waiting) = (EntryProgress::new(&sources), Waiting::default());
    while let Some(result) = results.next(|| Ok(()))? {
        let is_pause = result.is_none();
        let game =
            result.and_then(|Surveyed { origin, warnings, game }| progress.enter(&origin, &warnings, game));
        game.into_iter().for_each(|(item, survey)| waiting.push(item, survey));
        let is_full = waiting.positions >= MOST_POSITIONS;
        if is_full {
            progress
                .bar
                .suspend(|| log::warn!("these {} games are judged apart from the rest", waiting.items.len()));
        }
        if is_pause || is_full || separately || flags.shard.is_some() {
            waiting.report(&mut outputs, &mut progress)?;
        }
    }
    progress.bar.finish_and_clear();
    waiting.report(&mut outputs, &mut progress)?;
    ensure!(progress.done > 0 || flags.shard.is_some(), "no game could be reviewed");
    if progress.done > 0 {
        outputs.finish()?;
    }
    progress.finish()
}
