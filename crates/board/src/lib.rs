//! What the board in the browser asks, and the answers: JSON in, JSON out. The page knows no rules.
//!
//! `qiju board` carries these messages over HTTP, and the static site to a worker. A question is answered at
//! once; a job searches, and may report on its way. `messages.d.ts`, among the page's files, lists them all.

mod analysis;
mod collection;
mod engines;
mod games;
mod jobs;
mod library;
mod line;
mod numbered;
mod questions;
mod records;
mod refusal;
mod rooms;
mod saving;
mod taps;
#[cfg(test)]
mod tests;
mod timing;

use std::sync::Arc;

pub use collection::Collection;
use engines::Engines;
use games::{Game, Games};
use library::Library;
use qiju_core::language::Language;
use qiju_core::search::Stop;
use qiju_core::variant::{EvaluatedGame, Variant};
use qiju_engine::{Engine, Knowledge, Options};
use refusal::{Answer, Refusal};
use rooms::Rooms;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;

/// What the program that carries the messages brings with it.
#[derive(Default)]
pub struct Setting {
    pub options: Options,
    pub knowledge: Knowledge,
    /// The game that the page opens with, in place of the list of all.
    pub game: Option<Arc<Variant>>,
    pub records: Option<Collection>,
    /// With any, people on other devices can play each other.
    pub invitations: Vec<Invitation>,
}

/// A way for another device to reach the page.
#[derive(serde::Serialize)]
pub struct Invitation {
    pub link: String,
    /// The link as a QR code, in SVG.
    pub code: String,
}

/// It serves any number of pages at once. What they are playing is theirs to keep, but for games between two.
pub struct Host {
    games: Games,
    engines: Engines,
    library: Library,
    rooms: Rooms,
    invitations: Vec<Invitation>,
}

#[derive(Deserialize)]
struct Request<T> {
    /// A locale, such as `zh-CN`.
    language: String,
    body: T,
}

/// The last message about `request`: `done` with what `work` answers, or an `error`.
fn reply<T: DeserializeOwned>(request: &str, work: impl FnOnce(T, Language) -> Answer) -> String {
    let mut language = Language::ENGLISH;
    let answer = Engine::contain_panic(|| {
        let request: Request<T> = serde_json::from_str(request)?;
        language = Language::of_locale(&request.language);
        work(request.body, language)
    });
    match answer.unwrap_or_else(|panic| Err(Refusal::from(panic))) {
        Ok(done) => json!({ "done": done }),
        Err(refusal) => refusal.json(language),
    }
    .to_string()
}

impl Host {
    pub fn new(setting: Setting) -> Self {
        Self {
            games: Games::new(setting.knowledge, setting.game),
            engines: Engines::new(setting.options),
            library: Library::new(setting.records),
            rooms: Rooms::default(),
            invitations: setting.invitations,
        }
    }

    /// Answers a question.
    pub fn ask(&self, request: &str) -> String {
        reply(request, |question, language| self.answer(question, language))
    }

    /// Answers a question about records. Their readers are large, so the static site loads them apart.
    pub fn consult(&self, request: &str) -> String {
        reply(request, |inquiry, language| self.look_up(inquiry, language))
    }

    /// Does a job, and may `tell` of its `progress` before the answer.
    pub fn think(&self, request: &str, stop: Stop, tell: &mut dyn FnMut(String)) -> String {
        let mut progress = |progress| tell(json!({ "progress": progress }).to_string());
        reply(request, |job, language| self.work(job, language, stop, &mut progress))
    }

    /// `game` is as requests name it.
    fn find(&self, game: &str) -> Option<Game> {
        self.games.find(&serde_json::from_str(game).ok()?).ok()
    }

    /// Whether this build can do the jobs of `game`, or else say what is wrong with it.
    pub fn can_search(&self, game: &str) -> bool {
        self.find(game).is_none_or(|game| EvaluatedGame::is_built_for(&game.variant))
    }

    /// For a program with no built-in weights: the id of the game whose files serve `game`.
    pub fn source_of_knowledge(&self, game: &str) -> Option<String> {
        self.games.source_of_knowledge(&self.find(game)?)
    }

    /// Takes those files.
    pub fn supply(&self, game: &str, files: &[&[u8]]) {
        self.find(game).into_iter().for_each(|game| game.knowledge.supply(&game.variant, files));
    }
}
