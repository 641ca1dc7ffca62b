//! How Othello is searched: move order, reductions, time, and when the solver takes over.

use super::bits::Bits;
use super::endgame::{self, Cache};
use super::{Othello, State, ordering};
use crate::cpu::Cpu;
use crate::game::{DOUBLING, Score, UNIT, Work};
use crate::search::{Contest, SearchProfile, Tuning};

impl<B: Bits> SearchProfile for Othello<B> {
    type SolverCache = Cache;

    const QUIESCENCE: bool = false;
    const MATE_SCORES: bool = false;
    const PROOF_PASSES: bool = false;
    const TABLEBASE_PROBES: bool = false;
    const TRANSPOSITION_CUTOFFS: bool = true;
    const STORED_FROM: i32 = 2;
    const ASPIRATION_WIDTH: Score = 5 * UNIT / 4;
    const SOLVER_REACH: i32 = endgame::REACH;
    const PREVIEW_MARGIN: Score = 8 * UNIT;

    /// The empty squares go to the winner, so scores are even on an even number of squares. On an odd
    /// number they are odd, or zero.
    #[inline(always)]
    fn grain(&self) -> Score {
        (2 - (self.geometry.square_count & 1)) * UNIT
    }

    #[inline(always)]
    fn history_slot(&self, action: u8) -> usize {
        action.into()
    }

    #[inline(always)]
    fn rank_action(&self, _: &State<B>, action: u8) -> i32 {
        let is_in = |squares: B| i32::from(squares.widen() >> (action % 128) & 1 == 1);
        let worth = 600 * is_in(self.geometry.corners) - 300 * is_in(self.geometry.beside_corners);
        if self.misere { -worth } else { worth }
    }

    #[inline(always)]
    fn preview_depth(tuning: &Tuning, depth: i32) -> Option<i32> {
        (depth >= tuning.eval_order_from).then_some(((depth + 3 - tuning.preview_from) / 3).max(0))
    }

    #[inline(always)]
    fn rank_child(&self, cpu: impl Cpu, tuning: &Tuning, child: &State<B>, lead: Score) -> i32 {
        let shape = -self.weighted_replies(cpu, child.board, true) * tuning.reply_cost * UNIT / 100;
        // A preview replaces the promise, but the static eval keeps a say.
        shape + ordering::promise(lead) + lead / 4
    }

    #[inline(always)]
    fn preview_bonus(static_lead: Score, lead: Score) -> i32 {
        ordering::promise(lead) - ordering::promise(static_lead)
    }

    #[inline(always)]
    fn hopeless_gap(depth: i32) -> i32 {
        (8 + 2 * depth) * UNIT
    }

    #[inline(always)]
    fn late_move_reduction(
        &self,
        tuning: &Tuning,
        before: &State<B>,
        _: &State<B>,
        depth: i32,
        number: usize,
        is_pv: bool,
    ) -> i32 {
        /// Ten times the natural logarithm.
        const LN: [i32; 24] =
            [0, 0, 7, 11, 14, 16, 18, 19, 21, 22, 23, 24, 25, 26, 26, 27, 28, 28, 29, 29, 30, 30, 31, 31];
        if depth < 3 || depth >= self.empties(before.board).count() {
            return 0;
        }
        let lateness = LN[(depth as usize).min(LN.len() - 1)] * LN[(number + 1).min(LN.len() - 1)];
        let hundredths = tuning.lmr_base + tuning.lmr_slope * lateness / 100;
        (hundredths / 100 - i32::from(is_pv)).clamp(0, depth - 2)
    }

    fn time_share(tuning: &Tuning, Contest { steady_passes, rivalry }: Contest) -> u32 {
        const STEADY: i32 = 6;
        const USUAL_RIVALRY: i32 = 25;
        let steadiness = (steady_passes as i32).min(STEADY);
        let share = (tuning.unsteady_time * (STEADY - steadiness) + tuning.steady_time * steadiness) / STEADY;
        (share * (rivalry as i32 + tuning.least_rivalry) / (USUAL_RIVALRY + tuning.least_rivalry)) as u32
    }

    #[inline(always)]
    fn solve(
        &self,
        cpu: impl Cpu,
        state: &State<B>,
        alpha: Score,
        cache: &mut Cache,
        nodes: &mut u64,
    ) -> Option<Score> {
        Some(UNIT * endgame::solve(cpu, self, state.board, alpha.div_euclid(UNIT), cache, nodes))
    }

    #[inline(always)]
    fn safe_work(&self, cpu: impl Cpu, state: &State<B>) -> Work {
        let replies = ordering::logarithm(self.weighted_replies(cpu, state.board, !self.misere));
        ((self.empties(state.board).count() - 9) * DOUBLING + 80 * replies).max(0)
    }

    fn clear_solver_cache(cache: &mut Cache) {
        cache.clear();
    }

    #[inline(always)]
    fn stability_cutoff(&self, cpu: impl Cpu, state: &State<B>, alpha: Score) -> Option<Score> {
        let (board, alpha) = (state.board, alpha.div_euclid(UNIT));
        endgame::stability_cutoff(
            &self.geometry,
            self.misere,
            board,
            alpha,
            #[inline(always)]
            |discs| self.geometry.stable(cpu, discs, self.empties(board)),
        )
        .map(|discs| discs * UNIT)
    }
}
