//! What the moves of a null-window solve will cost: the evaluator's guess, and a look ahead that improves on it.
//!
//! The look ahead is that of proof numbers. The prover needs only its cheapest move, and then an answer to
//! every reply, so work is a minimum at one ply and a sum at the next.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::eval_cache::EvalCache;
use super::transposition::TranspositionTable;
use super::worker::POLL_INTERVAL;
use super::{SearchProfile, Selectivity};
use crate::cpu::Cpu;
use crate::game::{DOUBLING, Evaluator, HOPELESS, Key, Ranked, Score, Work, nodes_of, work_of};

/// A move that seems dearer than another by less than this may still be the cheaper.
const DOUBT: Work = 3 * DOUBLING / 4;
/// A proof that is no larger takes less time than the search for a cheaper one.
const TRIFLE: Work = 7 * DOUBLING;
/// The percentage of a guess that a look ahead leaves standing.
const GUESS_SHARE: i32 = 10;
/// What it adds that a search, perhaps a selective one, has failed to prove a position.
const KNOWN_FAILURE: Work = 4 * DOUBLING;

/// A position with what the evaluator keeps of it.
pub struct Situation<G: SearchProfile, E: Evaluator<G>> {
    pub accumulator: E::WorkAccumulator,
    pub state: G::State,
}

/// The rank of each is minus its work.
type Actions<A> = SmallVec<[Ranked<A>; 24]>;

pub struct Forecast<'a, G, E, C> {
    pub cpu: C,
    pub game: &'a G,
    pub evaluator: &'a E,
    pub cache: &'a mut EvalCache,
    /// What it has proven costs nothing more.
    pub table: Option<&'a TranspositionTable>,
    /// The prover must score more than this.
    pub alpha: Score,
    /// A proof that seems cheaper is not looked into.
    pub negligible: Work,
    /// The positions that the evaluator was asked about.
    pub nodes: u64,
    /// Whether the search must end, given `nodes`. A deep look ahead takes seconds, so it asks.
    pub is_over: &'a dyn Fn(u64) -> bool,
    next_poll: u64,
    is_abandoned: bool,
}

impl<'a, G: SearchProfile, E: Evaluator<G>, C: Cpu> Forecast<'a, G, E, C> {
    #[inline(always)]
    pub fn new(cpu: C, game: &'a G, evaluator: &'a E, cache: &'a mut EvalCache, alpha: Score) -> Self {
        Self {
            cpu,
            game,
            evaluator,
            cache,
            table: None,
            alpha,
            negligible: 0,
            nodes: 0,
            is_over: &|_| false,
            next_poll: POLL_INTERVAL,
            is_abandoned: false,
        }
    }

    #[cold]
    fn poll(&mut self) {
        self.is_abandoned = (self.is_over)(self.nodes);
        self.next_poll = if self.is_abandoned { u64::MAX } else { self.nodes + POLL_INTERVAL };
    }

    #[inline(always)]
    pub fn child(&self, parent: &Situation<G, E>, action: G::Action) -> Situation<G, E> {
        let state = self.game.play(self.cpu, &parent.state, action);
        Situation {
            accumulator: self.evaluator.update_work(&parent.accumulator, &parent.state, &state),
            state,
        }
    }

    #[inline(always)]
    pub fn actions(&self, state: &G::State) -> Actions<G::Action> {
        let mut actions = Actions::new();
        self.game.for_each_action(
            self.cpu,
            state,
            #[inline(always)]
            |action| actions.push(Ranked::new(action, 0)),
        );
        actions
    }

