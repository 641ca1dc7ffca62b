//! `qiju merge`: the parts that `--shard` made, joined into what one run would have given.

use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};
use qiju_engine::find_game;

use super::UsageError;
use super::match_page::MatchPage;
use super::match_records::MatchRecords;
use super::match_report::Reporter;
use super::overwrite::ForceFlag;
use crate::arena::Manifest;
use crate::batch::MergeError;
use crate::{arena, batch};

#[derive(clap::Args)]
pub struct Arguments {
    /// The --out folders of a match, or files with the --json output of analyze, solve or review
    #[arg(value_name = "PART", required = true)]
    parts: Vec<PathBuf>,
    /// Also write the whole match to this new folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Also write a match's games to this .sgf or .ggf file
    #[arg(long, value_name = "FILE")]
    records: Option<PathBuf>,
    /// Also write a page with a match's cross table, and the course of Elo and LLR
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// The match's game file, which --records needs for a game that is not built in
    #[arg(long, value_name = "FILE", requires = "records")]
    game: Option<String>,
    #[command(flatten)]
    force: ForceFlag,
    /// Join a match's parts although their engines' files differ, as on machines of different kinds
    #[arg(long)]
    other_builds: bool,
    /// Print a match as JSON; merged files always are
    #[arg(long)]
    json: bool,
}

impl Arguments {
    fn records_file(&self, path: &Path) -> anyhow::Result<MatchRecords> {
        let settings = Manifest::read(&self.parts[0])?.settings;
        let (game, advice) =
            (self.game.as_ref().unwrap_or(&settings.game), "--records needs the match's game file as --game");
        let variant = find_game(game).context(advice)?;
        ensure!(
            format!("{:016x}", variant.spec().rules_hash) == settings.rules_hash,
            "{advice}: {game} has other rules"
        );
        MatchRecords::create(path, Arc::new(variant), [Path::new(game)], self.force)
    }

    fn merge_folders(&self) -> anyhow::Result<()> {
        let records = self.records.as_ref().map(|path| self.records_file(path)).transpose()?;
        let page = |path: &PathBuf| {
            MatchPage::create(path, &Manifest::read(&self.parts[0])?.settings.game, [], self.force)
        };
        let mut reporter = Reporter::new(self.json, records, self.html.as_ref().map(page).transpose()?);
        let standings =
            arena::merge(&self.parts, self.out.as_deref(), self.other_builds, &mut |record, now| {
                reporter.game(record, now)
            })?;
        reporter.finish(&standings)
    }

    fn merge_files(&self) -> anyhow::Result<()> {
        if self.out.is_some() || self.records.is_some() || self.html.is_some() {
            return Err(UsageError::of(
                "--out, --records and --html are for match folders; merged files go to stdout",
            )
            .into());
        }
        match batch::merge(&self.parts, BufWriter::new(io::stdout().lock())) {
            // Unwrapped, so that a closed pipe is known for one.
            Err(MergeError::Output(cause)) => Err(cause.into()),
            merged => Ok(merged?),
        }
    }
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    for part in &arguments.parts {
        part.metadata().with_context(|| part.display().to_string())?;
    }
    match arguments.parts.iter().filter(|part| part.is_dir()).count() {
        0 => arguments.merge_files(),
        folders if folders == arguments.parts.len() => arguments.merge_folders(),
        _ => Err(UsageError::of("the parts must be all folders or all files").into()),
    }
}
