//! How a game ends. Whoever loses is always the side to move.

use super::Folk;
use super::definition::NoMove;
use super::set::Set;
use super::state::{ENEMY, OWN, State};
use crate::game::{Outcome, Reason, Score, WIN};

impl Folk {
    /// Why the side to move has lost already, whatever moves it has.
    #[inline(always)]
    pub(super) fn defeat(&self, state: &State) -> Option<Reason> {
        let (enemy, men) = (self.army(!state.turn), state.men[ENEMY]);
        if men & enemy.rules.goal != 0 {
            return Some(Reason::GoalReached);
        }
        if state.totals[OWN] < self.army(state.turn).rules.least {
            return Some(Reason::TooFewMen);
        }
        if !self.has_rare_endings {
            return None;
        }
        let holds = |region: Set| region != 0 && region & !men == 0;
        if enemy.win_figures.as_ref().is_some_and(|figures| figures.members(men) != 0) {
            Some(if holds(enemy.rules.fill) { Reason::GoalReached } else { Reason::FigureMade })
        } else {
            (holds(enemy.rules.gate) && self.is_in_trap(state)).then_some(Reason::Trapped)
        }
    }

    /// Whether the game is over for any reason but the lack of a move.
    #[inline(always)]
    pub(super) fn is_stopped(&self, state: &State) -> bool {
        self.defeat(state).is_some()
            || Some(state.quiet_plies) == self.quiet_limit
            || self.has_rare_endings && self.is_drawn_by_filling(state)
    }

    /// The final score if a game that [`Self::is_stopped`] lets go on ends for the lack of a move.
    /// `can_step`, which mostly spares asking, says that a man has an empty point to step to.
    #[inline(always)]
    pub(super) fn score_if_stuck(&self, state: &State, can_step: bool) -> Option<Score> {
        if can_step && self.army(state.turn).is_simple || self.has_move(state, can_step) {
            return None;
        }
        self.ending_without_move(state).map(score)
    }

    /// Passes aside. Simple armies seldom need to ask, so this stays out of the search's code.
    #[inline(never)]
    pub(super) fn has_move(&self, state: &State, can_step: bool) -> bool {
        let moves = self.moves(state, OWN);
        let is_plain_to_see = if moves.view.is_placing {
            moves.placements() != 0
        } else {
            can_step && moves.army.gait.is_plain()
        };
        is_plain_to_see || moves.count() > 0
    }

    /// What becomes of a side that has no move: `None` if it passes.
    #[cold]
    pub(super) fn ending_without_move(&self, state: &State) -> Option<Outcome> {
        let (lost, drawn) = (Some(!state.turn), Outcome { winner: None, reason: Reason::NoMove });
        let reply = state.turned_over();
        match self.army(state.turn).rules.no_move {
            _ if state.must_pass => None,
            _ if self.is_in_trap(state) => Some(Outcome { winner: lost, reason: Reason::Trapped }),
            NoMove::Loses => Some(Outcome { winner: lost, ..drawn }),
            NoMove::Draws => Some(drawn),
            NoMove::Passes => {
                let would_pass = self.army(reply.turn).rules.no_move == NoMove::Passes;
                (would_pass && !self.is_in_trap(&reply) && !self.has_move(&reply, false)).then_some(drawn)
            }
        }
    }

    pub(super) fn find_outcome(&self, state: &State) -> Option<Outcome> {
        let drawn = |reason| Outcome { winner: None, reason };
        if let Some(reason) = self.defeat(state) {
            return Some(Outcome { winner: Some(!state.turn), reason });
        }
        if self.is_drawn_by_filling(state) {
            return Some(drawn(Reason::BoardFull));
        }
        let stuck = if self.has_move(state, false) { None } else { self.ending_without_move(state) };
        stuck.or((Some(state.quiet_plies) == self.quiet_limit).then_some(drawn(Reason::NoCapture)))
    }

    #[inline(always)]
    pub(super) fn score_at_end(&self, state: &State) -> Score {
        let may_be_drawn = self.has_rare_endings || Some(state.quiet_plies) == self.quiet_limit;
        if may_be_drawn { self.find_outcome(state).map_or(0, score) } else { -WIN }
    }

    #[inline(always)]
    fn is_drawn_by_filling(&self, state: &State) -> bool {
        self.draws_when_full && state.men[OWN] | state.men[ENEMY] == self.board.all
    }

    #[inline(always)]
    fn is_in_trap(&self, state: &State) -> bool {
        state.men[OWN] != 0 && state.men[OWN] & !self.army(!state.turn).rules.trap == 0
    }
}

fn score(outcome: Outcome) -> Score {
    if outcome.winner.is_some() { -WIN } else { 0 }
}
