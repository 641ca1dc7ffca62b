//! The texts that are built into qiju: its game files and pieces, their known values, and the catalogues of messages.

use include_dir::{Dir, File, include_dir};

static FOLK_GAMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/games");
static OTHELLO_GAMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/othello");
static PIECES: Dir = include_dir!("$CARGO_MANIFEST_DIR/pieces");
static MESSAGES: Dir = include_dir!("$CARGO_MANIFEST_DIR/messages");

pub const SOLUTIONS: &str = include_str!("solutions.toml");

/// The name and the text of each file with that ending, in the order of the names.
fn texts(folder: &Dir<'static>, ending: &str) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
    let read =
        |file: &'static File| Some((file.path().to_str()?.strip_suffix(ending)?, file.contents_utf8()?));
    let mut texts: Vec<_> = folder.files().filter_map(read).collect();
    texts.sort_unstable_by_key(|&(name, _)| name);
    texts.into_iter()
}

pub fn folk_games() -> impl Iterator<Item = &'static str> {
    texts(&FOLK_GAMES, ".toml").map(|(_, text)| text)
}

pub fn othello_game(id: &str) -> Option<&'static str> {
    OTHELLO_GAMES.get_file(format!("{id}.toml"))?.contents_utf8()
}

/// The name and the SVG of each picture that a man can bear. All but its first and last lines fits on a man.
pub fn pieces() -> impl Iterator<Item = (&'static str, &'static str)> {
    texts(&PIECES, ".svg")
}

/// Each language's code, and its messages in Fluent.
pub fn catalogues() -> impl Iterator<Item = (&'static str, &'static str)> {
    texts(&MESSAGES, ".ftl")
}
