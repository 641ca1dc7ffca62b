//! The state of one search: what its threads share, and what each keeps to itself.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Instant;

use super::history::History;
use super::split::{Split, Splits};
use super::table::Table;
use super::{Request, Selectivity};
use crate::game::{Cpu, Game, Key, Score};

/// Room for the deepest search with a pass before every move, or with captures after it.
pub const MAX_PLY: usize = 256;
/// Nodes between looks at the clock.
const POLL_INTERVAL: u64 = 256;
/// More than an ordinary first pass needs.
const GRACE_NODES: u64 = 20_000;
/// For this many nodes the search looks far more often, since the first write to each page of the
/// table can take milliseconds.
const WATCHFUL_NODES: u64 = 50_000;
/// Nodes between additions to the count that all threads share.
const COUNT_INTERVAL: u64 = 2048;

/// The search was stopped, or another thread made this subtree pointless.
#[derive(Debug)]
pub struct Aborted;

pub struct Shared<'a, G: Game> {
    pub game: &'a G,
    pub table: &'a Table,
    pub request: Request<'a>,
    pub started: Instant,
    pub splits: Splits<G>,
    pub nodes: AtomicU64,
    /// Set once there is a move to answer with.
    pub may_stop: AtomicBool,
    pub stopped: AtomicBool,
}

/// A position with what the evaluation knows about it.
pub struct Node<G: Game> {
    pub state: G::State,
    pub features: G::Features,
}

/// How the present part of the tree is searched.
#[derive(Clone, Copy)]
pub struct Mode {
    pub selectivity: Selectivity,
    /// Only wins and losses count: no evaluation and no draw by repetition, so nothing found
    /// depends on the path to it.
    pub proving: bool,
    /// The score only steers the real search, so no line is needed.
    pub scouting: bool,
}

#[derive(Clone, Copy)]
pub struct Ranked<A> {
    pub action: A,
    /// Its place in the order of generation.
    pub index: u16,
    pub rank: i32,
}

/// The lists of one ply. They keep their capacity, so that a node allocates nothing.
pub struct Frame<A> {
    pub actions: Vec<Ranked<A>>,
    pub line: Vec<A>,
}

/// What a thread keeps from one search to the next.
pub struct Memory<G: Game> {
    pub frames: Vec<Frame<G::Action>>,
    pub history: History<G::Action>,
    pub scratch: G::Scratch,
    /// The position at each ply of the line being searched.
    pub path: [u64; MAX_PLY],
}

impl<G: Game> Memory<G> {
    pub fn new() -> Self {
        let frames = (0..=MAX_PLY).map(|_| Frame { actions: Vec::new(), line: Vec::new() }).collect();
        Self { frames, history: History::new(), scratch: G::Scratch::default(), path: [0; MAX_PLY] }
    }
}

pub struct Worker<'a, G: Game, C> {
    pub cpu: C,
    /// Which of the search's threads this is.
    pub number: usize,
    pub game: &'a G,
    pub shared: &'a Shared<'a, G>,
    pub memory: &'a mut Memory<G>,
    pub mode: Mode,
    /// The innermost split that this thread is working under.
    pub split: Option<Arc<Split<G>>>,
    /// The value of [`Splits::alarms`] when this thread last found its work still wanted.
    pub alarms_seen: u64,
    /// Nodes not yet added to the shared count.
    pub nodes: u64,
    next_poll: u64,
    /// The first pass cannot be given up, so past the limits it follows no more captures.
    pub is_overdue: bool,
    /// Root actions that already have their line, and the one to try first.
    pub excluded: Vec<G::Action>,
    pub root_first: Option<G::Action>,
    /// The score of `frames[0].line`, which outlives an aborted iteration.
    pub root_score: Score,
}

impl<'a, G: Game, C: Cpu> Worker<'a, G, C> {
    pub fn new(cpu: C, number: usize, shared: &'a Shared<'a, G>, memory: &'a mut Memory<G>) -> Self {
        Self {
            cpu,
            number,
            game: shared.game,
            shared,
            memory,
            mode: Mode { selectivity: shared.request.selectivity, proving: false, scouting: false },
            split: None,
            alarms_seen: 0,
            nodes: 0,
            next_poll: 0,
            is_overdue: false,
            excluded: Vec::new(),
            root_first: None,
            root_score: 0,
        }
    }

    #[inline(always)]
    pub fn child(&self, node: &Node<G>, action: G::Action) -> Node<G> {
        let state = self.game.play(self.cpu, &node.state, action);
        Node { state, features: self.game.advance(self.cpu, &node.features, &node.state, &state) }
    }

    /// The key that `state` is stored under. Proofs and guesses never share an entry.
    #[inline(always)]
    pub fn key(&self, state: &G::State) -> Key {
        const PROOF_SALT: Key = 0x6a09_e667_f3bc_c908_bb67_ae85_84ca_a73b;
        self.game.key(state) ^ if G::TACTICAL && self.mode.proving { PROOF_SALT } else { 0 }
    }

    #[inline(always)]
    pub fn check_in(&mut self) -> Result<(), Aborted> {
        if self.nodes >= self.next_poll {
            self.poll();
        }
        if self.shared.splits.alarms() == self.alarms_seen { Ok(()) } else { self.answer_alarm() }
    }

    pub fn count_nodes(&mut self) -> u64 {
        let nodes = std::mem::take(&mut self.nodes);
        self.next_poll = 0;
        self.shared.nodes.fetch_add(nodes, Relaxed) + nodes
    }

    #[cold]
    pub fn poll(&mut self) {
        if self.nodes >= COUNT_INTERVAL {
            self.count_nodes();
        }
        let (shared, limits) = (self.shared, &self.shared.request.limits);
        let nodes = shared.nodes.load(Relaxed) + self.nodes;
        self.next_poll = self.nodes + if nodes < WATCHFUL_NODES { 8 } else { POLL_INTERVAL };
        let is_over = limits.nodes.is_some_and(|limit| nodes >= limit)
            || limits.time.is_some_and(|limit| shared.started.elapsed() >= limit)
            || (shared.request.stop)();
        self.is_overdue = is_over && nodes >= GRACE_NODES;
        if is_over && shared.may_stop.load(Relaxed) {
            shared.stopped.store(true, Relaxed);
            shared.splits.raise_alarm();
        }
    }

    #[cold]
    pub fn answer_alarm(&mut self) -> Result<(), Aborted> {
        let alarms = self.shared.splits.alarms();
        if self.shared.stopped.load(Relaxed) || self.split.as_ref().is_some_and(|split| split.is_pointless())
        {
            return Err(Aborted);
        }
        self.alarms_seen = alarms;
        Ok(())
    }
}
