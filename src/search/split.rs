//! Tree splitting: once a node's eldest child has not cut off, any thread may take its other actions.
//!
//! Every large enough node is offered, whether or not a thread is idle, so an idle thread can choose
//! the largest piece of work there is. The owner of a split helps its helpers while it waits.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::time::Duration;

use parking_lot::Mutex;

use super::alpha_beta::Best;
use super::task::{Kind, Task};
use super::worker::Ranked;
use super::worker::{Aborted, Mode, Node, Worker};
use crate::game::{Cpu, Game};

/// The least depths at which a subtree takes much longer than handing it over.
const SPLIT_FROM: i32 = 6;
const SOLVING_SPLIT_FROM: i32 = 15;

/// The best action so far, and its line.
type Found<A> = (Best<A>, Vec<A>);
type Stack<G> = Mutex<Vec<Arc<Split<G>>>>;

pub struct Split<G: Game> {
    parent: Option<Arc<Split<G>>>,
    node: Node<G>,
    task: Task,
    mode: Mode,
    path: Vec<u64>,
    /// Best first. Those before `next` are taken.
    actions: Vec<Ranked<G::Action>>,
    next: AtomicUsize,
    helpers: AtomicUsize,
    is_cut: AtomicBool,
    found: Mutex<Found<G::Action>>,
}

impl<G: Game> Split<G> {
    fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |split| split.parent.as_deref())
    }

    /// Whether this node or one above it has cut off.
    pub fn is_pointless(&self) -> bool {
        self.lineage().any(|split| split.is_cut.load(Relaxed))
    }

    fn has_work(&self) -> bool {
        self.next.load(Relaxed) < self.actions.len() && !self.is_pointless()
    }
}

/// Keeps a value that threads write often out of its neighbours' cache line.
#[derive(Default)]
#[repr(align(128))]
struct Apart<T>(T);

pub struct Splits<G: Game> {
    pub has_helpers: bool,
    /// The splits that each thread owns.
    open: Vec<Apart<Stack<G>>>,
    /// Changes when a split opens, so that idle threads need not keep taking the locks.
    offers: Apart<AtomicU64>,
    /// Changes when some thread's work may have become pointless.
    alarms: Apart<AtomicU64>,
}

impl<G: Game> Splits<G> {
    pub fn new(threads: usize) -> Self {
        let open = (0..threads).map(|_| Apart::default()).collect();
        Self { has_helpers: threads > 1, open, offers: Apart::default(), alarms: Apart::default() }
    }

    #[inline(always)]
    pub fn alarms(&self) -> u64 {
        self.alarms.0.load(Acquire)
    }

    pub fn raise_alarm(&self) {
        self.alarms.0.fetch_add(1, Release);
    }

    /// Signs up for the most promising split, which must lie under `within` if that is given.
    fn enlist(&self, within: Option<&Split<G>>) -> Option<Arc<Split<G>>> {
        let is_allowed =
            |split: &Split<G>| within.is_none_or(|top| split.lineage().any(|above| std::ptr::eq(above, top)));
        let candidates = self.open.iter().filter_map(|open| {
            open.0
                .lock()
                .iter()
                .filter(|split| split.has_work() && is_allowed(split))
                .max_by_key(|split| split.task.depth)
                .cloned()
        });
        let split = candidates.max_by_key(|split| split.task.depth)?;
        // Taking an action publishes this count, so an owner that finds none left sees its helpers.
        split.helpers.fetch_add(1, Relaxed);
        Some(split)
    }
}

impl<G: Game, C: Cpu> Worker<'_, G, C> {
    #[inline(always)]
    pub fn should_split(&self, state: &G::State, task: Task, number: usize, count: usize) -> bool {
        let from = if self.is_solving(state, task.depth) { SOLVING_SPLIT_FROM } else { SPLIT_FROM };
        // Where a cut-off was expected, the second action still has a fair chance of causing it.
        let elders = if task.kind == Kind::Cut { 2 } else { 1 };
        self.shared.splits.has_helpers && task.depth >= from && number >= elders && number + 1 < count
    }

    /// Searches the node's actions from the `first` on, with whichever threads join in.
    #[inline(never)]
    pub fn search_together(
        &mut self,
        node: &Node<G>,
        task: Task,
        first: usize,
        best: Best<G::Action>,
    ) -> Result<Best<G::Action>, Aborted> {
        let frame = &mut self.memory.frames[task.ply];
        frame.actions[first..].sort_by_key(|ranked| std::cmp::Reverse(ranked.rank));
        let split = Arc::new(Split {
            parent: self.split.clone(),
            node: Node { ..*node },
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
        let open = &splits.open[self.number].0;
        open.lock().push(split.clone());
        splits.offers.0.fetch_add(1, Release);
        self.work_on(&split);
        open.lock().pop();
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
            let offers = Some(splits.offers.0.load(Acquire));
            if offers == offers_seen {
                idle_rounds = idle_rounds.saturating_add(1);
                rest(idle_rounds);
            } else if let Some(split) = splits.enlist(within) {
                self.work_on(&split);
                split.helpers.fetch_sub(1, Release);
                idle_rounds = 0;
            } else {
                offers_seen = offers;
            }
        }
    }

    fn work_on(&mut self, split: &Arc<Split<G>>) {
        let outer = (self.split.replace(split.clone()), std::mem::replace(&mut self.mode, split.mode));
        self.memory.path[..split.path.len()].copy_from_slice(&split.path);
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
            let number = split.next.fetch_add(1, std::sync::atomic::Ordering::AcqRel);
            let Some(&ranked) = split.actions.get(number) else { return Ok(()) };
            self.answer_alarm()?;
            let alpha = split.task.alpha.max(split.found.lock().0.score);
            if alpha >= split.task.beta {
                return Ok(());
            }
            let score =
                self.search_action(&split.node, Task { alpha, ..split.task }, ranked.action, number)?;
            self.check_in()?;

            let (best, line) = &mut *split.found.lock();
            if score > best.score && score > alpha {
                best.action = Some(ranked);
                if split.task.kind == Kind::Principal {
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
