//! What the search does with an evaluator's policy: it orders actions, and drops those that are past hope.

use super::node::{NodeType, Task};
use super::worker::Worker;
use crate::cpu::Cpu;
use crate::game::{Evaluator, INFINITE, NAT, Score, UNIT};
use crate::search::SearchProfile;

/// As much as killers and history can add.
const RANK_OF_NAT: i32 = 1024;

impl<G: SearchProfile, E: Evaluator<G>, C: Cpu> Worker<'_, G, E, C> {
    /// Ranks the actions from `first` on, and drops those that are too doubtful to get above `alpha`.
    /// Returns the most that those are worth.
    #[inline(always)]
    pub fn rank_by_policy(&mut self, state: &G::State, task: Task, first: usize) -> Score {
        self.cpu.run(
            #[inline(always)]
            move || {
                let (tolerance, tuning) = (self.tolerance(state, task), self.tuning());
                let (memory, evaluator) = (&mut *self.memory, self.shared.evaluator);
                let (actions, accumulator) =
                    (&mut memory.frames[task.ply].actions, memory.evals.accumulator(evaluator, task.ply));
                evaluator.doubt(self.cpu, self.game, state, accumulator, actions);
                let (mut kept, mut least_excess) = (first, u32::MAX);
                for place in first..actions.len() {
                    let (mut ranked, doubt) = (actions[place], i32::from(actions[place].doubt));
                    let history =
                        memory.history.bonus(task.ply, ranked.action, self.game.history_slot(ranked.action));
                    ranked.rank = history * tuning.history_share / 128 - doubt * (RANK_OF_NAT / NAT);
                    actions[kept] = ranked;
                    kept += usize::from(doubt <= tolerance);
                    // That of an action which is kept wraps round to a huge number.
                    least_excess = least_excess.min((doubt - tolerance - 1) as u32);
                }
                if kept == actions.len() {
                    return -INFINITE;
                }
                actions.truncate(kept);
                task.alpha - (least_excess as i32 + 1) * (100 * UNIT / NAT) / tuning.doubt_per_disc
            },
        )
    }

    /// The most doubt with which an action is still searched. Doubt stands for the discs by which it is worse than
    /// the best, so this is futility pruning that needs no look at the children.
    #[inline(always)]
    fn tolerance(&mut self, state: &G::State, task: Task) -> i32 {
        let (tuning, sigmas) =
            (self.tuning(), self.mode.selectivity.sigmas().filter(|_| task.node_type != NodeType::Pv));
        let Some((sigmas, error)) =
            sigmas.zip(self.shared.evaluator.discrepancy(self.game, state, 0, task.depth))
        else {
            return u8::MAX.into();
        };
        let estimate = self.estimate(state, task.ply);
        let margin = estimate.widen(error.sigma) * sigmas / 100
            * (tuning.doubt_margin + tuning.doubt_growth * task.depth)
            / 100;
        let room = estimate.score + error.mean + margin - task.alpha;
        (room / (UNIT / NAT) * tuning.doubt_per_disc / 100).max(tuning.least_doubt)
    }
}
