//! A match's `--out` folder as a source of records.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use qiju_core::variant::Variant;
use qiju_records as record;
use qiju_records::{Entry, Origin};

use crate::arena::{Aliases, JournalReader, Manifest};

const JOURNAL: &str = "games.jsonl";
const MANIFEST: &str = "match.json";

/// The file of games, if `folder` holds a match.
pub fn journal_in(folder: &Path) -> Option<PathBuf> {
    Some(folder.join(JOURNAL)).filter(|journal| journal.is_file() && Manifest::is_in(folder))
}

/// The match's folder, if `file` is its file of games.
pub fn folder_of(file: &Path) -> Option<&Path> {
    file.parent().filter(|folder| file.ends_with(JOURNAL) && Manifest::is_in(folder))
}

/// The other file that is read with `file`, if that is a match's.
pub fn manifest_beside(file: &Path) -> Option<PathBuf> {
    folder_of(file).map(|folder| folder.join(MANIFEST))
}

fn open(
    folder: &Path,
    chosen: Arc<Variant>,
) -> Result<(JournalReader, Arc<Variant>, Aliases), record::Error> {
    let settings = Manifest::read(folder).map_err(io::Error::other)?.settings;
    let variant = record::game_named(chosen, &settings.game, &settings.rules_hash)?;
    Ok((JournalReader::open(folder).map_err(io::Error::other)?, variant, Aliases::of(&settings.engines)))
}

/// The games so far, in the order in which they ended. A game that is not built in must be the `chosen` one.
pub fn entries(folder: &Path, chosen: Arc<Variant>) -> impl Iterator<Item = Entry> + Send + use<> {
    let (name, mut state) = (folder.display().to_string(), Some(open(folder, chosen)));
    std::iter::from_fn(move || {
        let found = state.take()?.and_then(|(mut journal, variant, aliases)| {
            let game = journal.next_record().map_err(io::Error::other)?;
            let found =
                game.map(|game| (game.game, game.replayed(&variant, &aliases).map_err(record::Error::from)));
            state = Some(Ok((journal, variant, aliases)));
            Ok(found)
        });
        let (number, record) = found.unwrap_or_else(|error| Some((0, Err(error))))?;
        Some(Entry { origin: Origin::of_game(&name, number), record, warnings: Vec::new() })
    })
}
