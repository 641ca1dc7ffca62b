//! The evaluator's state along the line being searched: a layer for each ply, updated only when asked.

use bytemuck::Zeroable;

use super::MAX_PLY;
use super::eval_cache::EvalCache;
use crate::cpu::Cpu;
use crate::game::{Estimate, Evaluator, Rules};

/// A cache line's alignment keeps each vector of the accumulator within one.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Layer<S, A> {
    accumulator: A,
    state: S,
    /// Whether `accumulator` is that of `state`. The root's always is.
    is_current: bool,
    static_eval: Option<Estimate>,
}

pub struct EvalStack<G: Rules, E: Evaluator<G>> {
    layers: Vec<Layer<G::State, E::Accumulator>>,
    pub cache: EvalCache,
}

impl<G: Rules, E: Evaluator<G>> EvalStack<G, E> {
    /// An evaluator without an accumulator needs no layers.
    const IS_INCREMENTAL: bool = size_of::<E::Accumulator>() > 0;

    pub fn new(state: G::State) -> Self {
        let layer = Layer { accumulator: Zeroable::zeroed(), state, is_current: false, static_eval: None };
        Self {
            layers: vec![layer; if Self::IS_INCREMENTAL { MAX_PLY + 1 } else { 0 }],
            cache: EvalCache::default(),
        }
    }

    /// Whether a static eval costs nothing the second time.
    #[inline(always)]
    pub fn remembers(evaluator: &E) -> bool {
        Self::IS_INCREMENTAL || evaluator.is_worth_caching()
    }

    /// Starts a line at `ply`, with no regard to the layers before it.
    #[inline(always)]
    pub fn set_root(&mut self, evaluator: &E, ply: usize, state: &G::State) {
        if Self::IS_INCREMENTAL {
            let accumulator = evaluator.refresh(state);
            self.layers[ply] = Layer { accumulator, state: *state, is_current: true, static_eval: None };
        }
    }

    /// `state` is one action after that of the ply before.
    #[inline(always)]
    pub fn push(&mut self, ply: usize, state: &G::State) {
        if Self::IS_INCREMENTAL {
            let layer = &mut self.layers[ply];
            (layer.state, layer.is_current, layer.static_eval) = (*state, false, None);
        }
    }

    /// That of the position which was last pushed at `ply`.
    #[inline(always)]
    pub fn accumulator(&mut self, evaluator: &E, ply: usize) -> &E::Accumulator {
        let layers = &mut self.layers[..=ply];
        let current = layers.iter().rposition(|layer| layer.is_current).expect("the root is");
        for next in current + 1..=ply {
            let [before, after] = &mut layers[next - 1..=next] else { unreachable!() };
            after.accumulator = evaluator.update(&before.accumulator, &before.state, &after.state);
            after.is_current = true;
        }
        &layers[ply].accumulator
    }

    /// The static eval of `state`, which was last pushed at `ply`.
    #[inline(always)]
    pub fn estimate(
        &mut self,
        cpu: impl Cpu,
        game: &G,
        evaluator: &E,
        ply: usize,
        state: &G::State,
    ) -> Estimate {
        if !Self::IS_INCREMENTAL {
            let key = evaluator.is_worth_caching().then(|| game.key(state));
            if let Some(key) = key
                && let Some(known) = self.cache.probe(key)
            {
                return known;
            }
            let estimate = evaluator.estimate(cpu, game, state, &Zeroable::zeroed());
            if let Some(key) = key {
                self.cache.store(key, estimate);
            }
            return estimate;
        }
        if let Some(known) = self.layers[ply].static_eval {
            return known;
        }
        // Not inlined: many places in a node ask, and this is most of the node's code.
        cpu.run(
            #[inline(always)]
            move || {
                let key = game.key(state);
                if let Some(known) = self.cache.probe(key) {
                    return *self.layers[ply].static_eval.insert(known);
                }
                let estimate = evaluator.estimate(cpu, game, state, self.accumulator(evaluator, ply));
                self.cache.store(key, estimate);
                *self.layers[ply].static_eval.insert(estimate)
            },
        )
    }
}
