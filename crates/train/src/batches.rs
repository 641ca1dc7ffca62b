//! The files of self-play: each holds what 500 games teach, and the settings that they were played with.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use qiju_core::container::{Format, StoreError, stable_hash};
use qiju_files::OnDisk;
use qiju_tablebase::Tables;
use zerocopy::little_endian::U64;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use super::{Plan, TrainError, at};

/// What the batches of a run hold.
#[derive(Clone, Copy)]
pub struct Kind {
    pub format: Format,
    pub extension: &'static str,
}

pub const SAMPLES: Kind = Kind {
    format: Format { name: "training samples", tag: *b"SMPL", version: 4, compression: 1 },
    extension: "samples",
};
const SETTINGS_SINCE: u32 = 3;
pub const GAMES_IN_BATCH: u64 = 500;

/// What decides the games of a generation. Batches of version 1 do not say.
#[derive(Clone, Copy, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Settings {
    games: U64,
    depth: U64,
    opening_depth: U64,
    solve_from: U64,
    seed: U64,
    /// A hash of the weights that play.
    player: U64,
    /// A hash of the list of tables that teach, or zero.
    tables: U64,
}

impl Settings {
    pub fn new(plan: &Plan, player: u64) -> Self {
        let effort = plan.effort;
        let [depth, opening_depth, solve_from] =
            [effort.depth, effort.opening_depth, effort.solve_from].map(|number| u64::from(number).into());
        Self {
            games: plan.games.into(),
            depth,
            opening_depth,
            solve_from,
            seed: plan.seed.into(),
            player: player.into(),
            tables: 0.into(),
        }
    }

    pub fn taught_by(self, tables: Option<&Tables>) -> Self {
        let names =
            |tables: &Tables| tables.slices().iter().map(|slice| format!("{slice} ")).collect::<String>();
        Self { tables: tables.map_or(0, |tables| stable_hash(names(tables).as_bytes())).into(), ..self }
    }

    fn batch_count(self) -> u64 {
        self.games.get().div_ceil(GAMES_IN_BATCH)
    }

    fn differences(self, there: Self) -> Vec<String> {
        let flags = [
            ("--games", there.games, self.games),
            ("--depth", there.depth, self.depth),
            ("--opening-depth", there.opening_depth, self.opening_depth),
            ("--solve-from", there.solve_from, self.solve_from),
            ("--seed", there.seed, self.seed),
        ];
        let changed = flags.into_iter().filter(|(_, there, here)| there != here);
        let described = changed.map(|(flag, there, here)| format!("{flag} is {there} there and {here} here"));
        let others = [
            ("other weights played", there.player != self.player),
            ("other --tables taught", there.tables != self.tables),
        ];
        described
            .chain(others.into_iter().filter(|&(_, differs)| differs).map(|(text, _)| text.to_owned()))
            .collect()
    }
}

pub struct Batch {
    pub version: u32,
    settings: Option<Settings>,
    pub samples: Vec<u8>,
}

/// The batches of a run's folder.
#[derive(Clone, Copy)]
pub struct Folder<'a> {
    pub path: &'a Path,
    pub rules_hash: u64,
    pub kind: Kind,
}

impl Folder<'_> {
    pub fn batch_path(self, generation: u32, batch: u64) -> PathBuf {
        self.path.join(format!("generation-{generation}-batch-{batch}.{}", self.kind.extension))
    }

    pub fn write(self, path: &Path, settings: Settings, samples: &[u8]) -> Result<(), TrainError> {
        self.kind
            .format
            .write(path, self.rules_hash, &[settings.as_bytes(), samples].concat())
            .map_err(at(path))
    }

    pub fn read(self, path: &Path) -> Result<Batch, TrainError> {
        let (version, mut samples) =
            self.kind.format.read_with_version(path, self.rules_hash).map_err(at(path))?;
        if version < SETTINGS_SINCE && self.kind.format.tag == SAMPLES.format.tag {
            return Ok(Batch { version, settings: None, samples });
        }
        let stored = Settings::read_from_prefix(&samples).ok();
        let (settings, _) =
            stored.ok_or(StoreError::Damaged("its settings cannot be read")).map_err(at(path))?;
        samples.drain(..size_of::<Settings>());
        Ok(Batch { version, settings: Some(settings), samples })
    }

    fn numbers(self, generation: u32) -> Result<BTreeSet<u64>, TrainError> {
        let prefix = format!("generation-{generation}-batch-");
        let number = |name: &str| {
            name.strip_prefix(&prefix)?.strip_suffix(self.kind.extension)?.strip_suffix('.')?.parse().ok()
        };
        let entries = std::fs::read_dir(self.path).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        Ok(entries
            .map_err(at(self.path))?
            .iter()
            .filter_map(|entry| number(entry.file_name().to_str()?))
            .collect())
    }

    /// The batches that an unfinished generation still lacks. Those that it has must fit `settings`.
    pub fn unplayed(self, generation: u32, settings: Settings) -> Result<Vec<u64>, TrainError> {
        let played = self.numbers(generation)?;
        for path in played.iter().map(|&batch| self.batch_path(generation, batch)) {
            if let Some(there) = self.read(&path)?.settings.filter(|&there| there != settings) {
                return Err(TrainError::OtherSettings { path, differences: settings.differences(there) });
            }
        }
        Ok((0..settings.batch_count()).filter(|batch| !played.contains(batch)).collect())
    }

    /// Every batch of those generations, each of which may have had its own number of games.
    pub fn window(self, generations: impl Iterator<Item = u32>) -> Result<Vec<PathBuf>, TrainError> {
        let mut paths = Vec::new();
        for generation in generations {
            let numbers = self.numbers(generation)?;
            let Some(&last) = numbers.last() else {
                log::warn!(
                    "{} has no batches of generation {generation}; fitting without them",
                    self.path.display()
                );
                continue;
            };
            let count = self
                .read(&self.batch_path(generation, last))?
                .settings
                .map_or(last.saturating_add(1), Settings::batch_count);
            if let Some(missing) = (0..count).find(|batch| !numbers.contains(batch)) {
                return Err(TrainError::MissingBatch(self.batch_path(generation, missing)));
            }
            paths.extend(numbers.iter().map(|&batch| self.batch_path(generation, batch)));
        }
        Ok(paths)
    }
}
