use std::sync::Arc;
use std::time::Duration;

use super::{Drawing, Layout, Position, Side};
use crate::language::{Language, Message, message};

/// Everything about a game that is data for people and files, not for the search.
#[derive(Clone, Debug)]
pub struct Spec {
    pub id: String,
    pub name: String,
    pub chinese: String,
    pub aliases: Vec<String>,
    pub group: Option<Group>,
    pub footing: Footing,
    /// Where the rules are recorded.
    pub source: String,
    /// The rules in English and in Chinese words. Either may be empty.
    pub rules: [String; 2],
    /// The game file.
    pub text: Arc<str>,
    pub custom: Custom,
    /// Black's and White's.
    pub roles: [Role; 2],
    pub family: Family,
    pub layout: Layout,
    pub drawing: Drawing,
    pub start: Position,
    /// Positions end with Black's and White's hand counts.
    pub has_hands: bool,
    /// Positions may end with the plies since the last capture.
    pub has_quiet_limit: bool,
    /// Ties weights, books and tables to the rules. Names and drawing hints do not change it.
    pub rules_hash: u64,
}

impl Spec {
    /// The empty squares of an Othello board; `None` in a game that does not end by filling up.
    pub fn empties(&self, position: &Position) -> Option<u32> {
        (self.family == Family::Othello).then(|| self.layout.points().count() as u32 - position.filled())
    }

    /// In the other language if there are none in this.
    pub fn rules_in(&self, language: Language) -> &str {
        let (wanted, other) = match &self.rules {
            [english, chinese] if language == Language::CHINESE => (chinese, english),
            [english, chinese] => (english, chinese),
        };
        if wanted.is_empty() { other } else { wanted }
    }

    /// The Chinese name, or else the other.
    pub fn chinese_name(&self) -> &str {
        if self.chinese.is_empty() { &self.name } else { &self.chinese }
    }

    /// The English name serves every language but Chinese.
    pub fn name_in(&self, language: Language) -> &str {
        if language == Language::CHINESE { self.chinese_name() } else { &self.name }
    }

    /// What `side` is called in this game, or else its colour.
    pub fn side_name(&self, side: Side, language: Language) -> String {
        let Role { name, chinese, .. } = &self.roles[side.index()];
        let own = if language == Language::CHINESE {
            chinese.as_ref().or(name.as_ref())
        } else {
            name.as_ref().or(chinese.as_ref())
        };
        own.cloned().unwrap_or_else(|| side.title().text(language))
    }

    /// Whether both describe one game, wherever they came from.
    pub fn is_same_game(&self, other: &Spec) -> bool {
        (&self.id, self.rules_hash) == (&other.id, other.rules_hash)
    }
}

/// Who one side is, where it is more than a colour.
#[derive(Clone, Debug)]
pub struct Role {
    pub name: Option<String>,
    pub chinese: Option<String>,
    pub face: Option<Face>,
}

/// What is drawn on a side's men.
#[derive(Clone, Copy, Debug)]
pub enum Face {
    /// An SVG document.
    Picture(&'static str),
    Letter(char),
}

/// What people do at the board beyond what the rules demand.
#[derive(Clone, Copy, Debug, Default)]
pub struct Custom {
    /// The least and the most time for a move.
    pub move_time: Option<[Duration; 2]>,
    /// The players change colours after each game.
    pub swaps_colours: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Family {
    /// Discs on squares; a game ends in a score.
    Othello,
    /// Men on the points of lines; a game ends in a win, a loss or a draw.
    #[default]
    Folk,
}

/// The heading that a game is listed under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Group {
    Othello,
    Blocking,
    Hunt,
    Battle,
    Mill,
    Alignment,
}

impl Group {
    pub fn heading(self) -> Message {
        match self {
            Group::Othello => message!("group-othello"),
            Group::Blocking => message!("group-blocking"),
            Group::Hunt => message!("group-hunt"),
            Group::Battle => message!("group-battle"),
            Group::Mill => message!("group-mill"),
            Group::Alignment => message!("group-alignment"),
        }
    }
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

    pub fn name_in(self, language: Language) -> String {
        language.word(&format!("footing-{}", self.name()))
    }
}
