//! The `[black]` and `[white]` tables, with `[both]` behind them.
//!
//! A key that could never apply is a mistake, not something to ignore.

mod captures;
mod endings;
mod men;
mod moving;

use std::ops::Range;

use toml::Spanned;

use super::schema::{GameTable, SideTable, Switch};
use crate::folk::board::Board;
use crate::folk::definition::SideRules;
use crate::folk::set::{Set, set_of};
use crate::game::{Position, Side};
use crate::game_file::{Checked, Text, places, require};
use crate::language::{Message, message};

pub struct SideReader<'a> {
    side: Side,
    board: &'a Board,
    /// The side's own table comes first.
    tables: Vec<&'a Spanned<SideTable>>,
}

/// What a key depends on: whether the side has it, and its name.
type Need = (bool, Message);

impl<'a> SideReader<'a> {
    pub fn new(game: &'a GameTable, board: &'a Board, side: Side) -> Self {
        let own = [&game.black, &game.white][side.index()];
        Self { side, board, tables: own.iter().chain(&game.both).collect() }
    }

    /// Where to report what is wrong with the side as a whole.
    pub fn span(&self) -> Range<usize> {
        self.tables.first().map_or(0..0, |table| table.span())
    }

    /// `start` holds the men of both sides.
    pub fn read(&self, start: &Position) -> Checked<SideRules> {
        let mut rules = SideRules::default();
        self.read_endings(start, &mut rules)?;
        self.read_captures(start, &mut rules)?;
        self.read_moving(start, &mut rules)?;
        self.read_placing(start, &mut rules)?;
        Ok(rules)
    }

    fn get<T>(&self, key: impl Fn(&'a SideTable) -> &'a Option<T>) -> Option<&'a T> {
        self.tables.iter().find_map(|table| key(table.get_ref()).as_ref())
    }

    fn need(&self, key: &str, span: Range<usize>, (is_met, need): &Need) -> Checked<()> {
        let side = self.side;
        require(*is_met, span, || message!("file-needs", side, key, need))
    }

    /// A switch that is off unless it is set.
    fn switch(&self, key: &str, value: Option<&Switch>, need: &Need) -> Checked<bool> {
        self.is_set_to(true, key, value, need)
    }

    fn is_set_to(&self, unusual: bool, key: &str, value: Option<&Switch>, need: &Need) -> Checked<bool> {
        match value.filter(|value| *value.get_ref() == unusual) {
            Some(value) => self.need(key, value.span(), need).map(|()| true),
            None => Ok(false),
        }
    }

    fn points(&self, list: Option<&Text>) -> Checked<Set> {
        list.map_or(Ok(0), |list| places::points(&self.board.layout, list).map(set_of))
    }

    fn region(&self, key: &str, list: Option<&Text>, need: &Need) -> Checked<Set> {
        let region = self.points(list)?;
        list.filter(|_| region != 0).map_or(Ok(()), |list| self.need(key, list.span(), need))?;
        Ok(region)
    }
}
