//! The order in which a node tries its actions.

use super::Selectivity;
use super::node::{Aborted, Mode, NodeType, Task};
use super::worker::Worker;
use crate::cpu::Cpu;
use crate::game::{Evaluator, INFINITE, NAT, Ranked, Score, UNIT};
use crate::search::SearchProfile;

/// What a child loses in rank by being too poor for a preview.
const UNPREVIEWED: i32 = -8192;

impl<G: SearchProfile, E: Evaluator<G>, C: Cpu> Worker<'_, G, E, C> {
    #[inline(always)]
    pub fn generate(&mut self, state: &G::State, ply: usize) {
        let actions = &mut self.memory.frames[ply].actions;
        actions.clear();
        self.game.for_each_action(
            self.cpu,
            state,
            #[inline(always)]
            |action| {
                actions.push(Ranked::new(action, actions.len()));
            },
        );
        if ply == 0 {
            actions.retain(|ranked| !self.excluded.contains(&ranked.action));
        }
    }

    /// Puts first the action that was best when this node was last searched, if there is one.
    #[inline(always)]
    pub fn bring_to_front(&mut self, ply: usize, hint: Option<u16>) -> bool {
        let actions = &mut self.memory.frames[ply].actions;
        let place = match ply {
            0 => actions.iter().position(|ranked| {
                self.root_first.map_or(Some(ranked.index) == hint, |first| first == ranked.action)
            }),
            _ => hint.map(usize::from).filter(|&place| place < actions.len()),
        };
        place.inspect(|&place| actions.swap(0, place)).is_some()
    }

    /// Ranks the actions from `first` on. A policy may drop some, and the result is the most that those are worth.
    #[inline(always)]
    pub fn rank_actions(&mut self, state: &G::State, task: Task, first: usize) -> Result<Score, Aborted> {
        let (tuning, mut dropped) = (self.tuning(), -INFINITE);
        if task.depth > G::SOLVER_REACH && self.is_solving(state, task.depth) {
            self.rank_by_work(state, task, first);
            return Ok(dropped);
        }
        if self.shared.evaluator.has_policy() {
            dropped = self.rank_by_policy(state, task, first);
            if task.depth <= tuning.policy_to || self.memory.frames[task.ply].actions.len() <= first + 1 {
                return Ok(dropped);
            }
        }
        match G::preview_depth(tuning, task.depth) {
            Some(preview_depth) => self.rank_by_children(state, task, first, preview_depth)?,
            None => self.rank_by_history(state, task.ply, first),
        }
        Ok(dropped)
    }

    /// Ranks the actions from `first` on by their static evals, and the promising ones by a search of `preview_depth`.
    #[inline(always)]
    fn rank_by_children(
        &mut self,
        state: &G::State,
        task: Task,
        first: usize,
        preview_depth: i32,
    ) -> Result<(), Aborted> {
        let (game, tuning) = (self.game, self.tuning());
        let count = self.memory.frames[task.ply].actions.len();
        // All the waits for memory overlap, with each other and with the first static eval.
        for ranked in &self.memory.frames[task.ply].actions[first..] {
            let key = game.key(&game.play(self.cpu, state, ranked.action));
            self.memory.evals.cache.prefetch(key);
            self.shared.table.prefetch(key);
        }
        let mut top = i32::MIN;
        self.nodes += (count - first) as u64;
        for place in first..count {
            let Ranked { action, doubt, .. } = self.memory.frames[task.ply].actions[place];
            let child = self.child(state, action, task.ply);
            let lead = -self.static_eval(&child, task.ply + 1) - task.alpha;
            let rank = game.rank_child(self.cpu, tuning, &child, lead)
                - i32::from(doubt) * tuning.doubt_cost * (UNIT / NAT) / 100;
            self.memory.frames[task.ply].actions[place].rank = rank;
            top = top.max(rank);
        }
        if preview_depth > 0 {
            let hopeless = top - G::hopeless_gap(preview_depth);
            for place in first..count {
                let Ranked { action, rank, .. } = self.memory.frames[task.ply].actions[place];
                let change = if rank < hopeless {
                    UNPREVIEWED
                } else {
                    self.preview(state, task, action, preview_depth)?
                };
                self.memory.frames[task.ply].actions[place].rank += change;
            }
        }
        Ok(())
    }

    /// Ranks the actions from `first` on without playing them.
    #[inline(always)]
    pub fn rank_by_history(&mut self, state: &G::State, ply: usize, first: usize) {
        let memory = &mut *self.memory;
        for ranked in &mut memory.frames[ply].actions[first..] {
            let bonus = memory.history.bonus(ply, ranked.action, self.game.history_slot(ranked.action));
            ranked.rank = self.game.rank_action(state, ranked.action) + bonus;
        }
    }

    /// How a search of `depth` changes the rank that the static eval gave `action`.
    #[inline(always)]
    fn preview(
        &mut self,
        state: &G::State,
        task: Task,
        action: G::Action,
        depth: i32,
    ) -> Result<i32, Aborted> {
        let child = self.child(state, action, task.ply);
        let static_eval = -self.static_eval(&child, task.ply + 1);
        let (alpha, beta) = (task.alpha - G::PREVIEW_MARGIN, task.beta.max(static_eval) + G::PREVIEW_MARGIN);
        let score =
            -self.scout(&child, Task { alpha, beta, depth, node_type: NodeType::Pv, ..task }.reply(0))?;
        Ok(G::preview_bonus(static_eval - task.alpha, score - task.alpha))
    }

    /// A quick search whose score only steers the real one.
    #[inline(always)]
    pub fn scout(&mut self, state: &G::State, task: Task) -> Result<Score, Aborted> {
        let mode = self.mode;
        self.mode = Mode { selectivity: Selectivity::Percent73, scouting: true, ..mode };
        let score = self.search(state, task);
        self.mode = mode;
        score
    }

    /// The action to try as the `number`th. Most nodes try few, so the list is never sorted whole.
    #[inline(always)]
    pub fn pick(&mut self, ply: usize, number: usize, by_rank: bool) -> Ranked<G::Action> {
        let rest = &mut self.memory.frames[ply].actions[number..];
        if by_rank {
            let (mut top, mut top_rank) = (0, i32::MIN);
            for (place, ranked) in rest.iter().enumerate() {
                (top, top_rank) = std::hint::select_unpredictable(
                    ranked.rank > top_rank,
                    (place, ranked.rank),
                    (top, top_rank),
                );
            }
            rest.swap(0, top);
        }
        rest[0]
    }

    /// Notes that the `number`th action tried caused a cut-off.
    #[inline(always)]
    pub fn remember_cut(&mut self, task: Task, number: usize) {
        let memory = &mut *self.memory;
        let actions = &memory.frames[task.ply].actions;
        for failed in &actions[..number] {
            memory.history.punish(task.ply, self.game.history_slot(failed.action), task.depth);
        }
        let action = actions[number].action;
        memory.history.reward(task.ply, action, self.game.history_slot(action), task.depth);
    }
}
