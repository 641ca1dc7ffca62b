use std::path::PathBuf;

use qiju_core::language::Language;
use qiju_core::notation::{score_number, write_moves, write_position, write_score};
use qiju_core::variant::Opening;
use qiju_engine::find_game;
use serde_json::json;

use super::files::{BUILT_IN, read};
use super::summary;
use crate::cli::flags::{LanguageFlag, PositionFlags};
use crate::cli::output::say;

#[derive(clap::Args)]
pub struct Arguments {
    /// A book of any kind, or - for stdin
    #[arg(default_value = BUILT_IN)]
    book: PathBuf,
    #[command(flatten)]
    start: PositionFlags,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct OpeningsArguments {
    #[command(flatten)]
    language: LanguageFlag,
    /// Print one JSON object for each
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let game = arguments.start.line()?;
    let book = read(game.variant(), &arguments.book)?;
    let (mut text, mut json) = summary(&arguments.book, &book);
    let (position, entry) = (write_position(game.spec(), game.position()), book.entry(game.position()));
    let opening = game.opening().map(|opening| opening.name(Language::ENGLISH));
    text += &format!("\n{position}; {}", opening.map_or(String::new(), |name| format!("{name}, ")));
    text += &entry.as_ref().map_or("not in the book".to_owned(), |entry| format!("depth {}", entry.depth));
    let mut moves = Vec::new();
    for &(played, score) in entry.iter().flat_map(|entry| &entry.moves) {
        let line = write_moves(&game.spec().layout, &book.line(*game.position(), played));
        text += &format!("\n{:>9}  {}", write_score(score), line.join(" "));
        moves.push(json!({ "move": line[0], "score": score_number(score), "pv": line }));
    }
    (json["position"], json["opening"]) = (position.into(), opening.into());
    (json["depth"], json["moves"]) = (entry.map(|entry| entry.depth).into(), moves.into());
    Ok(if arguments.json { say(json) } else { say(text) }?)
}

pub fn openings(arguments: OpeningsArguments) -> anyhow::Result<()> {
    for opening in Opening::all(find_game("othello")?.spec()) {
        if arguments.json {
            say(json!({ "name": opening.name(arguments.language.for_scripts()), "moves": opening.moves }))?;
        } else {
            let name = opening.name(arguments.language.language());
            let padding = 36_usize.saturating_sub(textwrap::core::display_width(name));
            say(format_args!("{name}{:padding$}{}", "", opening.moves))?;
        }
    }
    Ok(())
}
