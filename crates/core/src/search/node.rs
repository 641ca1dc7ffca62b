//! What a node of the search is asked, and what it finds.

use super::{SearchProfile, Selectivity};
use crate::game::{DECISIVE, Ranked, Score, WIN, Work, work_of};

/// What a node is expected to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeType {
    /// A PV node finds its exact score and line. No other has a window that is not null.
    Pv,
    /// Find one action that is good enough.
    Cut,
    /// Show that no action is good enough.
    All,
}

/// What is asked of a node: its score if inside `alpha..beta`, else a bound on it.
#[derive(Clone, Copy, Debug)]
pub struct Task {
    pub alpha: Score,
    pub beta: Score,
    pub depth: i32,
    pub ply: usize,
    pub node_type: NodeType,
    /// What it is expected to cost. This means something only when solving.
    pub work: Work,
}

impl Task {
    /// The same question, put to the opponent after an action that costs `depth`.
    #[inline(always)]
    pub fn reply(self, depth: i32) -> Self {
        let node_type = match self.node_type {
            NodeType::Pv => NodeType::Pv,
            NodeType::Cut => NodeType::All,
            NodeType::All => NodeType::Cut,
        };
        Self {
            alpha: -self.beta,
            beta: -self.alpha,
            depth: self.depth - depth,
            ply: self.ply + 1,
            node_type,
            work: self.work,
        }
    }

    /// With the work that one of `count` actions is expected to take.
    #[inline(always)]
    pub fn share<G: SearchProfile>(self, ranked: Ranked<G::Action>, count: usize) -> Self {
        let work = match self.node_type {
            _ if G::SOLVER_REACH == 0 => self.work,
            NodeType::All => self.work - work_of(count as f32),
            // The action from the table has no rank.
            NodeType::Cut if ranked.rank < 0 => -ranked.rank,
            _ => self.work,
        };
        Self { work, ..self }
    }

    /// Asks only whether the score is above `alpha`, given that scores are `grain` apart.
    #[inline(always)]
    pub fn above(self, alpha: Score, grain: Score, node_type: NodeType) -> Self {
        Self { alpha, beta: alpha + grain, node_type, ..self }
    }
}

/// The search was stopped, or another thread made this subtree pointless.
#[derive(Debug)]
pub struct Aborted;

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

/// The best that a node's actions have yielded so far.
#[derive(Clone, Copy)]
pub struct Best<A> {
    pub score: Score,
    /// `None` until an action beats `alpha`.
    pub action: Option<Ranked<A>>,
}

/// Mate-distance adjustment: recounts a win or loss from a position `plies` earlier.
/// Other scores and open bounds stay.
#[inline(always)]
pub fn adjust_mate_distance(score: Score, plies: i32) -> Score {
    if (DECISIVE + 1..=WIN).contains(&score.abs()) { score - score.signum() * plies } else { score }
}

pub fn nearest_multiple(score: Score, grain: Score) -> Score {
    (score + grain / 2).div_euclid(grain) * grain
}
