//! A finished game, as it is printed and stored.

use std::sync::Arc;

use qiju_core::game::Side;
use qiju_core::variant::{GameLine, RulesError, Variant};
use qiju_records as record;
use qiju_records::{Cause, GameResult};
use serde::{Deserialize, Serialize};

use super::Aliases;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    /// From 1.
    pub game: u64,
    pub black: String,
    pub white: String,
    pub result: Winner,
    pub reason: Ending,
    /// The reason in words.
    pub detail: String,
    /// Black's lead in an Othello game that was played out.
    pub score: Option<i32>,
    /// Where `moves` start.
    pub position: String,
    /// How many of `moves` were given.
    pub opening_plies: usize,
    /// Passes included.
    pub moves: Vec<String>,
    /// How long Black and White thought, in all.
    pub seconds: [f64; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Winner {
    Black,
    White,
    Draw,
}

impl From<Option<Side>> for Winner {
    fn from(side: Option<Side>) -> Self {
        match side {
            Some(Side::Black) => Self::Black,
            Some(Side::White) => Self::White,
            None => Self::Draw,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Rules,
    Repetition,
    MoveLimit,
    Resignation,
    Time,
    Hang,
    Crash,
    Illegal,
    Garbled,
    Flood,
    Refusal,
}

impl Ending {
    /// Whether the loser misbehaved.
    pub fn is_fault(self) -> bool {
        !matches!(self, Self::Rules | Self::Repetition | Self::MoveLimit | Self::Resignation)
    }
}

impl Record {
    fn line(&self, variant: &Arc<Variant>, moves: &[String]) -> Result<GameLine, RulesError> {
        let mut line = GameLine::starting_at(variant.clone(), variant.parse_position(&self.position)?);
        line.play_text(&moves.join(" "))?;
        Ok(line)
    }

    pub(super) fn opening_moves(&self) -> &[String] {
        &self.moves[..self.opening_plies.min(self.moves.len())]
    }

    pub(super) fn opening(&self, variant: &Arc<Variant>) -> Result<GameLine, RulesError> {
        self.line(variant, self.opening_moves())
    }

    /// The game as any file of records can hold it. `variant` is the match's.
    pub fn replayed(&self, variant: &Arc<Variant>, aliases: &Aliases) -> Result<record::Record, RulesError> {
        let line = self.line(variant, &self.moves)?;
        let cause = match self.reason {
            Ending::Resignation => Cause::Resignation,
            Ending::Time => Cause::Time,
            reason if reason.is_fault() => Cause::Forfeit,
            _ => Cause::Play,
        };
        let mut replayed = record::Record::new(line);
        let about = &mut replayed.about;
        about.players = [&self.black, &self.white].map(|name| aliases.public(name).to_owned());
        // What a crash says may have paths and secrets in it, and records are shared.
        let crashed = self.loser().filter(|_| self.reason == Ending::Crash);
        let detail = crashed.map_or(self.detail.clone(), |loser| format!("{loser} loses: it crashed"));
        about.comment = format!("game {}: {detail}", self.game);
        about.result = Some(match self.score {
            Some(lead) => GameResult::with_black_lead(lead.into(), cause),
            None => GameResult::by(self.loser().map(|loser| !loser), cause),
        });
        Ok(replayed)
    }

    /// Whether `record` came from [`Self::replayed`].
    pub fn has_made(record: &record::Record) -> bool {
        let number = record.about.comment.strip_prefix("game ").and_then(|rest| rest.split_once(": "));
        number.is_some_and(|(number, _)| number.parse::<u64>().is_ok())
    }

    pub fn loser(&self) -> Option<Side> {
        match self.result {
            Winner::Black => Some(Side::White),
            Winner::White => Some(Side::Black),
            Winner::Draw => None,
        }
    }
}
