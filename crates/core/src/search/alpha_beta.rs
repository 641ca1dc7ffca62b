//! Principal-variation alpha-beta: one node, from its table probe to its table store.

use super::Selectivity;
use super::node::{Aborted, Best, NodeType, Task, adjust_mate_distance};
use super::transposition::Entry;
use super::worker::{LONG_LIST, Worker};
use crate::Instant;
use crate::cpu::Cpu;
use crate::game::{Evaluator, INFINITE, Key, Score, WIN};
use crate::search::SearchProfile;

/// A shallower line is left as it is, so that the weaker levels stay weak.
const EXTENDED_FROM: i32 = 9;

impl<G: SearchProfile, E: Evaluator<G>, C: Cpu> Worker<'_, G, E, C> {
    #[inline(always)]
    pub fn search(&mut self, state: &G::State, task: Task) -> Result<Score, Aborted> {
        self.cpu.run(
            #[inline(always)]
            move || self.visit(state, task),
        )
    }

    /// Whether a search of `depth` reaches the end of the game on every line.
    #[inline(always)]
    pub fn is_solving(&self, state: &G::State, depth: i32) -> bool {
        self.game.moves_left(state).is_some_and(|left| depth >= left)
    }

    /// The distance between the scores that a search of `depth` can return.
    #[inline(always)]
    pub fn grain(&self, state: &G::State, depth: i32) -> Score {
        if self.is_solving(state, depth) { self.game.grain() } else { 1 }
    }

    /// The solver takes less time over the last moves than the evaluation would over some of them.
    #[inline(always)]
    fn extended_to_the_end(&self, state: &G::State, task: Task) -> Task {
        let Some(left) = self.game.moves_left(state) else { return task };
        let is_near = left <= self.tuning().finish_from && (1..left).contains(&task.depth);
        let is_deep = task.ply as i32 + task.depth >= EXTENDED_FROM && !self.mode.scouting;
        if !is_near || !is_deep || self.mode.selectivity == Selectivity::None {
            return task;
        }
        let round_down = |score: Score| score.div_euclid(self.game.grain()) * self.game.grain();
        Task { alpha: round_down(task.alpha), beta: -round_down(-task.beta), depth: left, work: 0, ..task }
    }

    #[inline(always)]
    fn visit(&mut self, state: &G::State, task: Task) -> Result<Score, Aborted> {
        let (task, is_pv) = (self.extended_to_the_end(state, task), task.node_type == NodeType::Pv);
        let is_solving = self.is_solving(state, task.depth);
        if is_pv {
            self.memory.frames[task.ply].line.clear();
        } else if is_solving && task.depth <= G::SOLVER_REACH {
            // Only its largest problems take longer than a guess at them.
            if task.depth + 1 >= G::SOLVER_REACH
                && let Some(score) = self.probcut(state, task)?
            {
                return Ok(score);
            }
            let cache = &mut self.memory.solver_cache;
            if let Some(score) = self.game.solve(self.cpu, state, task.alpha, cache, &mut self.nodes) {
                return Ok(score);
            }
        }
        if G::REPEATS && self.is_repetition(state, task.ply) {
            self.nodes += 1;
            return Ok(0);
        }
        if G::TABLEBASE_PROBES
            && let Some(oracle) = self.shared.request.oracle
            && task.ply > 0
            && let Some(score) = oracle(&self.game.position(state))
        {
            self.nodes += 1;
            return Ok(adjust_mate_distance(score, task.ply as i32));
        }
        if task.depth <= 0 {
            return self.horizon(state, task);
        }
        if task.depth < G::STORED_FROM && !is_pv {
            return self.frontier(state, task);
        }
        self.nodes += 1;
        self.check_in()?;

        if !is_pv && !is_solving {
            self.anticipate_pruning(state, task);
        }
        let key = self.key(state);
        let entry = self.probe(key, task.ply);
        // A PV node is searched anyway, so that its line is complete.
        if !is_pv || self.mode.scouting {
            if let Some(score) = entry.and_then(|entry| self.settled_by(entry, task)) {
                return Ok(score);
            }
            if let Some(score) = self.proven_bound(state, task, is_solving) {
                return Ok(score);
            }
        }
        if !is_pv && let Some(score) = self.probcut(state, task)? {
            return Ok(score);
        }
        if !is_pv && let Some(score) = self.futility(state, task) {
            return Ok(score);
        }

        self.generate(state, task.ply);
        if self.memory.frames[task.ply].actions.is_empty() {
            return Ok(adjust_mate_distance(self.game.final_score(state), task.ply as i32));
        }
        // A shallow search's favourite may be good, but it is rarely the cheapest to prove so.
        let hint = entry
            .filter(|entry| !is_solving || is_pv || entry.depth >= task.depth)
            .and_then(|entry| entry.best);
        let best = match self.transposition_cutoff(state, task, is_solving) {
            Some(best) => best,
            None => self.search_actions(state, task, hint)?,
        };
        if task.ply > 0 || self.excluded.is_empty() {
            self.store(key, task, best);
        }
        Ok(best.score)
    }

    #[inline(always)]
    fn search_actions(
        &mut self,
        state: &G::State,
        mut task: Task,
        hint: Option<u16>,
    ) -> Result<Best<G::Action>, Aborted> {
        let count = self.memory.frames[task.ply].actions.len();
        self.charge_for_list(count);
        // The remembered action often cuts off, so the others are ranked only once it has failed.
        let unranked = usize::from(self.bring_to_front(task.ply, hint) || count == 1);
        let mut best = Best { score: -INFINITE, action: None };
        for number in 0..count {
            if number == unranked {
                best.score = best.score.max(self.rank_actions(state, task, number)?);
            }
            // A policy may have dropped some.
            let count = self.memory.frames[task.ply].actions.len();
            if number == count {
                break;
            }
            if self.should_split(state, task, number, count) {
                return self.search_together(state, task, number, best);
            }
            let ranked = self.pick(task.ply, number, number >= unranked);
            let score = self.search_action(state, task.share::<G>(ranked, count), ranked.action, number)?;
            best.score = best.score.max(score);
            if score > task.alpha {
                best.action = Some(ranked);
                if task.node_type == NodeType::Pv {
                    self.extend_line(task.ply, ranked.action, score);
                }
                if score >= task.beta {
                    self.remember_cut(task, number);
                    break;
                }
                task.alpha = score;
            }
            if count > LONG_LIST {
                self.check_in()?;
            }
        }
        Ok(best)
    }

    /// The score of the action that is tried as the node's `number`th, from 0.
    #[inline(always)]
    pub fn search_action(
        &mut self,
        state: &G::State,
        task: Task,
        action: G::Action,
        number: usize,
    ) -> Result<Score, Aborted> {
        let child = self.child(state, action, task.ply);
        let cost = i32::from(!self.game.is_pass(action));
        if task.depth - cost >= G::STORED_FROM {
            self.shared.table.prefetch(self.key(&child));
        }
        if number == 0 {
            return Ok(-self.search(&child, task.reply(cost))?);
        }
        // Later actions are expected to fail, which a null window shows more cheaply.
        let scout = task.above(task.alpha, self.grain(state, task.depth), NodeType::All);
        let reduction = self.late_move_reduction(state, &child, task, number);
        let mut score = -self.search(&child, scout.reply(cost + reduction))?;
        if reduction > 0 && score > task.alpha {
            score = -self.search(&child, scout.reply(cost))?;
        }
        if task.node_type == NodeType::Pv && score > task.alpha {
            if score < task.beta {
                return Ok(-self.search(&child, task.reply(cost))?);
            }
            self.memory.frames[task.ply + 1].line.clear();
        }
        Ok(score)
    }

    /// Makes the line of `ply` be `action` followed by the line of the next ply.
    fn extend_line(&mut self, ply: usize, action: G::Action, score: Score) {
        let (upper, lower) = self.memory.frames.split_at_mut(ply + 1);
        let line = &mut upper[ply].line;
        line.clear();
        line.push(action);
        line.extend(&lower[0].line);
        if ply == 0 {
            (self.root_score, self.root_found) = (score, Instant::now());
        }
    }

    /// One return to a position of the present line is a draw: what worked once works again.
    #[inline(always)]
    fn is_repetition(&mut self, state: &G::State, ply: usize) -> bool {
        if self.mode.proving {
            return false;
        }
        let key = self.game.key(state) as u64;
        self.memory.path[ply] = key;
        // The same side is to move every second ply, and needs two moves to come back.
        let mut repeats = ply > 0 && self.shared.request.seen_twice.iter().any(|&seen| seen as u64 == key);
        for pair in self.memory.path[ply % 2..ply.saturating_sub(2).max(ply % 2)].as_chunks::<2>().0 {
            repeats |= pair[0] == key;
        }
        repeats
    }

    #[inline(always)]
    fn proven_bound(&self, state: &G::State, task: Task, is_solving: bool) -> Option<Score> {
        if is_solving {
            return self.game.stability_cutoff(self.cpu, state, task.alpha);
        }
        // Mate-distance pruning: nothing found here can beat a win that is already known to come sooner.
        let now = WIN - task.ply as Score;
        (G::MATE_SCORES && now <= task.alpha)
            .then_some(now)
            .or((G::MATE_SCORES && -now >= task.beta).then_some(-now))
    }

    /// The table counts wins from the position itself, and the search from the root.
    #[inline(always)]
    pub fn probe(&self, key: Key, ply: usize) -> Option<Entry> {
        let entry = self.shared.table.probe(key)?;
        let from_root = |score| if G::MATE_SCORES { adjust_mate_distance(score, ply as i32) } else { score };
        Some(Entry { lower: from_root(entry.lower), upper: from_root(entry.upper), ..entry })
    }

    #[inline(always)]
    fn store(&self, key: Key, task: Task, best: Best<G::Action>) {
        let (lower, upper) = Entry::bounds(best.score, task.alpha, task.beta);
        let from_here =
            |score| if G::MATE_SCORES { adjust_mate_distance(score, -(task.ply as i32)) } else { score };
        let entry = Entry {
            lower: from_here(lower),
            upper: from_here(upper),
            best: best.action.map(|ranked| ranked.index),
            depth: task.depth,
            selectivity: self.mode.selectivity,
        };
        self.shared.table.store(key, entry);
    }

    /// The score that `entry` gives for `task`, if it was searched as thoroughly and decides it.
    #[inline(always)]
    pub fn settled_by(&self, entry: Entry, task: Task) -> Option<Score> {
        // Where one position turns up at several depths, a deeper score is better than minimax's.
        let must_equal_minimax =
            G::REPEATS && self.mode.selectivity == Selectivity::None && !self.mode.proving;
        let is_deep_enough =
            if must_equal_minimax { entry.depth == task.depth } else { entry.depth >= task.depth };
        if !is_deep_enough || entry.selectivity < self.mode.selectivity {
            None
        } else if entry.lower >= task.beta || entry.lower == entry.upper {
            Some(entry.lower)
        } else {
            (entry.upper <= task.alpha).then_some(entry.upper)
        }
    }
}
