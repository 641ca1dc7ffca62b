//! The results so far, in memory that does not grow with the games.

use std::collections::BTreeMap;

use qiju_core::game::Side;
use qiju_core::search::TimeControl;

use super::record::Ending;
use super::schedule::Fixture;
use super::stats::{Encounter, Estimate, Pairs, Sprt, Verdict, ratings};
use super::{Aliases, Entrant, Record};

/// One engine's results against one opponent, or against all.
#[derive(Clone, Copy, Debug, Default)]
pub struct Results {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub pairs: Pairs,
}

impl Results {
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub fn points(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The percentage of the points.
    pub fn score(&self) -> f64 {
        100.0 * self.points() / self.games().max(1) as f64
    }

    /// Counts a game that brought that many half points.
    pub fn add(&mut self, halves: usize) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][halves] += 1;
    }

    /// These as the results of the first of `players` against the second, if there are any.
    pub fn encounter(&self, players: [usize; 2]) -> Option<Encounter> {
        let wins = [self.wins as f64, self.losses as f64];
        (self.games() > 0).then_some(Encounter { players, wins, draws: self.draws as f64 })
    }

    pub fn estimate(&self) -> Option<Estimate> {
        Estimate::from_pairs(self.pairs)
    }
}

pub struct Row {
    pub name: String,
    /// For each entrant.
    pub against: Vec<Results>,
    pub total: Results,
    /// Thinking time.
    pub seconds: f64,
    time_control: TimeControl,
    /// About how long it could have thought.
    pub seconds_allowed: f64,
    /// The games that it lost by misbehaving.
    pub faults: BTreeMap<Ending, u64>,
    /// The first of each kind.
    pub first_faults: Vec<Record>,
}

impl Row {
    /// Whether it thought so briefly that it may have misread its time.
    pub fn left_most_of_its_time(&self) -> bool {
        self.seconds < self.seconds_allowed / 4.0
    }
}

pub struct Standings {
    /// For each entrant.
    pub rows: Vec<Row>,
    pub aliases: Aliases,
    pub games: u64,
    pub scheduled: u64,
    pub sprt: Option<Sprt>,
    /// Black's and White's half points in the last game.
    previous: [usize; 2],
}

impl Standings {
    pub(super) fn new(entrants: &[Entrant], scheduled: u64, sprt: Option<Sprt>) -> Self {
        let row = |entrant: &Entrant| Row {
            name: entrant.name.clone(),
            against: vec![Results::default(); entrants.len()],
            total: Results::default(),
            seconds: 0.0,
            time_control: entrant.rounded_time_control.unwrap_or(entrant.time_control),
            seconds_allowed: 0.0,
            faults: BTreeMap::new(),
            first_faults: Vec::new(),
        };
        Self {
            rows: entrants.iter().map(row).collect(),
            aliases: Aliases::of(entrants),
            games: 0,
            scheduled,
            sprt,
            previous: [0; 2],
        }
    }

    /// Games come in the schedule's order, so a return game follows its partner.
    pub(super) fn count(&mut self, fixture: Fixture, record: &Record) {
        let halves =
            Side::BOTH.map(|side| record.loser().map_or(1, |loser| if loser == side { 0 } else { 2 }));
        let chosen =
            record.moves.iter().skip(record.opening_plies).filter(|played| *played != "pass").count();
        for (own, other) in [(0, 1), (1, 0)] {
            let row = &mut self.rows[fixture.seats[own]];
            for results in [&mut row.against[fixture.seats[other]], &mut row.total] {
                results.add(halves[own]);
                if fixture.is_return {
                    results.pairs.0[halves[own] + self.previous[other]] += 1;
                }
            }
            row.seconds += record.seconds[own];
            row.seconds_allowed += row.time_control.seconds_for(chosen as f64 / 2.0);
            if halves[own] == 0 && record.reason.is_fault() {
                row.first_faults.extend((!row.faults.contains_key(&record.reason)).then(|| record.clone()));
                *row.faults.entry(record.reason).or_default() += 1;
            }
        }
        self.previous = halves;
        self.games += 1;
    }

    /// The test's log-likelihood ratio, and what follows from it.
    pub fn test(&self) -> Option<(Sprt, f64, Verdict)> {
        let sprt = self.sprt?;
        let ratio = sprt.log_likelihood_ratio(self.rows[0].total.pairs);
        Some((sprt, ratio, sprt.verdict(ratio)))
    }

    pub(super) fn is_decided(&self) -> bool {
        self.test().is_some_and(|(.., verdict)| verdict != Verdict::Undecided)
    }

    pub fn is_complete(&self) -> bool {
        self.games == self.scheduled || self.is_decided()
    }

    /// For each entrant, in Elo around a mean of zero.
    pub fn ratings(&self) -> Vec<f64> {
        let pairings = self.rows.iter().enumerate().flat_map(|(own, row)| {
            row.against
                .iter()
                .enumerate()
                .take(own)
                .map(move |(other, results)| results.encounter([own, other]))
        });
        ratings(self.rows.len(), &Vec::from_iter(pairings.flatten()), None)
            .iter()
            .map(|rating| rating.elo)
            .collect()
    }

    /// The entrants by rating, the best first.
    pub fn ranking(&self) -> Vec<(usize, f64)> {
        let mut ranking: Vec<_> = self.ratings().into_iter().enumerate().collect();
        ranking.sort_by(|one, other| other.1.total_cmp(&one.1));
        ranking
    }
}
