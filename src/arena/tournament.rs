//! Runs a tournament: checks the engines, resumes from the folder, and keeps the referees busy.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;

use parking_lot::Mutex;
use qiju_core::search::Stop;
use qiju_core::variant::GameLine;
use qiju_engine::Shard;

use super::build::{Build, program_time};
use super::driver::{Fault, RunningEngine};
use super::folder::{Journal, Manifest};
use super::ledger::Ledger;
use super::names::name_the_unnamed;
use super::record::Ending;
use super::referee::Referee;
use super::schedule::Fixture;
use super::{Error, Observer, Openings, Record, Settings, Standings};

pub struct Tournament {
    pub settings: Settings,
    pub openings: Openings,
    pub shard: Shard,
    pub folder: Option<PathBuf>,
    /// How many games are played at once.
    pub concurrency: usize,
}

impl Tournament {
    /// Plays what is unplayed. Once `stop` says so, it abandons the games in progress and returns.
    pub fn run(self, stop: Stop, observer: Observer) -> Result<Standings, Error> {
        let Self { mut settings, mut openings, shard, folder, concurrency } = self;
        if folder.is_some() {
            settings.engines.iter_mut().for_each(|entrant| entrant.build = Build::of(entrant));
        }
        let mut manifest = Manifest::new(settings, shard);
        if let Some(folder) = &folder {
            manifest = manifest.following(folder, &openings)?;
            manifest.check_fits(folder)?;
        }
        let programs: Vec<_> = manifest.settings.engines.iter().map(program_time).collect();
        match introduce(&manifest.settings, &openings.most_demanding(), stop) {
            Ok(introduced) => manifest.settings = introduced,
            Err(_) if stop() => return Ok(Ledger::new(&manifest.settings, shard, observer).into_standings()),
            Err(error) => return Err(error),
        }
        let settings = &manifest.settings;
        let mut ledger = Ledger::new(settings, shard, observer);
        let mut journal = folder
            .map(|folder| Journal::resume(&folder, &manifest, &mut ledger, &mut openings))
            .transpose()?;
        let games = Mutex::new(ledger.unplayed().map(|fixture| (fixture, openings.for_round(fixture.round))));
        let is_over = AtomicBool::new(false);
        let stop = &|| is_over.load(Relaxed) || stop();
        thread::scope(|scope| {
            let (sender, finished) = sync_channel(concurrency);
            let started = (0..concurrency).try_for_each(|_| {
                let (referee, games, sender) =
                    (Referee::new(settings, &programs, stop), &games, sender.clone());
                thread::Builder::new().spawn_scoped(scope, move || work(referee, games, &sender)).map(drop)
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

/// Starts each engine once, so that a mistyped command or option costs no game, and adds what that shows.
fn introduce(settings: &Settings, opening: &GameLine, stop: Stop) -> Result<Settings, Error> {
    let (mut introduced, mut identities, mut caveats) = (settings.clone(), Vec::new(), Vec::new());
    for (entrant, known) in settings.engines.iter().zip(&mut introduced.engines) {
        let unfit = |Fault { ending, mut detail }| {
            if ending == Ending::Hang {
                detail += &format!("; it was taken to speak {}", entrant.protocol.name());
            }
            Error::Engine { name: entrant.label().to_owned(), cause: detail }
        };
        let mut player = RunningEngine::start(entrant, settings, opening.spec(), stop).map_err(unfit)?;
        player.begin(opening, settings.seed).map_err(unfit)?;
        known.rounded_time_control = Some(player.time_control()).filter(|&told| told != entrant.time_control);
        identities.push(player.identity().map_err(unfit)?);
        caveats.push(player.caveats().to_vec());
        player.quit();
    }
    for entrant in introduced.engines.iter_mut().filter(|entrant| !entrant.build.is_empty()) {
        entrant.build = entrant.build.clone().without_outputs(&Build::of(entrant));
    }
    name_the_unnamed(&mut introduced.engines, &identities);
    for (entrant, caveats) in introduced.engines.iter().zip(caveats) {
        caveats.iter().for_each(|caveat| log::warn!("engine '{}': {caveat}", entrant.name));
    }
    introduced.checked()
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
