//! The files that a command reads records from, and its account of them.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};
use encoding_rs::Encoding;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use qiju_core::variant::Variant;
use qiju_engine::Shard;
use qiju_records::{Entry, Lines, Origin, RecordReader, Refusals, Selection};
use same_file::Handle;

use super::output::progress_bar;
use super::selection::SelectionFlags;
use super::{UsageError, match_games};

/// The files that count as records in a folder.
const ENDINGS: [&str; 10] = ["sgf", "ggf", "pgn", "wtb", "wtd", "obf", "fen", "txt", "csv", "json"];
/// WTHOR's lists of names, which are read with its games.
const COMPANIONS: [&str; 2] = ["jou", "trn"];

#[derive(clap::Args)]
pub struct EncodingFlag {
    /// The encoding of the files read, such as gbk, big5 or latin1 [default: as they say, or else detected]
    #[arg(long, value_name = "NAME", value_parser = parse_encoding)]
    pub encoding: Option<&'static Encoding>,
}

fn parse_encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("expected an encoding such as utf-8, gbk or shift_jis")
}

/// How records are read, and which.
#[derive(clap::Args)]
pub struct RecordFlags {
    #[command(flatten)]
    encoding: EncodingFlag,
    #[command(flatten)]
    selection: SelectionFlags,
}

#[derive(Clone)]
pub struct Sources {
    files: Vec<PathBuf>,
    pub variant: Arc<Variant>,
    lines: Lines,
    shard: Shard,
    encoding: Option<&'static Encoding>,
    pub selection: Selection,
}

fn is_stdio(path: &Path) -> bool {
    path == Path::new("-")
}

/// `None` for anything but an ordinary file: only that can be spoilt, and opening a pipe could wait.
fn identity(path: &Path, stdio: fn() -> io::Result<Handle>) -> Option<Handle> {
    let handle = if is_stdio(path) { stdio() } else { path.is_file().then(|| Handle::from_path(path))? };
    handle.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|about| about.is_file()))
}

/// Refuses an `output` that is one of the `inputs`, under whatever name.
pub fn keep_apart<'a>(output: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> anyhow::Result<()> {
    let Some(written) = identity(output, Handle::stdout) else { return Ok(()) };
    match inputs.into_iter().find(|input| identity(input, Handle::stdin).as_ref() == Some(&written)) {
        Some(input) => {
            Err(UsageError(format!("{}: the output would overwrite this input", input.display())).into())
        }
        None => Ok(()),
    }
}

fn records_in(folder: &Path, variant: &Arc<Variant>) -> anyhow::Result<Vec<PathBuf>> {
    let is_hidden = |entry: &walkdir::DirEntry| {
        entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries =
        walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(|entry| !is_hidden(entry));
    let mut files = entries.map(|entry| Ok(entry?.into_path())).collect::<anyhow::Result<Vec<_>>>()?;
    let ends_in = |path: &Path, endings: &[&str]| {
        endings.iter().any(|ending| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending)))
    };
    // Whatever else is in a match's folder would only repeat its games.
    let is_beside_match =
        |path: &Path| path.parent().and_then(match_games::journal_in).is_some_and(|journal| journal != path);
    // Egaroucid lists its saved games in a file beside them, with no moves.
    let is_index = |path: &Path| {
        let is_json =
            |entry: io::Result<std::fs::DirEntry>| entry.is_ok_and(|entry| ends_in(&entry.path(), &["json"]));
        path.ends_with("summary.csv")
            && path.with_file_name(".").read_dir().is_ok_and(|mut all| all.any(is_json))
            && !RecordReader::open(path, variant.clone(), Lines::MayJoin).any(|entry| entry.record.is_ok())
    };
    files.retain(|path| {
        path.is_file() && !ends_in(path, &COMPANIONS) && !is_beside_match(path) && !is_index(path)
    });
    let is_record = |path: &PathBuf| ends_in(path, &ENDINGS) || match_games::folder_of(path).is_some();
    let (records, others): (Vec<_>, Vec<_>) = files.into_iter().partition(is_record);
    ensure!(!records.is_empty(), "no file in it ends in .{}", ENDINGS.join(", ."));
    if let Some(first) = others.first() {
        log::warn!("skipping {} files with other endings, such as {}", others.len(), first.display());
    }
    Ok(records)
}

/// The records that `selection` admits, and the bad ones, of which nothing is known. Finding none is an error.
fn selected(
    mut entries: impl Iterator<Item = Entry>,
    selection: Selection,
    is_quiet: bool,
) -> impl Iterator<Item = Entry> {
    let (mut first_refused, mut refusals, mut has_admitted) = (None, Refusals::default(), false);
    std::iter::from_fn(move || {
        for entry in entries.by_ref() {
            match &entry.record {
                Ok(record) if !selection.admits(record) => refusals.add(&selection, record),
                record => {
                    has_admitted |= record.is_ok();
                    return Some(entry);
                }
            }
            first_refused.get_or_insert(entry);
        }
        // Its warnings may say why, as when the names are missing.
        let mut entry = first_refused.take()?;
        refusals.for_want_of_a_year().iter().filter(|_| !is_quiet).for_each(|said| log::warn!("{said}"));
        if has_admitted {
            return None;
        }
        entry.origin.number = 0;
        let (mut cause, near) = (
            format!("none of the {} records from here on is selected", refusals.count),
            refusals.near_names(&selection),
        );
        if !near.is_empty() {
            cause += &format!("; the nearest names are {}", near.join(", "));
        }
        Some(Entry { record: Err(io::Error::other(cause).into()), ..entry })
    })
}

