//! Files that are written whole or not at all.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::drafts;

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The file that writing to `path` replaces or makes, so that a link stays a link. Renaming would take
/// no notice of a file's permissions or its kind, so those are checked here.
pub fn writable_target(path: &Path) -> io::Result<PathBuf> {
    match path.metadata() {
        Ok(about) if !about.is_file() => Err(io::Error::other("not an ordinary file")),
        Ok(about) if about.permissions().readonly() => Err(io::Error::other("the file is read-only")),
        Ok(_) => File::options().write(true).open(path).and_then(|_| path.canonicalize()),
        // A circle of links is another kind of error, so this comes to an end.
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => match path.read_link() {
            Ok(target) => writable_target(&folder_of(path).join(target)),
            Err(_) => Ok(path.to_owned()),
        },
        Err(cause) => Err(cause),
    }
}

/// Writes `bytes` under a temporary name and renames it, so that `path` is never half-written.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(&writable_target(path)?, bytes)
}

/// The same for more than should be held in memory.
pub fn write_whole_from(path: &Path, content: impl Read) -> io::Result<()> {
    replace(&writable_target(path)?, content)
}

pub(super) fn replace(path: &Path, mut content: impl Read) -> io::Result<()> {
    let mut file = drafts::create(folder_of(path))?;
    io::copy(&mut content, file.as_file_mut())?;
    if let Ok(earlier) = path.metadata() {
        file.as_file().set_permissions(earlier.permissions())?;
    }
    file.as_file().sync_all()?;
    match fs::rename(file.path(), path) {
        Err(_) if cfg!(windows) && path.is_file() => replace_in_use(file.path(), path)?,
        renamed => renamed?,
    }
    file.disable_cleanup(true);
    Ok(())
}

/// Windows may refuse to replace a file that is open or mapped, but lets it be renamed. If it cannot be
/// removed either, it stays under that name until the next such save.
fn replace_in_use(draft: &Path, path: &Path) -> io::Result<()> {
    // An earlier one may be in use too, and then keeps its name even if removing it succeeds.
    let is_free = |name: &PathBuf| {
        let _ = fs::remove_file(name);
        matches!(name.try_exists(), Ok(false))
    };
    let mut names = (0..100).map(|number| beside(path, &format!("old{number}")));
    let old = names.find(is_free).ok_or_else(|| io::Error::other("the file is in use"))?;
    fs::rename(path, &old)?;
    let renamed = fs::rename(draft, path);
    let _ = if renamed.is_ok() { fs::remove_file(&old) } else { fs::rename(&old, path) };
    renamed
}

/// The hidden file `.NAME.suffix` that goes with `path`.
pub(super) fn beside(path: &Path, suffix: &str) -> PathBuf {
    let name = path.file_name().unwrap_or_default();
    path.with_file_name(OsString::from_iter([".".as_ref(), name, ".".as_ref(), suffix.as_ref()]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_replaced_under_those_who_have_it_open_or_mapped() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("table");
        // SAFETY: the file is replaced, never changed.
        let map = || unsafe { memmap2::Mmap::map(&File::open(&path).unwrap()) }.unwrap();
        write_whole(&path, b"first").unwrap();
        let (open, first) = (File::open(&path).unwrap(), map());
        write_whole(&path, b"second").unwrap();
        let second = map();
        write_whole(&path, b"third").unwrap();
        assert_eq!([&first[..], &second[..], &map()[..]], ["first", "second", "third"].map(str::as_bytes));
        assert_eq!(io::read_to_string(open).unwrap(), "first");
    }

    #[test]
    #[cfg(unix)]
    fn links_stay_links_and_what_cannot_be_written_stays_whole() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let [outer, inner, file, circle] =
            ["outer", "inner", "file", "circle"].map(|name| folder.path().join(name));
        for (target, link) in [("inner", &outer), ("file", &inner), ("circle", &circle)] {
            symlink(target, link).unwrap();
        }
        for text in ["made", "replaced"] {
            write_whole(&outer, text.as_bytes()).unwrap();
            assert!(outer.is_symlink() && inner.is_symlink() && fs::read_to_string(&file).unwrap() == text);
        }
        fs::set_permissions(&file, PermissionsExt::from_mode(0o444)).unwrap();
        for path in [&outer, &file, &circle, folder.path()] {
            assert!(write_whole(path, b"lost").is_err(), "{path:?}");
        }
        assert!(circle.is_symlink() && fs::read_to_string(&file).unwrap() == "replaced");
    }
}
