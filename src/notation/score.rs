//! Scores in the units that people read: discs in Othello, and men in the folk games.

use crate::game::{Family, Score, UNIT, plies_to_end};
use crate::search::{Certainty, Report};

pub fn hundredths(number: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (number * 100.0).round() / 100.0 + 0.0
}

/// Rounded once, so that text and JSON never differ in the last digit.
pub fn in_units(score: Score) -> f64 {
    hundredths(f64::from(score) / f64::from(UNIT))
}

/// `+4`, `-1.25`, `win 5` or `loss 6`.
pub fn write_score(score: Score) -> String {
    match plies_to_end(score) {
        Some(plies) => format!("{} {plies}", if score > 0 { "win" } else { "loss" }),
        None if score % UNIT == 0 => format!("{:+}", score / UNIT),
        None => format!("{:+.2}", in_units(score)),
    }
}

/// A score for scripts to compare: an integer where it is whole, and `1000 - n` for a win in `n`.
pub fn score_number(score: Score) -> serde_json::Value {
    match plies_to_end(score) {
        Some(plies) => (score.signum() * (1000 - plies.min(800) as i32)).into(),
        None if score % UNIT == 0 => (score / UNIT).into(),
        None => in_units(score).into(),
    }
}

/// `win`, `draw` or `loss` for the side to move if the search proved it, else `unknown`.
pub fn write_result(report: &Report) -> &'static str {
    match (report.certainty, report.score().signum()) {
        (Certainty::Heuristic | Certainty::Selective(_), _) => "unknown",
        (_, 1) => "win",
        (_, 0) => "draw",
        _ => "loss",
    }
}

/// The result, with the disc score or the plies to the end where they are proven too.
pub fn write_proof(family: Family, report: &Report) -> String {
    match (report.certainty, family) {
        (Certainty::Exact, Family::Othello) => {
            format!("{} {}", write_result(report), write_score(report.score()))
        }
        (Certainty::Exact, Family::Folk) if report.score() != 0 => write_score(report.score()),
        _ => write_result(report).to_owned(),
    }
}
