//! What a search found, as Python gets it.

use pyo3::prelude::*;
use qiju::{Analysis, Score};

/// As in the command line's JSON, where a win in `n` plies is `1000 - n`.
pub fn number(score: Score) -> f64 {
    let win = |plies: u32| f64::from(1000 - plies.min(800));
    match score {
        Score::Lead(lead) => lead,
        Score::WinIn(plies) => win(plies),
        Score::LossIn(plies) => -win(plies),
        _ => f64::NAN,
    }
}

#[derive(IntoPyObject)]
pub struct Found {
    score: f64,
    lines: Vec<(Vec<String>, f64)>,
    exact: bool,
    depth: u32,
    nodes: u64,
    seconds: f64,
}

impl From<Analysis> for Found {
    fn from(Analysis { score, lines, is_exact, depth, nodes, elapsed, .. }: Analysis) -> Self {
        let lines = lines.into_iter().map(|line| (line.moves, number(line.score))).collect();
        Self { score: number(score), lines, exact: is_exact, depth, nodes, seconds: elapsed.as_secs_f64() }
    }
}
