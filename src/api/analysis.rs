use std::time::Duration;

use qiju_core::game::{Layout, UNIT, plies_to_end};
use qiju_core::notation::write_moves;
use qiju_core::search::{Certainty, Goal, Report};
use qiju_core::{game, search};

/// What a position is worth to the side to move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Score {
    /// The lead in discs in Othello, and in men in a folk game. A proven draw is zero.
    Lead(f64),
    /// A folk game is won in this many plies.
    WinIn(u32),
    /// A folk game is lost in this many plies.
    LossIn(u32),
    /// A solve has proven nothing yet.
    Unknown,
}

impl Score {
    pub(super) fn reported(score: game::Score, report: &Report, goal: Goal) -> Self {
        if goal == Goal::Best || report.certainty.is_proof() { Self::of(score) } else { Self::Unknown }
    }

    pub(super) fn of(score: game::Score) -> Self {
        match plies_to_end(score) {
            Some(plies) if score > 0 => Self::WinIn(plies),
            Some(plies) => Self::LossIn(plies),
            None => Self::Lead(f64::from(score) / f64::from(UNIT)),
        }
    }
}

/// A move, and what follows it with best play.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// Never empty.
    pub moves: Vec<String>,
    /// For the side that plays the first of them.
    pub score: Score,
}

/// What a search found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// The best move and the line that follows it; empty in a finished game.
    pub line: Vec<String>,
    /// What that line leads to.
    pub score: Score,
    /// That line and the next best, as many as [`Search::lines`](super::Search::lines) asked for.
    pub lines: Vec<Line>,
    /// Whether the score is proven.
    pub is_exact: bool,
    /// The plies of the last finished pass.
    pub depth: u32,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
}

impl Analysis {
    pub(super) fn of(layout: &Layout, report: &Report, goal: Goal) -> Self {
        let score = |score| Score::reported(score, report, goal);
        let line =
            |line: &search::Line| Line { moves: write_moves(layout, &line.moves), score: score(line.score) };
        Self {
            line: write_moves(layout, &report.lines[0].moves),
            score: score(report.score()),
            lines: report.lines.iter().filter(|line| !line.moves.is_empty()).map(line).collect(),
            is_exact: report.certainty == Certainty::Exact,
            depth: report.depth,
            nodes: report.nodes,
            elapsed: report.elapsed,
        }
    }
}
