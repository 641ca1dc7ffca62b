//! What a move took, and what its engine says that it found.

use serde::{Deserialize, Serialize};

/// A win in `n` plies is this less `n`, as in all JSON.
const WIN: f64 = 1000.0;
const MOST_PLIES: f64 = 800.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Thought {
    pub seconds: f64,
    /// For the side that moved, in discs or men.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub depth: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub nodes: Option<u64>,
}

/// A score that JSON and every format of records can hold.
pub fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.abs() < 1e6).map(|number| number + 0.0)
}

fn score(words: &[&str]) -> Option<f64> {
    let win_in = |plies: f64| WIN - plies.clamp(0.0, MOST_PLIES);
    match *words {
        [_, _, "lowerbound" | "upperbound", ..] => None,
        ["cp", hundredths, ..] => Some(number(hundredths)? / 100.0),
        ["mate", moves, ..] => number(moves)
            .map(|moves| if moves > 0.0 { win_in(2.0 * moves - 1.0) } else { -win_in(-2.0 * moves) }),
        ["win", plies, ..] => number(plies).map(win_in),
        ["loss", plies, ..] => number(plies).map(|plies| -win_in(plies)),
        [lead, ..] => number(lead),
        [] => None,
    }
}

impl Thought {
    /// Takes in what `words` have of `score`, `depth` and `nodes`, as UGI's `info` and GTP's `last_search` give them.
    pub fn hear(&mut self, words: &[&str]) {
        let after =
            |name| words.iter().position(|&word| word == name).map_or(&[][..], |place| &words[place + 1..]);
        self.score = score(after("score")).or(self.score);
        self.depth = after("depth").first().and_then(|depth| depth.parse().ok()).or(self.depth);
        self.nodes = after("nodes").first().and_then(|nodes| nodes.parse().ok()).or(self.nodes);
    }

    /// What records have no field for.
    pub fn effort(&self) -> String {
        let parts = [
            self.depth.map(|depth| format!("depth {depth}")),
            self.nodes.map(|nodes| format!("{nodes} nodes")),
        ];
        Vec::from_iter(parts.into_iter().flatten()).join(", ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_is_read_in_either_protocols_words() {
        for (text, expected) in [
            ("score -1.25 depth 3", Some(-1.25)),
            ("depth 3 score cp 250 nodes 9", Some(2.5)),
            ("score mate 3", Some(995.0)),
            ("score mate -2", Some(-996.0)),
            ("score loss 4", Some(-996.0)),
            ("score cp 10 lowerbound", None),
            ("score NaN", None),
            ("score", None),
        ] {
            let mut thought = Thought::default();
            thought.hear(&Vec::from_iter(text.split(' ')));
            assert_eq!(thought.score, expected, "{text}");
        }
    }
}
