//! The state of one search: what its threads share, and what each keeps to itself.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::eval_stack::EvalStack;
use super::favourite::Favourite;
use super::history::History;
use super::node::{Aborted, Mode};
use super::split::{Split, Splits};
use super::transposition::TranspositionTable;
use super::{MAX_PLY, Request};
use crate::Instant;
use crate::cpu::Cpu;
use crate::game::{Estimate, Evaluator, Key, Ranked, Score};
use crate::search::{SearchProfile, Tuning};

/// Nodes between looks at the clock.
pub(super) const POLL_INTERVAL: u64 = 256;
/// More than an ordinary first pass needs.
const GRACE_NODES: u64 = 20_000;
/// A list of more actions than this is long. No built-in game has one.
pub const LONG_LIST: usize = 512;
/// For this many nodes the search looks far more often, since the first write to each page of the
/// table can take milliseconds.
const WATCHFUL_NODES: u64 = 50_000;
/// Nodes between additions to the count that all threads share.
const COUNT_INTERVAL: u64 = 2048;

pub struct Shared<'a, G: SearchProfile, E> {
    pub game: &'a G,
    pub evaluator: &'a E,
    pub table: &'a TranspositionTable,
    pub request: Request<'a>,
    pub started: Instant,
    pub splits: Splits<G>,
    pub nodes: &'a AtomicU64,
    /// Set once the first pass is done.
    pub may_stop: AtomicBool,
    pub stopped: AtomicBool,
}

impl<G: SearchProfile, E> Shared<'_, G, E> {
    /// Whether a search of that many nodes has reached a limit, or has been told to stop.
    #[inline(always)]
    pub fn is_over(&self, nodes: u64) -> bool {
        let limits = &self.request.limits;
        limits.nodes.is_some_and(|limit| nodes >= limit)
            || limits.time.is_some_and(|limit| self.started.elapsed() >= limit)
            || (self.request.stop)()
    }

    /// Makes every thread give up its work.
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
        self.splits.raise_alarm();
    }
}

/// The lists of one ply. They keep their capacity, so that a node allocates nothing.
pub struct Frame<A> {
    pub actions: Vec<Ranked<A>>,
    pub line: Vec<A>,
}

/// What a thread keeps from one search to the next.
pub struct Memory<G: SearchProfile, E: Evaluator<G>> {
    pub evals: EvalStack<G, E>,
    pub frames: Vec<Frame<G::Action>>,
    pub history: History<G::Action>,
    pub solver_cache: G::SolverCache,
    /// The position at each ply of the line being searched.
    pub path: [u64; MAX_PLY],
}

impl<G: SearchProfile, E: Evaluator<G>> Memory<G, E> {
    pub fn new(root: G::State) -> Self {
        let frames = (0..=MAX_PLY).map(|_| Frame { actions: Vec::new(), line: Vec::new() }).collect();
        Self {
            evals: EvalStack::new(root),
            frames,
            history: History::new(),
            solver_cache: G::SolverCache::default(),
            path: [0; MAX_PLY],
        }
    }

    /// Makes it as good as new, without giving up the pages of the solver's cache.
    pub fn clear(&mut self, root: G::State) {
        G::clear_solver_cache(&mut self.solver_cache);
        *self = Self { solver_cache: std::mem::take(&mut self.solver_cache), ..Self::new(root) };
    }
}

pub struct Worker<'a, G: SearchProfile, E: Evaluator<G>, C> {
    pub cpu: C,
    /// Which of the search's threads this is.
    pub number: usize,
    pub game: &'a G,
    pub shared: &'a Shared<'a, G, E>,
    pub memory: &'a mut Memory<G, E>,
    pub mode: Mode,
    /// The innermost split that this thread is working under.
    pub split: Option<Arc<Split<G>>>,
    /// The value of [`Splits::alarms`] when this thread last found its work still wanted.
    pub alarms_seen: u64,
    /// Nodes not yet added to the shared count.
    pub nodes: u64,
    next_poll: u64,
    /// The limits do not end the first pass before this many nodes.
    grace_nodes: u64,
    /// Root actions that already have their line or mirror another, and the one to try first.
    pub excluded: Vec<G::Action>,
    pub root_first: Option<G::Action>,
    /// The score of `frames[0].line`, which outlives an aborted iteration.
    pub root_score: Score,
    /// When that line was found.
    pub root_found: Instant,
    pub favourite: Favourite<G::Action>,
}

impl<'a, G: SearchProfile, E: Evaluator<G>, C: Cpu> Worker<'a, G, E, C> {
    pub fn new(cpu: C, number: usize, shared: &'a Shared<'a, G, E>, memory: &'a mut Memory<G, E>) -> Self {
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
            grace_nodes: GRACE_NODES,
            excluded: Vec::new(),
            root_first: None,
            root_score: 0,
            root_found: shared.started,
            favourite: Favourite::new(),
        }
    }

    /// The position after `action`, which becomes that of the ply after `ply`.
    #[inline(always)]
    pub fn child(&mut self, state: &G::State, action: G::Action, ply: usize) -> G::State {
        let child = self.game.play(self.cpu, state, action);
        self.memory.evals.push(ply + 1, &child);
        child
    }

    #[inline(always)]
    pub fn tuning(&self) -> &'a Tuning {
        &self.shared.request.tuning
    }

    /// `state` is the position of `ply`.
    #[inline(always)]
    pub fn estimate(&mut self, state: &G::State, ply: usize) -> Estimate {
        self.memory.evals.estimate(self.cpu, self.game, self.shared.evaluator, ply, state)
    }

    #[inline(always)]
    pub fn static_eval(&mut self, state: &G::State, ply: usize) -> Score {
        self.estimate(state, ply).score
    }

    /// The key that `state` is stored under. Proofs and guesses never share an entry.
    #[inline(always)]
    pub fn key(&self, state: &G::State) -> Key {
        const PROOF_SALT: Key = 0x6a09_e667_f3bc_c908_bb67_ae85_84ca_a73b;
        self.game.key(state) ^ if G::PROOF_PASSES && self.mode.proving { PROOF_SALT } else { 0 }
    }

    #[inline(always)]
    pub fn check_in(&mut self) -> Result<(), Aborted> {
        if self.nodes >= self.next_poll {
            self.poll();
        }
        if self.shared.splits.alarms() == self.alarms_seen { Ok(()) } else { self.answer_alarm() }
    }

    /// A long list costs as much as many nodes, and counts as them, so that the limits hold in any game.
    #[inline(always)]
    pub fn charge_for_list(&mut self, length: usize) {
        if length > LONG_LIST {
            (self.nodes, self.grace_nodes) = (self.nodes + length as u64, 0);
        }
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
        let shared = self.shared;
        let nodes = shared.nodes.load(Relaxed) + self.nodes;
        self.next_poll = self.nodes + if nodes < WATCHFUL_NODES { 8 } else { POLL_INTERVAL };
        if shared.is_over(nodes) && (shared.may_stop.load(Relaxed) || nodes >= self.grace_nodes) {
            shared.stop();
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
