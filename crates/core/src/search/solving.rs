//! What the search does with forecasts of work, once it goes to the end of the game.

use std::sync::atomic::Ordering::Relaxed;

use super::forecast::{Forecast, Situation};
use super::node::{NodeType, Task, nearest_multiple};
use super::worker::Worker;
use super::{Certainty, Goal, Report, SearchProfile, Selectivity};
use crate::cpu::Cpu;
use crate::game::{DOUBLING, Evaluator, HOPELESS, Score, Work, nodes_of};

/// Where every move is expected to be searched, order is worth an eighth as much, and nothing below this work.
const ALL_NODE_DISCOUNT: Work = 3 * DOUBLING;
const ALL_NODES_RANKED_FROM: Work = 10 * DOUBLING;
/// The work that repays a look one move of the prover ahead, and what each further move needs besides.
const LOOK_AHEAD_FROM: Work = 12 * DOUBLING;
const LOOK_AHEAD_STEP: Work = 9 * DOUBLING / 2;
/// A look ahead passes over what is smaller than the whole by this much.
const NEGLIGIBLE: Work = 6 * DOUBLING;
/// A whole solve takes about this many times the forecast, which counts on the best move at every turn.
const OPTIMISM: f32 = 2.5;

/// How much smaller a selective pass is than the exact one. The gap widens with the depth.
#[inline(always)]
fn selective_discount(depth: i32) -> Work {
    3 * DOUBLING + (depth - 20).max(0) * DOUBLING * 3 / 5
}

impl<G: SearchProfile, E: Evaluator<G>, C: Cpu> Worker<'_, G, E, C> {
    /// Ranks the actions from `first` on by what it will cost to prove that they get above `alpha`.
    #[inline(always)]
    pub fn rank_by_work(&mut self, state: &G::State, task: Task, first: usize) {
        let expects_all = task.node_type == if first == 0 { NodeType::All } else { NodeType::Pv };
        if expects_all && task.work < ALL_NODES_RANKED_FROM {
            return self.rank_by_history(state, task.ply, first);
        }
        let discount = Work::from(expects_all) * ALL_NODE_DISCOUNT
            + Work::from(self.mode.selectivity != Selectivity::None) * selective_discount(task.depth);
        let (memory, shared, evaluator) = (&mut *self.memory, self.shared, self.shared.evaluator);
        let is_over =
            |nodes| shared.stopped.load(Relaxed) || shared.is_over(shared.nodes.load(Relaxed) + nodes);
        let node = Situation { accumulator: evaluator.refresh_work(state), state: *state };
        let mut forecast = Forecast::new(self.cpu, self.game, evaluator, &mut memory.evals.cache, task.alpha);
        (forecast.table, forecast.is_over) = (Some(shared.table), &is_over);
        let actions = &mut memory.frames[task.ply].actions[first..];
        // Beyond that of a close position, work only says that no move is likely to succeed.
        let stake = forecast.rank(&node, actions).min((task.depth - 3) * DOUBLING) - discount;
        if stake >= LOOK_AHEAD_FROM && actions.len() > 1 {
            forecast.negligible = stake - NEGLIGIBLE;
            forecast.refine(&node, actions, 1 + (stake - LOOK_AHEAD_FROM) / LOOK_AHEAD_STEP);
        }
        self.nodes += forecast.nodes;
    }

    /// Answers [`Goal::Above`]. If a limit ends the search, the report has no certainty.
    pub fn decide(&mut self, state: &G::State, alpha: Score) -> Report {
        G::clear_solver_cache(&mut self.memory.solver_cache);
        self.mode.selectivity = Selectivity::None;
        self.shared.may_stop.store(true, Relaxed);
        let (beta, depth) = (alpha + self.game.grain(), self.game.moves_left(state).unwrap_or(0));
        let task = Task { alpha, beta, depth, ply: 0, node_type: NodeType::All, work: HOPELESS };
        let (score, certainty) =
            self.search(state, task).map_or((alpha, Certainty::Heuristic), |score| (score, Certainty::Sign));
        Report { nodes: self.count_nodes(), ..Report::without_search(score, None, certainty) }
    }

    /// Tells the request's gauge, if there is one, how large the solve will be if it finds `score`.
    pub fn set_gauge(&mut self, root: &G::State, score: Score) {
        let (request, grain) = (self.shared.request, self.game.grain());
        let Some(gauge) = request.gauge.filter(|_| G::SOLVER_REACH > 0) else { return };
        // With a cache of its own and no table, it leaves the search as it would be without a gauge.
        let (cache, evaluator) = (&mut Default::default(), self.shared.evaluator);
        let node = Situation { accumulator: evaluator.refresh_work(root), state: *root };
        let mut forecast = Forecast::new(self.cpu, self.game, evaluator, cache, 0);
        let score = nearest_multiple(score, grain);
        let is_sign_enough = request.goal == Goal::Result;
        let claim = if is_sign_enough { score.signum() * grain } else { score };
        let mut nodes = 0.0;
        if !is_sign_enough || score >= 0 {
            forecast.alpha = claim - grain;
            nodes += nodes_of(forecast.cheapest(&node, 2));
        }
        if !is_sign_enough || score <= 0 {
            forecast.alpha = self.game.ceiling(claim);
            nodes += nodes_of(forecast.all_replies(&node, 2, HOPELESS));
        }
        gauge.expected.store((OPTIMISM * nodes) as u64, Relaxed);
    }
}
