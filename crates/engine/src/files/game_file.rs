//! Finding a game by its name, or reading it from a user's file.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use qiju_core::game_file::{GameFileError, MAX_KIB};
use qiju_core::language::{Language, Message, message};
use qiju_core::notation::excerpt;
use qiju_core::variant::{Variant, built_in_game, nearest_game, users_game};

use crate::Error;

/// Why a game file could not be used.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.message(Language::ENGLISH))]
pub struct LoadError {
    path: PathBuf,
    cause: Cause,
}

#[derive(Debug)]
enum Cause {
    Unreadable(Message),
    Mistake(GameFileError),
}

impl LoadError {
    pub fn message(&self, language: Language) -> String {
        let cause = match &self.cause {
            Cause::Unreadable(cause) => cause.text(language),
            Cause::Mistake(mistake) => mistake.text(language),
        };
        format!("{}: {cause}", self.path.display())
    }
}

/// `wanted` names a built-in game, or is the path of a game file.
pub fn find_game(wanted: &str) -> Result<Variant, Error> {
    let folded = wanted.trim().to_lowercase();
    let is_path = folded.ends_with(".toml") || wanted.contains(std::path::is_separator);
    if !is_path && let Some(game) = built_in_game(wanted) {
        return Ok(game);
    }
    if is_path || Path::new(wanted).is_file() {
        return Ok(load(Path::new(wanted))?);
    }
    let advice = match nearest_game(&folded) {
        Some(id) => format!("the nearest is '{id}'"),
        None => "`qiju games` lists them".to_owned(),
    };
    Err(Error::UnknownGame(format!("unknown game {}; {advice}", excerpt(wanted))))
}

/// The file is in UTF-8, or in UTF-16 with a byte order mark.
fn load(path: &Path) -> Result<Variant, LoadError> {
    let game = read(path).and_then(|text| users_game(&text).map_err(Cause::Mistake));
    game.map_err(|cause| LoadError { path: path.to_owned(), cause })
}

fn read(path: &Path) -> Result<String, Cause> {
    let unreadable =
        |error: io::Error| Cause::Unreadable(message!("file-unreadable", error = error.to_string()));
    // Opening a pipe or reading a terminal could wait for ever.
    if !path.metadata().map_err(unreadable)?.is_file() {
        return Err(Cause::Unreadable(message!("file-not-ordinary")));
    }
    let (mut bytes, most) = (Vec::new(), MAX_KIB << 10);
    File::open(path)
        .and_then(|file| file.take(most as u64 + 1).read_to_end(&mut bytes))
        .map_err(unreadable)?;
    if bytes.len() > most {
        return Err(Cause::Unreadable(message!("file-too-large", max_kib = MAX_KIB)));
    }
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed {
        let before = text.chars().take_while(|&c| c != char::REPLACEMENT_CHARACTER);
        let cause = message!("file-not-unicode");
        return Err(Cause::Mistake(GameFileError { line: 1 + before.filter(|&c| c == '\n').count(), cause }));
    }
    Ok(text.into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_load_as_editors_save_them() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.toml");
        let load_bytes = |bytes: &[u8]| {
            std::fs::write(&path, bytes).unwrap();
            load(&path)
                .map(|game| (game.spec().rules_hash, game.spec().rules.clone()))
                .map_err(|error| error.to_string())
        };
        let text = qiju_core::folk::built_in_texts().next().unwrap();
        let expected = load_bytes(text.as_bytes());
        assert!(expected.is_ok());
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        assert_eq!(load_bytes(windows.as_bytes()), expected);
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(load_bytes(&windows.encode_utf16().flat_map(to_bytes).collect::<Vec<_>>()), expected);
        }

        let refusal = |cause| Err(format!("{}: {cause}", path.display()));
        let legacy = encoding_rs::GBK.encode(text).0;
        assert_eq!(load_bytes(&legacy), refusal("line 3: this is not Unicode text: save the file as UTF-8"));
        assert_eq!(load_bytes(&[b'#'; 70_000]), refusal("a game file is at most 64 KiB"));
        assert!(load_bytes(format!("id = {}", "[".repeat(60_000)).as_bytes()).is_err());
        assert!(load(folder.path()).err().unwrap().to_string().ends_with("not an ordinary file"));
    }
}
