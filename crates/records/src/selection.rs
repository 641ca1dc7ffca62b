//! Picking games out of many, by who played them, where, when and how they began.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use qiju_core::game::{Position, Side};
use qiju_core::notation::excerpt;
use qiju_core::variant::GameLine;

use super::{Name, Record};

/// WTHOR cuts the names of players and of tournaments to so many letters.
const PLAYER_LETTERS: usize = 19;
const EVENT_LETTERS: usize = 25;
/// The most names that are kept, to offer the nearest.
const MAX_NAMES: usize = 100_000;

/// A game is selected if it meets every condition.
#[derive(Clone, Default)]
pub struct Selection {
    /// Each on a side of their own, whichever that is.
    pub players: Vec<Name>,
    /// Who had Black, and White.
    pub seated: [Option<Name>; 2],
    pub event: Option<Name>,
    pub years: Option<RangeInclusive<u32>>,
    pub opening: Option<Waypoint>,
}

impl Selection {
    pub fn admits(&self, record: &Record) -> bool {
        let has_year =
            |years: &RangeInclusive<u32>| record.about.year().is_some_and(|year| years.contains(&year));
        self.years.as_ref().is_none_or(has_year) && self.admits_in_any_year(record)
    }

    fn admits_in_any_year(&self, record: &Record) -> bool {
        let about = &record.about;
        let had = |name: &Name, side: Side| name.is_in(&about.players[side.index()], PLAYER_LETTERS);
        let have_played = |first: Side| match &self.players[..] {
            [_, _, _, ..] => false,
            names => names.iter().zip([first, !first]).all(|(name, side)| had(name, side)),
        };
        // GGF has only a place, where other formats have an event.
        let is_event =
            |event: &Name| [&about.event, &about.place].iter().any(|text| event.is_in(text, EVENT_LETTERS));
        Side::BOTH.into_iter().any(have_played)
            && self
                .seated
                .iter()
                .zip(Side::BOTH)
                .all(|(name, side)| name.as_ref().is_none_or(|name| had(name, side)))
            && self.event.as_ref().is_none_or(is_event)
            && self.opening.as_ref().is_none_or(|opening| opening.reached_by(&record.line).is_some())
    }

    fn names(&self) -> impl Iterator<Item = &Name> {
        self.players.iter().chain(self.seated.iter().flatten())
    }

    /// Whether `player` is one of those asked for, or nobody is.
    pub fn concerns(&self, player: &str) -> bool {
        self.names().next().is_none() || self.names().any(|name| name.is_in(player, PLAYER_LETTERS))
    }
}

/// What the games that a selection refused can tell its user.
#[derive(Default)]
pub struct Refusals {
    pub count: u64,
    players: BTreeSet<String>,
    events: BTreeSet<String>,
    /// The games that were refused only for want of a year, and the first date that gave none.
    undated: u64,
    unclear_date: Option<String>,
}

impl Refusals {
    pub fn add(&mut self, selection: &Selection, record: &Record) {
        let about = &record.about;
        self.count += 1;
        if selection.years.is_some() && about.year().is_none() && selection.admits_in_any_year(record) {
            self.undated += 1;
            self.unclear_date =
                self.unclear_date.take().or((!about.date.is_empty()).then(|| about.date.clone()));
        }
        let [black, white] = &about.players;
        for (known, names) in
            [(&mut self.players, [black, white]), (&mut self.events, [&about.event, &about.place])]
        {
            for name in names {
                if known.len() < MAX_NAMES && !known.contains(name) {
                    known.insert(name.clone());
                }
            }
        }
    }

    pub fn for_want_of_a_year(&self) -> Option<String> {
        let example =
            self.unclear_date.as_ref().map(|date| format!(", such as the one dated {}", excerpt(date)));
        (self.undated > 0).then(|| {
            format!(
                "leaving out {} games whose year is missing or ambiguous{}",
                self.undated,
                example.unwrap_or_default()
            )
        })
    }

    /// For each name that no game had, the nearest that some had.
    pub fn near_names(&self, selection: &Selection) -> Vec<String> {
        let players = selection.names().map(|name| (name, &self.players, PLAYER_LETTERS));
        let wanted = players.chain(selection.event.iter().map(|name| (name, &self.events, EVENT_LETTERS)));
        let missing =
            wanted.filter(|(name, known, letters)| !known.iter().any(|text| name.is_in(text, *letters)));
        missing
            .flat_map(|(name, known, _)| name.nearest(known.iter().map(String::as_str)))
            .map(excerpt)
            .collect()
    }
}

/// A position that games may go through, by any order of moves and in any mirror image.
#[derive(Clone)]
pub struct Waypoint {
    rules_hash: u64,
    images: Vec<Position>,
}

impl Waypoint {
    pub fn at_end_of(line: &GameLine) -> Self {
        let images =
            line.variant().symmetric_positions(line.position()).map(|image| image.for_repetition()).collect();
        Self { rules_hash: line.spec().rules_hash, images }
    }

    /// After how many moves `game` is first there.
    pub fn reached_by(&self, game: &GameLine) -> Option<usize> {
        let is_here = |position: &Position| {
            self.images.iter().any(|image| image.men == position.men && *image == position.for_repetition())
        };
        (game.spec().rules_hash == self.rules_hash).then(|| game.positions().iter().position(is_here))?
    }
}

#[cfg(test)]
mod tests {
    use qiju_core::variant::built_in_game;

    use super::*;
    use crate::About;

    #[test]
    fn the_year_is_found_in_any_date() {
        let year = |date: &str| About { date: date.into(), ..About::default() }.year();
        for date in
            ["2019", "2019.05.??", "12.05.2019", "May 2019", "2019年5月", "1557000000", "20190512", "43597"]
        {
            assert_eq!(year(date), Some(2019), "{date}");
        }
        assert_eq!([year(""), year("????.??.??"), year("12/05/19")], [None; 3]);
    }

    #[test]
    fn transpositions_and_mirror_images_reach_a_waypoint() {
        let line = |game, moves| {
            let mut line = GameLine::new(built_in_game(game).unwrap().into());
            line.play_text(moves).map(|()| line).unwrap()
        };
        let tiger = Waypoint::at_end_of(&line("othello", "f5 d6 c3 d3 c4"));
        let reached = ["f5 d6 c4 d3 c3 f4", "e6 f4 c3 c4 d3", "f5 d6 c3 d3", "f5 f6"]
            .map(|moves| tiger.reached_by(&line("othello", moves)));
        assert_eq!(reached, [Some(5), Some(5), None, None]);
        assert_eq!(tiger.reached_by(&line("anti-othello", "f5 d6 c3 d3 c4")), None);
    }
}
