//! The games that pages name: built-in ones by their ids, and others by the text of their files. Never by a path.

use std::num::NonZeroUsize;
use std::sync::{Arc, OnceLock};

use lru::LruCache;
use parking_lot::Mutex;
use qiju_core::game::{Cell, Family, Side, Spec};
use qiju_core::game_file::MAX_KIB;
use qiju_core::language::{Language, message};
use qiju_core::notation::excerpt;
use qiju_core::render::svg;
use qiju_core::variant::{EvaluatedGame, Variant, all_games, built_in_game, solution, users_game};
use qiju_engine::Knowledge;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::refusal::{Answer, Refusal, require};

/// So many stay compiled, each with any weights of its own.
const KEPT: NonZeroUsize = NonZeroUsize::new(96).unwrap();

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Named {
    Id(String),
    File(String),
}

#[derive(Clone)]
pub struct Game {
    pub variant: Arc<Variant>,
    pub knowledge: Knowledge,
    is_built_in: bool,
}

pub struct Games {
    knowledge: Knowledge,
    own: Option<Arc<Variant>>,
    built_in: OnceLock<Vec<Variant>>,
    recent: Mutex<LruCache<Named, Game>>,
}

/// How a page names the game of `spec`.
pub fn named(spec: &Spec) -> Named {
    match built_in_game(&spec.id).is_some_and(|game| game.spec().text == spec.text) {
        true => Named::Id(spec.id.clone()),
        false => Named::File(spec.text.to_string()),
    }
}

impl Games {
    pub fn new(knowledge: Knowledge, own: Option<Arc<Variant>>) -> Self {
        Self { knowledge, own, built_in: OnceLock::new(), recent: LruCache::new(KEPT).into() }
    }

    pub fn own(&self) -> Option<Named> {
        self.own.as_ref().map(|own| named(own.spec()))
    }

    fn built_in(&self) -> &[Variant] {
        self.built_in.get_or_init(|| all_games().collect())
    }

    pub fn find(&self, named: &Named) -> Answer<Game> {
        if let Some(game) = self.recent.lock().get(named) {
            return Ok(game.clone());
        }
        let variant = match named {
            Named::Id(id) => built_in_game(id)
                .ok_or_else(|| Refusal::Said(message!("host-unknown-game", id = excerpt(id))))?,
            Named::File(text) => {
                require(text.len() <= MAX_KIB << 10, || message!("file-too-large", max_kib = MAX_KIB))?;
                users_game(text).map_err(Refusal::GameFile)?
            }
        };
        let is_built_in = matches!(named, Named::Id(_));
        let is_own = self.own.as_ref().is_some_and(|own| own.spec().is_same_game(variant.spec()));
        // The weights of a passing invention go when it does.
        let knowledge = if is_built_in || is_own { self.knowledge.clone() } else { Knowledge::default() };
        let game = Game { variant: Arc::new(variant), knowledge, is_built_in };
        Ok(self.recent.lock().get_or_insert(named.clone(), || game).clone())
    }

    pub fn source_of_knowledge(&self, game: &Game) -> Option<String> {
        if game.is_built_in {
            return Some(game.variant.spec().id.clone());
        }
        let hash = EvaluatedGame::weights_hash(&game.variant)?;
        self.built_in()
            .iter()
            .map(Variant::spec)
            .find(|spec| spec.rules_hash == hash)
            .map(|spec| spec.id.clone())
    }

    /// Every built-in game with a picture of its start, group by group.
    pub fn gallery(&self, language: Language) -> Value {
        let mut specs: Vec<_> = self.built_in().iter().map(Variant::spec).collect();
        specs.sort_by_key(|spec| spec.group);
        let card = |spec: &Spec| {
            json!({
                "id": spec.id,
                "name": spec.name_in(language),
                "otherName": other_name(spec, language),
                "aliases": spec.aliases,
                "group": spec.group.map(|group| group.heading().text(language)),
                "value": known_value(spec, language),
                "picture": svg::draw(spec, &spec.start, None, &[]),
            })
        };
        specs.into_iter().map(card).collect()
    }
}

fn other_name(spec: &Spec, language: Language) -> &str {
    [&spec.name, &spec.chinese]
        .into_iter()
        .find(|&name| name != spec.name_in(language))
        .map_or("", |name| name)
}

/// `spec` is that of a built-in game.
fn known_value(spec: &Spec, language: Language) -> Option<String> {
    Some(language.say(match solution(spec)?.winner() {
        Some(winner) => message!("host-solved-win", winner = spec.side_name(winner, language)),
        None => message!("host-solved-draw"),
    }))
}

/// A game file's lines are broken for an editor; a page breaks its own.
fn paragraphs(text: &str) -> Vec<String> {
    let join = |text: String, line: &str| {
        let is_spaced = text.ends_with(|last: char| last.is_ascii());
        text + if is_spaced { " " } else { "" } + line
    };
    text.split("\n\n").map(|paragraph| paragraph.lines().fold(String::new(), join)).collect()
}

impl Game {
    pub fn describe(&self, quarter_turns: u8, language: Language) -> Value {
        let spec = self.variant.spec();
        let stacks = (2..=4).map(Cell::Stack).filter(|_| spec.start.stacked != [0; 2]);
        let blocked = (spec.family == Family::Othello).then_some(Cell::Closed);
        let cells = Side::BOTH.map(Cell::Man).into_iter().chain(stacks).chain(blocked).chain([Cell::Empty]);
        json!({
            "id": spec.id,
            "name": spec.name_in(language),
            "otherName": other_name(spec, language),
            "rules": paragraphs(spec.rules_in(language)),
            "source": paragraphs(&spec.source).join(" "),
            "footing": spec.footing.name_in(language),
            "value": self.is_built_in.then(|| known_value(spec, language)),
            "sides": Side::BOTH.map(|side| spec.side_name(side, language)),
            "first": spec.start.turn.index(),
            "hasHands": spec.has_hands,
            "palette": cells.map(Cell::symbol).collect::<String>(),
            "custom": spec.custom.move_time.map(|[least, most]| format!("{}..{}", least.as_secs(), most.as_secs())),
            "swapsColours": spec.custom.swaps_colours,
            "file": &*spec.text,
            "picture": svg::parts(spec, quarter_turns),
        })
    }
}
