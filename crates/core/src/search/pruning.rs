//! Ways to answer a node without searching all of it.

use super::Selectivity;
use super::eval_stack::EvalStack;
use super::node::{Aborted, Best, NodeType, Task};
use super::worker::Worker;
use crate::cpu::Cpu;
use crate::game::{DECISIVE, Evaluator, Score, WON};
use crate::search::SearchProfile;

/// When solving, how far the static eval alone must lie outside the window, in percent of its own margin.
const SOLVING_STATIC_MARGIN: i32 = 170;
/// ProbCut's margin grows up to this depth.
const GROWTH_TO: i32 = 16;
const TRANSPOSITION_CUT_FROM: i32 = 6;

/// The depth of the search that ProbCut trusts in place of one of `depth`. Parity is kept, since
/// scores swing with who moves last.
pub fn probcut_depth(depth: i32, is_solving: bool) -> i32 {
    // The solver's nodes are much cheaper than the evaluation's.
    let even = if is_solving { 2 * (depth / 4) - 4 } else { 2 * (depth / 5) };
    (even + depth % 2).max(1)
}

impl<G: SearchProfile, E: Evaluator<G>, C: Cpu> Worker<'_, G, E, C> {
    #[inline(always)]
    fn is_selective(&self) -> bool {
        self.mode.selectivity != Selectivity::None && !self.mode.proving
    }

    /// Works out the static eval that pruning will ask for, while the table's bucket is on its way from memory.
    #[inline(always)]
    pub fn anticipate_pruning(&mut self, state: &G::State, task: Task) {
        let evaluator = self.shared.evaluator;
        let prunes = G::futility_margin(task.depth).is_some()
            || evaluator.discrepancy(self.game, state, 0, task.depth).is_some();
        if prunes && self.is_selective() && EvalStack::<G, E>::remembers(evaluator) {
            self.static_eval(state, task.ply);
        }
    }

    /// Multi-ProbCut: if a shallow score lies far outside the window, the deep one probably does.
    /// The shallowest is the static eval, which makes this futility pruning in the last plies.
    #[inline(always)]
    pub fn probcut(&mut self, state: &G::State, task: Task) -> Result<Option<Score>, Aborted> {
        let (game, evaluator, tuning) = (self.game, self.shared.evaluator, self.tuning());
        let discrepancy = |shallow| evaluator.discrepancy(game, state, shallow, task.depth);
        let (Some(sigmas), Some(of_static_eval)) = (self.mode.selectivity.sigmas(), discrepancy(0)) else {
            return Ok(None);
        };
        let is_solving = self.is_solving(state, task.depth);
        let growth = tuning.probcut_growth * task.depth.min(GROWTH_TO) / 10;
        let sigmas = if is_solving { sigmas } else { sigmas * (tuning.probcut_margin + growth) / 100 };
        let (percent, tries_search) = match task.depth {
            _ if is_solving => (SOLVING_STATIC_MARGIN, true),
            1 => (tuning.frontier_margin, false),
            depth if depth < tuning.probcut_from => (tuning.futility_margin, false),
            _ => (tuning.static_margin, true),
        };
        // The search that is replaced would return a multiple of the grain, not the mean.
        let middle = (task.alpha + task.beta) / 2;
        let estimate = self.estimate(state, task.ply);
        let lead = estimate.score + of_static_eval.mean - middle;
        // What the margin leaves over is as sure, and lets the table answer for other windows.
        let cutoff = |excess: Score| {
            let excess = if is_solving { 0 } else { excess };
            if lead > 0 { task.beta + excess } else { task.alpha - excess }
        };
        let percent = match lead {
            _ if is_solving => percent,
            1.. => percent * tuning.fail_high_margin / 100,
            _ => percent * (200 - tuning.fail_high_margin) / 100,
        };
        let excess = lead.abs() - estimate.widen(of_static_eval.sigma) * sigmas / 100 * percent / 100;
        if excess > 0 {
            return Ok(Some(cutoff(excess)));
        }
        let depth = probcut_depth(task.depth, is_solving);
        let Some(of_search) = discrepancy(depth).filter(|_| tries_search) else {
            return Ok(None);
        };
        let (margin, node_type) = match estimate.widen(of_search.sigma) * sigmas / 100 {
            margin if lead > 0 => (margin, NodeType::Cut),
            margin => (-margin, NodeType::All),
        };
        let bound = middle - of_search.mean + margin;
        let found = self.scout(state, Task { depth, ..task }.above(bound, 1, node_type))?;
        Ok(((found > bound) == (lead > 0)).then(|| cutoff((found - bound).abs())))
    }

    /// Futility pruning: near the horizon, a side that is far ahead is taken to stay so.
    #[inline(always)]
    pub fn futility(&mut self, state: &G::State, task: Task) -> Option<Score> {
        let margin = G::futility_margin(task.depth).filter(|_| self.is_selective())?;
        if task.beta.abs() >= WON || self.game.must_capture(state) {
            return None;
        }
        let eval = self.static_eval(state, task.ply);
        (eval < DECISIVE && eval - margin >= task.beta).then_some(eval - margin)
    }

    /// The enhanced transposition cut-off: an action whose child is already known to be good enough.
    #[inline(always)]
    pub fn transposition_cutoff(
        &self,
        state: &G::State,
        task: Task,
        is_solving: bool,
    ) -> Option<Best<G::Action>> {
        let from = if is_solving { G::SOLVER_REACH + 2 } else { TRANSPOSITION_CUT_FROM };
        if !G::TRANSPOSITION_CUTOFFS || task.node_type == NodeType::Pv || task.depth < from {
            return None;
        }
        let actions = &self.memory.frames[task.ply].actions;
        // All buckets are asked for before the first is read, so that the waits overlap.
        let mut keys = [0; 32];
        for (key, ranked) in keys.iter_mut().zip(actions) {
            *key = self.key(&self.game.play(self.cpu, state, ranked.action));
            self.shared.table.prefetch(*key);
        }
        for (&key, &ranked) in keys.iter().zip(actions) {
            let reply = task.reply(i32::from(!self.game.is_pass(ranked.action)));
            if let Some(score) = self.probe(key, reply.ply).and_then(|entry| self.settled_by(entry, reply))
                && -score >= task.beta
            {
                return Some(Best { score: -score, action: Some(ranked) });
            }
        }
        None
    }

    /// How much less deeply the `number`th action is searched, unless it then surprises.
    #[inline(always)]
    pub fn late_move_reduction(&self, before: &G::State, after: &G::State, task: Task, number: usize) -> i32 {
        if self.mode.selectivity == Selectivity::None {
            return 0;
        }
        self.game.late_move_reduction(
            self.tuning(),
            before,
            after,
            task.depth,
            number,
            task.node_type == NodeType::Pv,
        )
    }
}
