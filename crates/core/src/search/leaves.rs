//! The last plies, which are too cheap to be worth the table.

use super::Selectivity;
use super::node::{Aborted, Task, adjust_mate_distance};
use super::worker::Worker;
use crate::cpu::Cpu;
use crate::game::{DECISIVE, Evaluator, INFINITE, Ranked, Score};
use crate::search::SearchProfile;

/// How many captures in a row are followed past the depth.
pub const QUIESCENCE_PLIES: i32 = 6;
/// How many captures are tried at each of those plies. Where the victim is chosen there can be dozens.
const WIDTHS: [usize; QUIESCENCE_PLIES as usize] = [usize::MAX, 8, 4, 2, 2, 2];

impl<G: SearchProfile, E: Evaluator<G>, C: Cpu> Worker<'_, G, E, C> {
    /// The score of a node with no depth left.
    #[inline(always)]
    pub fn horizon(&mut self, state: &G::State, task: Task) -> Result<Score, Aborted> {
        if !G::QUIESCENCE {
            self.nodes += 1;
            Ok(self.static_eval(state, task.ply))
        } else if self.mode.proving {
            self.nodes += 1;
            let is_over = self.game.count_actions(self.cpu, state) == 0;
            Ok(if is_over { adjust_mate_distance(self.game.final_score(state), task.ply as i32) } else { 0 })
        } else {
            self.quiesce_body(state, Task { depth: 0, ..task })
        }
    }

    #[inline(always)]
    fn quiesce(&mut self, state: &G::State, task: Task) -> Result<Score, Aborted> {
        self.cpu.run(
            #[inline(always)]
            move || self.quiesce_body(state, task),
        )
    }

    /// The side to move may stand pat on the static eval, unless it must capture.
    #[inline(always)]
    fn quiesce_body(&mut self, state: &G::State, mut task: Task) -> Result<Score, Aborted> {
        self.nodes += 1;
        let mut best = self.static_eval(state, task.ply);
        if best.abs() > DECISIVE {
            return Ok(adjust_mate_distance(best, task.ply as i32));
        }
        let is_compelled = self.game.must_capture(state);
        if best >= task.beta && !is_compelled || task.depth <= -QUIESCENCE_PLIES {
            return Ok(best);
        }
        let (game, captures) = (self.game, &mut self.memory.frames[task.ply].actions);
        captures.clear();
        game.for_each_capture(
            self.cpu,
            state,
            #[inline(always)]
            |action| {
                captures.push(Ranked { rank: game.rank_action(state, action), ..Ranked::new(action, 0) });
            },
        );
        let count = captures.len();
        self.charge_for_list(count);
        if is_compelled && count > 0 {
            best = -INFINITE;
        }
        let is_narrowed = self.mode.selectivity != Selectivity::None;
        let width = if is_narrowed { WIDTHS[-task.depth as usize] } else { usize::MAX };
        for number in 0..count.min(width) {
            task.alpha = task.alpha.max(best);
            let action = self.pick(task.ply, number, true).action;
            let child = self.child(state, action, task.ply);
            best = best.max(-self.quiesce(&child, task.reply(1))?);
            if best >= task.beta {
                break;
            }
            // Large boards can have millions of capture sequences, so the clock counts here too.
            self.check_in()?;
        }
        Ok(best)
    }

    /// A null-window search of depth 1, in a game without quiescence.
    #[inline(always)]
    pub fn frontier(&mut self, state: &G::State, task: Task) -> Result<Score, Aborted> {
        self.nodes += 1;
        if let Some(score) = self.probcut(state, task)? {
            return Ok(score);
        }
        self.generate(state, task.ply);
        let count = match self.memory.frames[task.ply].actions[..] {
            [] => return Ok(self.game.final_score(state)),
            [only] if self.game.is_pass(only.action) => {
                let child = self.child(state, only.action, task.ply);
                return Ok(-self.search(&child, task.reply(0))?);
            }
            ref actions => actions.len(),
        };
        let mut best = -INFINITE;
        if self.shared.evaluator.has_policy() && count > 1 {
            best = self.rank_by_policy(state, task, 0);
        } else {
            self.rank_by_history(state, task.ply, 0);
        }
        let kept = self.memory.frames[task.ply].actions.len();
        for number in 0..kept {
            self.nodes += 1;
            let action = self.pick(task.ply, number, true).action;
            let child = self.child(state, action, task.ply);
            best = best.max(-self.static_eval(&child, task.ply + 1));
            if best >= task.beta {
                self.remember_cut(task, number);
                break;
            }
        }
        Ok(best)
    }
}
