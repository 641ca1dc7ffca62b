use super::{Layout, Position};

/// Everything about a game that is data for people and files, not for the search.
#[derive(Clone, Debug)]
pub struct Spec {
    pub id: String,
    pub name: String,
    pub chinese: String,
    pub aliases: Vec<String>,
    pub footing: Footing,
    /// The rules in words.
    pub rules: String,
    pub family: Family,
    pub layout: Layout,
    pub start: Position,
    /// Positions end with Black's and White's hand counts.
    pub has_hands: bool,
    /// Positions may end with the plies since the last capture.
    pub has_quiet_limit: bool,
    /// Ties weights, books and tables to the rules. Names and drawing hints do not change it.
    pub rules_hash: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Discs on squares; a game ends in a score.
    Othello,
    /// Men on the points of lines; a game ends in a win, a loss or a draw.
    Folk,
}

/// How well the rules are known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Footing {
    /// A written description gives the rules.
    Documented,
    /// The name, board or capture is recorded; the rest comes from the same game elsewhere.
    Attested,
    /// Little more than the name and the family's traits are recorded.
    Reconstructed,
}

impl Footing {
    pub fn name(self) -> &'static str {
        match self {
            Footing::Documented => "documented",
            Footing::Attested => "attested",
            Footing::Reconstructed => "reconstructed",
        }
    }
}
