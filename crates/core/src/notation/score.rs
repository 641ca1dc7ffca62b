//! Scores in the units that people read: discs in Othello, and men in the folk games.

use crate::game::{Score, UNIT, WON, plies_to_end};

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

/// The same for people, to whom a win at an unknown distance is just `win`.
pub fn show_score(score: Score) -> String {
    match score {
        WON => "win".to_owned(),
        _ if score == -WON => "loss".to_owned(),
        _ => write_score(score),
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
