//! Young brothers wait (YBWC): once a node's eldest child has not cut off, any thread may take the others.
//!
//! Every large enough node is offered, whether or not a thread is idle, so an idle thread can choose
//! the largest piece of work there is. The owner of a split helps its helpers while it waits.

use std::sync::Arc;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

use parking_lot::Mutex;

use super::node::{Aborted, Best, NodeType, Task};
use super::split::Split;
use super::worker::Worker;
use crate::cpu::Cpu;
use crate::game::{DOUBLING, Evaluator, Work};
use crate::search::SearchProfile;

/// The least depth, and when solving the least work, at which a subtree takes much longer than handing it over.
const SPLIT_FROM: i32 = 6;
const SOLVING_SPLIT_FROM: (i32, Work) = (15, 13 * DOUBLING);

impl<G: SearchProfile, E: Evaluator<G>, C: Cpu> Worker<'_, G, E, C> {
    #[inline(always)]
    pub fn should_split(&self, state: &G::State, task: Task, number: usize, count: usize) -> bool {
        // Where a cut-off was expected, the next few actions still have a fair chance of causing it.
        let (is_large, tries) = if self.is_solving(state, task.depth) {
            (task.depth >= SOLVING_SPLIT_FROM.0 && task.work >= SOLVING_SPLIT_FROM.1, 4)
        } else {
            (task.depth >= SPLIT_FROM, 2)
        };
        let elders = if task.node_type == NodeType::Cut { tries } else { 1 };
        self.shared.splits.has_helpers && is_large && number >= elders && number + 1 < count
    }

    /// Searches the node's actions from the `first` on, with whichever threads join in.
    #[inline(never)]
    pub fn search_together(
        &mut self,
        state: &G::State,
        task: Task,
        first: usize,
        best: Best<G::Action>,
    ) -> Result<Best<G::Action>, Aborted> {
        let frame = &mut self.memory.frames[task.ply];
        frame.actions[first..].sort_by_key(|ranked| std::cmp::Reverse(ranked.rank));
        let split = Arc::new(Split {
            parent: self.split.clone(),
            state: *state,
            task,
            mode: self.mode,
            path: if G::REPEATS { self.memory.path[..=task.ply].to_vec() } else { Vec::new() },
            actions: frame.actions.clone(),
            next: AtomicUsize::new(first),
            helpers: AtomicUsize::new(0),
            is_cut: AtomicBool::new(false),
            found: Mutex::new((best, Vec::new())),
        });
        let splits = &self.shared.splits;
        splits.offer(self.number, split.clone());
        self.work_on(&split);
        splits.withdraw(self.number);
        self.help_until(Some(&split), || split.helpers.load(Acquire) == 0);

        let (best, line) = &mut *split.found.lock();
        if !line.is_empty() {
            self.memory.frames[task.ply].line.clone_from(line);
            if task.ply == 0 {
                self.root_score = best.score;
            }
        }
        // Actions were dropped only if the node cut off, or if its result is not wanted.
        self.answer_alarm()?;
        Ok(*best)
    }

    /// Works on other threads' splits until `is_done`.
    pub fn help_until(&mut self, within: Option<&Split<G>>, is_done: impl Fn() -> bool) {
        let splits = &self.shared.splits;
        let (mut offers_seen, mut idle_rounds) = (None, 0u32);
        while !is_done() {
            let offers = Some(splits.offers());
            if offers == offers_seen {
                idle_rounds = idle_rounds.saturating_add(1);
                rest(idle_rounds);
            } else if let Some(enlistment) = splits.enlist(within) {
                self.work_on(&enlistment.0);
                idle_rounds = 0;
            } else {
                offers_seen = offers;
            }
        }
    }

    fn work_on(&mut self, split: &Arc<Split<G>>) {
        let outer = (self.split.replace(split.clone()), std::mem::replace(&mut self.mode, split.mode));
        self.memory.path[..split.path.len()].copy_from_slice(&split.path);
        self.memory.evals.set_root(self.shared.evaluator, split.task.ply, &split.state);
        // An abort needs no report: whoever caused it left a flag that the owner reads.
        let _ = self.cpu.run(
            #[inline(always)]
            || self.take_actions(split),
        );
        (self.split, self.mode) = outer;
    }

    #[inline(always)]
    fn take_actions(&mut self, split: &Split<G>) -> Result<(), Aborted> {
        loop {
            let number = split.next.fetch_add(1, AcqRel);
            let Some(&ranked) = split.actions.get(number) else { return Ok(()) };
            self.answer_alarm()?;
            let alpha = split.task.alpha.max(split.found.lock().0.score);
            if alpha >= split.task.beta {
                return Ok(());
            }
            let task = Task { alpha, ..split.task }.share::<G>(ranked, split.actions.len());
            let score = self.search_action(&split.state, task, ranked.action, number)?;
            self.check_in()?;

            let (best, line) = &mut *split.found.lock();
            if score > best.score && score > alpha {
                best.action = Some(ranked);
                if split.task.node_type == NodeType::Pv {
                    line.clear();
                    line.push(ranked.action);
                    line.extend(&self.memory.frames[split.task.ply + 1].line);
                }
            }
            best.score = best.score.max(score);
            if score >= split.task.beta {
                split.is_cut.store(true, Relaxed);
                self.shared.splits.raise_alarm();
                return Ok(());
            }
        }
    }
}

/// Waits a moment: spinning while work is likely to come soon, then giving the core away.
fn rest(idle_rounds: u32) {
    match idle_rounds {
        ..2_000 => std::hint::spin_loop(),
        2_000..3_000 => std::thread::yield_now(),
        _ => std::thread::sleep(Duration::from_micros(50)),
    }
}
