//! The temporary files that whole files are made from, and clearing those that a killed run left.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use fs4::{FileExt, TryLockError};
use parking_lot::Mutex;
use tempfile::NamedTempFile;

const PREFIX: &str = ".qiju-";
const SUFFIX: &str = ".tmp";
/// Where locks cannot tell, a draft that nobody has written to for so long is abandoned.
const PATIENCE: Duration = Duration::from_secs(3600);

/// A draft in `folder`, which is locked for as long as its writer lives.
pub fn create(folder: &Path) -> io::Result<NamedTempFile> {
    static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if CLEARED.lock().insert(folder.to_owned()) {
        clear(folder, |name| name.starts_with(PREFIX) && name.ends_with(SUFFIX));
    }
    // A temporary file would be private, or marked as temporary; this one ends up as an ordinary file.
    let draft = tempfile::Builder::new()
        .prefix(PREFIX)
        .suffix(SUFFIX)
        .make_in(folder, |name| File::create_new(name))?;
    let _ = FileExt::try_lock(draft.as_file());
    Ok(draft)
}

/// For a folder that only qiju writes to, where any temporary file is its own.
pub fn clear_all(folder: &Path) {
    clear(folder, |name| name.starts_with('.') && name.contains(SUFFIX));
}

fn clear(folder: &Path, is_draft: impl Fn(&str) -> bool) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_file = entry.file_type().is_ok_and(|kind| kind.is_file());
        if is_file
            && entry.file_name().to_str().is_some_and(&is_draft)
            && is_abandoned(&entry.path()).unwrap_or(false)
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn is_abandoned(path: &Path) -> io::Result<bool> {
    let file = File::options().write(true).open(path)?;
    let about = file.metadata()?;
    let is_old = about.modified()?.elapsed().is_ok_and(|age| age > PATIENCE);
    Ok(match FileExt::try_lock(&file) {
        // An empty one may be so new that its writer has yet to lock it.
        Ok(()) => about.len() > 0 || is_old,
        Err(TryLockError::WouldBlock) => false,
        Err(TryLockError::Error(_)) => is_old,
    })
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn only_abandoned_drafts_are_cleared() {
        let folder = tempfile::tempdir().unwrap();
        let [dead, foreign, other] =
            [".qiju-abc.tmp", ".tmpAbc123", "notes.tmp"].map(|name| folder.path().join(name));
        [&dead, &foreign, &other].iter().for_each(|path| fs::write(path, "half").unwrap());
        let mut live = create(folder.path()).unwrap();
        live.write_all(b"half").unwrap();
        assert_eq!([&dead, &foreign].map(|path| path.exists()), [false, true]);
        clear_all(folder.path());
        assert_eq!([live.path(), &foreign, &other].map(Path::exists), [true, false, true]);
    }
}
