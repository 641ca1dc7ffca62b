//! WTHOR, the binary base of the Fédération Française d'Othello.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use nom::number::complete::{le_u8, le_u16, le_u32};
use nom::{IResult, Parser};

use super::games::Games;
use super::reader::{Found, Source};
use super::{Cause, GameResult, Record, one_line};
use crate::engine::{GameLine, Variant};
use crate::game::{Move, Place};

const HEADER_BYTES: usize = 16;
/// The numbers of the tournament and the players, and two scores.
const GAME_HEAD_BYTES: usize = 8;

/// A file starts with the century of its making, which is a control character and so starts no text.
pub fn is_start(bytes: &[u8]) -> bool {
    matches!(bytes, [19..=21, ..])
}

struct Header {
    games: u32,
    names: u16,
    year: u16,
    size: u8,
    is_puzzles: bool,
    /// The empty squares from which each game was solved.
    solved_from: u8,
}

fn header(input: &[u8]) -> IResult<&[u8], Header> {
    let fields = (le_u32, le_u32, le_u16, le_u16, le_u8, le_u8, le_u8, le_u8);
    let build = |(_, games, names, year, size, kind, depth, _)| Header {
        games,
        names,
        year,
        size: if size == 0 { 8 } else { size },
        is_puzzles: kind == 1,
        solved_from: if depth == 0 { 22 } else { depth },
    };
    fields.map(build).parse(input)
}

/// The names in the file of that name in `folder`, in any letter case, each in `width` bytes.
fn names(folder: Option<&Path>, file: &str, width: usize) -> Option<Vec<String>> {
    let folder = folder.map(|folder| Path::new(".").join(folder))?;
    let found = folder.read_dir().ok()?.flatten().find(|entry| entry.file_name().eq_ignore_ascii_case(file));
    let (path, mut bytes) = (found?.path(), Vec::new());
    let most = HEADER_BYTES + (width << 16);
    File::open(path.is_file().then_some(&path)?).ok()?.take(most as u64).read_to_end(&mut bytes).ok()?;
    let name = |padded: &[u8]| {
        let name = padded.split(|&byte| byte == 0).next().unwrap_or_default();
        one_line(&encoding_rs::WINDOWS_1252.decode_without_bom_handling(name).0)
    };
    Some(bytes.get(HEADER_BYTES..)?.chunks_exact(width).map(name).collect())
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
    pub fn new(mut input: R, folder: Option<&Path>, mut games: Games) -> io::Result<Self> {
        let mut bytes = Vec::new();
        input.by_ref().take(HEADER_BYTES as u64).read_to_end(&mut bytes)?;
        let (_, header) = header(&bytes).map_err(|_| io::Error::other("the WTHOR header is cut short"))?;
        if header.names > 0 || header.is_puzzles || ![8, 10].contains(&header.size) {
            return Err(io::Error::other("not a WTHOR file of games; those end in .wtb"));
        }
        let variant = games.othello(&header.size.to_string(), false).map_err(io::Error::other)?;
        let (players, tournaments) = (names(folder, "WTHOR.JOU", 20), names(folder, "WTHOR.TRN", 26));
        Ok(Self { input, header, variant, players, tournaments, read: 0 })
    }

    fn squares(&self) -> u8 {
        self.header.size * self.header.size
    }

    fn game(&self, bytes: &[u8]) -> Result<Record, String> {
        let head: IResult<&[u8], _> = (le_u16, le_u16, le_u16, le_u8, le_u8).parse(bytes);
        let (moves, (tournament, black, white, discs, perfect)) =
            head.map_err(|_| "the game is cut short")?;
        let stride = if self.header.size == 8 { 10 } else { 12 };
        let square = |(index, &code): (usize, &u8)| {
            let place =
                Place { column: (code % stride).wrapping_sub(1), row: (code / stride).wrapping_sub(1) };
            let point = self.variant.spec().layout.point_at(place);
            point
                .map(|point| Move::new(&[point], None))
                .ok_or_else(|| format!("{code} is not a square (move {})", index + 1))
        };
        let moves: Vec<_> =
            moves.iter().take_while(|&&code| code != 0).enumerate().map(square).collect::<Result<_, _>>()?;
        let mut record = Record::new(GameLine::new(self.variant.clone()));
        record.line.play_all(moves).map_err(|error| error.to_string())?;
        let name = |names: &Option<Vec<String>>, kind: &str, number: u16| {
            let known = names.as_ref().and_then(|names| names.get(usize::from(number)));
            known.cloned().unwrap_or_else(|| format!("{kind} {number}"))
        };
        let result = |discs: u8| {
            GameResult::with_black_lead(2.0 * f64::from(discs) - f64::from(self.squares()), Cause::Play)
        };
        let about = &mut record.about;
        about.players = [black, white].map(|number| name(&self.players, "player", number));
        about.event = name(&self.tournaments, "tournament", tournament);
        about.date = self.header.year.to_string();
        about.result = Some(result(discs));
        about.comment =
            format!("perfect play from {} empty squares: {}", self.header.solved_from, result(perfect));
        Ok(record)
    }
}

impl<R: Read + Send> Source for Wthor<R> {
    fn next_record(&mut self) -> io::Result<Option<Found>> {
        let (length, promised) = (GAME_HEAD_BYTES + usize::from(self.squares()) - 4, self.header.games);
        let mut bytes = Vec::with_capacity(length);
        self.input.by_ref().take(length as u64).read_to_end(&mut bytes)?;
        match (self.read == promised, bytes.len()) {
            (true, 0) => return Ok(None),
            (true, _) => {
                return Err(io::Error::other(format!(
                    "it goes on after the {promised} games that its header counts"
                )));
            }
            (false, found) if found < length => {
                return Err(io::Error::other(format!("it ends after {} of its {promised} games", self.read)));
            }
            _ => self.read += 1,
        }
        Ok(Some((self.read.into(), self.game(&bytes))))
    }

    fn caveat(&self) -> Option<String> {
        let is_unnamed = self.players.is_none() || self.tournaments.is_none();
        is_unnamed.then(|| "names are numbers unless WTHOR.JOU and WTHOR.TRN lie beside the file".to_owned())
    }
}
