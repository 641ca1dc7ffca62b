use qiju_core::game::Side;
use qiju_core::search::TimeControl;

use super::UsageError;
use super::flags::{LanguageFlag, PositionFlags, SearchFlags, set_flag};
use crate::play::{Sitting, parse_humans};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    start: PositionFlags,
    /// The engine's strength, from 1 (a child can win) to 10
    #[arg(long, value_name = "N", default_value = "5")]
    level: String,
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
    set_flag(&mut options, "level", &arguments.level)?;
    let line = arguments.start.line()?;
    let control =
        match (arguments.clock.as_deref(), arguments.move_time.as_deref(), line.spec().custom.move_time) {
            (None, None, Some([least, most])) => TimeControl::per_move(least, most),
            (clock, time, _) => TimeControl::parse(time, clock.filter(|&clock| clock != "none"), None)
                .map_err(UsageError::of)?,
        };
    let is_human = arguments.side.unwrap_or(Side::BOTH.map(|side| side == line.position().turn));
    let engine = arguments.start.game.engine(line, options)?;
    Ok(Sitting::new(engine, is_human, control, arguments.language.language())?.run()?)
}
