//! Counts games in the order of their numbers, whatever the order in which they finish.
//!
//! So an SPRT is not swayed by short games coming first, and it stops at the same game in one run,
//! a resumed run and merged shards. Only games that are ahead of their turn are held in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::Peekable;

use qiju_engine::Shard;

use super::schedule::{Fixture, Schedule};
use super::{Observer, Record, Settings, Standings};

#[derive(Debug, thiserror::Error)]
#[error("game {0} is there twice")]
pub struct DuplicateGame(u64);

pub struct Ledger<'a> {
    schedule: Schedule,
    due: Peekable<Box<dyn Iterator<Item = Fixture>>>,
    early: BTreeMap<u64, Record>,
    standings: Standings,
    observer: Observer<'a>,
    is_closed: bool,
}

impl<'a> Ledger<'a> {
    pub fn new(settings: &Settings, shard: Shard, observer: Observer<'a>) -> Self {
        let schedule = Schedule::new(settings, shard);
        // Only all shards together can decide a test.
        let sprt = settings.sprt.filter(|_| shard == Shard::WHOLE);
        Self {
            due: (Box::new(schedule.fixtures()) as Box<dyn Iterator<Item = _>>).peekable(),
            early: BTreeMap::new(),
            standings: Standings::new(&settings.engines, schedule.games(), sprt),
            schedule,
            observer,
            is_closed: false,
        }
    }

    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    /// The first game that is still needed.
    pub fn awaited(&mut self) -> Option<u64> {
        self.due.peek().filter(|_| !self.is_closed).map(|fixture| fixture.number)
    }

    /// The games that are still needed.
    pub fn unplayed(&mut self) -> impl Iterator<Item = Fixture> + Send + use<> {
        let (awaited, played) = (self.awaited(), self.early.keys().copied().collect::<BTreeSet<_>>());
        let rest = awaited.map(|first| self.schedule.fixtures().skip_while(move |game| game.number < first));
        rest.into_iter().flatten().filter(move |game| !played.contains(&game.number))
    }

    /// Games that finish after a test is decided do not count.
    pub fn enter(&mut self, mut record: Record) -> Result<(), DuplicateGame> {
        if self.is_closed {
            return Ok(());
        }
        let seat = |name: &str| self.standings.rows.iter().position(|row| row.name == name);
        if let (Some(black), Some(white)) = (seat(&record.black), seat(&record.white)) {
            record.game = self.schedule.renumbered(record.game, [black, white]);
        }
        let number = record.game;
        if self.awaited().is_none_or(|awaited| number < awaited)
            || self.early.insert(number, record).is_some()
        {
            return Err(DuplicateGame(number));
        }
        while let Some(record) = self.awaited().and_then(|awaited| self.early.remove(&awaited)) {
            self.standings.count(self.due.next().expect("it was awaited"), &record);
            self.is_closed =
                (self.observer)(&record, &self.standings).is_break() || self.standings.is_decided();
        }
        Ok(())
    }

    pub fn into_standings(self) -> Standings {
        self.standings
    }
}
