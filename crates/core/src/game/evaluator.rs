use super::{Estimate, Ranked, Rules, Score, Work};
use crate::cpu::{Cpu, with_cpu, with_widest_cpu};

/// The static eval of a game's positions. The rules own none, so a game can have several.
pub trait Evaluator<R: Rules>: Send + Sync {
    /// What is updated incrementally along a line of play, on a stack that the search keeps.
    type Accumulator: Copy + Send + bytemuck::Zeroable;
    /// The same for [`Evaluator::proof_work`].
    type WorkAccumulator: Copy + bytemuck::Zeroable;

    /// Whether searches with it are compiled for AVX-512 too.
    const GAINS_FROM_AVX512: bool = false;

    /// Computes the accumulator of `state` from scratch.
    fn refresh(&self, state: &R::State) -> Self::Accumulator;

    /// The accumulator of `after`, given that of `before`, which is one action earlier.
    fn update(
        &self,
        accumulator: &Self::Accumulator,
        before: &R::State,
        after: &R::State,
    ) -> Self::Accumulator;

    /// Whether the search should remember static evals. It always does where there is an accumulator.
    fn is_worth_caching(&self) -> bool {
        false
    }

    /// A guess inside `±DECISIVE`; for a finished game it may be the final score.
    fn estimate(
        &self,
        cpu: impl Cpu,
        rules: &R,
        state: &R::State,
        accumulator: &Self::Accumulator,
    ) -> Estimate;

    /// The guess for a position that is on no line of a search.
    fn static_eval(&self, rules: &R, state: &R::State) -> Score {
        with_widest_cpu!(Self::GAINS_FROM_AVX512, cpu => cpu.run(
            #[inline(always)]
            || self.estimate(cpu, rules, state, &self.refresh(state)).score
        ))
    }

    fn has_policy(&self) -> bool {
        false
    }

    /// Has the policy give each of `actions`, none of which is a pass, its doubt. Their ranks are lost.
    fn doubt(
        &self,
        _cpu: impl Cpu,
        _rules: &R,
        _state: &R::State,
        _accumulator: &Self::Accumulator,
        _actions: &mut [Ranked<R::Action>],
    ) {
    }

    fn refresh_work(&self, _state: &R::State) -> Self::WorkAccumulator {
        bytemuck::Zeroable::zeroed()
    }

    fn update_work(
        &self,
        accumulator: &Self::WorkAccumulator,
        _before: &R::State,
        _after: &R::State,
    ) -> Self::WorkAccumulator {
        *accumulator
    }

    /// The work of proving that the final score of `state` is at most `alpha`. Only a game with a solver is asked.
    fn proof_work(
        &self,
        _cpu: impl Cpu,
        _rules: &R,
        _state: &R::State,
        _accumulator: &Self::WorkAccumulator,
        _alpha: Score,
    ) -> Work {
        0
    }

    /// The same for a position that is on no line of a search.
    fn static_work(&self, rules: &R, state: &R::State, alpha: Score) -> Work {
        with_cpu!(cpu => cpu.run(
            #[inline(always)]
            || self.proof_work(cpu, rules, state, &self.refresh_work(state), alpha)
        ))
    }

    /// How a `deep` search's score differs from a `shallow` one's, at the usual spread. `None` turns ProbCut off.
    fn discrepancy(&self, _rules: &R, _state: &R::State, _shallow: i32, _deep: i32) -> Option<Discrepancy> {
        None
    }
}

/// A normal distribution of a difference between scores.
#[derive(Clone, Copy, Debug)]
pub struct Discrepancy {
    pub mean: Score,
    pub sigma: Score,
}
