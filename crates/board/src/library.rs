//! The collections that pages have open, and what they ask of them.

use std::collections::HashMap;
use std::sync::Arc;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use lru::LruCache;
use parking_lot::Mutex;
use qiju_core::container::stable_hash;
use qiju_core::game::Side;
use qiju_core::language::{Language, message};
use qiju_core::notation::write_move;
use qiju_core::variant::{GameLine, Variant};
use qiju_engine::fresh_seed;
use qiju_records::{Name, Record, RecordReader};
use qiju_review::Words;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use crate::collection::{Collection, Stored};
use crate::games::named;
use crate::line::Line;
use crate::refusal::{Answer, Refusal, require};
use crate::saving::Heading;

const MAX_FILE_MIB: usize = 16;
/// In one file, and in all that pages have sent. Past the second, the files that were used longest ago are let go.
const MAX_RECORDS: usize = 200_000;
const KEPT_RECORDS: usize = 2 * MAX_RECORDS;
/// What a file counts as at least, so that small ones do not pile up either.
const LEAST_WEIGHT: usize = 500;
/// The longest list of games, players or problems.
const MOST_LISTED: usize = 1000;
/// The id of the records that the program was started with.
const OWN: &str = "own";

pub struct Library {
    own: Option<Arc<Collection>>,
    sent: Mutex<LruCache<String, Arc<Collection>>>,
}

impl Library {
    pub fn new(own: Option<Collection>) -> Self {
        Self { own: own.map(Arc::new), sent: LruCache::unbounded().into() }
    }

    pub fn own(&self) -> Option<Value> {
        self.own.as_ref().map(|own| own.summary(OWN))
    }

    pub fn find(&self, id: &str) -> Answer<Arc<Collection>> {
        if id == OWN { self.own.clone() } else { self.sent.lock().get(id).cloned() }.ok_or(Refusal::Forgotten)
    }

    /// Reads a file whose records are of `variant` unless they say otherwise. The same file gets the same id.
    pub fn open(&self, name: &str, base64: &str, variant: Arc<Variant>) -> Answer {
        let bytes = BASE64_STANDARD.decode(base64)?;
        require(bytes.len() <= MAX_FILE_MIB << 20, || {
            message!("host-large-file", name, most = MAX_FILE_MIB)
        })?;
        let id = format!("{:x}", stable_hash(&bytes) ^ variant.spec().rules_hash);
        let entries = RecordReader::of_bytes(name, bytes, variant).take(MAX_RECORDS + 1);
        let collection = Collection::new(name.to_owned(), entries);
        let count = collection.games.len() + collection.failures as usize;
        require(count <= MAX_RECORDS, || message!("host-many-records", name, most = MAX_RECORDS))?;
        require(!collection.is_empty(), || match collection.warnings.first() {
            Some(cause) => message!("play-failed", cause),
            None => message!("host-no-records", name),
        })?;
        let (summary, mut sent) = (collection.summary(&id), self.sent.lock());
        sent.put(id, Arc::new(collection));
        while sent.iter().map(|(_, kept)| kept.games.len().max(LEAST_WEIGHT)).sum::<usize>() > KEPT_RECORDS {
            sent.pop_lru();
        }
        Ok(summary)
    }
}

fn line_of(record: &Record) -> Line {
    Line::of(named(record.line.spec()), &record.line)
}

impl Collection {
    /// The records that are of the first one's game. Practice keeps to those.
    fn of_first_game(&self) -> impl DoubleEndedIterator<Item = (usize, &Stored)> {
        let first = self.games[0].variant.spec();
        self.games.iter().enumerate().filter(|(_, game)| game.variant.spec().is_same_game(first))
    }

    fn summary(&self, id: &str) -> Value {
        let mut counts = HashMap::<&str, u32>::new();
        for (_, game) in self.of_first_game().filter(|(_, game)| !game.is_position()) {
            game.about.players.iter().for_each(|player| *counts.entry(player).or_default() += 1);
        }
        let mut players = Vec::from_iter(counts.into_iter().filter(|(player, _)| !player.is_empty()));
        players.sort_unstable_by_key(|&(player, games)| (std::cmp::Reverse(games), player));
        players.truncate(10 * MOST_LISTED);
        json!({
            "id": id,
            "name": self.name,
            "game": named(self.games[0].variant.spec()),
            "count": self.games.len(),
            "positions": self.of_first_game().filter(|(_, game)| game.is_position()).count(),
            "players": players,
            "failures": self.failures,
            "warnings": self.warnings,
        })
    }

