//! What a format cannot hold of a record.

use std::collections::BTreeSet;

use qiju_core::notation::excerpt;

use super::date::Date;
use super::{About, Extra, Format, GameResult, Note, Record};

/// What was left out of one record.
#[derive(Default)]
pub struct Lost(pub BTreeSet<String>);

impl Lost {
    pub fn note_if(&mut self, is_lost: bool, what: &str) {
        if is_lost && !self.0.contains(what) {
            self.0.insert(what.to_owned());
        }
    }

    /// The extras that `format` understands; the others are lost.
    pub fn extras_for<'a>(&mut self, format: Format, about: &'a About) -> Vec<&'a Extra> {
        let (kept, foreign): (Vec<_>, Vec<_>) = about.extras.iter().partition(|extra| extra.format == format);
        self.0.extend(
            foreign.iter().map(|extra| format!("{}'s {}", extra.format.name(), excerpt(&extra.name))),
        );
        kept
    }

    /// For the formats that hold a date and nothing else in its place.
    pub fn date_of(&mut self, about: &About) -> Option<Date> {
        let date = Date::parse(&about.date);
        self.note_if(date.is_none() && !about.date.is_empty(), "dates that are unclear or ambiguous");
        self.note_if(date.is_some_and(|date| date.is_abridged), "more than the day in a date");
        date
    }

    /// For the formats that say nothing about a game.
    pub fn note_description(&mut self, format: Format, record: &Record) {
        let (about, line) = (&record.about, &record.line);
        let is_given = |texts: &[String]| texts.iter().any(|text| !text.is_empty());
        self.note_if(is_given(&about.players) || is_given(&about.ratings), "players");
        self.note_if(
            [&about.event, &about.place, &about.date].iter().any(|text| !text.is_empty()),
            "events and dates",
        );
        self.note_if(about.komi.is_some(), "komi");
        let is_on_board =
            |result| line.outcome().is_some_and(|outcome| GameResult::of(outcome, None) == result);
        self.note_if(
            about.result.is_some_and(|result| !is_on_board(result)),
            "results that the board does not show",
        );
        self.note_if(record.notes.iter().any(|note| *note != Note::default()), "notes on moves");
        self.note_if(format == Format::Transcript && !about.comment.is_empty(), "comments");
        self.note_if(format == Format::Obf && !line.moves().is_empty(), "moves");
        let id = &line.spec().id;
        self.note_if(id != "othello", &format!("the name of the game (read it with --game {id})"));
        self.extras_for(format, about);
    }
}
