//! Game records and position files: one reader that recognises every format, and the writers.
//!
//! `scanner` cuts text into lines and whole records, `text` decides what each is, and the modules named
//! for a format each know that one. `docs/records.md` is the manual.

mod bagh_chal;
mod board;
mod date;
mod egaroucid;
mod encoding;
mod error;
mod extent;
mod fen;
mod format;
mod games;
mod ggf;
mod headings;
mod input;
mod json;
mod labels;
mod listing;
mod lost;
mod mill;
mod movetext;
mod names;
mod pgn;
mod quest;
mod reader;
mod remarks;
mod result;
mod rows;
mod sanmill;
mod scanner;
mod selection;
mod sgf;
mod sheet;
mod source;
mod text;
mod writing;
mod wthor;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use error::Error;
use error::Flaw;
pub use format::Format;
pub use ggf::seconds as ggf_seconds;
pub use input::{Stretch, Text};
pub use lost::Lost;
pub use names::Name;
use qiju_core::game::{Family, Move, Side};
use qiju_core::notation::excerpt;
use qiju_core::variant::{GameLine, Variant};
pub use reader::{Entry, Origin, RecordReader, load};
pub use result::{Cause, GameResult};
pub use selection::{Refusals, Selection, Waypoint};
pub use source::Lines;

/// A game or a position, with what its file says about it.
#[derive(Clone)]
pub struct Record {
    pub line: GameLine,
    pub about: Box<About>,
    /// For each move, as far as the last that has one.
    pub notes: Vec<Note>,
}

/// Empty text is unknown.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct About {
    pub players: [String; 2],
    pub ratings: [String; 2],
    pub event: String,
    pub place: String,
    pub date: String,
    pub comment: String,
    /// What White is given; the result includes it.
    pub komi: Option<f64>,
    pub result: Option<GameResult>,
    pub extras: Vec<Extra>,
    /// What the file holds and a record does not, such as variations.
    pub unread: BTreeSet<String>,
    /// What had to be assumed or left out. The reader turns these into warnings.
    caveats: Vec<String>,
}

/// A property of the game that only its own format understands.
#[derive(Clone, Debug, PartialEq)]
pub struct Extra {
    pub format: Format,
    pub name: String,
    pub values: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Note {
    /// For the side that moved.
    pub score: Option<f64>,
    pub seconds: Option<f64>,
    pub comment: String,
}

/// A name or a date as one line that cannot steer a terminal.
fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ").trim().to_owned()
}

fn finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.abs() < 1e9)
}

/// The game with that id and hash: the `chosen` one, or one that is built in.
pub fn game_named(chosen: Arc<Variant>, id: &str, rules_hash: &str) -> Result<Arc<Variant>, Error> {
    let variant = games::Games::new(chosen).named(id)?;
    games::check_rules(variant.spec(), Some(rules_hash)).map(|()| variant)
}

impl About {
    /// As much of the date as can be made out, in a form that sorts.
    pub fn iso_date(&self) -> Option<String> {
        let year =
            || self.date.split(|letter: char| !letter.is_ascii_digit()).find(|digits| digits.len() == 4);
        date::Date::parse(&self.date).map(|date| date.to_string()).or_else(|| year().map(str::to_owned))
    }

    fn year(&self) -> Option<u32> {
        self.iso_date()?.get(..4)?.parse().ok()
    }
}

impl Record {
    pub fn new(line: GameLine) -> Self {
        Self { line, about: Box::default(), notes: Vec::new() }
    }

    /// The name of whoever played `side`, or else its colour.
    pub fn player(&self, side: Side) -> &str {
        Some(self.about.players[side.index()].as_str()).filter(|name| !name.is_empty()).unwrap_or(side.name())
    }

    /// Each move with its side and its note.
    pub fn moves(&self) -> impl Iterator<Item = (Side, &Move, &Note)> {
        static NO_NOTE: Note = Note { score: None, seconds: None, comment: String::new() };
        let notes = self.notes.iter().chain(std::iter::repeat(&NO_NOTE));
        let moves = self.line.positions().iter().zip(self.line.moves()).zip(notes);
        moves.map(|((before, played), note)| (before.turn, played, note))
    }

    /// The result that was recorded, or else the one on the board.
    pub fn result(&self) -> Option<GameResult> {
        self.about.result.or_else(|| Some(GameResult::of(self.line.outcome()?, self.about.komi)))
    }

    /// Takes the result from `text`, or says that it cannot be read.
    fn set_result(&mut self, text: &str) {
        self.about.result = GameResult::parse(text, self.line.variant().is_misere());
        if self.about.result.is_none() && !GameResult::is_blank(text) {
            let forms = "B+4, 34-30, 1-0, black or draw";
            self.about.caveats.push(format!("the result {} is not read; write it as {forms}", excerpt(text)));
        }
    }

    /// Takes the margin from the board, where only the winner was recorded.
    fn complete_result(&mut self) {
        let on_board = self.line.outcome().map(|outcome| GameResult::of(outcome, self.about.komi));
        if let Some(found) = on_board
            && self.about.result == Some(GameResult::by(found.winner, Cause::Play))
        {
            self.about.result = on_board;
        }
    }

    /// Says what is wrong with the recorded result, and drops one that no game can have.
    fn check_result(&mut self) -> Option<String> {
        let (recorded, komi) = (self.about.result?, self.about.komi);
        let widest = self.line.spec().layout.points().count() as f64 + komi.map_or(0.0, f64::abs);
        if self.line.spec().family == Family::Othello && recorded.margin > Some(widest) {
            self.about.result = None;
            return Some(format!(
                "the result is recorded as {recorded}, which is impossible; it is left out"
            ));
        }
        let outcome = self.line.outcome().filter(|_| recorded.cause == Cause::Play)?;
        (!recorded.fits(outcome, komi)).then(|| {
            format!(
                "the result is recorded as {recorded}, but the game ends {}",
                GameResult::of(outcome, komi)
            )
        })
    }

    /// Plays a move of `side`. Passes after the end, which some programs add, are ignored.
    fn play(&mut self, side: Side, played: Move) -> Result<(), Error> {
        if played.is_pass() && self.line.outcome().is_some() {
            return Ok(());
        }
        let number = self.line.next_number();
        self.line.play_as(side, played).map_err(|error| Error::from(error).in_move(number))
    }

    /// Plays a move of the side to move, or of the other if that one must pass.
    fn play_next(&mut self, played: Move) -> Result<(), Error> {
        self.play(self.line.position().turn, played).or_else(|error| match self.line.pass_if_forced() {
            true => self.play(self.line.position().turn, played),
            false => Err(error),
        })
    }

    /// The note of the last move, if there are more than `count`.
    fn note_since(&mut self, count: usize) -> Option<&mut Note> {
        if self.line.moves().len() > count { self.last_note() } else { None }
    }

    /// The note of the last move, if there has been one.
    fn last_note(&mut self) -> Option<&mut Note> {
        self.notes.resize_with(self.line.moves().len(), Note::default);
        self.notes.last_mut()
    }
}

#[cfg(test)]
mod tests;
