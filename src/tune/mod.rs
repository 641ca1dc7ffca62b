//! Fits an engine's parameters by SPSA: short matches between opposite random changes to all of them.
//!
//! A round's trials are independent, and each one's result is a file. The parameters follow from those
//! files alone, so a run resumes, and trials that other machines played are merged by copying them.

mod parameter;
mod spsa;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Once};
use std::time::Duration;

pub use parameter::{Parameter, Wish};
use qiju_core::container::{Format, StoreError, stable_hash};
use qiju_core::search::Stop;
use qiju_core::variant::{GameLine, Variant};
use qiju_engine::Shard;
use qiju_files::OnDisk;
use rayon::prelude::*;
use spsa::Spsa;

use crate::arena;
use crate::arena::{
    Adjudication, Build, Entrant, Offer, Openings, Record, Settings, Tournament, Venue, meet,
};

/// As in a match. No game of Othello is so long.
const MAX_MOVES: u64 = 400;

/// The payload is a hash of the plan, by how many games the first engine won, and from version 2 a hash of the
/// engine's files, as little-endian words.
const TRIAL: Format = Format { name: "tuning trial", tag: *b"SPSA", version: 2, compression: 1 };

pub struct Plan {
    pub folder: PathBuf,
    pub variant: Arc<Variant>,
    /// Where the engines find a game that is not built in.
    pub game_file: Option<String>,
    /// A hash of the file of weights that qiju plays with, or of all that another engine is made of, or zero.
    pub files: u64,
    /// Plays both sides.
    pub engine: Entrant,
    pub parameters: Vec<Parameter>,
    pub rounds: u64,
    /// In each round.
    pub trials: u64,
    /// In each trial.
    pub games: u64,
    /// How many of its steps a parameter moves for each game that a trial is won by.
    pub rate: f64,
    pub seed: u64,
    /// A part plays its trials of the first unfinished round.
    pub shard: Option<Shard>,
}

#[derive(Debug, thiserror::Error)]
pub enum TuneError {
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: StoreError },
    #[error("{}: it was played with other settings, rules, weights or engine files; give the same, or another --out", .0.display())]
    OtherSettings(PathBuf),
    #[error(transparent)]
    Match(#[from] arena::Error),
    #[error("--parameter: {0}")]
    Parameter(String),
    #[error("interrupted; the same command resumes")]
    Stopped,
}

fn at<E: Into<StoreError>>(path: &Path) -> impl FnOnce(E) -> TuneError {
    move |cause| TuneError::File { path: path.to_owned(), cause: cause.into() }
}

impl Plan {
    /// Asks an outside engine about the `wishes`, which become the parameters, and tries their ends.
    pub fn consult_engine(&mut self, wishes: &[Wish], stop: Stop) -> Result<(), TuneError> {
        let (line, settings) = (GameLine::new(self.variant.clone()), self.settings(Vec::new(), self.seed));
        let mut engine = Entrant { build: Build::of(&self.engine), ..self.engine.clone() };
        wishes.iter().for_each(|wish| wish.fill_in(&mut engine));
        let met = meet(
            &engine,
            &Vec::from_iter(wishes.iter().map(|wish| wish.name.as_str())),
            &settings,
            &line,
            stop,
        )?;
        met.caveats.iter().for_each(|caveat| log::warn!("engine '{}': {caveat}", engine.label()));
        let offered =
            |(wish, &offer): (&Wish, &Offer)| wish.offered(&self.engine, offer).map_err(TuneError::Parameter);
        self.parameters = wishes.iter().zip(&met.offers).map(offered).collect::<Result<_, _>>()?;
        for end in [f64::MIN, f64::MAX] {
            meet(
                &self.engine_with(self.parameters.iter().map(|parameter| parameter.within(end))),
                &[],
                &settings,
                &line,
                stop,
            )?;
        }
        self.files = stable_hash(
            serde_json::json!([met.entrant.build, engine.protocol, self.engine.setup]).to_string().as_bytes(),
        );
        Ok(())
    }

    fn engine_with(&self, values: impl Iterator<Item = f64>) -> Entrant {
        let mut engine = self.engine.clone();
        self.parameters.iter().zip(values).for_each(|(parameter, value)| parameter.tell(&mut engine, value));
        engine
    }

