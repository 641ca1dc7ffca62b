//! Books in and out of each kind of file.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use qiju_core::container::StoreError;
use qiju_core::game::Spec;
use qiju_core::variant::{Variant, built_in_game};
use qiju_engine::book::{Book, Graph, Keys, edax, text};
use qiju_engine::find_game;
use qiju_files::{Existing, Output, write_whole};

use super::say_summary;
use crate::cli::UsageError;
use crate::cli::overwrite::{ForceFlag, check_ending};
use crate::cli::sources::keep_apart;

/// Stands for the game's own book, wherever a book is read.
pub const BUILT_IN: &str = "built-in";

#[derive(clap::Args)]
pub struct OutFlag {
    /// The book; it grows from what the file already holds [default: ID.book]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl OutFlag {
    pub fn path(&self, spec: &Spec) -> PathBuf {
        self.out.clone().unwrap_or_else(|| format!("{}.book", spec.id).into())
    }
}

#[derive(clap::Args)]
struct GameFlag {
    /// An id, a Chinese name or the path of a game file
    #[arg(long, value_name = "ID", default_value = "othello")]
    game: String,
}

#[derive(clap::Args)]
pub struct MergeArguments {
    /// Books of any kind, `built-in`, or - for stdin. The deeper search stands, and of two alike the later
    #[arg(required = true)]
    books: Vec<PathBuf>,
    #[command(flatten)]
    game: GameFlag,
    #[command(flatten)]
    out: OutFlag,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Edax,
}

#[derive(clap::Args)]
pub struct ExportArguments {
    /// A book of any kind, `built-in`, or - for stdin
    book: PathBuf,
    /// The file to write, or - for stdout
    #[arg(default_value = "-")]
    output: PathBuf,
    /// The format to write [default: edax if the file ends in .dat, otherwise text]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Format>,
    #[command(flatten)]
    force: ForceFlag,
    #[command(flatten)]
    game: GameFlag,
}

fn check_edax_plays(spec: &Spec) -> anyhow::Result<()> {
    let is_othello = built_in_game("othello").is_some_and(|game| game.spec().rules_hash == spec.rules_hash);
    ensure!(is_othello, "Edax's books are for othello, not for {}", spec.id);
    Ok(())
}

/// Tells the kind of book by its first bytes. One of qiju's is returned; any other is entered in `graph`.
fn open(variant: &Variant, path: &Path, graph: &mut Graph) -> anyhow::Result<Option<Book>> {
    let mut input: Box<dyn BufRead> = match path.to_str() {
        Some(BUILT_IN) => return Ok(Some(Book::built_in(Keys::new(variant)))),
        Some("-") => Box::new(io::stdin().lock()),
        _ => Box::new(BufReader::new(File::open(path)?)),
    };
    let start = input.fill_buf()?;
    if start.starts_with(b"QIJU") {
        ensure!(path.is_file(), "qiju's own books are read only from files");
        return Ok(Some(Book::load(&Keys::new(variant), path)?));
    } else if start.starts_with(&edax::MAGIC) {
        check_edax_plays(variant.spec())?;
        edax::read_into(graph, input)?.iter().for_each(|flaws| log::warn!("{}: {flaws}", path.display()));
    } else {
        text::read_into(graph, input).context("read as text")?;
    }
    Ok(None)
}

pub fn read(variant: &Variant, path: &Path) -> anyhow::Result<Book> {
    let mut graph = Graph::new(Keys::new(variant));
    let book = open(variant, path, &mut graph).with_context(|| path.display().to_string())?;
    Ok(book.unwrap_or_else(|| graph.into_book()))
}

pub fn merge(arguments: MergeArguments) -> anyhow::Result<()> {
    let variant = find_game(&arguments.game.game)?;
    let (path, mut graph) = (arguments.out.path(variant.spec()), Graph::new(Keys::new(&variant)));
    for source in &arguments.books {
        let opened = open(&variant, source, &mut graph);
        let taken = opened.and_then(|book| Ok(book.iter().try_for_each(|book| graph.take_in(book))?));
        taken.with_context(|| source.display().to_string())?;
    }
    let merged = graph.merge_into(&path).with_context(|| path.display().to_string())?;
    Ok(say_summary(&path, &merged, arguments.json)?)
}

pub fn export(arguments: ExportArguments) -> anyhow::Result<()> {
    let ExportArguments { book: source, output, to, force, game: GameFlag { game } } = arguments;
    let variant = find_game(&game)?;
    keep_apart(&output, [&source, Path::new(&game)])?;
    let is_dat = output.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("dat"));
    let format = to.unwrap_or(if is_dat { Format::Edax } else { Format::Text });
    if matches!(format, Format::Edax) {
        check_edax_plays(variant.spec()).map_err(UsageError::of)?;
        ensure!(output != Path::new("-"), UsageError::of("name a file for Edax's book"));
    }
    let is_export = |start: &[u8]| edax::is_export(start) || text::is_export(&String::from_utf8_lossy(start));
    force.check(&output, "a book that qiju exported", is_export)?;
    if to.is_none() && !force.force {
        check_ending(&output, "text or Edax's format (`book merge` copies a book)", &["book"])?;
    }
    let book = read(&variant, &source)?;
    let written = match format {
        Format::Text => write_text(&book, &output),
        Format::Edax => write_for_edax(&book, &output),
    };
    written.map_err(|error| match error {
        StoreError::Io(error) => anyhow::Error::new(error).context(output.display().to_string()),
        damage => anyhow::Error::new(damage).context(source.display().to_string()),
    })
}

fn write_text(book: &Book, path: &Path) -> Result<(), StoreError> {
    let mut output = Output::create(path, Existing::Replace)?;
    text::write(book, |line| output.write(line))?;
    Ok(output.finish()?)
}

fn write_for_edax(book: &Book, path: &Path) -> Result<(), StoreError> {
    let (bytes, held) = edax::write(book)?;
    if held < book.len() {
        log::warn!("leaving out {} positions with blocked squares or an empty centre", book.len() - held);
    }
    Ok(write_whole(path, &bytes)?)
}
