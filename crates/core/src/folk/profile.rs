//! How a folk game is searched.

use super::Folk;
use super::set::{MAX_POINTS, NOWHERE};
use super::state::{Action, OWN, State};
use crate::game::{Rules, Score, UNIT};
use crate::search::{HISTORY_SLOTS, SearchProfile, Tuning};

/// Puts each man taken above anything that history can add.
const RANK_OF_VICTIM: i32 = 4096;
const REDUCED_FROM: i32 = 3;
const FUTILE_TO: i32 = 6;
const FUTILITY_PER_PLY: Score = UNIT / 4;

const _: () = assert!((MAX_POINTS + 1) * MAX_POINTS + MAX_POINTS <= HISTORY_SLOTS);

impl SearchProfile for Folk {
    type SolverCache = ();

    const QUIESCENCE: bool = true;
    const MATE_SCORES: bool = true;
    const PROOF_PASSES: bool = true;
    const TABLEBASE_PROBES: bool = true;
    /// A child's entry knows nothing of a repetition on this path.
    const TRANSPOSITION_CUTOFFS: bool = false;
    const STORED_FROM: i32 = 1;
    const ASPIRATION_WIDTH: Score = UNIT / 4;

    /// Moves that take a chosen man learn which man to take; the others, where to go from where.
    #[inline(always)]
    fn history_slot(&self, action: Action) -> usize {
        let (row, column) =
            if action.victim == NOWHERE { (action.from, action.to) } else { (NOWHERE + 1, action.victim) };
        usize::from(row) * MAX_POINTS + usize::from(column)
    }

    #[inline(always)]
    fn rank_action(&self, state: &State, action: Action) -> i32 {
        if action.to == NOWHERE {
            return 0;
        }
        let moves = self.moves(state, OWN);
        let chosen = if moves.army.has_wide_choice {
            action.victims().count_ones()
        } else {
            (action.victim != NOWHERE).into()
        };
        let taken = chosen + moves.victims(action).count_ones();
        RANK_OF_VICTIM * taken as i32
    }

    #[inline(always)]
    fn late_move_reduction(
        &self,
        _: &Tuning,
        before: &State,
        after: &State,
        depth: i32,
        number: usize,
        is_pv: bool,
    ) -> i32 {
        if depth < REDUCED_FROM || number < 2 || self.captured(before, after) {
            return 0;
        }
        let lateness = (depth.ilog2() * number.ilog2()) as i32;
        (1 + lateness / 2 - i32::from(is_pv)).min(depth + 1 - REDUCED_FROM)
    }

    #[inline(always)]
    fn futility_margin(depth: i32) -> Option<Score> {
        (depth <= FUTILE_TO).then_some(FUTILITY_PER_PLY * depth)
    }
}
