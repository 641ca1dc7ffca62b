//! The values of the built-in games that have been solved.

use std::collections::HashMap;
use std::fmt;
use std::sync::LazyLock;

use crate::game::Spec;

/// How a game ends from its start when both sides play perfectly.
#[derive(Debug, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Solution {
    /// `black`, `white` or `draw`.
    pub result: String,
    pub plies: Option<u32>,
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.plies {
            Some(plies) => f.pad(&format!("{} wins in {plies}", self.result)),
            None => f.pad(&self.result),
        }
    }
}

/// `spec` is that of a built-in game.
pub fn solution(spec: &Spec) -> Option<&'static Solution> {
    static SOLUTIONS: LazyLock<HashMap<String, Solution>> = LazyLock::new(|| {
        toml::from_str(include_str!("../../assets/solutions.toml")).expect("the list of solutions is valid")
    });
    SOLUTIONS.get(&spec.id)
}
