//! What an engine is made of: its program, and the files that it is told of.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use super::Entrant;

pub fn content_hash(path: &Path) -> io::Result<u64> {
    let mut hasher = Xxh3Default::new();
    io::copy(&mut File::open(path)?, &mut hasher)?;
    Ok(hasher.digest())
}

/// A hash of each file, under the word that names it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Build(BTreeMap<String, String>);

fn folder(entrant: &Entrant) -> &Path {
    Path::new(entrant.folder.as_deref().unwrap_or("."))
}

fn program(entrant: &Entrant) -> Option<PathBuf> {
    let folder = std::path::absolute(folder(entrant)).ok()?;
    which::which_in(&entrant.command[0], std::env::var_os("PATH"), folder).ok()
}

/// When the program was last written, which is quicker to learn than its hash.
pub fn program_time(entrant: &Entrant) -> Option<SystemTime> {
    program(entrant)?.metadata().and_then(|about| about.modified()).ok()
}

impl Build {
    pub fn of(entrant: &Entrant) -> Self {
        let texts = entrant.command[1..].iter().chain(entrant.options.values()).chain(&entrant.setup);
        // A file may be named in `--weights=FILE`, or within a line for a shell or for the engine.
        let words =
            texts.flat_map(|text| [text.as_str()].into_iter().chain(text.split([' ', '=', ';', '"', '\''])));
        let named = words.map(|word| (word, Some(folder(entrant).join(word))));
        let hashed = [(entrant.command[0].as_str(), program(entrant))].into_iter().chain(named).filter_map(
            |(word, path)| {
                let hash = content_hash(&path.filter(|path| path.is_file())?).ok()?;
                Some((word.to_owned(), format!("{hash:016x}")))
            },
        );
        Self(hashed.collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Those of these files that are missing in `other`, or not the same.
    pub fn changed_in<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(|(word, hash)| other.0.get(*word) != Some(hash)).map(|(word, _)| word.as_str())
    }

    /// Leaves out what was not part of it `at_first`, such as a log that it has since begun.
    pub fn keep_to(&mut self, at_first: &Self) {
        self.0.retain(|word, _| at_first.is_empty() || at_first.0.contains_key(word));
    }

    /// Leaves out what the engine wrote to when it was run, such as a log.
    pub fn without_outputs(mut self, after_a_run: &Self) -> Self {
        self.0.retain(|word, hash| after_a_run.0.get(word) == Some(hash));
        self
    }
}
