//! `qiju bench`: which positions are timed, and what becomes of the figures.

mod timing;
mod versus;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};
use qiju_core::search::Limits;
use qiju_core::variant::{GameLine, all_games};
use qiju_engine::Options;
use qiju_engine::bench::{DEFAULT_HASH_MIB, DEFAULT_NODES, suite};
use qiju_files::{writable_target, write_whole};
use qiju_records::Lines;
use versus::VersusFlags;

use super::flags::{GameFlags, SearchFlags};
use super::overwrite::{FOREIGN_PICTURES, ForceFlag, check_ending};
use super::sources::{EntryProgress, Sources, keep_apart};
use crate::chart::{self, Chart, Curve};

const MAX_POSITIONS: usize = 100_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// A file with one position a line, or - for stdin [default: a built-in suite]
    file: Option<PathBuf>,
    /// Only this game [default: every game, or othello for a file]
    #[arg(long, value_name = "ID")]
    game: Option<String>,
    /// Evaluation weights for that game
    #[arg(long, value_name = "FILE", requires = "game")]
    weights: Option<PathBuf>,
    #[command(flatten)]
    search: SearchFlags,
    /// Time the same depths on 1, 2, 4… threads, up to --threads or the number of cores
    #[arg(long, conflicts_with = "rival")]
    scaling: bool,
    /// Also draw the time against the depth, and with --scaling against the threads
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    force: ForceFlag,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    versus: VersusFlags,
}

/// The positions of one game.
struct Suite {
    flags: GameFlags,
    lines: Vec<GameLine>,
}

impl Suite {
    fn id(&self) -> &str {
        &self.lines[0].spec().id
    }
}

fn time_chart(axis: &'static str, curves: Vec<Curve>) -> Chart {
    let subject = if let [only] = &curves[..] { format!("{}: ", only.name) } else { String::new() };
    Chart {
        title: format!("{subject}time against {axis}"),
        axes: [axis, "seconds"],
        curves,
        is_logarithmic: true,
        ..Chart::default()
    }
}

impl Arguments {
    fn flags(&self, game: &str) -> GameFlags {
        GameFlags { game: game.to_owned(), weights: self.weights.clone() }
    }

    fn suites(&self) -> anyhow::Result<Vec<Suite>> {
        let mut suites = match (&self.file, &self.game) {
            (Some(path), game) => vec![self.read(path, self.flags(game.as_deref().unwrap_or("othello")))?],
            (None, Some(game)) => {
                vec![Suite { lines: suite(self.flags(game).variant()?.into()), flags: self.flags(game) }]
            }
            (None, None) => all_games()
                .map(|variant| Suite { flags: self.flags(&variant.spec().id), lines: suite(variant.into()) })
                .collect(),
        };
        suites.retain(|suite| !suite.lines.is_empty());
        Ok(suites)
    }

    fn read(&self, path: &Path, flags: GameFlags) -> anyhow::Result<Suite> {
        let sources = Sources::find(&[path.to_owned()], Arc::new(flags.variant()?), Lines::StandAlone, None)?;
        let (mut progress, mut lines, spec) =
            (EntryProgress::new(&sources), Vec::new(), sources.variant.spec());
        for (_, entry) in sources.entries() {
            let Some(record) = progress.enter(&entry.origin, &entry.warnings, entry.record) else { continue };
            let (origin, own) = (entry.origin, record.line.spec());
            ensure!(
                own.rules_hash == spec.rules_hash,
                "{origin}: this is a game of {0}; for those, add --game {0}",
                own.id
            );
            ensure!(
                lines.len() < MAX_POSITIONS,
                "{origin}: a benchmark has at most {MAX_POSITIONS} positions"
            );
            lines.extend(Some(record.line).filter(|line| line.outcome().is_none()));
        }
        progress.finish()?;
        ensure!(!lines.is_empty(), "{}: there is no position in which a game goes on", path.display());
        Ok(Suite { flags, lines })
    }

    fn check_picture(&self, path: &Path) -> anyhow::Result<()> {
        keep_apart(path, self.file.iter().chain(&self.weights).map(PathBuf::as_path))?;
        check_ending(path, "SVG", &FOREIGN_PICTURES)?;
        self.force.check_text(path, "a chart of qiju's", chart::is_start)?;
        writable_target(path).map(drop).with_context(|| path.display().to_string())
    }

    /// With a limit, whether or not the flags give one.
    fn options(&self) -> anyhow::Result<Options> {
        let usual = Options { hash_mib: DEFAULT_HASH_MIB, ..Options::default() };
        let mut options =
            self.search.applied_to(if self.scaling { usual } else { Options { threads: 1, ..usual } })?;
        if options.limits == Limits::default() {
            options.limits.nodes = Some(DEFAULT_NODES);
        }
        Ok(options)
    }
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let options = arguments.options()?;
    arguments.svg.iter().try_for_each(|path| arguments.check_picture(path))?;
    let time = if arguments.versus.is_asked() { versus::compare } else { timing::time };
    let charts = time(&arguments, &arguments.suites()?, options)?;
    arguments.svg.iter().try_for_each(|path| {
        write_whole(path, chart::svg(&charts).as_bytes()).with_context(|| path.display().to_string())
    })
}