    /// The first records that have the words of `search` in their players, event and date.
    pub(crate) fn list(&self, search: &str) -> Value {
        let (wanted, mut found) =
            (search.parse::<Name>().ok(), Vec::from_iter(self.games.iter().enumerate()));
        found.retain(|(_, Stored { about, .. })| {
            let [black, white] = &about.players;
            wanted
                .as_ref()
                .is_none_or(|name| name.is_in(&format!("{black} {white} {} {}", about.event, about.date), 0))
        });
        let row = |&(index, Stored { about, variant, .. }): &(usize, &Stored)| {
            let result = about.result.map(|result| result.to_string());
            json!({ "index": index, "game": variant.spec().id, "players": about.players, "result": result, "event": about.event, "date": about.date })
        };
        json!({ "count": found.len(), "rows": found.iter().take(MOST_LISTED).map(row).collect::<Value>() })
    }

    pub(crate) fn record(&self, index: usize, language: Language) -> Answer {
        let record = self.games.get(index).ok_or(Refusal::Forgotten)?.record();
        let unread = Words(language).list(record.about.unread.iter().map(String::as_str));
        Ok(json!({
            "line": line_of(&record),
            "heading": Heading::of(&record.about),
            "comments": record.notes.iter().map(|note| &note.comment[..]).collect::<Value>(),
            "warning": (!unread.is_empty()).then(|| language.say(message!("host-unread", unread))),
        }))
    }

    /// The positions in which there is a move to find, each with what the file says of it.
    pub(crate) fn problems(&self) -> Value {
        let positions =
            self.of_first_game().filter(|(_, game)| game.is_position()).map(|(_, game)| game.record());
        let problem = |Record { line, about, .. }: Record| {
            let start = qiju_core::notation::write_position(line.spec(), line.start());
            // What stands before a remark is for `solve --check`.
            let comment =
                about.comment.split_once('%').map_or(&about.comment[..], |(_, remark)| remark.trim());
            json!({ "start": start, "moves": [], "comment": comment })
        };
        positions.filter(|record| record.line.outcome().is_none()).take(MOST_LISTED).map(problem).collect()
    }

    /// The numbers of the last games of `player`, or of anybody, each with the sides in question.
    pub(crate) fn games_of(&self, player: Option<&str>, most: usize) -> Value {
        let with_sides = |(index, game): (usize, &Stored)| {
            let sides = Side::BOTH.map(Side::index).into_iter();
            let sides: Vec<_> = sides
                .filter(|&side| player.is_none_or(|player| game.about.players[side] == player))
                .collect();
            (!sides.is_empty() && !game.is_position()).then(|| json!({ "index": index, "sides": sides }))
        };
        self.of_first_game().rev().filter_map(with_sides).take(most.min(MOST_LISTED)).collect()
    }

    pub(crate) fn explore(&self, line: &GameLine) -> Value {
        let row = |(legal, tally): (_, crate::collection::Tally)| {
            let played = write_move(&line.spec().layout, &legal);
            json!({ "move": played, "games": tally.games, "results": [tally.wins, tally.draws, tally.losses] })
        };
        self.played(line, None).into_iter().map(row).collect()
    }

    /// A move that `player` has made here, each as often as they have; null if there is none.
    pub(crate) fn imitate(&self, line: &GameLine, player: &str) -> Value {
        let (played, mut random) =
            (self.played(line, Some(player)), rand_pcg::Pcg64::seed_from_u64(fresh_seed()));
        let Ok((chosen, tally)) = played.choose_weighted(&mut random, |(_, tally)| tally.games) else {
            return Value::Null;
        };
        let known: u32 = played.iter().map(|(_, tally)| tally.games).sum();
        json!({ "move": write_move(&line.spec().layout, chosen), "games": tally.games, "of": known })
    }
}
