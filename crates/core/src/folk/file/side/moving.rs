//! The keys by which a side places and moves its men.

use super::SideReader;
use super::men::MAX_HAND;
use crate::folk::definition::SideRules;
use crate::folk::file::runs;
use crate::game::Position;
use crate::game_file::{Checked, number};
use crate::language::message;

impl SideReader<'_> {
    pub(super) fn read_moving(&self, start: &Position, rules: &mut SideRules) -> Checked<()> {
        rules.never = self.get(|table| &table.never).into_iter().flatten().copied().collect();
        for list in self.get(|table| &table.one_way).into_iter().flatten() {
            rules.wrong_ways.extend(runs::read(self.board, list)?.windows(2).map(|step| [step[1], step[0]]));
        }
        rules.slides = self.get(|table| &table.slides) == Some(&true);
        rules.flights = self.get(|table| &table.flights) == Some(&true);
        rules.fly_at =
            number("fly_at", self.get(|table| &table.fly_at), rules.least..=self.men(start))?.unwrap_or(0);
        rules.entry_beside_enemy = self.points(self.get(|table| &table.entry_beside_enemy))?;
        Ok(())
    }

    /// Follows the captures and the endings.
    pub(super) fn read_placing(&self, start: &Position, rules: &mut SideRules) -> Checked<()> {
        let has_hand = start.hands[self.side.index()] > 0;
        let hand = (has_hand, message!("file-need-hand"));
        rules.no_placing = self.region("no_placing", self.get(|table| &table.no_placing), &hand)?;
        rules.no_first_placing =
            self.region("no_first_placing", self.get(|table| &table.no_first_placing), &hand)?;
        rules.moves_while_placing =
            self.switch("moves_while_placing", self.get(|table| &table.moves_while_placing), &hand)?;
        let running = self.get(|table| &table.places_per_turn);
        rules.places_per_turn = number("places_per_turn", running, 1..=MAX_HAND)?.unwrap_or(1);
        if let Some(value) = running.filter(|_| rules.places_per_turn > 1) {
            self.need("places_per_turn", value.span(), &hand)?;
        }
        let placer = (start.hands[(!self.side).index()] > 0, message!("file-need-enemy-hand"));
        rules.waits = self.switch("waits", self.get(|table| &table.waits), &placer)?;

        let captor = (has_hand && !rules.captures.is_empty(), message!("file-need-hand-and-capture"));
        let value = self.get(|table| &table.captures_while_placing);
        rules.captures_while_placing = !self.is_set_to(false, "captures_while_placing", value, &captor)?;
        let pressing = self.get(|table| &table.pressing);
        rules.pressing = self.switch("pressing", pressing, &captor)?;
        let emptier = message!("file-need-removal");
        self.switch("pressing", pressing, &(rules.captures_while_placing && !rules.converts, emptier))?;

        let has_figures = !(rules.figures.is_empty() && rules.winning_sets().is_empty());
        let builder = (has_hand && has_figures, message!("file-need-hand-and-figures"));
        let value = self.get(|table| &table.figures_while_placing);
        rules.figures_while_placing = !self.is_set_to(false, "figures_while_placing", value, &builder)?;
        Ok(())
    }
}
