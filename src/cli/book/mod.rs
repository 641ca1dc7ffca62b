//! `qiju book` and its subcommands.

mod files;
mod grow;
mod show;

use std::io;
use std::path::Path;

pub use files::{BUILT_IN, read};
use qiju_engine::book::Book;
use serde_json::json;

use super::output::say;

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
#[group(skip)]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    grow: grow::Arguments,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Print a book's moves in one position, with its best line after each
    Show(show::Arguments),
    /// Add books to a book: qiju's, Edax's or text
    #[command(visible_alias = "import")]
    Merge(files::MergeArguments),
    /// Write a book as text, or for Edax
    Export(files::ExportArguments),
    /// List Othello's named openings
    Openings(show::OpeningsArguments),
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    match arguments.command {
        None => grow::run(arguments.grow),
        Some(Command::Show(arguments)) => show::run(arguments),
        Some(Command::Merge(arguments)) => files::merge(arguments),
        Some(Command::Export(arguments)) => files::export(arguments),
        Some(Command::Openings(arguments)) => show::openings(arguments),
    }
}

/// What a book holds, as a line of text and as JSON.
fn summary(path: &Path, book: &Book) -> (String, serde_json::Value) {
    let (name, positions, complete) = (path.display().to_string(), book.len(), book.complete());
    let mut text = format!("{name}: {positions} positions");
    if complete < positions {
        text += &format!(", {complete} with all their moves scored");
    }
    (text, json!({ "book": name, "positions": positions, "complete": complete }))
}

fn say_summary(path: &Path, book: &Book, as_json: bool) -> io::Result<()> {
    let (text, json) = summary(path, book);
    if as_json { say(json) } else { say(text) }
}
