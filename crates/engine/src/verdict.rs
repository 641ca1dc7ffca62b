//! What a search proved, in words.

use qiju_core::game::Family;
use qiju_core::notation::write_score;
use qiju_core::search::{Certainty, Report};

/// `win`, `draw` or `loss` for the side to move if the search proved it, else `unknown`.
fn write_result(report: &Report) -> &'static str {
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
