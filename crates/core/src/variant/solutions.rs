//! The values of the built-in games that have been solved.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::game::{Side, Spec};
use crate::language::{Message, message};

/// How a game ends from its start when both sides play perfectly.
#[derive(Debug, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Solution {
    /// `black`, `white` or `draw`.
    pub result: String,
    pub plies: Option<u32>,
    /// The winner's lead in discs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<u32>,
}

impl Solution {
    pub fn winner(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| side.name() == self.result)
    }

    pub fn in_words(&self) -> Message {
        match (self.winner(), self.plies, self.margin) {
            (None, ..) => message!("solution-draw"),
            (Some(winner), Some(plies), _) => message!("solution-win-in", winner, plies),
            (Some(winner), _, Some(discs)) => message!("solution-win-by", winner, discs),
            (Some(winner), ..) => message!("solution-win", winner),
        }
    }
}

/// `spec` is that of a built-in game.
pub fn solution(spec: &Spec) -> Option<&'static Solution> {
    static SOLUTIONS: LazyLock<HashMap<String, Solution>> =
        LazyLock::new(|| toml::from_str(qiju_assets::SOLUTIONS).expect("the list of solutions is valid"));
    SOLUTIONS.get(&spec.id)
}
