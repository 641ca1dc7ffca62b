//! Joins the folders of a tournament's shards into what one run would have given.

use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use qiju_engine::Shard;

use super::journal::JournalReader;
use super::{Journal, Manifest};
use crate::arena::ledger::Ledger;
use crate::arena::schedule::Schedule;
use crate::arena::{Error, Observer, Record, Settings, Standings};

/// `parts` are one or more folders. Nothing is told or written unless they make a whole tournament.
pub fn merge(
    parts: &[PathBuf],
    out: Option<&Path>,
    allows_other_builds: bool,
    observer: Observer,
) -> Result<Standings, Error> {
    let mut whole = Manifest::new(Manifest::read(&parts[0])?.settings, Shard::WHOLE);
    for part in parts {
        let Manifest { settings, later_openings, .. } = Manifest::read(part)?;
        let differences = settings.differences(&whole.settings);
        if !differences.is_empty() {
            let cause = format!("not the match of {}: {}", parts[0].display(), differences.join("; "));
            return Err(Error::in_file(part, cause));
        }
        let is_known = settings.engines.iter().any(|engine| !engine.build.is_empty());
        if let changed @ [_, ..] = &settings.changed_files(&whole.settings)[..]
            && is_known
        {
            let cause = format!("{} is not as in {}", changed.join(" and "), parts[0].display());
            if !allows_other_builds {
                return Err(Error::in_file(part, format!("{cause}; --other-builds joins them all the same")));
            }
            log::warn!("{}: {cause}", part.display());
        }
        if later_openings.is_some() {
            log::warn!(
                "{}: resumed by a qiju that generates other openings, which may repeat those of other parts",
                part.display()
            );
            whole.later_openings = later_openings;
        }
    }
    check_rounds(parts, &whole.settings)?;
    out.iter().try_for_each(|out| write_folder(parts, &whole, out))?;
    replay(parts, &whole.settings, observer)
}

/// Goes through the whole tournament, and warns if its parts disagree on a round's opening.
fn check_rounds(parts: &[PathBuf], settings: &Settings) -> Result<(), Error> {
    let (schedule, mut last, mut first_odd) = (Schedule::new(settings, Shard::WHOLE), None, None);
    replay(parts, settings, &mut |record, _| {
        let (round, opening) = (schedule.round_of(record.game), record.opening_moves());
        if last.replace((round, opening.to_vec())).is_some_and(|last| last.0 == round && last.1 != opening) {
            first_odd.get_or_insert(record.game);
        }
        ControlFlow::Continue(())
    })?;
    if let Some(game) = first_odd {
        log::warn!(
            "the parts' openings differ: game {game} has not that of game {}, in the same round",
            game - 1
        );
    }
    Ok(())
}

/// The folder appears whole or not at all.
fn write_folder(parts: &[PathBuf], manifest: &Manifest, out: &Path) -> Result<(), Error> {
    if fs::read_dir(out).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(Error::in_file(out, "the folder is not empty"));
    }
    let parent = out.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let scratch = fs::create_dir_all(parent).and_then(|()| tempfile::tempdir_in(parent));
    let scratch = scratch.map_err(|cause| Error::in_file(out, cause))?;
    let draft = scratch.path().join("merged");
    let mut journal = Journal::open(&draft, manifest)?;
    let mut written = Ok(());
    replay(parts, &manifest.settings, &mut |record, _| {
        written = journal.append(record);
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    written?;
    // Windows moves no folder that has an open file, and none onto an empty one.
    drop(journal);
    if cfg!(windows) {
        let _ = fs::remove_dir(out);
    }
    fs::rename(&draft, out).map_err(|cause| Error::in_file(out, cause))
}

/// Always reads on in the part that is furthest behind, so that few games wait in the ledger.
fn replay(parts: &[PathBuf], settings: &Settings, observer: Observer) -> Result<Standings, Error> {
    let mut ledger = Ledger::new(settings, Shard::WHOLE, observer);
    let mut heads: Vec<(Record, JournalReader)> = Vec::new();
    for part in parts {
        let mut reader = JournalReader::open(part)?;
        heads.extend(reader.next_record()?.map(|record| (record, reader)));
    }
    while let Some(behind) = (0..heads.len()).min_by_key(|&index| heads[index].0.game) {
        let (record, mut reader) = heads.swap_remove(behind);
        ledger.enter(record).map_err(|cause| reader.error(cause))?;
        heads.extend(reader.next_record()?.map(|record| (record, reader)));
    }
    match ledger.awaited() {
        Some(game) => {
            Err(Error::Settings(format!("no part has game {game}: a shard is missing or unfinished")))
        }
        None => Ok(ledger.into_standings()),
    }
}
