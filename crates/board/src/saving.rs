//! A game as a record for the page to save.

use qiju_core::language::{Language, message};
use qiju_core::variant::GameLine;
use qiju_records::{About, Format, GameResult, Lost, Note, Record};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::line::Ending;
use crate::refusal::Answer;

/// What a record says of its game.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Heading {
    players: [String; 2],
    ratings: [String; 2],
    event: String,
    place: String,
    date: String,
    comment: String,
    komi: Option<f64>,
    /// As SGF has it.
    result: Option<String>,
}

impl Heading {
    pub fn of(about: &About) -> Self {
        let About { players, ratings, event, place, date, comment, komi, result, .. } = about.clone();
        Self {
            players,
            ratings,
            event,
            place,
            date,
            comment,
            komi,
            result: result.map(|result| result.to_string()),
        }
    }

    pub fn record(self, line: GameLine) -> Record {
        let result = self.result.and_then(|text| GameResult::parse(&text, line.variant().is_misere()));
        let mut record = Record::new(line);
        let about = &mut *record.about;
        (about.players, about.ratings, about.event, about.place) =
            (self.players, self.ratings, self.event, self.place);
        (about.date, about.comment, about.komi, about.result) = (self.date, self.comment, self.komi, result);
        record
    }
}

/// The `text` of a file with that `ending`, and a `warning` of what it cannot hold.
pub fn write(
    mut record: Record,
    comments: Vec<String>,
    end: Option<Ending>,
    ending: &str,
    language: Language,
) -> Answer {
    let format = Format::named(ending).ok_or(qiju_records::Error::UnknownEnding)?;
    let comments = comments.into_iter().take(record.line.moves().len());
    record.notes = comments.map(|comment| Note { comment, ..Note::default() }).collect();
    record.about.result = end.map(Ending::result).or(record.about.result);
    let mut lost = Lost::default();
    let text = format.write(&record, &mut lost)?;
    let lost = Vec::from_iter(lost.0).join(", ");
    let warning =
        (!lost.is_empty()).then(|| language.say(message!("host-lost", format = format.name(), lost)));
    Ok(json!({ "text": text, "warning": warning }))
}
