//! Ways to answer a node without searching all of it.

use super::Selectivity;
use super::alpha_beta::Best;
use super::task::{Kind, Task};
use super::worker::{Aborted, Node, Worker};
use crate::game::{Cpu, Game, Score};

const PROBCUT_FROM: i32 = 3;
const TRANSPOSITION_CUT_FROM: i32 = 5;

/// The depth of the search that ProbCut trusts in place of one of `depth`. Parity is kept, since
/// scores swing with who moves last.
pub fn probcut_depth(depth: i32, is_solving: bool) -> i32 {
    let half = 2 * (depth / 4) + depth % 2;
    // The solver's nodes are much cheaper than the evaluation's.
    if is_solving { (half - 4).max(1) } else { half }
}

impl<G: Game, C: Cpu> Worker<'_, G, C> {
    /// Multi-ProbCut: if a shallow score lies far outside the window, the deep one probably does.
    #[inline(always)]
    pub fn probcut(&mut self, node: &Node<G>, task: Task) -> Result<Option<Score>, Aborted> {
        let Some(deviations) = self.mode.selectivity.deviations().filter(|_| task.depth >= PROBCUT_FROM)
        else {
            return Ok(None);
        };
        let game = self.game;
        let margin = |shallow| Some((deviations * game.spread(&node.state, shallow, task.depth)?) as Score);
        let depth = probcut_depth(task.depth, self.is_solving(&node.state, task.depth));
        let (Some(glance_margin), Some(margin)) = (margin(0), margin(depth)) else { return Ok(None) };
        // The search that is replaced would return a multiple of the grain, not the mean.
        let middle = (task.alpha + task.beta) / 2;
        let glance = game.evaluate(self.cpu, &node.state, &node.features) - middle;
        if glance.abs() > glance_margin + margin / 2 {
            return Ok(Some(if glance > 0 { task.beta } else { task.alpha }));
        }
        let shallow = Task { depth, ..task };
        if glance > 0 && self.scout(node, shallow.above(middle + margin, 1, Kind::Cut))? > middle + margin {
            return Ok(Some(task.beta));
        }
        if glance < 0 && self.scout(node, shallow.above(middle - margin, 1, Kind::All))? <= middle - margin {
            return Ok(Some(task.alpha));
        }
        Ok(None)
    }

    /// The enhanced transposition cut-off: an action whose child is already known to be good enough.
    #[inline(always)]
    pub fn transposition_cut(&self, node: &Node<G>, task: Task, is_solving: bool) -> Option<Best<G::Action>> {
        let from = if is_solving { G::SOLVER_REACH + 2 } else { TRANSPOSITION_CUT_FROM };
        if G::REPEATS || task.kind == Kind::Principal || task.depth < from {
            return None;
        }
        let actions = &self.memory.frames[task.ply].actions;
        // All buckets are asked for before the first is read, so that the waits overlap.
        let mut keys = [0; 32];
        for (key, ranked) in keys.iter_mut().zip(actions) {
            *key = self.key(&self.game.play(self.cpu, &node.state, ranked.action));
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
    pub fn reduction(&self, before: &G::State, after: &G::State, task: Task, number: usize) -> i32 {
        if !G::TACTICAL
            || self.mode.selectivity == Selectivity::None
            || task.depth < 3
            || number < 2
            || self.game.captured(before, after)
        {
            return 0;
        }
        let lateness = (task.depth.ilog2() * number.ilog2()) as i32;
        (1 + lateness / 4 - i32::from(task.kind == Kind::Principal)).min(task.depth - 2)
    }
}
