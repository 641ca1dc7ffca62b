//! WTHOR, the binary base of the Fédération Française d'Othello.

use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::{Encoding, WINDOWS_1252};
use qiju_core::game::{Move, Place};
use qiju_core::variant::{GameLine, Variant};
use zerocopy::little_endian::{U16, U32};
use zerocopy::{FromBytes, Immutable, KnownLayout};

use super::games::Games;
use super::source::{Found, Source};
use super::{Cause, Error, GameResult, Record, one_line};

/// A file starts with the century of its making, which is a control character and so starts no text.
pub fn is_start(bytes: &[u8]) -> bool {
    matches!(bytes, [19..=21, ..])
}

#[derive(FromBytes)]
#[repr(C)]
struct Header {
    _created: [u8; 4],
    games: U32,
    names: U16,
    year: U16,
    /// Zero in old files, for 8.
    size: u8,
    /// 1 for puzzles.
    kind: u8,
    /// The empty squares from which each game was solved; zero in old files, for 22.
    solved_from: u8,
    _reserved: u8,
}

#[derive(FromBytes, Immutable, KnownLayout)]
#[repr(C)]
struct Game {
    tournament: U16,
    players: [U16; 2],
    black_discs: u8,
    perfect_black_discs: u8,
    /// A byte for each square that is empty at the start, zero after the last move.
    moves: [u8],
}

const GAME_HEAD_BYTES: usize = 8;

/// The file with that ending beside `games`: the one of the same name, or `WTHOR`, or `WTH`, or the only one.
fn beside(games: &Path, ending: &str) -> Option<PathBuf> {
    let entries = Path::new(".").join(games.parent()?).read_dir().ok()?.flatten().map(|entry| entry.path());
    let has_ending =
        |path: &PathBuf| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending));
    let found: Vec<_> = entries.filter(|path| has_ending(path) && path.is_file()).collect();
    let named = |stem: &OsStr| {
        found.iter().find(|path| path.file_stem().is_some_and(|own| own.eq_ignore_ascii_case(stem)))
    };
    let stems = [games.file_stem()?, "wthor".as_ref(), "wth".as_ref()];
    stems.into_iter().find_map(named).or(found.first().filter(|_| found.len() == 1)).cloned()
}

/// Each name takes `width` bytes.
fn names(path: &Path, width: usize, encoding: &'static Encoding) -> Option<Vec<String>> {
    let (most, mut bytes) = (size_of::<Header>() + (width << 16), Vec::new());
    File::open(path).ok()?.take(most as u64).read_to_end(&mut bytes).ok()?;
    let name = |padded: &[u8]| {
        let name = padded.split(|&byte| byte == 0).next().unwrap_or_default();
        one_line(&encoding.decode_without_bom_handling(name).0)
    };
    Some(Header::read_from_prefix(&bytes).ok()?.1.chunks_exact(width).map(name).collect())
}

pub struct Wthor<R> {
    input: R,
    header: Header,
    variant: Arc<Variant>,
    players: Option<Vec<String>>,
    tournaments: Option<Vec<String>>,
    read: u32,
}

impl<R: Read> Wthor<R> {
    /// Names are in Latin-1, unless `encoding` says otherwise.
    pub fn new(
        mut input: R,
        path: Option<&Path>,
        encoding: Option<&'static Encoding>,
        mut games: Games,
    ) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        input.by_ref().take(size_of::<Header>() as u64).read_to_end(&mut bytes)?;
        let mut header = Header::read_from_bytes(&bytes).map_err(|_| Error::ShortHeader)?;
        header.size = if header.size == 0 { 8 } else { header.size };
        header.solved_from = if header.solved_from == 0 { 22 } else { header.solved_from };
        if header.names.get() > 0 || header.kind == 1 || ![8, 10].contains(&header.size) {
            return Err(Error::NotWthorGames);
        }
        let variant = games.othello(&header.size.to_string(), false)?;
        let names = |ending, width| names(&beside(path?, ending)?, width, encoding.unwrap_or(WINDOWS_1252));
        Ok(Self { input, header, variant, players: names("jou", 20), tournaments: names("trn", 26), read: 0 })
    }

    fn squares(&self) -> u8 {
        self.header.size * self.header.size
    }

    fn game(&self, game: &Game) -> Result<Record, Error> {
        let stride = if self.header.size == 8 { 10 } else { 12 };
        let square = |(index, &code): (usize, &u8)| {
            let place =
                Place { column: (code % stride).wrapping_sub(1), row: (code / stride).wrapping_sub(1) };
            let point = self.variant.spec().layout.point_at(place);
            point.ok_or_else(|| Error::OffBoard(code.to_string()).in_move(index + 1))
        };
        // A list of whole moves would take a third of the time of reading.
        let codes = game.moves.iter().take_while(|&&code| code != 0);
        let points: Vec<_> = codes.enumerate().map(square).collect::<Result<_, _>>()?;
        let mut record = Record::new(GameLine::new(self.variant.clone()));
        record.line.play_all(points.iter().map(|&point| Move::new(&[point], None)))?;
        let name = |names: &Option<Vec<String>>, kind: &str, number: U16| {
            let known = names.as_ref().and_then(|names| names.get(usize::from(number.get())));
            known.cloned().unwrap_or_else(|| format!("{kind} {number}"))
        };
        let result = |discs: u8| {
            GameResult::with_black_lead(2.0 * f64::from(discs) - f64::from(self.squares()), Cause::Play)
        };
        let about = &mut record.about;
        about.players = game.players.map(|number| name(&self.players, "player", number));
        about.event = name(&self.tournaments, "tournament", game.tournament);
        about.date = self.header.year.to_string();
        about.result = Some(result(game.black_discs));
        about.comment = format!(
            "perfect play from {} empty squares: {}",
            self.header.solved_from,
            result(game.perfect_black_discs)
        );
        Ok(record)
    }
}

impl<R: Read + Send> Source for Wthor<R> {
    fn next_record(&mut self) -> Result<Option<Found>, Error> {
        let (length, promised) = (GAME_HEAD_BYTES + usize::from(self.squares()) - 4, self.header.games.get());
        let mut bytes = Vec::with_capacity(length);
        self.input.by_ref().take(length as u64).read_to_end(&mut bytes)?;
        match Game::ref_from_bytes(&bytes) {
            _ if self.read == promised && bytes.is_empty() => Ok(None),
            _ if self.read == promised => Err(Error::TooManyGames(promised)),
            Ok(game) if bytes.len() == length => {
                self.read += 1;
                Ok(Some((self.read.into(), self.game(game))))
            }
            _ => Err(Error::TooFewGames { found: self.read, promised }),
        }
    }

    fn caveat(&self) -> Option<String> {
        let is_unnamed = self.players.is_none() || self.tournaments.is_none();
        is_unnamed.then(|| "names are numbers unless WTHOR.JOU and WTHOR.TRN lie beside the file".to_owned())
    }
}
