//! Who plays whom from which opening. A game's number alone decides it, on any machine.

use qiju_engine::Shard;

use super::Settings;

/// One game of the schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// From 1.
    pub number: u64,
    /// Every pairing plays a pair of games in each round, all from the round's opening.
    pub round: u64,
    /// The entrants that have Black and White.
    pub seats: [usize; 2],
    /// The second game of a pair, which follows the first with the colours swapped.
    pub is_return: bool,
}

#[derive(Clone)]
pub struct Schedule {
    pairings: Vec<[usize; 2]>,
    games_each: u64,
    shard: Shard,
}

impl Schedule {
    pub fn new(settings: &Settings, shard: Shard) -> Self {
        let count = settings.engines.len();
        let hosts = if settings.gauntlet { 1 } else { count };
        let pairings = (0..hosts).flat_map(|host| (host + 1..count).map(move |guest| [host, guest]));
        Self { pairings: pairings.collect(), games_each: settings.games, shard }
    }

    /// This shard's games, in order. A shard holds whole pairs.
    pub fn fixtures(&self) -> impl Iterator<Item = Fixture> + Send + use<> {
        let schedule = self.clone();
        let pairs = (self.shard.number - 1..self.pairs()).step_by(self.shard.count as usize);
        pairs.flat_map(move |pair| schedule.pair(pair)).flatten()
    }

    /// How many games this shard has.
    pub fn games(&self) -> u64 {
        let held = |pairs: u64| pairs.saturating_sub(self.shard.number - 1).div_ceil(self.shard.count);
        held(self.pairs()) + held(self.whole_pairs())
    }

    /// The round of the game with that number.
    pub fn round_of(&self, number: u64) -> u64 {
        number.saturating_sub(1) / (2 * self.pairings.len() as u64)
    }

    /// The number here of a game that had `number` in this schedule or a shorter one. They differ where that
    /// ended in a round without return games, and had several pairings.
    pub fn renumbered(&self, number: u64, seats: [usize; 2]) -> u64 {
        let (count, round) = (self.pairings.len() as u64, self.round_of(number));
        let place = number.saturating_sub(1) % (2 * count);
        if round >= self.games_each / 2 || self.pairings.get(place as usize) != Some(&seats) {
            return number;
        }
        number + place
    }

    fn pairs(&self) -> u64 {
        self.games_each.div_ceil(2) * self.pairings.len() as u64
    }

    /// With an odd number of games, those of the last round have no return game.
    fn whole_pairs(&self) -> u64 {
        self.games_each / 2 * self.pairings.len() as u64
    }

    fn pair(&self, pair: u64) -> [Option<Fixture>; 2] {
        let count = self.pairings.len() as u64;
        let (round, [host, guest]) = (pair / count, self.pairings[(pair % count) as usize]);
        let number = pair + pair.min(self.whole_pairs()) + 1;
        let first = Fixture { number, round, seats: [host, guest], is_return: false };
        let second = Fixture { number: number + 1, round, seats: [guest, host], is_return: true };
        [Some(first), (pair < self.whole_pairs()).then_some(second)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_longer_schedule_has_every_game_of_a_shorter_one() {
        let pairings = vec![[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];
        let schedule = |games_each| Schedule { pairings: pairings.clone(), games_each, shard: Shard::WHOLE };
        for (short, long) in (1..6).flat_map(|short| (short..8).map(move |long| (short, long))) {
            let games: Vec<_> = schedule(long).fixtures().collect();
            for game in schedule(short).fixtures() {
                let number = schedule(long).renumbered(game.number, game.seats);
                assert_eq!(games[number as usize - 1], Fixture { number, ..game });
            }
        }
    }

    #[test]
    fn shards_divide_the_games_and_keep_pairs_together() {
        for games_each in 1..8 {
            let schedule = |shard| Schedule { pairings: vec![[0, 1], [0, 2], [1, 2]], games_each, shard };
            let whole: Vec<_> = schedule(Shard::WHOLE).fixtures().collect();
            assert!(whole.iter().map(|fixture| fixture.number).eq(1..=3 * games_each));
            assert!(whole.iter().all(|game| schedule(Shard::WHOLE).round_of(game.number) == game.round));
            let mut merged = Vec::new();
            for number in 1..=5 {
                let part = schedule(Shard { number, count: 5 });
                let fixtures: Vec<_> = part.fixtures().collect();
                assert_eq!(fixtures.len() as u64, part.games());
                for (index, second) in fixtures.iter().enumerate().filter(|(_, game)| game.is_return) {
                    let Fixture { round, seats: [black, white], .. } = fixtures[index - 1];
                    assert_eq!((second.round, second.seats), (round, [white, black]));
                }
                merged.extend(fixtures);
            }
            merged.sort_by_key(|fixture| fixture.number);
            assert_eq!(merged, whole);
        }
    }
}
