//! What the search needs to know about a folk game beyond its rules.

use super::Folk;
use super::set::{MAX_POINTS, NOWHERE};
use super::state::{Action, ENEMY, OWN, State};
use crate::game::{Cpu, Game, HISTORY_SLOTS, Score, WIN};

/// Puts each man taken above anything that history can add.
const RANK_OF_VICTIM: i32 = 4096;

const _: () = assert!((MAX_POINTS + 1) * MAX_POINTS + MAX_POINTS <= HISTORY_SLOTS);

impl Game for Folk {
    type Features = ();
    type Scratch = ();

    const TACTICAL: bool = true;

    fn features(&self, _state: &State) {}

    #[inline(always)]
    fn advance(&self, _cpu: impl Cpu, _features: &(), _before: &State, _after: &State) {}

    #[inline(always)]
    fn evaluate(&self, _cpu: impl Cpu, state: &State, _features: &()) -> Score {
        if self.is_stopped(state) { self.final_score(state) } else { self.weigh(state).unwrap_or(-WIN) }
    }

    #[inline(always)]
    fn final_score(&self, state: &State) -> Score {
        let is_drawn = Some(state.quiet_plies) == self.quiet_limit
            && self.defeat(state).is_none()
            && self.has_move(state);
        if is_drawn { 0 } else { -WIN }
    }

    /// Moves that take a chosen man learn which man to take; the others, where to go from where.
    #[inline(always)]
    fn history_slot(&self, action: Action) -> usize {
        let (row, column) =
            if action.victim == NOWHERE { (action.from, action.to) } else { (NOWHERE + 1, action.victim) };
        usize::from(row) * MAX_POINTS + usize::from(column)
    }

    #[inline(always)]
    fn rank_action(&self, state: &State, action: Action) -> i32 {
        let moves = self.moves(state, OWN);
        let taken = u32::from(action.victim != NOWHERE) + moves.victims(action).count_ones();
        RANK_OF_VICTIM * taken as i32
    }

    #[inline(always)]
    fn captured(&self, before: &State, after: &State) -> bool {
        after.totals[OWN] < before.totals[ENEMY]
    }

    #[inline(always)]
    fn for_each_capture(&self, _cpu: impl Cpu, state: &State, visit: impl FnMut(Action)) {
        if !self.is_stopped(state) {
            self.moves(state, OWN).for_each_capture(visit);
        }
    }
}
