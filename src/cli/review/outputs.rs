//! Where reviews go: stdout, annotated records, a page and problems.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use qiju_core::language::Language;
use qiju_engine::Shard;
use qiju_files::{Existing, Output};
use qiju_records as record;
use qiju_records::Format;
use qiju_review::page::Page;
use qiju_review::{Review, Summary};

use super::problems::ProblemFile;
use crate::batch::{Item, marked};
use crate::cli::UsageError;
use crate::cli::flags::GameFlags;
use crate::cli::output::say;
use crate::cli::overwrite::{FOREIGN_PICTURES, ForceFlag, check_ending};
use crate::cli::sources::{Sources, keep_apart};
use crate::cli::spread::SpreadFlags;
use crate::record_file::RecordFile;

#[derive(clap::Args)]
pub struct OutputFlags {
    /// Also write the games with scores and comments to this .sgf, .ggf or .pgn file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Also write a web page, with a graph and a board to step through
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Also write the position before each mistake to this .obf or .sgf file, thrown-away results first
    #[arg(long, value_name = "FILE")]
    problems: Option<PathBuf>,
    /// Print only each player's losses by phase, and the mistakes that they repeat
    #[arg(long, conflicts_with = "shard")]
    summary: bool,
    #[command(flatten)]
    force: ForceFlag,
}

pub struct Outputs {
    records: Option<(RecordFile, Format)>,
    page: Option<(Page, Output, PathBuf)>,
    problems: Option<ProblemFile>,
    /// `None` if nothing would show it.
    summary: Option<Summary>,
    prints_games: bool,
    is_json: bool,
    shard: Option<Shard>,
    language: Language,
}

fn named(path: &Path) -> impl FnOnce() -> String {
    move || path.display().to_string()
}

impl OutputFlags {
    fn check(&self, sources: &Sources, game: &GameFlags) -> anyhow::Result<()> {
        let outputs: Vec<_> = self.out.iter().chain(&self.html).chain(&self.problems).collect();
        let places: HashSet<_> = outputs.iter().map(|path| std::path::absolute(path).ok()).collect();
        if outputs.iter().any(|path| path.as_os_str() == "-") || places.len() < outputs.len() {
            return Err(
                UsageError("--out, --html and --problems each need a file of their own".into()).into()
            );
        }
        for path in outputs {
            sources.protect_from(path).and_then(|()| keep_apart(path, game.files()))?;
        }
        let Some(page) = &self.html else { return Ok(()) };
        self.force.check_text(page, "a review's page", Page::is_start)?;
        Ok(check_ending(page, "HTML", &FOREIGN_PICTURES)?)
    }
}

impl Outputs {
    pub fn create(
        flags: OutputFlags,
        sources: &Sources,
        game: &GameFlags,
        spread: &SpreadFlags,
        language: Language,
    ) -> anyhow::Result<Self> {
        flags.check(sources, game)?;
        let records = flags.out.map(|path| {
            let format = Format::of_path(&path).map_err(UsageError::of)?;
            // Transcripts and positions hold no review, and are only ever added to.
            let existing = flags.force.for_records(&path, format, &sources.variant, Review::has_annotated)?;
            flags
                .force
                .check(&path, "a review of qiju's", |_| format.is_bare() || existing == Existing::Replace)?;
            anyhow::Ok((RecordFile::create(&path, format, existing)?, format))
        });
        let page = flags.html.map(|path| {
            let (page, start) = Page::new(language, sources.selection.clone());
            let mut output = Output::create(&path, Existing::Replace).with_context(named(&path))?;
            output.write(&start).with_context(named(&path))?;
            anyhow::Ok((page, output, path))
        });
        let problems = flags.problems.map(|path| {
            let format = Format::of_path(&path).map_err(UsageError::of)?;
            // GGF would refuse most games, and only once all had been reviewed.
            ensure!(format != Format::Ggf, UsageError("--problems writes .obf, .sgf or .pgn".into()));
            // A file of problems is often added to by hand.
            flags.force.check(&path, "empty", |_| false)?;
            anyhow::Ok(ProblemFile::new(
                RecordFile::create(&path, format, Existing::Replace)?,
                sources.selection.clone(),
            ))
        });
        let (records, page, problems) = (records.transpose()?, page.transpose()?, problems.transpose()?);
        let shows_summary = flags.summary || page.is_some() || !spread.json;
        Ok(Self {
            records,
            page,
            problems,
            summary: shows_summary.then(|| Summary::new(sources.selection.clone())),
            prints_games: !flags.summary,
            is_json: spread.json,
            shard: spread.shard,
            language,
        })
    }

    /// The inner error is this game's alone.
    pub fn add(&mut self, item: &Item, review: &Review) -> anyhow::Result<Result<(), record::Error>> {
        let Item { origin, number, record } = item;
        if let Some((writer, format)) = &mut self.records
            && let Err(cause) = writer.write(&review.annotated(record, *format, self.language))?
        {
            return Ok(Err(cause));
        }
        if let Some((page, output, path)) = &mut self.page {
            output.write(&page.add(record, review)).with_context(named(path))?;
        }
        self.problems.iter_mut().for_each(|problems| problems.add(record, review, self.language));
        self.summary.iter_mut().for_each(|summary| summary.add(record, review, self.language));
        if self.prints_games && self.is_json {
            let mut json = review.json(record);
            (json["file"], json["line"], json["item"]) =
                ((*origin.file).into(), origin.number.into(), (*number).into());
            let text = json.to_string();
            say(self.shard.map(|shard| marked(&text, shard)).unwrap_or(text))?;
        } else if self.prints_games {
            say(format_args!("{origin}: {}\n", review.table(record, self.language)))?;
        }
        Ok(Ok(()))
    }

    pub fn finish(self) -> anyhow::Result<()> {
        if let Some((writer, _)) = self.records {
            writer.finish()?.iter().for_each(|loss| log::warn!("{loss}"));
        }
        if let Some(problems) = self.problems {
            problems.finish()?.iter().for_each(|loss| log::warn!("{loss}"));
        }
        let Some(summary) = self.summary else { return Ok(()) };
        if let Some((page, mut output, path)) = self.page {
            output.write(&page.finish(&summary)).and_then(|()| output.finish()).with_context(named(&path))?;
        }
        match self.is_json {
            true if !self.prints_games => summary.json().try_for_each(say)?,
            false if !self.prints_games || summary.games() > 1 => say(summary.text(self.language))?,
            _ => {}
        }
        Ok(())
    }
}
