use super::{Board, Plain, total};
use crate::game::{Outcome, Position, Reason, Side};

impl Plain<'_> {
    pub(super) fn outcome(&self, position: &Position, is_stuck: bool) -> Option<Outcome> {
        let (side, board) = (position.turn, self.board(position));
        let (rules, enemy) = (self.rules(side), self.rules(!side));
        let lost = |reason| Some(Outcome { winner: Some(!side), reason });
        let drawn = |reason| Some(Outcome { winner: None, reason });
        let holds = |places| board.holds(!side, &self.points(places));
        let has_figure = |places| self.has_figure(&board, !side, &self.points(places));
        if enemy.region("goal").chunks(1).any(holds) {
            lost(Reason::GoalReached)
        } else if total(position, side) < rules.least {
            lost(Reason::TooFewMen)
        } else if has_figure(enemy.region("fill")) {
            lost(Reason::GoalReached)
        } else if enemy.list("win_figures").iter().any(|figure| has_figure(figure)) {
            lost(Reason::FigureMade)
        } else if holds(enemy.region("gate")) && self.is_in_trap(&board, side) {
            lost(Reason::Trapped)
        } else if self.recipe.draw_when_full && board.is_full() {
            drawn(Reason::BoardFull)
        } else if is_stuck && self.is_in_trap(&board, side) {
            lost(Reason::Trapped)
        } else if is_stuck && rules.no_move == "loses" {
            lost(Reason::NoMove)
        } else if is_stuck && (rules.no_move == "draws" || self.would_pass_back(position)) {
            drawn(Reason::NoMove)
        } else if self.recipe.quiet_limit == Some(position.quiet_plies) {
            drawn(Reason::NoCapture)
        } else {
            None
        }
    }

    fn is_in_trap(&self, board: &Board, side: Side) -> bool {
        let (men, trap) = (board.men(side), self.points(self.rules(!side).region("trap")));
        !men.is_empty() && men.iter().all(|man| trap.contains(man))
    }

    fn would_pass_back(&self, position: &Position) -> bool {
        let turn = !position.turn;
        self.rules(turn).no_move == "passes"
            && !self.is_in_trap(&self.board(position), turn)
            && self.journeys(&Position { turn, ..*position }).is_empty()
    }
}
