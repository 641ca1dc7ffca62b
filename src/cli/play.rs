use std::path::PathBuf;

use qiju_core::game::Side;
use qiju_core::search::TimeControl;
use qiju_engine::{Engine, Knowledge};

use super::UsageError;
use super::flags::{LanguageFlag, PositionFlags, SearchFlags, set_flag};
use crate::play::{Sitting, parse_humans};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    start: PositionFlags,
    /// The engine's strength, from 1 (a child can win) to 10 [default: 5; 10 with a book or from a set position]
    #[arg(long, value_name = "N")]
    level: Option<String>,
    /// An opening book from `qiju book`, in place of the built-in one. Only level 10 plays from a book
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Your colour, or both for two people at one board [default: the side to move]
    #[arg(long, value_name = "black|white|both", value_parser = |text: &str| parse_humans(text).ok_or("expected black, white or both"))]
    side: Option<[bool; 2]>,
    /// Seconds for each side's game and for each move, as 300 or 180+2; or none [default: the game's custom]
    #[arg(long, value_name = "MAIN[+INC]", conflicts_with = "move_time")]
    clock: Option<String>,
    /// Seconds for each move, as 30; with a range such as 5..25, an early move is held back
    #[arg(long, value_name = "SECONDS")]
    move_time: Option<String>,
    #[command(flatten)]
    language: LanguageFlag,
    #[command(flatten, next_help_heading = "Engine")]
    search: SearchFlags,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let mut options = arguments.search.options()?;
    // A book that is named is meant to be played.
    let level = arguments.level.as_deref().or(arguments.book.as_ref().map(|_| "10"));
    level.iter().try_for_each(|level| set_flag(&mut options, "level", level))?;
    let line = arguments.start.line()?;
    let control =
        match (arguments.clock.as_deref(), arguments.move_time.as_deref(), line.spec().custom.move_time) {
            (None, None, Some([least, most])) => TimeControl::per_move(least, most),
            (clock, time, _) => TimeControl::parse(time, clock.filter(|&clock| clock != "none"), None)
                .map_err(UsageError::of)?,
        };
    let is_human = arguments.side.unwrap_or(Side::BOTH.map(|side| side == line.position().turn));
    let knowledge =
        Knowledge::new(line.variant(), arguments.start.game.weights(), arguments.book.as_deref())?;
    let mut engine = Engine::new(line, options)?;
    engine.set_knowledge(knowledge);
    Ok(Sitting::new(engine, is_human, level.is_some(), control, arguments.language.language())?.run()?)
}
