use super::{Contest, Tuning};
use crate::cpu::Cpu;
use crate::game::{Rules, Score, Work};

/// The number of distinct values of [`SearchProfile::history_slot`].
pub const HISTORY_SLOTS: usize = 1 << 13;

/// How a family of games is searched: which techniques pay there, and in what measure.
/// The provided methods switch a technique off.
pub trait SearchProfile: Rules {
    /// Memory that each search thread keeps for [`SearchProfile::solve`].
    type SolverCache: Default + Send + 'static;

    /// Captures are followed past the depth.
    const QUIESCENCE: bool;
    /// A game ends in a win or a loss, whose score counts the plies to it.
    const MATE_SCORES: bool;
    /// Wins are proven by passes without the evaluation, under transposition keys of their own.
    const PROOF_PASSES: bool;
    /// Nodes ask the request's tablebases.
    const TABLEBASE_PROBES: bool;
    /// A node looks up all its children before it searches one (enhanced transposition cut-offs).
    const TRANSPOSITION_CUTOFFS: bool;
    /// The least depth that is worth a place in the transposition table.
    const STORED_FROM: i32;
    /// How far the aspiration window first reaches on each side of the last score.
    const ASPIRATION_WIDTH: Score;
    /// [`SearchProfile::solve`] takes over from the search when at most this many moves are left.
    const SOLVER_REACH: i32 = 0;

    /// Final scores are multiples of this.
    fn grain(&self) -> Score {
        1
    }

    /// What the opponent must be held to, for the side to move to finish above `alpha`.
    #[inline(always)]
    fn ceiling(&self, alpha: Score) -> Score {
        -alpha - self.grain()
    }

    /// Actions of one side that share a slot share their record of cut-offs.
    fn history_slot(&self, action: Self::Action) -> usize;

    /// A cheap guess at how good `action` is: higher is searched earlier. History adds up to ±1024.
    fn rank_action(&self, state: &Self::State, action: Self::Action) -> i32;

    /// How deeply to search the children just to order them, or `None` to rank the actions alone.
    fn preview_depth(_tuning: &Tuning, _depth: i32) -> Option<i32> {
        None
    }

    /// The rank of a child whose static eval is `lead` above `alpha`.
    fn rank_child(&self, _cpu: impl Cpu, _tuning: &Tuning, _child: &Self::State, _lead: Score) -> i32 {
        0
    }

    /// What a preview adds to a child's rank by finding it `lead` above `alpha`, and not `static_lead`.
    fn preview_bonus(_static_lead: Score, _lead: Score) -> i32 {
        0
    }

    /// A preview need not tell apart scores that lie further than this outside the window.
    const PREVIEW_MARGIN: Score = 0;

    /// A child that ranks this far below the first is not worth a preview of `depth`.
    fn hopeless_gap(_depth: i32) -> i32 {
        0
    }

    /// Late move reductions: how much less deeply the `number`th action, from 0, is searched at first.
    fn late_move_reduction(
        &self,
        _tuning: &Tuning,
        _before: &Self::State,
        _after: &Self::State,
        _depth: i32,
        _number: usize,
        _is_pv: bool,
    ) -> i32 {
        0
    }

    /// How far above `beta` the static eval must lie to stand for a search of `depth`, where no error model says.
    fn futility_margin(_depth: i32) -> Option<Score> {
        None
    }

    /// The share of its usual time, in percent, for a move whose best action is so contested.
    fn time_share(_tuning: &Tuning, _contest: Contest) -> u32 {
        100
    }

    /// The final score with perfect play, or a bound on it: above `alpha` exactly if that score is.
    fn solve(
        &self,
        _cpu: impl Cpu,
        _state: &Self::State,
        _alpha: Score,
        _cache: &mut Self::SolverCache,
        _nodes: &mut u64,
    ) -> Option<Score> {
        None
    }

    /// After this, [`SearchProfile::solve`] visits the same nodes as with a new cache.
    fn clear_solver_cache(cache: &mut Self::SolverCache) {
        *cache = Self::SolverCache::default();
    }

    /// The work of refuting `state` if that is neither close nor lopsided: a guess that needs no evaluator.
    fn safe_work(&self, _cpu: impl Cpu, _state: &Self::State) -> Work {
        0
    }

    /// A proven upper bound on the final score, if one that is at most `alpha` is cheap to find.
    fn stability_cutoff(&self, _cpu: impl Cpu, _state: &Self::State, _alpha: Score) -> Option<Score> {
        None
    }
}
