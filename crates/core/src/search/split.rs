//! The nodes that several threads search together, and the board on which they are offered.

use crate::game::Ranked;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use crossbeam_utils::CachePadded;
use parking_lot::Mutex;

use super::node::{Best, Mode, Task};
use crate::game::Rules;

/// The best action so far, and its line.
type Found<A> = (Best<A>, Vec<A>);
type Stack<G> = Mutex<Vec<Arc<Split<G>>>>;

pub struct Split<G: Rules> {
    pub parent: Option<Arc<Split<G>>>,
    pub state: G::State,
    pub task: Task,
    pub mode: Mode,
    pub path: Vec<u64>,
    /// Best first. Those before `next` are taken.
    pub actions: Vec<Ranked<G::Action>>,
    pub next: AtomicUsize,
    pub helpers: AtomicUsize,
    pub is_cut: AtomicBool,
    pub found: Mutex<Found<G::Action>>,
}

impl<G: Rules> Split<G> {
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

/// A helper's part in a split. It ends even in a panic, or the split's owner would wait for ever.
pub struct Enlistment<G: Rules>(pub Arc<Split<G>>);

impl<G: Rules> Drop for Enlistment<G> {
    fn drop(&mut self) {
        self.0.helpers.fetch_sub(1, Release);
    }
}

pub struct Splits<G: Rules> {
    pub has_helpers: bool,
    /// The splits that each thread owns.
    open: Vec<CachePadded<Stack<G>>>,
    /// Changes when a split opens, so that idle threads need not keep taking the locks.
    offers: CachePadded<AtomicU64>,
    /// Changes when some thread's work may have become pointless.
    alarms: CachePadded<AtomicU64>,
}

impl<G: Rules> Splits<G> {
    pub fn new(threads: usize) -> Self {
        let open = (0..threads).map(|_| CachePadded::default()).collect();
        Self {
            has_helpers: threads > 1,
            open,
            offers: CachePadded::default(),
            alarms: CachePadded::default(),
        }
    }

    #[inline(always)]
    pub fn alarms(&self) -> u64 {
        self.alarms.load(Acquire)
    }

    pub fn raise_alarm(&self) {
        self.alarms.fetch_add(1, Release);
    }

    pub fn offers(&self) -> u64 {
        self.offers.load(Acquire)
    }

    pub fn offer(&self, thread: usize, split: Arc<Split<G>>) {
        self.open[thread].lock().push(split);
        self.offers.fetch_add(1, Release);
    }

    /// Takes back the thread's latest offer.
    pub fn withdraw(&self, thread: usize) {
        self.open[thread].lock().pop();
    }

    /// Signs up for the most promising split, which must lie under `within` if that is given.
    pub fn enlist(&self, within: Option<&Split<G>>) -> Option<Enlistment<G>> {
        let is_allowed =
            |split: &Split<G>| within.is_none_or(|top| split.lineage().any(|above| std::ptr::eq(above, top)));
        let candidates = self.open.iter().filter_map(|open| {
            open.lock()
                .iter()
                .filter(|split| split.has_work() && is_allowed(split))
                .max_by_key(|split| split.task.depth)
                .cloned()
        });
        let split = candidates.max_by_key(|split| split.task.depth)?;
        // Taking an action publishes this count, so an owner that finds none left sees its helpers.
        split.helpers.fetch_add(1, Relaxed);
        Some(Enlistment(split))
    }
}
