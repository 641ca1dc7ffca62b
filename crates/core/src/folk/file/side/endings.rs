//! The keys by which a side wins and loses.

use super::SideReader;
use crate::folk::definition::SideRules;
use crate::folk::file::figures;
use crate::folk::set::Set;
use crate::game::Position;
use crate::game_file::{Checked, number, require};
use crate::language::message;

impl SideReader<'_> {
    pub(super) fn read_endings(&self, start: &Position, rules: &mut SideRules) -> Checked<()> {
        let (side, men) = (self.side, start.men[self.side.index()] as Set);
        rules.least = number("least", self.get(|table| &table.least), 1..=self.men(start))?.unwrap_or(1);
        rules.no_move = self.get(|table| &table.no_move).copied().unwrap_or_default();
        rules.trap = self.points(self.get(|table| &table.trap))?;
        let trap = (rules.trap != 0, message!("file-need-trap"));
        rules.gate = self.region("gate", self.get(|table| &table.gate), &trap)?;
        if let Some(list) = self.get(|table| &table.goal) {
            rules.goal = self.points(Some(list))?;
            require(men & rules.goal == 0, list.span(), || message!("file-starts-on-goal", side))?;
        }
        if let Some(list) = self.get(|table| &table.fill) {
            rules.fill = self.points(Some(list))?;
            require(rules.fill == 0 || rules.fill & !men != 0, list.span(), || {
                message!("file-starts-filled", side)
            })?;
        }
        if let Some(list) = self.get(|table| &table.win_figures) {
            rules.win_figures = figures::read(self.board, list.get_ref())?;
            require(rules.win_figures.iter().all(|figure| figure & !men != 0), list.span(), || {
                message!("file-starts-with-figure", side)
            })?;
        }
        Ok(())
    }
}
