//! Keeps the referees busy, and collects their games.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;
use std::time::SystemTime;

use parking_lot::Mutex;
use qiju_core::search::Stop;
use qiju_core::variant::GameLine;
use qiju_tablebase::Tables;

use super::folder::Journal;
use super::ledger::Ledger;
use super::referee::Referee;
use super::schedule::Fixture;
use super::{Error, Logs, Openings, Record, Settings, Standings};

/// What the referees have, none of which decides which games are played.
#[derive(Default)]
pub struct Venue {
    /// How many games are played at once; at least one is.
    pub concurrency: usize,
    pub logs: Logs,
    /// For adjudication.
    pub tables: Option<Tables>,
}

impl Venue {
    /// Plays the games that `ledger` lacks. `programs` say when each entrant's had been written.
    pub(super) fn host(
        &self,
        settings: &Settings,
        programs: &[Option<SystemTime>],
        mut openings: Openings,
        mut ledger: Ledger,
        mut journal: Option<Journal>,
        stop: Stop,
    ) -> Result<Standings, Error> {
        let games = Mutex::new(ledger.unplayed().map(|fixture| (fixture, openings.for_round(fixture.round))));
        let (is_over, concurrency) = (AtomicBool::new(false), self.concurrency.max(1));
        let stop = &|| is_over.load(Relaxed) || stop();
        thread::scope(|scope| {
            let (sender, finished) = sync_channel(concurrency);
            let started = (0..concurrency).try_for_each(|_| {
                let (referee, games, sender) =
                    (Referee::new(settings, self, programs, stop), &games, sender.clone());
                let thread = thread::Builder::new().stack_size(qiju_core::threads::STACK_BYTES);
                thread.spawn_scoped(scope, move || work(referee, games, &sender)).map(drop)
            });
            drop(sender);
            let outcome = started
                .map_err(|cause| Error::Settings(format!("cannot play {concurrency} games at once: {cause}")))
                .and_then(|()| collect(finished, journal.as_mut(), &mut ledger));
            is_over.store(true, Relaxed);
            outcome
        })?;
        Ok(ledger.into_standings())
    }
}

fn work(
    mut referee: Referee,
    games: &Mutex<impl Iterator<Item = (Fixture, GameLine)>>,
    finished: &SyncSender<Result<Record, Error>>,
) {
    let next = || games.lock().next();
    while let Some(record) = next().and_then(|(fixture, opening)| referee.play(fixture, opening).transpose())
    {
        if finished.send(record).is_err() {
            break;
        }
    }
}

fn collect(
    finished: impl IntoIterator<Item = Result<Record, Error>>,
    mut journal: Option<&mut Journal>,
    ledger: &mut Ledger,
) -> Result<(), Error> {
    for record in finished {
        let record = record?;
        journal.iter_mut().try_for_each(|journal| journal.append(&record))?;
        ledger.enter(record).expect("only unplayed games are played");
        if ledger.awaited().is_none() {
            break;
        }
    }
    Ok(())
}
