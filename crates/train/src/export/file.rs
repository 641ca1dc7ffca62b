//! The file of games, and the one beside it from which a run resumes.
//!
//! That one is text: a heading, a line for each setting, an empty line, and then a line for each game. A game is
//! entered there before its rows are written, so rows that it does not list are somebody else's.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};

use qiju_core::container::stable_hash;
use qiju_files::{Lock, writable_target};

use super::Totals;
use super::rows::Rows;

const HEADING: &str = "qiju selfplay 1";

pub fn progress_path(path: &Path) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(".progress");
    name.into()
}

/// Where the run stood after a game.
#[derive(Clone, Copy, Default)]
struct Mark {
    /// The games played, repeated ones included.
    tries: u64,
    positions: u64,
    bytes: u64,
    /// Of that game's rows.
    checksum: u64,
}

pub struct GameFile {
    rows: File,
    progress: Lock,
    fingerprints: HashSet<u64>,
    mark: Mark,
    /// What the two files have yet to get.
    unsaved: [String; 2],
}

fn refusal(cause: &str) -> io::Error {
    io::Error::other(format!("{cause}; --force replaces it"))
}

fn parse_game(line: &str) -> Option<(u64, Mark)> {
    let numbers: Option<Vec<_>> =
        line.strip_suffix('\n')?.split(' ').map(|number| number.parse().ok()).collect();
    let [fingerprint, tries, positions, bytes, checksum] = numbers?.try_into().ok()?;
    Some((fingerprint, Mark { tries, positions, bytes, checksum }))
}

fn check_settings(progress: &mut impl BufRead, settings: &[(&str, String)]) -> io::Result<()> {
    let head: Vec<_> = progress.lines().take(settings.len() + 2).collect::<io::Result<_>>()?;
    if head.len() < settings.len() + 2 || head[0] != HEADING {
        return Err(refusal("its .progress file is damaged, or newer than this qiju"));
    }
    let changed = settings.iter().zip(&head[1..]).filter_map(|((name, here), stored)| {
        let there = stored.strip_prefix(name).unwrap_or(stored).trim();
        (there != here).then(|| format!("{name} is {there} there and {here} here"))
    });
    match &changed.collect::<Vec<_>>()[..] {
        [] => Ok(()),
        changed => Err(refusal(&format!("it was played with other settings: {}", changed.join("; ")))),
    }
}

impl GameFile {
    /// Goes on after the last whole game, or else begins with `columns`.
    pub fn open(path: &Path, settings: &[(&str, String)], columns: &str, replaces: bool) -> io::Result<Self> {
        let length = writable_target(path)?.metadata().map_or(0, |about| about.len());
        let progress_path = progress_path(path);
        if length > 0 && !replaces && !progress_path.exists() {
            return Err(refusal("it exists, and has no .progress file to resume from"));
        }
        let progress =
            Lock::try_take(&progress_path)?.ok_or_else(|| io::Error::other("another run is writing it"))?;
        let rows = File::options().create(true).truncate(false).read(true).write(true).open(path)?;
        let first = Mark {
            bytes: columns.len() as u64,
            checksum: stable_hash(columns.as_bytes()),
            ..Mark::default()
        };
        let mut file =
            Self { rows, progress, fingerprints: HashSet::new(), mark: first, unsaved: Default::default() };
        let [rows, progress] = match file.resume(&progress_path, settings, length) {
            Ok(progress) => [file.mark.bytes, progress],
            Err(cause) if length > 0 && !replaces => return Err(cause),
            Err(_) => {
                let lines: String =
                    settings.iter().map(|(name, value)| format!("{name} {value}\n")).collect();
                (file.fingerprints, file.mark) = (HashSet::new(), first);
                file.unsaved = [columns.to_owned(), format!("{HEADING}\n{lines}\n")];
                [0, 0]
            }
        };
        file.rows.set_len(rows)?;
        file.rows.seek(io::SeekFrom::End(0))?;
        file.progress.truncate(progress)?;
        file.save().map(|()| file)
    }

    /// Takes in the games that the `length` bytes of the rows hold. Returns how much of the progress tells of them.
    fn resume(&mut self, progress_path: &Path, settings: &[(&str, String)], length: u64) -> io::Result<u64> {
        let (mut input, mut line) = (BufReader::new(File::open(progress_path)?), String::new());
        check_settings(&mut input, settings)?;
        let (mut whole, mut last_start, mut listed) = (input.stream_position()?, 0, self.mark.bytes);
        while input.read_line(&mut line)? > 0
            && let Some((fingerprint, mark)) = parse_game(&line).filter(|(_, mark)| mark.bytes > listed)
        {
            listed = mark.bytes;
            if listed <= length {
                self.fingerprints.insert(fingerprint);
                (last_start, self.mark, whole) = (self.mark.bytes, mark, whole + line.len() as u64);
            }
            line.clear();
        }
        let mut last = Vec::new();
        self.rows.seek(io::SeekFrom::Start(last_start))?;
        (&self.rows).take(self.mark.bytes - last_start).read_to_end(&mut last)?;
        if length > listed || stable_hash(&last) != self.mark.checksum {
            return Err(refusal("it has been changed since it was written"));
        }
        Ok(whole)
    }

    /// How many games were played up to the last that it has.
    pub fn tries(&self) -> u64 {
        self.mark.tries
    }

    pub fn totals(&self) -> Totals {
        let games = self.fingerprints.len() as u64;
        Totals { games, positions: self.mark.positions, repeats: self.mark.tries.saturating_sub(games) }
    }

    /// Adds the game of that try under that number, unless it is there already.
    pub fn add(&mut self, game: &Rows, number: u64, tries: u64) {
        if self.fingerprints.insert(game.fingerprint) {
            let rows: String = game.lines.iter().map(|line| format!("{number},{line}\n")).collect();
            let (positions, bytes) =
                (self.mark.positions + game.lines.len() as u64, self.mark.bytes + rows.len() as u64);
            let checksum = stable_hash(rows.as_bytes());
            self.mark = Mark { tries, positions, bytes, checksum };
            self.unsaved[0] += &rows;
            self.unsaved[1] += &format!("{} {tries} {positions} {bytes} {checksum}\n", game.fingerprint);
        }
    }

    pub fn save(&mut self) -> io::Result<()> {
        let [rows, progress] = std::mem::take(&mut self.unsaved);
        self.progress.append(progress.as_bytes())?;
        self.progress.sync()?;
        self.rows.write_all(rows.as_bytes())
    }
}
