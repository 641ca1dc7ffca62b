use std::any::Any;
use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use super::split::Splits;
use super::transposition::TranspositionTable;
use super::worker::{Memory, Shared, Worker};
use super::{Goal, Limits, Report, Request};
use crate::Instant;
use crate::cpu::{Cpu, with_widest_cpu};
use crate::game::Evaluator;
use crate::search::SearchProfile;

/// The table has few generations, so tiny searches share one.
const AGEING_NODES: u64 = 20_000;

/// What a small search uses of the table: one huge page, which stays in the processor's cache.
const SMALL_BYTES: usize = 2 << 20;

/// Such a search needs neither more threads nor much of the table: it is over before they help.
fn is_small(limits: Limits) -> bool {
    limits.depth.is_some_and(|depth| depth <= 5) || limits.nodes.is_some_and(|nodes| nodes <= 20_000)
}

/// As much of the table as a solve can fill. The rest would cost more to map than the solve takes.
fn bytes_to_solve(moves_left: i32) -> usize {
    /// A solve of this many moves fits a small table, and each further move doubles it.
    const SMALL_SOLVE: i32 = 21;
    SMALL_BYTES.saturating_mul(2_usize.saturating_pow((moves_left - SMALL_SOLVE).max(0) as u32))
}

/// Stops the whole search when one thread leaves it, whether with the result or in a panic.
struct StopOnExit<'a, G: SearchProfile, E>(&'a Shared<'a, G, E>);

impl<G: SearchProfile, E> Drop for StopOnExit<'_, G, E> {
    fn drop(&mut self) {
        self.0.stop();
    }
}

/// The table and threads that searches run on.
pub struct Searcher {
    table: TranspositionTable,
    /// Of the game that the table and the memories know. Without one, the next search clears the memories.
    rules_hash: Option<u64>,
    /// The most of the table that a search has needed since it was cleared. Less would lose its entries.
    bytes_needed: usize,
    nodes_since_ageing: u64,
    /// The threads beside the caller's.
    helpers: Option<rayon::ThreadPool>,
    /// For each thread, its `Memory` for the present game.
    memories: Vec<Box<dyn Any + Send>>,
}

impl Searcher {
    pub fn new(threads: usize, table_bytes: usize) -> io::Result<Self> {
        let helpers = (threads > 1).then(|| crate::threads::pool(threads - 1)).transpose()?;
        Ok(Self {
            table: TranspositionTable::new(table_bytes)?,
            rules_hash: None,
            bytes_needed: 0,
            nodes_since_ageing: 0,
            helpers,
            memories: Vec::new(),
        })
    }

    /// Forgets everything, so that the next search runs as in a new `Searcher`.
    pub fn clear(&mut self) {
        self.table.clear();
        self.rules_hash = None;
        self.bytes_needed = 0;
        self.nodes_since_ageing = 0;
    }

    /// Does ahead of time what would slow down the first search with these limits.
    pub fn prepare(&mut self, limits: Limits) {
        if !is_small(limits) {
            self.table.touch(Duration::from_secs(1));
        }
    }

    /// Searches `root`, telling `progress` the result of each iteration.
    ///
    /// A panic in any thread stops the others, and then goes on in the caller.
    // Never inlined, so that other crates use the copies in this one and do not compile their own.
    #[inline(never)]
    pub fn search<G: SearchProfile + 'static, E: Evaluator<G> + 'static>(
        &mut self,
        game: &G,
        evaluator: &E,
        root: G::State,
        request: Request,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let rules_hash = game.spec().rules_hash;
        if self.rules_hash.is_some_and(|known| known != rules_hash) {
            self.clear();
        }
        if let Goal::Above(_) = request.goal {
            self.table.clear();
        }
        self.memories.retain(|memory| memory.is::<Memory<G, E>>());
        if self.rules_hash.replace(rules_hash).is_none() {
            let memories =
                self.memories.iter_mut().filter_map(|memory| memory.downcast_mut::<Memory<G, E>>());
            memories.for_each(|memory| memory.clear(root));
        }
        let report = with_widest_cpu!(E::GAINS_FROM_AVX512, cpu => self.search_on(cpu, game, evaluator, root, request, progress));
        self.nodes_since_ageing += report.nodes;
        if self.nodes_since_ageing >= AGEING_NODES {
            self.nodes_since_ageing = 0;
            self.table.age();
        }
        report
    }

    fn search_on<G: SearchProfile + 'static, E: Evaluator<G> + 'static>(
        &mut self,
        cpu: impl Cpu,
        game: &G,
        evaluator: &E,
        root: G::State,
        request: Request,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let started = Instant::now();
        let helpers = self.helpers.as_ref().filter(|_| !is_small(request.limits));
        let threads = 1 + helpers.map_or(0, rayon::ThreadPool::current_num_threads);
        let to_solve = game.moves_left(&root).filter(|_| request.goal != Goal::Best);
        self.bytes_needed = self.bytes_needed.max(to_solve.map_or(usize::MAX, bytes_to_solve));
        self.table.use_at_most(if is_small(request.limits) { SMALL_BYTES } else { self.bytes_needed });
        while self.memories.len() < threads {
            self.memories.push(Box::new(Memory::<G, E>::new(root)));
        }
        let nodes = AtomicU64::new(0);
        let shared = &Shared {
            game,
            evaluator,
            table: &self.table,
            request,
            started,
            splits: Splits::new(threads),
            nodes: request.gauge.map_or(&nodes, |gauge| &gauge.nodes),
            may_stop: AtomicBool::new(false),
            stopped: AtomicBool::new(false),
        };
        let memories = self.memories.iter_mut().filter_map(|memory| memory.downcast_mut());
        let mut workers = memories
            .take(threads)
            .enumerate()
            .map(|(number, memory)| Worker::new(cpu, number, shared, memory));
        let mut leader = workers.next().expect("there is a memory for each thread");
        let Some(helpers) = helpers else { return leader.deepen(root, progress) };

        let report = helpers.in_place_scope(|scope| {
            for mut helper in workers {
                scope.spawn(move |_| {
                    let _stop = StopOnExit(shared);
                    helper.help_until(None, || shared.stopped.load(Relaxed));
                    helper.count_nodes();
                });
            }
            let _stop = StopOnExit(shared);
            leader.deepen(root, progress)
        });
        Report { nodes: shared.nodes.load(Relaxed), ..report }
    }
}
