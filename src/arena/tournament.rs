//! Runs a tournament: checks the engines, resumes from the folder, and has the rest played.

use std::path::PathBuf;
use std::time::SystemTime;

use qiju_core::search::Stop;
use qiju_engine::Shard;

use super::build::{Build, program_time};
use super::folder::{Journal, Manifest};
use super::introduction::introduce;
use super::ledger::Ledger;
use super::referee::Referee;
use super::schedule::Schedule;
use super::{Error, Observer, Openings, Record, Settings, Standings, Venue};

pub struct Tournament {
    pub settings: Settings,
    pub openings: Openings,
    pub shard: Shard,
    pub folder: Option<PathBuf>,
    pub venue: Venue,
}

impl Tournament {
    /// Plays what is unplayed. Once `stop` says so, it abandons the games in progress and returns.
    pub fn run(self, stop: Stop, observer: Observer) -> Result<Standings, Error> {
        let Self { mut settings, mut openings, shard, folder, venue } = self;
        if folder.is_some() {
            settings.engines.iter_mut().for_each(|entrant| entrant.build = Build::of(entrant));
        }
        let given_names: Vec<_> = settings.engines.iter().map(|entrant| entrant.name.clone()).collect();
        let mut manifest = Manifest::new(settings, shard);
        if let Some(folder) = &folder {
            manifest = manifest.following(folder, &openings)?;
            manifest.check_fits(folder)?;
        }
        let programs = program_times(&manifest.settings);
        match introduce(&manifest.settings, &given_names, &openings.most_demanding(), stop) {
            Ok(introduced) => manifest.settings = introduced,
            Err(_) if stop() => return Ok(Ledger::new(&manifest.settings, shard, observer).into_standings()),
            Err(error) => return Err(error),
        }
        let mut ledger = Ledger::new(&manifest.settings, shard, observer);
        let journal = folder
            .map(|folder| Journal::resume(&folder, &manifest, &mut ledger, &mut openings))
            .transpose()?;
        venue.host(&manifest.settings, &programs, openings, ledger, journal, stop)
    }

    /// Plays every game, with engines that are known to start, and keeps nothing.
    pub fn run_unchecked(self, stop: Stop, observer: Observer) -> Result<Standings, Error> {
        let (ledger, programs) =
            (Ledger::new(&self.settings, self.shard, observer), program_times(&self.settings));
        self.venue.host(&self.settings, &programs, self.openings, ledger, None, stop)
    }

    /// Plays the game of that `number` again: after `moves`, or without any from its opening. Nothing is kept.
    pub fn replay(mut self, number: u64, moves: &str, stop: Stop) -> Result<Option<Record>, Error> {
        let given_names: Vec<_> = self.settings.engines.iter().map(|entrant| entrant.name.clone()).collect();
        let mut manifest = Manifest::new(self.settings, Shard::WHOLE);
        if let Some(folder) = &self.folder {
            manifest = manifest.following(folder, &self.openings)?;
        }
        let schedule = Schedule::new(&manifest.settings, Shard::WHOLE);
        let absent = || Error::Settings(format!("--replay: this match has games 1 to {}", schedule.games()));
        let fixture = schedule.fixtures().find(|fixture| fixture.number == number).ok_or_else(absent)?;
        let mut line = self.openings.for_round(fixture.round);
        if !moves.is_empty() {
            line.truncate(0);
            line.play_text(moves).map_err(|cause| Error::Settings(format!("--replay: {cause}")))?;
        }
        let programs = program_times(&manifest.settings);
        let settings = introduce(&manifest.settings, &given_names, &self.openings.most_demanding(), stop)?;
        Referee::new(&settings, &self.venue, &programs, stop).play(fixture, line)
    }
}

fn program_times(settings: &Settings) -> Vec<Option<SystemTime>> {
    settings.engines.iter().map(program_time).collect()
}
