//! What a search is asked, and what it answers.

use std::time::Duration;

use super::{Gauge, Selectivity};
use crate::game::{Key, Move, Position, Score};
use crate::search::Tuning;

/// No search goes deeper.
pub const MAX_DEPTH: u32 = 120;

/// The first limit reached ends the search, though not before it has looked one move ahead if that is quick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
    /// No new iteration starts after this.
    pub soft_time: Option<Duration>,
}

impl Limits {
    /// Whichever of the two sets of limits comes first.
    pub fn tightest(self, other: Self) -> Self {
        fn least<T: Ord>(first: Option<T>, second: Option<T>) -> Option<T> {
            first.into_iter().chain(second).min()
        }
        Self {
            depth: least(self.depth, other.depth),
            nodes: least(self.nodes, other.nodes),
            time: least(self.time, other.time),
            soft_time: least(self.soft_time, other.soft_time),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// The best move that the limits allow.
    #[default]
    Best,
    /// The exact value.
    Solve,
    /// Only whether the position is won, drawn or lost.
    Result,
    /// Only whether the final score is above this, in one pass that starts with no knowledge: to count its nodes.
    Above(Score),
}

/// Asked many times a millisecond, from any thread, whether the search should end.
pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// The exact score of a position, if a tablebase holds it.
pub type Tablebases<'a> = &'a (dyn Fn(&Position) -> Option<Score> + Sync);

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub goal: Goal,
    pub limits: Limits,
    /// How many of the best moves get an exact score and a line.
    pub lines: usize,
    pub selectivity: Selectivity,
    pub tuning: Tuning,
    /// Positions that the game has been through twice: once more is a draw.
    pub seen_twice: &'a [Key],
    pub oracle: Option<Tablebases<'a>>,
    pub stop: Stop<'a>,
    /// A new one, which the search keeps up to date.
    pub gauge: Option<&'a Gauge>,
}

impl Request<'_> {
    pub fn new(goal: Goal, limits: Limits) -> Self {
        let (selectivity, tuning) = Default::default();
        Self {
            goal,
            limits,
            lines: 1,
            selectivity,
            tuning,
            seen_twice: &[],
            oracle: None,
            stop: &|| false,
            gauge: None,
        }
    }
}

/// What a score is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Certainty {
    /// It comes from the evaluation.
    Heuristic,
    /// It comes from the end of the game, but unlikely lines were skipped.
    Selective(Selectivity),
    /// Its sign is proven.
    Sign,
    Exact,
}

impl Certainty {
    pub fn is_proof(self) -> bool {
        matches!(self, Self::Sign | Self::Exact)
    }
}

impl std::fmt::Display for Certainty {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Certainty::Heuristic => f.pad("heuristic"),
            Certainty::Selective(selectivity) => f.pad(&format!("selective-{}", selectivity.percent())),
            Certainty::Sign => f.pad("bound"),
            Certainty::Exact => f.pad("exact"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub score: Score,
    /// Empty in a finished game.
    pub moves: Vec<Move>,
}

#[derive(Clone, Debug)]
pub struct Report {
    /// Best first; never empty.
    pub lines: Vec<Line>,
    pub depth: u32,
    pub certainty: Certainty,
    pub nodes: u64,
    pub elapsed: Duration,
}

impl Report {
    pub fn without_search(score: Score, best: Option<Move>, certainty: Certainty) -> Self {
        let lines = vec![Line { score, moves: best.into_iter().collect() }];
        Self { lines, depth: 0, certainty, nodes: 0, elapsed: Duration::ZERO }
    }

    pub fn score(&self) -> Score {
        self.lines[0].score
    }

    /// The move that starts each line, with its score.
    pub fn first_moves(&self) -> impl Iterator<Item = (Move, Score)> {
        self.lines.iter().filter_map(|line| Some((*line.moves.first()?, line.score)))
    }

    pub fn best(&self) -> Option<Move> {
        self.lines[0].moves.first().copied()
    }
}
