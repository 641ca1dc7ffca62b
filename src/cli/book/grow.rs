use std::path::PathBuf;

use qiju_core::game::Family;
use qiju_core::variant::GameLine;
use qiju_engine::book::{Keys, Plan, Span, Target};
use qiju_records::Lines;

use super::files::OutFlag;
use super::say_summary;
use crate::cli::flags::{PositionFlags, ThreadFlag};
use crate::cli::output::progress_bar;
use crate::cli::sources::{EntryProgress, RecordFlags, Sources};

#[derive(clap::Args)]
#[command(mut_group("SelectionFlags", |flags| flags.requires("games")))]
pub struct Arguments {
    /// Files or folders of games, or - for stdin: the book gets their most played positions, and not those
    /// that the best moves lead to
    #[arg(conflicts_with_all = ["position", "moves"])]
    games: Vec<PathBuf>,
    #[command(flatten)]
    start: PositionFlags,
    #[command(flatten)]
    out: OutFlag,
    /// Stop when this many positions have all their moves scored
    #[arg(long, value_name = "N", default_value_t = 1000)]
    positions: usize,
    /// Depth of the search that scores a promising move [default: 16 in Othello, otherwise 10]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=60))]
    depth: Option<u32>,
    /// Take only the positions before a game's first N moves [default: 30 for GAMES, otherwise no limit]
    #[arg(long, value_name = "N")]
    plies: Option<usize>,
    /// Prepare for a match whose openings are N random moves
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "games")]
    opening_plies: usize,
    #[command(flatten)]
    threads: ThreadFlag,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    records: RecordFlags,
}

impl Arguments {
    /// Also the account of the records that were read, in which a bad one costs only itself.
    fn most_played(&self, start: &GameLine) -> anyhow::Result<(Target, anyhow::Result<()>)> {
        let sources = Sources::find(&self.games, start.variant().clone(), Lines::MayJoin, None)?;
        let sources = sources.read_with(&self.records)?;
        let mut progress = EntryProgress::new(&sources);
        let games = sources.entries().filter_map(|(_, entry)| {
            let line =
                entry.record.map_err(|cause| cause.to_string()).and_then(|record| match record.line.spec() {
                    spec if spec.rules_hash == start.spec().rules_hash => Ok(record.line),
                    spec => Err(format!("a game of {}, not of {}", spec.id, start.spec().id)),
                });
            let line = progress.enter(&entry.origin, &entry.warnings, line)?;
            Some(line.positions().iter().copied().take(self.plies.unwrap_or(30)).collect())
        });
        let target = Target::most_played(&Keys::new(start.variant()), games, self.positions);
        Ok((target, progress.finish()))
    }
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let (pool, line) = (arguments.threads.pool()?, arguments.start.line()?);
    let (variant, path) = (line.variant(), arguments.out.path(line.spec()));
    let knowledge = arguments.start.game.knowledge(variant)?;
    let span = Span { random_plies: arguments.opening_plies, plies: arguments.plies.unwrap_or(usize::MAX) };
    let (target, reading) = match arguments.games[..] {
        [] => (Target::after(&Keys::new(variant), line.positions(), arguments.positions, span), Ok(())),
        _ => arguments.most_played(&line)?,
    };
    if target.positions() == 0 && reading.is_err() {
        return reading;
    }
    let depth = arguments.depth.unwrap_or(if line.spec().family == Family::Othello { 16 } else { 10 });
    let (bar, plan) = (progress_bar(target.positions() as u64), Plan { path, target, depth });
    let grown = pool.install(|| knowledge.grow_book(variant, &plan, &|done| bar.set_position(done as u64)));
    bar.finish_and_clear();
    say_summary(&plan.path, &grown?, arguments.json)?;
    reading
}