    /// Plays what is unplayed, and tells `report` the values after each round.
    pub fn run(&self, stop: Stop, report: &mut dyn FnMut(u64, &[f64])) -> Result<(), TuneError> {
        std::fs::create_dir_all(&self.folder).map_err(at(&self.folder))?;
        let mut spsa = Spsa::new(&self.parameters);
        for round in 1..=self.rounds {
            let is_finished = (0..self.trials).all(|trial| self.path(round, trial).exists());
            let shard = self.shard.filter(|_| !is_finished);
            let trials =
                (0..self.trials).into_par_iter().filter(|&trial| shard.unwrap_or(Shard::WHOLE).holds(trial));
            let leads =
                trials.map(|trial| Ok((self.seed_of(round, trial), self.lead(&spsa, round, trial, stop)?)));
            let leads = leads.collect::<Result<Vec<_>, TuneError>>()?;
            if shard.is_some() {
                break;
            }
            spsa.update(&leads, self.rate * (self.rounds as f64 / (self.rounds + 2 * round) as f64));
            report(round, spsa.values());
        }
        Ok(())
    }

    fn path(&self, round: u64, trial: u64) -> PathBuf {
        self.folder.join(format!("round-{round}-trial-{trial}.result"))
    }

    fn seed_of(&self, round: u64, trial: u64) -> u64 {
        stable_hash(format!("{} {round} {trial}", self.seed).as_bytes())
    }

    /// Of all that decides the trials. The program's own path may differ between machines.
    fn hash(&self) -> u64 {
        let starts: Vec<_> = self.parameters.iter().map(Parameter::identity).collect();
        let Self { engine, rounds, trials, games, rate, seed, .. } = self;
        let terms = (&engine.command[1..], &engine.options, engine.time_control.to_string());
        stable_hash(
            serde_json::json!([terms, starts, rounds, trials, games, rate, seed]).to_string().as_bytes(),
        )
    }

    /// The result of a trial, which is played unless it has its file.
    fn lead(&self, spsa: &Spsa, round: u64, trial: u64, stop: Stop) -> Result<i64, TuneError> {
        let (path, rules_hash) = (self.path(round, trial), self.variant.spec().rules_hash);
        if !path.exists() {
            let lead = self.play(spsa, self.seed_of(round, trial), stop)?;
            TRIAL
                .write(
                    &path,
                    rules_hash,
                    &[self.hash().to_le_bytes(), lead.to_le_bytes(), self.files.to_le_bytes()].concat(),
                )
                .map_err(at(&path))?;
        }
        match TRIAL.read(&path, rules_hash).map_err(at(&path))?.as_chunks() {
            // Version 1 played a game file's trials under the rules of its id.
            (&[_, _], []) if self.game_file.is_some() => Err(TuneError::OtherSettings(path)),
            (&[hash, lead, ref weights @ ..], [])
                if hash == self.hash().to_le_bytes()
                    && weights.iter().all(|&own| own == self.files.to_le_bytes()) =>
            {
                Ok(i64::from_le_bytes(lead))
            }
            _ => Err(TuneError::OtherSettings(path)),
        }
    }

    fn settings(&self, engines: Vec<Entrant>, seed: u64) -> Settings {
        Settings {
            game: self.variant.spec().id.clone(),
            rules_hash: format!("{:016x}", self.variant.spec().rules_hash),
            game_file: self.game_file.clone(),
            engines,
            gauntlet: false,
            games: self.games,
            seed,
            openings: String::new(),
            max_moves: MAX_MOVES,
            margin: Duration::from_millis(500),
            timeout: None,
            sprt: None,
            adjudication: Adjudication::default(),
            earlier: Vec::new(),
        }
    }

    fn play(&self, spsa: &Spsa, seed: u64, stop: Stop) -> Result<i64, TuneError> {
        let engines = [1.0, -1.0].map(|sign| self.engine_with(spsa.perturbed(seed, sign)));
        let tournament = Tournament {
            settings: self.settings(engines.into(), seed).checked()?,
            openings: Openings::generated(GameLine::new(self.variant.clone()), None, seed)?,
            shard: Shard::WHOLE,
            folder: None,
            venue: Venue::default(),
        };
        let standings = tournament.run_unchecked(stop, &mut |record, _| {
            warn_of_fault(record);
            ControlFlow::Continue(())
        })?;
        let first = standings.rows[0].total;
        standings.is_complete().then_some(first.wins as i64 - first.losses as i64).ok_or(TuneError::Stopped)
    }
}

/// A fault counts as a loss, which is right if the values caused it, and is noise if they did not.
fn warn_of_fault(record: &Record) {
    static FIRST: Once = Once::new();
    if record.reason.is_fault() {
        FIRST.call_once(|| {
            log::warn!("a fault decided a game, and later ones are not reported: {}", record.detail)
        });
    }
}