    /// Apart from the static evals, and from the work for another `alpha` or number of `plies`.
    #[inline(always)]
    fn cache_key(&self, key: Key, plies: i32) -> Key {
        let salt = ((self.alpha << 8 | plies << 1 | 1) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        key ^ (Key::from(salt >> 32) << 64 | Key::from(salt))
    }

    /// The evaluator's guess for the prover's move from `parent` to `child`.
    #[inline(always)]
    pub fn guess(&mut self, parent: &Situation<G, E>, child: &G::State) -> Work {
        let key = self.cache_key(self.game.key(child), 0);
        if let Some(known) = self.cache.probe(key) {
            return known;
        }
        self.nodes += 1;
        let accumulator = self.evaluator.update_work(&parent.accumulator, &parent.state, child);
        let ceiling = self.game.ceiling(self.alpha);
        let work = self.evaluator.proof_work(self.cpu, self.game, child, &accumulator, ceiling);
        self.cache.store(key, work);
        work
    }

    /// Ranks the prover's `actions` without looking ahead, and returns the least work.
    ///
    /// The evaluator is not asked about one that would be dear even if it were safe.
    #[inline(always)]
    pub fn rank(&mut self, node: &Situation<G, E>, actions: &mut [Ranked<G::Action>]) -> Work {
        self.cpu.run(
            #[inline(always)]
            move || {
                let (mut children, mut fastest) = (SmallVec::<[_; 24]>::new(), (Work::MAX, 0));
                for (place, ranked) in actions.iter().enumerate() {
                    let child = self.game.play(self.cpu, &node.state, ranked.action);
                    let if_safe = self.game.safe_work(self.cpu, &child);
                    children.push((child, if_safe));
                    fastest = fastest.min((if_safe, place));
                }
                let ((least_if_safe, first), mut least) = (fastest, HOPELESS);
                for place in (first..actions.len()).chain(0..first) {
                    let (child, if_safe) = &children[place];
                    let may_pay = least > TRIFLE && *if_safe < least_if_safe.max(least) + DOUBT;
                    let work =
                        if place == first || may_pay { self.guess(node, child) } else { if_safe + DOUBLING };
                    (actions[place].rank, least) = (-work, least.min(work));
                }
                least
            },
        )
    }

    /// Ranks anew, by a look `depth` moves of the prover ahead, those ranked `actions` that may be the cheapest.
    /// Returns the least work.
    #[inline(always)]
    pub fn refine(&mut self, node: &Situation<G, E>, actions: &mut [Ranked<G::Action>], depth: i32) -> Work {
        actions.sort_by_key(|ranked| Reverse(ranked.rank));
        let mut least = HOPELESS;
        for ranked in actions {
            let guess = -ranked.rank;
            if guess >= least + DOUBT {
                break;
            }
            if guess > self.negligible {
                let sum = self.all_replies(&self.child(node, ranked.action), depth, least + DOUBT / 2);
                ranked.rank = -(sum + (guess - sum) * GUESS_SHARE / 100);
            }
            least = least.min(-ranked.rank);
        }
        least
    }

    /// The work of answering every reply. Once it is more than `enough`, the rest is not worked out.
    #[inline(always)]
    pub fn all_replies(&mut self, node: &Situation<G, E>, depth: i32, enough: Work) -> Work {
        self.cpu.run(
            #[inline(always)]
            move || {
                if self.nodes >= self.next_poll {
                    self.poll();
                }
                let replies = self.actions(&node.state);
                if replies.is_empty() {
                    return if -self.game.final_score(&node.state) > self.alpha { 0 } else { HOPELESS };
                }
                let mut sum = 1.0;
                for reply in &replies {
                    if sum > nodes_of(enough) || self.is_abandoned {
                        return work_of(1.5 * sum);
                    }
                    sum += nodes_of(self.cheapest(&self.child(node, reply.action), depth - 1));
                }
                work_of(sum)
            },
        )
    }

    /// The work of the prover's cheapest action.
    #[inline(always)]
    pub fn cheapest(&mut self, node: &Situation<G, E>, depth: i32) -> Work {
        let key = self.game.key(&node.state);
        if let Some(table) = self.table {
            table.prefetch(key);
        }
        let cache_key = self.cache_key(key, 2 * depth + 1);
        let work = match self.cache.probe(cache_key) {
            Some(known) => known,
            None => {
                let mut actions = self.actions(&node.state);
                let mut work = self.rank(node, &mut actions);
                if actions.is_empty() && self.game.final_score(&node.state) > self.alpha {
                    work = 0;
                } else if depth > 0 {
                    work = self.refine(node, &mut actions, depth);
                }
                if !self.is_abandoned {
                    self.cache.store(cache_key, work);
                }
                work
            }
        };
        let searched = self.table.and_then(|table| table.probe(key));
        match searched.filter(|entry| self.game.moves_left(&node.state) <= Some(entry.depth)) {
            Some(entry) if entry.lower > self.alpha && entry.selectivity == Selectivity::None => 0,
            Some(entry) if entry.upper <= self.alpha => work + KNOWN_FAILURE,
            _ => work,
        }
    }
}
