//! Where games come from: the binary, or a user's file.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::file::MAX_FILE_BYTES;
use super::{Folk, GameFileError};

static GAMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/games");

/// The texts of the built-in games, in the order of their file names.
pub(super) fn built_in_texts() -> impl Iterator<Item = &'static str> {
    let mut files: Vec<_> = GAMES.files().collect();
    files.retain(|file| file.path().extension().is_some_and(|extension| extension == "toml"));
    files.sort_by_key(|file| file.path());
    files.into_iter().map(|file| file.contents_utf8().expect("built-in games are UTF-8"))
}

/// The built-in games, each compiled when the iterator reaches it.
pub fn built_in() -> impl Iterator<Item = Folk> {
    built_in_texts().map(|text| Folk::from_toml(text).expect("built-in games are valid"))
}

/// Why a game file could not be used.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct LoadError {
    path: PathBuf,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("a game file is at most {} KiB", MAX_FILE_BYTES >> 10)]
    TooLarge,
    #[error("not an ordinary file")]
    NotAFile,
    #[error(transparent)]
    Invalid(#[from] GameFileError),
}

/// Reads a game file in UTF-8, or in UTF-16 with a byte order mark.
pub fn load(path: impl AsRef<Path>) -> Result<Folk, LoadError> {
    let path = path.as_ref();
    read(path).map_err(|cause| LoadError { path: path.to_owned(), cause })
}

fn read(path: &Path) -> Result<Folk, Cause> {
    // Opening a pipe or reading a terminal could wait for ever.
    if !path.metadata()?.is_file() {
        return Err(Cause::NotAFile);
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Cause::TooLarge);
    }
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed {
        let line =
            text.chars().take_while(|&c| c != char::REPLACEMENT_CHARACTER).filter(|&c| c == '\n').count();
        let cause = "this is not Unicode text: save the file as UTF-8".to_owned();
        return Err(GameFileError { line: line + 1, cause }.into());
    }
    Ok(Folk::from_toml(&text)?)
}
