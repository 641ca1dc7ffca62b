//! One rating list from games of many sources.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, RandomState};

use qiju_core::game::Side;
use qiju_records::{Origin, Record};

use crate::arena::{Rating, Results, ratings};

/// The fit's memory may grow with the square of their number.
const MAX_PLAYERS: usize = 20_000;

#[derive(Debug, thiserror::Error)]
#[error("there are more than {MAX_PLAYERS} players; select fewer games, as with --year")]
pub struct TooManyPlayers;

pub struct Player {
    /// As it was first written.
    pub name: String,
    pub results: Results,
    /// The first file with a game of theirs, and whether another has one.
    file: u32,
    pub has_several_files: bool,
}

/// How often one game has been read.
#[derive(Default)]
struct Copies {
    last_file: u32,
    in_that_file: u32,
    counted: u32,
}

#[derive(Default)]
pub struct Pool {
    players: Vec<Player>,
    numbers: HashMap<String, usize>,
    /// For the first of the two.
    results: BTreeMap<[usize; 2], Results>,
    copies: HashMap<u64, Copies>,
    hasher: RandomState,
    /// The number and the name of the one that is being read.
    file: (u32, String),
    /// Games without a result or without two names, and those that an earlier file had.
    pub unrated: u64,
    pub repeated: u64,
}

/// Names that differ only in letter case and spaces are one.
fn folded(name: &str) -> String {
    Vec::from_iter(name.split_whitespace()).join(" ").to_lowercase()
}

impl Pool {
    pub fn add(&mut self, origin: &Origin, record: &Record) -> Result<(), TooManyPlayers> {
        if *origin.file != self.file.1 {
            self.file = (self.file.0 + 1, origin.file.to_string());
        }
        let names = record.about.players.each_ref().map(|name| folded(name));
        let are_two = names[0] != names[1] && names.iter().all(|name| !["", "?"].contains(&name.as_str()));
        let Some(result) = record.result().filter(|_| are_two) else {
            self.unrated += 1;
            return Ok(());
        };
        let halves = Side::BOTH.map(|side| result.winner.map_or(1, |winner| 2 * usize::from(winner == side)));
        if self.is_copy(self.hasher.hash_one((
            &names,
            halves,
            record.about.iso_date(),
            record.line.positions(),
        ))) {
            self.repeated += 1;
            return Ok(());
        }
        let [black, white] = names;
        let players = [
            self.enter(black, &record.about.players[0], halves[0])?,
            self.enter(white, &record.about.players[1], halves[1])?,
        ];
        let first = usize::from(players[1] < players[0]);
        self.results.entry([players[first], players[1 - first]]).or_default().add(halves[first]);
        Ok(())
    }

    /// A game that one file has twice was played twice. One that two files have was saved twice.
    fn is_copy(&mut self, game: u64) -> bool {
        let copies = self.copies.entry(game).or_default();
        let earlier = if copies.last_file == self.file.0 { copies.in_that_file } else { 0 };
        let is_copy = earlier < copies.counted;
        *copies = Copies {
            last_file: self.file.0,
            in_that_file: earlier + 1,
            counted: copies.counted.max(earlier + 1),
        };
        is_copy
    }

    fn enter(&mut self, folded: String, written: &str, halves: usize) -> Result<usize, TooManyPlayers> {
        let number = *self.numbers.entry(folded).or_insert(self.players.len());
        if number == MAX_PLAYERS {
            return Err(TooManyPlayers);
        } else if number == self.players.len() {
            let name = written.replace(char::is_control, " ").trim().to_owned();
            self.players.push(Player {
                name,
                results: Results::default(),
                file: self.file.0,
                has_several_files: false,
            });
        }
        let player = &mut self.players[number];
        player.has_several_files |= player.file != self.file.0;
        player.results.add(halves);
        Ok(number)
    }

    pub fn players(&self) -> &[Player] {
        &self.players
    }

    pub fn number_of(&self, name: &str) -> Option<usize> {
        self.numbers.get(&folded(name)).copied()
    }

    /// Group by group, the best first. An `anchor` is a player's number and rating, and its group comes first.
    pub fn list(&self, anchor: Option<(usize, f64)>) -> Vec<(&Player, Rating)> {
        let encounters: Vec<_> =
            self.results.iter().filter_map(|(&players, results)| results.encounter(players)).collect();
        let mut ratings = ratings(self.players.len(), &encounters, anchor.map(|(player, _)| player));
        if let Some((player, elo)) = anchor {
            let anchored = ratings[player].group;
            for rating in &mut ratings {
                if rating.group == anchored {
                    (rating.group, rating.elo) = (0, rating.elo + elo);
                } else if rating.group < anchored {
                    rating.group += 1;
                }
            }
        }
        let mut list: Vec<_> = self.players.iter().zip(ratings).collect();
        list.sort_by(|(_, one), (_, other)| one.group.cmp(&other.group).then(other.elo.total_cmp(&one.elo)));
        list
    }
}
