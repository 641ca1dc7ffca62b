//! A digest of a solved game: the values of the positions that play from the start is likeliest to meet.

mod choosing;
mod packing;
mod proven;

use std::path::{Path, PathBuf};

use hashbrown::HashMap;
use qiju_core::container::{Format, StoreError};
use qiju_core::folk::Folk;
use qiju_core::game::{Position, Rules};
use qiju_files::OnDisk;

use crate::Metric;
use crate::classes::{Class, Classes};
use crate::value::Value;

const FORMAT: Format = Format { name: "digest", tag: *b"DGST", version: 1, compression: 19 };

/// How much is known of what follows a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// Its own value alone.
    #[default]
    Leaf,
    /// The value after every move, or at least that after a best one.
    Open,
    /// The same, and play goes on furthest this way. Among equal moves, one that leads here is best.
    Planned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Entry {
    /// As [`crate::Tables::level`] has it.
    level: Value,
    reach: Reach,
}

pub struct Digest {
    metric: Metric,
    classes: Classes,
    /// No finished game is among them.
    entries: HashMap<Class, Entry>,
}

impl Digest {
    /// So many are unpacked in a few hundredths of a second.
    pub const USUAL_POSITIONS: usize = 200_000;
    /// Each takes about 30 bytes of memory.
    pub const MAX_POSITIONS: usize = 20_000_000;

    fn empty(game: &Folk, metric: Metric, capacity: usize) -> Self {
        Self { metric, classes: Classes::new(game), entries: HashMap::with_capacity(capacity) }
    }

    /// Where a digest is kept in the `folder` of a game's tables.
    pub fn path(folder: &Path) -> PathBuf {
        folder.join("start.digest")
    }

    pub fn read(game: &Folk, path: &Path) -> Result<Self, StoreError> {
        Self::decode(game, &FORMAT.read(path, game.spec().rules_hash)?)
    }

    /// The one of these whole `files` that is a digest of `game`.
    pub fn among<'a>(game: &Folk, files: impl IntoIterator<Item = &'a [u8]>) -> Option<Self> {
        let decoded = Self::decode(game, &FORMAT.find(game.spec().rules_hash, files)?);
        decoded.inspect_err(|error| log::error!("built-in digest: {error}")).ok()
    }

    pub fn write(&self, game: &Folk, path: &Path) -> Result<(), StoreError> {
        FORMAT.write(path, game.spec().rules_hash, &self.encode(game))
    }

    /// All its positions, and those that have a best move.
    pub fn counts(&self) -> [usize; 2] {
        [self.entries.len(), self.entries.values().filter(|entry| entry.reach > Reach::Leaf).count()]
    }

    fn entry(&self, position: &Position) -> Option<Entry> {
        self.entries.get(&self.classes.of(position)).copied()
    }

    pub(crate) fn level(&self, position: &Position, metric: Metric) -> Option<Value> {
        (self.metric >= metric).then(|| self.entry(position))?.map(|entry| entry.level)
    }

    pub(crate) fn reach(&self, position: &Position) -> Reach {
        self.entry(position).map_or(Reach::Leaf, |entry| entry.reach)
    }
}
