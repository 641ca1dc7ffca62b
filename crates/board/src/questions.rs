//! The requests that are answered without a search.

use qiju_core::language::{Language, message};
use qiju_core::notation::write_position;
use qiju_core::variant::GameLine;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::games::Named;
use crate::line::{Ending, Line, side, view};
use crate::refusal::{Answer, require};
use crate::rooms::Act;
use crate::timing::Timing;
use crate::{Host, numbered, taps};

/// Of the messages that the page says itself.
const PAGE_WORDS: &str = "board-";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Question {
    Hello {},
    Gallery {},
    Game { game: Named, turns: u8 },
    View { line: Line, timing: Option<Timing>, ending: Option<Ending> },
    Tap { line: Line, taps: Vec<usize> },
    SetUp { game: Named, cells: String, turn: usize, hands: [u8; 2] },
    Picture { line: Line, turns: u8 },
    OpenRoom { game: Named, control: Option<String>, side: usize, token: String },
    Rooms { token: String },
    Visit { room: u32, token: String, act: Act },
}

impl Host {
    fn hello(&self, language: Language) -> Value {
        let words = language.family(PAGE_WORDS).map(|(id, text)| (&id[PAGE_WORDS.len()..], text));
        let languages =
            Language::all().map(|other| json!([other.code(), other.say(message!("host-language"))]));
        json!({
            "language": language.code(),
            "languages": languages.collect::<Value>(),
            "words": words.collect::<Value>(),
            "game": self.games.own(),
            "records": self.library.own(),
            "invitations": self.invitations,
        })
    }

    /// The position that has these men, if the game can hold it.
    fn set_up(&self, game: &Named, cells: &str, turn: usize, [black, white]: [u8; 2]) -> Answer {
        let variant = self.games.find(game)?.variant;
        let hands = if variant.spec().has_hands { format!("{black} {white}") } else { String::new() };
        let position = variant.parse_position(&format!("{cells} {} {hands}", side(turn).symbol()))?;
        Ok(write_position(variant.spec(), &position).into())
    }

    pub(crate) fn answer(&self, question: Question, language: Language) -> Answer {
        let play = |line: Line| line.play(&self.games).map(|(_, line)| line);
        Ok(match question {
            Question::Hello {} => self.hello(language),
            Question::Gallery {} => self.games.gallery(language),
            Question::Game { game, turns } => self.games.find(&game)?.describe(turns, language),
            Question::View { line, timing, ending } => {
                let line = play(line)?;
                let mut view = view(&line, ending, language);
                view["clocks"] = timing.map(|timing| timing.faces(&line)).transpose()?.into();
                view
            }
            Question::Tap { line, taps } => taps::tap(&play(line)?, &taps, language)?,
            Question::SetUp { game, cells, turn, hands } => self.set_up(&game, &cells, turn, hands)?,
            Question::Picture { line, turns } => numbered::draw(&play(line)?, turns).into(),
            Question::OpenRoom { game, control, side: index, token } => {
                require(!self.invitations.is_empty(), || message!("host-alone"))?;
                let line = GameLine::new(self.games.find(&game)?.variant);
                self.rooms.open(game, line, control, side(index), token)?
            }
            Question::Rooms { token } => self.rooms.list(&token, language),
            Question::Visit { room, token, act } => self.rooms.visit(room, &token, act)?,
        })
    }
}
