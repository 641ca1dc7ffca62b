//! `match.json`: which tournament, and which part of it, a folder holds.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use qiju_engine::Shard;
use qiju_files::write_whole;
use serde::{Deserialize, Serialize};

use super::seal::{MAX_LINE_BYTES, seal, unseal};
use crate::arena::{Error, Openings, Settings};

const FILE: &str = "match.json";
const FORMAT: &str = "qiju match";
const VERSION: u32 = 1;

/// The part that every version will be able to read.
#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    #[serde(flatten)]
    header: Header,
    /// K and N.
    shard: [u64; 2],
    pub settings: Settings,
    /// The openings that went on from those of `settings`, where a qiju that generates others resumed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub later_openings: Option<String>,
}

impl Manifest {
    pub fn new(settings: Settings, shard: Shard) -> Self {
        let header = Header { format: FORMAT.into(), version: VERSION };
        Self { header, shard: [shard.number, shard.count], settings, later_openings: None }
    }

    /// Takes over from `folder` the names of the engines that have none, and the openings' identity if only the
    /// qiju that generated them may differ.
    pub fn following(mut self, folder: &Path, openings: &Openings) -> Result<Self, Error> {
        if Self::is_in(folder) {
            let stored = Self::read(folder)?.settings;
            self.settings.grow_from(&stored).map_err(|cause| Error::in_file(folder, cause))?;
            for (own, stored) in self.settings.engines.iter_mut().zip(stored.engines) {
                own.build.keep_to(&stored.build);
                own.name = if own.name.is_empty() { stored.name } else { std::mem::take(&mut own.name) };
            }
            if stored.openings != self.settings.openings && openings.can_follow(&stored.openings) {
                self.later_openings = Some(std::mem::replace(&mut self.settings.openings, stored.openings));
            }
        }
        Ok(self)
    }

    pub fn is_in(folder: &Path) -> bool {
        folder.join(FILE).exists()
    }

    pub fn read(folder: &Path) -> Result<Self, Error> {
        let (path, mut line) = (folder.join(FILE), Vec::new());
        let read = File::open(&path).and_then(|file| file.take(MAX_LINE_BYTES).read_to_end(&mut line));
        read.map_err(|cause| Error::in_file(&path, cause))?;
        let Header { format, version } = unseal(&line).map_err(|cause| Error::in_file(&path, cause))?;
        if format != FORMAT {
            return Err(Error::in_file(&path, "not the state of a match"));
        } else if version != VERSION {
            return Err(Error::in_file(&path, format!("format version {version} is newer than this qiju")));
        }
        let manifest: Self = unseal(&line).map_err(|cause| Error::in_file(&path, cause))?;
        let settings = manifest.settings.checked().map_err(|cause| Error::in_file(&path, cause))?;
        Ok(Self { settings, ..manifest })
    }

    pub fn write(&self, folder: &Path) -> Result<(), Error> {
        let path = folder.join(FILE);
        write_whole(&path, seal(self).as_bytes()).map_err(|cause| Error::in_file(&path, cause))
    }

    /// Refuses a folder that holds another tournament, or another part of this one. It may hold a smaller one.
    pub(super) fn check_is_same_match(&self, folder: &Path) -> Result<(), Error> {
        if !Self::is_in(folder) {
            return Ok(());
        }
        let mut stored = Self::read(folder)?;
        stored.settings.games = stored.settings.games.max(self.settings.games);
        stored
            .settings
            .engines
            .extend(self.settings.engines.iter().skip(stored.settings.engines.len()).cloned());
        stored.settings.earlier.clone_from(&self.settings.earlier);
        let mut differences = self.settings.differences(&stored.settings);
        if stored.shard != self.shard {
            let [there, here] = [stored.shard, self.shard].map(|[number, count]| format!("{number}/{count}"));
            differences.push(format!("--shard is {there} there and {here} here"));
        }
        if differences.is_empty() {
            return Ok(());
        }
        Err(Error::in_file(folder, format!("it holds another match: {}", differences.join("; "))))
    }

    /// The same, and refuses one whose games were played by other builds of the engines.
    pub fn check_fits(&self, folder: &Path) -> Result<(), Error> {
        self.check_is_same_match(folder)?;
        let stored = Self::is_in(folder).then(|| Self::read(folder)).transpose()?;
        let changed = stored.map(|stored| self.settings.changed_files(&stored.settings)).unwrap_or_default();
        if changed.is_empty() {
            return Ok(());
        }
        let files = changed.join(" and ");
        Err(Error::in_file(folder, format!("{files} changed after its match began; give another --out")))
    }
}
