use super::{Cpu, Rules, Score};

/// The number of distinct values of [`Game::history_slot`].
pub const HISTORY_SLOTS: usize = 1 << 13;

/// What the search needs to know beyond the rules. The provided methods switch a technique off.
pub trait Game: Rules {
    /// What the evaluation carries along a line of play, to avoid recomputing it.
    type Features: Copy + Send + Sync;
    /// Memory that each search thread keeps for [`Game::solve`].
    type Scratch: Default + Send + 'static;

    /// The search follows captures past its depth, and reduces late quiet moves.
    const TACTICAL: bool;
    /// Final scores are multiples of this.
    const GRAIN: Score = 1;
    /// [`Game::solve`] takes over from the search when at most this many moves are left.
    const SOLVER_REACH: i32 = 0;

    fn features(&self, state: &Self::State) -> Self::Features;

    /// The features of `after`, which is one action later than `before`.
    fn advance(
        &self,
        cpu: impl Cpu,
        features: &Self::Features,
        before: &Self::State,
        after: &Self::State,
    ) -> Self::Features;

    /// A guess inside `±DECISIVE`; for a finished game it may be the final score.
    fn evaluate(&self, cpu: impl Cpu, state: &Self::State, features: &Self::Features) -> Score;

    /// The score of a finished game: a disc score, or `WIN`, `-WIN` or zero.
    fn final_score(&self, state: &Self::State) -> Score;

    /// Actions of one side that share a slot share their record of cut-offs.
    fn history_slot(&self, action: Self::Action) -> usize;

    /// A cheap guess at how good `action` is: higher is searched earlier. History adds up to ±1024.
    fn rank_action(&self, state: &Self::State, action: Self::Action) -> i32;

    /// A pass costs no depth.
    fn is_pass(&self, _action: Self::Action) -> bool {
        false
    }

    /// Whether the action that led from `before` to `after` took a man.
    fn captured(&self, _before: &Self::State, _after: &Self::State) -> bool {
        false
    }

    /// Visits the actions that take a man.
    fn for_each_capture(&self, _cpu: impl Cpu, _state: &Self::State, _visit: impl FnMut(Self::Action)) {}

    /// The most moves, passes aside, that the game can still last. A search that deep is exact.
    fn moves_left(&self, _state: &Self::State) -> Option<i32> {
        None
    }

    /// The final score with perfect play, or a bound on it: above `alpha` exactly if that score is.
    fn solve(
        &self,
        _cpu: impl Cpu,
        _state: &Self::State,
        _alpha: Score,
        _scratch: &mut Self::Scratch,
        _nodes: &mut u64,
    ) -> Option<Score> {
        None
    }

    /// A proven limit on the final score, if one that is at most `alpha` is cheap to find.
    fn ceiling(&self, _cpu: impl Cpu, _state: &Self::State, _alpha: Score) -> Option<Score> {
        None
    }

    /// How deeply to search the children just to order them, or `None` to rank the actions alone.
    fn preview_depth(
        &self,
        _cpu: impl Cpu,
        _state: &Self::State,
        _features: &Self::Features,
        _alpha: Score,
        _depth: i32,
    ) -> Option<i32> {
        None
    }

    /// What a child's position adds to its rank, on the scale of scores; `depth` is its parent's.
    fn rank_child(&self, _cpu: impl Cpu, _child: &Self::State, _depth: i32) -> i32 {
        0
    }

    /// The standard deviation of a `deep` search's score around a `shallow` one's, for ProbCut.
    fn spread(&self, _state: &Self::State, _shallow: i32, _deep: i32) -> Option<f32> {
        None
    }
}
