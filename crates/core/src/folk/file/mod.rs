//! Reading a folk game's own keys. `docs/game-files.md` describes them.

mod board;
mod drawing;
mod figures;
mod runs;
mod schema;
mod side;

use std::ops::Range;

use schema::GameTable;
use side::SideReader;

use super::definition::Definition;
use super::prose;
use crate::game::{Position, Side, Spec};
use crate::game_file::{Checked, GameFile, number, require};
use crate::language::message;

const MAX_QUIET_LIMIT: u16 = 10_000;

/// What the engine takes from a game file.
pub struct Reading {
    pub spec: Spec,
    pub definition: Definition,
    /// Where Black and White are described.
    pub sides: [Range<usize>; 2],
}

pub fn read(file: &GameFile) -> Checked<Reading> {
    let game: GameTable = file.body()?;
    let board = board::read(&game.board)?;
    let turn = game.first.map_or(Side::Black, Side::from);
    let mut start = Position { turn, ..Position::default() };
    let readers = Side::BOTH.map(|side| SideReader::new(&game, &board, side));
    readers.iter().try_for_each(|reader| reader.read_men(&mut start))?;
    let sides = [readers[0].read(&start)?, readers[1].read(&start)?];
    let spans = readers.map(|reader| reader.span());
    let quiet_limit = number("quiet_limit", game.quiet_limit.as_ref(), 1..=MAX_QUIET_LIMIT)?;
    if let Some(side) = &game.moves_first {
        require(start.hands != [0; 2], side.span(), || message!("file-moves-first"))?;
    }
    let moves_first = game.moves_first.as_ref().map(|side| Side::from(*side.get_ref()));
    let draws_when_full = game.draw_when_full;
    let definition = Definition { board, start, sides, quiet_limit, draws_when_full, moves_first };
    let spec = file.spec(definition.board.layout.clone(), start, definition.hash())?;
    let spec = Spec {
        drawing: drawing::read(&definition.board, &game.drawing)?,
        rules: if spec.rules.iter().all(String::is_empty) { prose::rules(&definition) } else { spec.rules },
        has_hands: start.hands != [0; 2],
        has_quiet_limit: quiet_limit.is_some(),
        ..spec
    };
    Ok(Reading { spec, definition, sides: spans })
}
