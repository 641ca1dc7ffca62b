//! The requests that read, write or look up records.

use qiju_core::language::Language;
use serde::Deserialize;

use crate::Host;
use crate::games::Named;
use crate::line::{Ending, Line};
use crate::refusal::Answer;
use crate::saving::{Heading, write};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Inquiry {
    Open {
        game: Named,
        name: String,
        base64: String,
    },
    List {
        collection: String,
        search: String,
    },
    Record {
        collection: String,
        index: usize,
    },
    Problems {
        collection: String,
    },
    GamesOf {
        collection: String,
        player: Option<String>,
        most: usize,
    },
    Explore {
        collection: String,
        line: Line,
    },
    Imitate {
        collection: String,
        line: Line,
        player: String,
    },
    Write {
        line: Line,
        #[serde(default)]
        heading: Box<Heading>,
        #[serde(default)]
        comments: Vec<String>,
        ending: Option<Ending>,
        format: String,
    },
}

impl Host {
    pub(crate) fn look_up(&self, inquiry: Inquiry, language: Language) -> Answer {
        let play = |line: Line| line.play(&self.games).map(|(_, line)| line);
        let find = |collection: String| self.library.find(&collection);
        Ok(match inquiry {
            Inquiry::Open { game, name, base64 } => {
                self.library.open(&name, &base64, self.games.find(&game)?.variant)?
            }
            Inquiry::List { collection, search } => find(collection)?.list(&search),
            Inquiry::Record { collection, index } => find(collection)?.record(index, language)?,
            Inquiry::Problems { collection } => find(collection)?.problems(),
            Inquiry::GamesOf { collection, player, most } => {
                find(collection)?.games_of(player.as_deref(), most)
            }
            Inquiry::Explore { collection, line } => find(collection)?.explore(&play(line)?),
            Inquiry::Imitate { collection, line, player } => find(collection)?.imitate(&play(line)?, &player),
            Inquiry::Write { line, heading, comments, ending, format } => {
                write(heading.record(play(line)?), comments, ending, &format, language)?
            }
        })
    }
}
