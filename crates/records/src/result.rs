//! How a record says that its game ended.

use std::fmt;

use qiju_core::game::{Outcome, Reason, Side};
use qiju_core::notation::{narrowed, parse_side};

use super::finite;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameResult {
    /// `None` in a draw.
    pub winner: Option<Side>,
    /// The winner's lead in discs.
    pub margin: Option<f64>,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Play,
    Resignation,
    Time,
    Forfeit,
}

/// Two numbers that add up to no more are points, as in `1-0` or `2:0`.
const MOST_POINTS: f64 = 2.0;
const DRAWS: [&str; 9] = ["0", "draw", "jigo", "tie", "和", "和棋", "和局", "平", "平局"];
/// What may follow the winner, and SGF's letter for it.
const WINS: [(&str, &str); 7] =
    [(" wins", ""), (" win", ""), (" won", ""), ("中盘胜", "r"), ("超时胜", "t"), ("赢", ""), ("勝", "")];

/// Records round a result that includes a komi.
const ROUNDING: f64 = 0.011;

impl GameResult {
    pub fn by(winner: Option<Side>, cause: Cause) -> Self {
        Self { winner, margin: None, cause }
    }

    pub fn with_black_lead(lead: f64, cause: Cause) -> Self {
        let winner = (lead != 0.0).then_some(if lead > 0.0 { Side::Black } else { Side::White });
        Self { winner, margin: winner.map(|_| lead.abs()), cause }
    }

    pub fn of(outcome: Outcome, komi: Option<f64>) -> Self {
        let Reason::Discs { margin, .. } = outcome.reason else {
            return Self::by(outcome.winner, Cause::Play);
        };
        let lead = Self::by(outcome.winner, Cause::Play).black_lead(margin.into()) - komi.unwrap_or(0.0);
        Self::with_black_lead((lead * 1000.0).round() / 1000.0, Cause::Play)
    }

    /// `margin` stands in for one that is unknown.
    pub fn black_lead(self, margin: f64) -> f64 {
        match self.winner {
            Some(Side::Black) => self.margin.unwrap_or(margin),
            Some(Side::White) => -self.margin.unwrap_or(margin),
            None => 0.0,
        }
    }

    /// Some programs do not give the empty squares to the winner.
    pub fn fits(self, outcome: Outcome, komi: Option<f64>) -> bool {
        let Reason::Discs { black, white, .. } = outcome.reason else { return self.winner == outcome.winner };
        let plain =
            Outcome { reason: Reason::Discs { black, white, margin: black.abs_diff(white) }, ..outcome };
        [outcome, plain]
            .map(|counted| Self::of(counted, komi).black_lead(0.0))
            .iter()
            .any(|lead| (self.black_lead(lead.abs()) - lead).abs() < ROUNDING)
    }

    /// Reads SGF's forms, such as `B+6` and `W+R`; points or counts of discs, Black's first; and words such as
    /// `white wins` or `黑胜`. `is_misere` says that the side with fewer discs wins.
    pub fn parse(text: &str, is_misere: bool) -> Option<Self> {
        let text = narrowed(text.trim()).to_lowercase().replace("1/2", "0.5").replace('½', "0.5");
        if Self::is_blank(&text) {
            return None;
        } else if let Some((black, white)) = text.split_once(['-', ':']) {
            let [black, white] = [finite(black)?, finite(white)?];
            let result = Self::with_black_lead(black - white, Cause::Play);
            return match black + white {
                ..=0.0 => None,
                ..=MOST_POINTS => Some(Self::by(result.winner, Cause::Play)),
                _ if is_misere => Some(Self::with_black_lead(white - black, Cause::Play)),
                _ => Some(result),
            };
        } else if DRAWS.contains(&&*text) {
            return Some(Self::by(None, Cause::Play));
        }
        let (winner, how) = text.split_once('+').or_else(|| in_words(&text))?;
        let winner = Some(parse_side(winner.trim())?);
        match how.trim() {
            "" => Some(Self::by(winner, Cause::Play)),
            "r" | "resign" => Some(Self::by(winner, Cause::Resignation)),
            "t" | "time" => Some(Self::by(winner, Cause::Time)),
            "f" | "forfeit" => Some(Self::by(winner, Cause::Forfeit)),
            margin => Some(Self { winner, margin: Some(finite(margin)?.abs()), cause: Cause::Play }),
        }
    }

    /// Whether `text` is what programs write where there is no result.
    pub fn is_blank(text: &str) -> bool {
        matches!(&*text.trim().to_lowercase(), "" | "*" | "?" | "-" | "0-0" | "void")
    }
}

/// The winner and how, from such as `black`, `white wins` or `白方胜4子`.
fn in_words(text: &str) -> Option<(&str, &str)> {
    let ending = |&(words, how)| Some((text.strip_suffix(words)?, how));
    let (winner, how) = WINS.iter().find_map(ending).or(text.split_once('胜')).unwrap_or((text, ""));
    Some((winner.trim_end_matches(['方', '棋']), how.trim_end_matches('子')))
}

/// As SGF writes it.
impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(winner) = self.winner else { return f.write_str("0") };
        write!(f, "{}+", winner.initial())?;
        match (self.cause, self.margin) {
            (Cause::Play, None) => Ok(()),
            (Cause::Play, Some(margin)) => write!(f, "{margin}"),
            (Cause::Resignation, _) => f.write_str("R"),
            (Cause::Time, _) => f.write_str("T"),
            (Cause::Forfeit, _) => f.write_str("F"),
        }
    }
}
