//! The last plies, which are too cheap to be worth the table.

use super::Selectivity;
use super::task::{Task, postpone};
use super::worker::{Aborted, Node, Ranked, Worker};
use crate::game::{Cpu, DECISIVE, Game, INFINITE, Score};

/// How many captures in a row are followed past the depth.
pub const QUIESCENCE_PLIES: i32 = 6;
/// How many captures are tried at each of those plies. Where the victim is chosen there can be dozens.
const WIDTHS: [usize; QUIESCENCE_PLIES as usize] = [usize::MAX, 8, 4, 2, 2, 2];

impl<G: Game, C: Cpu> Worker<'_, G, C> {
    /// The score of a node with no depth left.
    #[inline(always)]
    pub fn horizon(&mut self, node: &Node<G>, task: Task) -> Result<Score, Aborted> {
        if !G::TACTICAL {
            self.nodes += 1;
            Ok(self.game.evaluate(self.cpu, &node.state, &node.features))
        } else if self.mode.proving {
            self.nodes += 1;
            let is_over = self.game.count_actions(self.cpu, &node.state) == 0;
            Ok(if is_over { postpone(self.game.final_score(&node.state), task.ply as i32) } else { 0 })
        } else {
            self.quiesce_body(node, Task { depth: 0, ..task })
        }
    }

    #[inline(always)]
    fn quiesce(&mut self, node: &Node<G>, task: Task) -> Result<Score, Aborted> {
        self.cpu.run(
            #[inline(always)]
            move || self.quiesce_body(node, task),
        )
    }

    /// The side to move may rest on the evaluation or capture.
    #[inline(always)]
    fn quiesce_body(&mut self, node: &Node<G>, mut task: Task) -> Result<Score, Aborted> {
        self.nodes += 1;
        let mut best = self.game.evaluate(self.cpu, &node.state, &node.features);
        if best.abs() > DECISIVE {
            return Ok(postpone(best, task.ply as i32));
        }
        if best >= task.beta || task.depth <= -QUIESCENCE_PLIES || self.is_overdue {
            return Ok(best);
        }
        let (game, captures) = (self.game, &mut self.memory.frames[task.ply].actions);
        captures.clear();
        game.for_each_capture(
            self.cpu,
            &node.state,
            #[inline(always)]
            |action| {
                captures.push(Ranked { action, index: 0, rank: game.rank_action(&node.state, action) });
            },
        );
        let is_narrowed = self.mode.selectivity != Selectivity::None;
        let width = if is_narrowed { WIDTHS[-task.depth as usize] } else { usize::MAX };
        for number in 0..captures.len().min(width) {
            task.alpha = task.alpha.max(best);
            let action = self.pick(task.ply, number, true).action;
            best = best.max(-self.quiesce(&self.child(node, action), task.reply(1))?);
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
    pub fn frontier(&mut self, node: &Node<G>, task: Task) -> Score {
        let (game, cpu) = (self.game, self.cpu);
        let (mut best, mut pass) = (-INFINITE, None);
        self.nodes += 1;
        game.for_each_action(
            cpu,
            &node.state,
            #[inline(always)]
            |action| {
                if game.is_pass(action) {
                    pass = Some(action);
                } else if best < task.beta {
                    self.nodes += 1;
                    let child = self.child(node, action);
                    best = best.max(-game.evaluate(cpu, &child.state, &child.features));
                }
            },
        );
        match pass {
            Some(pass) => -self.frontier_after_pass(&self.child(node, pass), task.reply(0)),
            None if best == -INFINITE => game.final_score(&node.state),
            None => best,
        }
    }

    #[cold]
    fn frontier_after_pass(&mut self, node: &Node<G>, task: Task) -> Score {
        self.cpu.run(
            #[inline(always)]
            move || self.frontier(node, task),
        )
    }
}
