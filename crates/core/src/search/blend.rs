//! In the last ply a node's score is drawn towards its static eval. The two err in different ways, and the best
//! of several noisy children flatters, so the blend is nearer the truth than either.

use super::node::Task;
use super::worker::Worker;
use super::{SearchProfile, Selectivity};
use crate::cpu::Cpu;
use crate::game::{Evaluator, INFINITE, Score};

const WHOLE: i32 = 128;

#[derive(Clone, Copy)]
pub struct Blend {
    static_eval: Score,
    /// The part of [`WHOLE`] that the search has.
    searched: i32,
}

impl Blend {
    /// The node's score, given the best of its children.
    #[inline(always)]
    pub fn score(self, searched: Score) -> Score {
        self.static_eval + ((searched - self.static_eval) * self.searched).div_euclid(WHOLE)
    }

    /// The least that the children must yield for the node to have `score`.
    #[inline(always)]
    fn needs(self, score: Score) -> Score {
        self.static_eval - ((self.static_eval - score) * WHOLE).div_euclid(self.searched)
    }

    /// What the children must be asked, to answer `task`.
    #[inline(always)]
    pub fn question(self, task: Task) -> Task {
        let (above, beta) = (self.needs(task.alpha + 1), self.needs(task.beta));
        Task { alpha: (above - 1).max(-INFINITE), beta: beta.min(INFINITE), ..task }
    }
}

impl<G: SearchProfile, E: Evaluator<G>, C: Cpu> Worker<'_, G, E, C> {
    /// It changes nothing but in a selective search with a policy, for which it is tuned.
    #[inline(always)]
    pub fn blend(&mut self, state: &G::State, task: Task) -> Blend {
        let is_selective = self.shared.evaluator.has_policy() && self.mode.selectivity != Selectivity::None;
        if is_selective && task.depth == 1 && task.ply > 0 && !self.is_solving(state, task.depth) {
            Blend { static_eval: self.static_eval(state, task.ply), searched: WHOLE - self.tuning().blend }
        } else {
            Blend { static_eval: 0, searched: WHOLE }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::node::NodeType;

    #[test]
    fn the_children_are_inside_their_window_exactly_when_the_blend_is_inside_the_nodes() {
        for (static_eval, searched, width) in [(0, WHOLE, 1), (-300, 83, 1), (77, 28, 1), (77, 83, 40)] {
            let blend = Blend { static_eval, searched };
            for alpha in -200..200 {
                let task =
                    Task { alpha, beta: alpha + width, depth: 1, ply: 1, node_type: NodeType::Pv, work: 0 };
                let question = blend.question(task);
                for score in -2000..2000 {
                    assert_eq!(score > question.alpha, blend.score(score) > task.alpha);
                    assert_eq!(score >= question.beta, blend.score(score) >= task.beta);
                }
            }
        }
    }
}
