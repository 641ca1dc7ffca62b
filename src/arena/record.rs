//! A finished game, as it is printed and stored.

use std::sync::Arc;

use qiju_core::game::{Outcome, Reason, Side};
use qiju_core::variant::{GameLine, RulesError, Variant};
use qiju_records as record;
use qiju_records::{Cause, GameResult, Note};
use serde::{Deserialize, Serialize};

use super::Aliases;
use super::thought::Thought;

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
    /// Black's lead in an Othello game that was played out or solved.
    pub score: Option<i32>,
    /// Where `moves` start.
    pub position: String,
    /// How many of `moves` were given.
    pub opening_plies: usize,
    /// Passes included.
    pub moves: Vec<String>,
    /// How long Black and White thought, in all.
    pub seconds: [f64; 2],
    /// For each of `moves`, or none in a game that an earlier qiju played. Nobody thought about the opening's, or a
    /// forced pass.
    #[serde(default)]
    pub thoughts: Vec<Option<Thought>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fault: Option<Scene>,
}

/// Where an engine failed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scene {
    /// Of the move that was due, from 1.
    pub ply: usize,
    pub position: String,
    /// The value of `--replay` that leads there.
    pub replay: String,
}

/// How the referee ends a game.
pub struct Decision {
    pub winner: Option<Side>,
    pub ending: Ending,
    pub detail: String,
    /// Black's lead in discs.
    pub score: Option<i32>,
}

impl Decision {
    pub fn new(winner: Option<Side>, ending: Ending, detail: String) -> Self {
        Self { winner, ending, detail, score: None }
    }
}

impl From<Outcome> for Decision {
    fn from(Outcome { winner, reason }: Outcome) -> Self {
        let ending = if reason == Reason::Repetition { Ending::Repetition } else { Ending::Rules };
        let margin = if let Reason::Discs { margin, .. } = reason { Some(margin as i32) } else { None };
        let score = margin.map(|margin| if winner == Some(Side::White) { -margin } else { margin });
        Self { winner, ending, detail: reason.to_string(), score }
    }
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
    Agreed,
    Solved,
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
        !matches!(
            self,
            Self::Rules
                | Self::Repetition
                | Self::MoveLimit
                | Self::Agreed
                | Self::Solved
                | Self::Resignation
        )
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
        let note = |thought: Thought| Note {
            score: thought.score,
            seconds: Some(thought.seconds),
            comment: thought.effort(),
        };
        replayed.notes = self.thoughts.iter().map(|thought| thought.map(note).unwrap_or_default()).collect();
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

    /// As a match prints it.
    pub fn headline(&self) -> String {
        let result = match self.result {
            Winner::Black => "1-0",
            Winner::White => "0-1",
            Winner::Draw => "draw",
        };
        let scene =
            self.fault.as_ref().map(|Scene { ply, position, .. }| format!(" at ply {ply}, in {position}"));
        format!(
            "game {}: {} - {}: {result} ({}){}",
            self.game,
            self.black,
            self.white,
            self.detail,
            scene.unwrap_or_default()
        )
    }

    pub fn loser(&self) -> Option<Side> {
        match self.result {
            Winner::Black => Some(Side::White),
            Winner::White => Some(Side::Black),
            Winner::Draw => None,
        }
    }
}