impl Sources {
    /// A folder stands for the records and the matches in it and below it.
    pub fn find(
        paths: &[PathBuf],
        variant: Arc<Variant>,
        lines: Lines,
        shard: Option<Shard>,
    ) -> anyhow::Result<Self> {
        let mut files = Vec::new();
        for path in paths {
            files.extend(if path.is_dir() {
                records_in(path, &variant).with_context(|| path.display().to_string())?
            } else {
                vec![path.clone()]
            });
        }
        let shard = shard.unwrap_or(Shard::WHOLE);
        let sources = Self { files, variant, lines, shard, encoding: None, selection: Selection::default() };
        sources.protect_from(Path::new("-"))?;
        Ok(sources)
    }

    pub fn encoded(self, flag: &EncodingFlag) -> Self {
        Self { encoding: flag.encoding, ..self }
    }

    pub fn read_with(self, flags: &RecordFlags) -> anyhow::Result<Self> {
        Ok(Self { selection: flags.selection.selection(&self.variant)?, ..self.encoded(&flags.encoding) })
    }

    pub fn protect_from(&self, output: &Path) -> anyhow::Result<()> {
        let manifests: Vec<_> =
            self.files.iter().filter_map(|file| match_games::manifest_beside(file)).collect();
        keep_apart(output, self.files.iter().chain(&manifests).map(PathBuf::as_path))
    }

    /// This shard's entries, each with its number among those that are selected in all shards, from 1.
    pub fn entries(&self) -> impl Iterator<Item = (u64, Entry)> + Send + use<> {
        self.read(false)
    }

    fn read(&self, is_quiet: bool) -> impl Iterator<Item = (u64, Entry)> + Send + use<> {
        let Self { files, variant, lines, shard, encoding, selection } = self.clone();
        let entries = files.into_iter().flat_map(move |path| -> Box<dyn Iterator<Item = Entry> + Send> {
            match match_games::folder_of(&path) {
                Some(folder) => Box::new(match_games::entries(folder, variant.clone())),
                None => Box::new(RecordReader::open_as(&path, encoding, variant.clone(), lines)),
            }
        });
        // A file that cannot be read is every shard's failure.
        (1..)
            .zip(selected(entries, selection, is_quiet))
            .filter(move |(number, entry)| shard.holds(number - 1) || entry.origin.number == 0)
    }

    /// Whether reading may have to wait for a writer, and can be done only once.
    pub fn is_stream(&self) -> bool {
        self.files.iter().any(|path| is_stdio(path) || !path.is_file())
    }

    /// How many entries there are, up to `most`, unless counting would use them up.
    pub fn count(&self, most: usize) -> Option<usize> {
        (!self.is_stream()).then(|| self.read(true).take(most).count())
    }
}

/// Shows the progress through some sources, and reports their bad entries.
pub struct EntryProgress {
    pub bar: ProgressBar,
    /// Whether results would be printed over the bar.
    pub shares_terminal: bool,
    pub done: u64,
    failures: u64,
}

impl EntryProgress {
    pub fn new(sources: &Sources) -> Self {
        let bar = progress_bar(0).with_finish(ProgressFinish::AndClear);
        if !bar.is_hidden() {
            let (counted, sources, weak) = (bar.style(), sources.clone(), bar.downgrade());
            bar.set_style(
                ProgressStyle::with_template("{pos} done in {elapsed}").expect("the template is valid"),
            );
            bar.tick();
            std::thread::spawn(move || {
                if let (Some(count), Some(bar)) = (sources.count(usize::MAX), weak.upgrade()) {
                    bar.set_length(count as u64);
                    bar.set_style(counted);
                }
            });
        }
        Self { shares_terminal: !bar.is_hidden() && io::stdout().is_terminal(), bar, done: 0, failures: 0 }
    }

    /// Counts an entry, whose work gave `outcome`.
    pub fn enter<T>(
        &mut self,
        origin: &Origin,
        warnings: &[String],
        outcome: Result<T, impl Display>,
    ) -> Option<T> {
        self.bar.inc(1);
        warnings.iter().for_each(|warning| self.bar.suspend(|| log::warn!("{origin}: {warning}")));
        if let Err(cause) = &outcome {
            let _ = self.bar.suspend(|| writeln!(io::stderr(), "qiju: {origin}: {cause}"));
        }
        *if outcome.is_ok() { &mut self.done } else { &mut self.failures } += 1;
        outcome.ok()
    }

    /// Counts an entry that was done as failed after all.
    pub fn take_back(&mut self, origin: &Origin, cause: impl Display) {
        self.done -= 1;
        self.bar.dec(1);
        self.enter(origin, &[], Err::<(), _>(cause));
    }

    pub fn finish(self) -> anyhow::Result<()> {
        ensure!(self.failures == 0, "{} done, {} failed", self.done, self.failures);
        Ok(())
    }
}
