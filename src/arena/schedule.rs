//! Who plays whom from which opening. A game's number alone decides it, on any machine.

use qiju_engine::Shard;

use super::Settings;
use super::settings::Size;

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

/// Engines that join a tournament leave the numbers of its games as they are, so it has several stages.
#[derive(Clone)]
pub struct Schedule(Vec<Stage>);

/// The same number of games for each of some pairings.
#[derive(Clone)]
struct Stage {
    pairings: Vec<[usize; 2]>,
    games_each: u64,
    shard: Shard,
    /// The rounds that its pairings have played before it, and all games before it.
    first_round: u64,
    games_before: u64,
}

impl Schedule {
    pub fn new(settings: &Settings, shard: Shard) -> Self {
        Self::of_sizes(settings.earlier.iter().copied().chain([settings.size()]), settings.gauntlet, shard)
    }

    fn of_sizes(sizes: impl Iterator<Item = Size>, is_gauntlet: bool, shard: Shard) -> Self {
        let (mut stages, mut old, mut games_before) = (Vec::new(), Size { engines: 0, games: 0 }, 0);
        for new in sizes {
            // The newcomers catch up, and then all play on.
            for (first_guest, first_round, games_each) in
                [(old.engines, 0, old.games), (0, old.games / 2, new.games - old.games)]
            {
                let hosts = 0..if is_gauntlet { 1 } else { new.engines };
                let guests =
                    |host: usize| (first_guest.max(host + 1)..new.engines).map(move |guest| [host, guest]);
                let pairings: Vec<_> = hosts.flat_map(guests).collect();
                let games = games_each * pairings.len() as u64;
                stages.extend((games > 0).then_some(Stage {
                    pairings,
                    games_each,
                    shard,
                    first_round,
                    games_before,
                }));
                games_before += games;
            }
            old = new;
        }
        Self(stages)
    }

    /// This shard's games, in order. A shard holds whole pairs.
    pub fn fixtures(&self) -> impl Iterator<Item = Fixture> + Send + use<> {
        self.0.clone().into_iter().flat_map(|stage| {
            let pairs = (stage.shard.number - 1..stage.pairs()).step_by(stage.shard.count as usize);
            pairs.flat_map(move |pair| stage.pair(pair)).flatten()
        })
    }

    /// How many games this shard has.
    pub fn games(&self) -> u64 {
        let games = |stage @ Stage { shard, .. }: &Stage| {
            let held = |pairs: u64| pairs.saturating_sub(shard.number - 1).div_ceil(shard.count);
            held(stage.pairs()) + held(stage.whole_pairs())
        };
        self.0.iter().map(games).sum()
    }

    fn stage_of(&self, number: u64) -> Option<&Stage> {
        self.0.iter().rfind(|stage| stage.games_before < number.max(1))
    }

    /// The round of the game with that number.
    pub fn round_of(&self, number: u64) -> u64 {
        self.stage_of(number).map_or(0, |stage| stage.first_round + stage.place_of(number).0)
    }

    /// The number here of a game that had `number` in this schedule or a shorter one. They differ where that
    /// ended in a round without return games, and had several pairings.
    pub fn renumbered(&self, number: u64, seats: [usize; 2]) -> u64 {
        let Some(stage) = self.stage_of(number) else { return number };
        let (round, place) = stage.place_of(number);
        if round >= stage.games_each / 2 || stage.pairings.get(place as usize) != Some(&seats) {
            return number;
        }
        number + place
    }
}

impl Stage {
    /// The round within this stage, and the place within that.
    fn place_of(&self, number: u64) -> (u64, u64) {
        let (index, length) = (number.saturating_sub(self.games_before + 1), 2 * self.pairings.len() as u64);
        (index / length, index % length)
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
        let (round, [host, guest]) =
            (self.first_round + pair / count, self.pairings[(pair % count) as usize]);
        let number = self.games_before + pair + pair.min(self.whole_pairs()) + 1;
        let first = Fixture { number, round, seats: [host, guest], is_return: false };
        let second = Fixture { number: number + 1, round, seats: [guest, host], is_return: true };
        [Some(first), (pair < self.whole_pairs()).then_some(second)]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn round_robin(sizes: &[(usize, u64)], shard: Shard) -> Schedule {
        Schedule::of_sizes(sizes.iter().map(|&(engines, games)| Size { engines, games }), false, shard)
    }

    #[test]
    fn a_tournament_that_grows_keeps_its_games_and_gets_those_of_one_that_was_always_so_large() {
        for sizes in [&[(2, 4), (3, 4), (3, 6), (5, 9)][..], &[(3, 3), (4, 3), (6, 3)]] {
            let games = |sizes: &[_]| Vec::from_iter(round_robin(sizes, Shard::WHOLE).fixtures());
            let meetings =
                |games: &[Fixture]| BTreeSet::from_iter(games.iter().map(|game| (game.round, game.seats)));
            let (all, schedule) = (games(sizes), round_robin(sizes, Shard::WHOLE));
            assert!((1..sizes.len()).all(|count| all.starts_with(&games(&sizes[..count]))));
            assert_eq!(meetings(&all), meetings(&games(&sizes[sizes.len() - 1..])));
            assert!(all.iter().map(|game| game.number).eq(1..=schedule.games()));
            for game in all {
                assert_eq!(
                    (schedule.round_of(game.number), schedule.renumbered(game.number, game.seats)),
                    (game.round, game.number)
                );
            }
        }
    }

    #[test]
    fn a_longer_schedule_has_every_game_of_a_shorter_one() {
        let schedule = |games| round_robin(&[(4, games)], Shard::WHOLE);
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
            let schedule = |shard| round_robin(&[(3, games_each)], shard);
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
