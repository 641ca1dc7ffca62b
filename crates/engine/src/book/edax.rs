//! The `book.dat` of Edax 4, for ordinary Othello. A position there has a *link* for each move that stays
//! in the book, and one *leaf*: the best of the other moves. Its squares are numbered as ours are.

use std::collections::BTreeMap;
use std::io::{BufRead, ErrorKind};

use qiju_core::container::StoreError;
use qiju_core::game::{Move, Position, Score, UNIT};
use rayon::prelude::*;
use zerocopy::little_endian::{I16, I32, U32, U64};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes};

use super::key::Children;
use super::{Book, Entry, Graph, ImportError, Keys, MAX_POSITIONS};

/// "EDAX" and "BOOK" as little-endian numbers.
pub const MAGIC: [u8; 8] = *b"XADEKOOB";
const VERSION: u8 = 4;
const RELEASE: u8 = 6;
const PASS: u8 = 64;
const NO_LINK: Link = Link { discs: -127, square: 65 };
const MAX_DISCS: i8 = 64;
const MAX_LEVEL: u8 = 60;
/// Edax's defaults for how far its scores may be off, in discs.
const MIDGAME_ERROR: i16 = 2;
const ENDCUT_ERROR: i16 = 1;
const BATCH: usize = 512;
const CENTRE: u128 = 0x0000_0018_1800_0000;

#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    version: u8,
    release: u8,
    date: [u8; 8],
    level: I32,
    /// Edax adds no position with fewer empty squares.
    empties: I32,
    midgame_error: I32,
    endcut_error: I32,
    verbosity: I32,
    positions: U32,
}

/// The links follow it, and then the leaf.
#[derive(FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct Record {
    /// The mover's discs and the opponent's, in the least of the board's images.
    board: [U64; 2],
    /// The won, drawn, lost and all lines from here, which Edax counts anew when it backs scores up.
    lines: [U32; 4],
    /// With its lower and its upper bound.
    value: [I16; 3],
    links: u8,
    level: u8,
}

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C)]
struct Link {
    discs: i8,
    square: u8,
}

impl Link {
    fn new(&(played, score): &(Move, Score)) -> Self {
        // Halves go away from zero, so that both sides round alike.
        let discs = (f64::from(score) / f64::from(UNIT)).round() as i8;
        Self {
            discs: discs.clamp(-MAX_DISCS, MAX_DISCS),
            square: played.path().first().map_or(PASS, |&square| square),
        }
    }

    /// `None` if it holds no move, or no score yet.
    fn scored_move(self) -> Result<Option<(Move, Score)>, String> {
        let Self { discs, square } = self;
        let played = match square {
            _ if square == NO_LINK.square || discs.saturating_abs() == -NO_LINK.discs => return Ok(None),
            ..PASS => Move::new(&[square], None),
            PASS => Move::PASS,
            _ => return Err(format!("there is no square {square}")),
        };
        if discs.saturating_abs() > MAX_DISCS {
            return Err(format!("a score of {discs} discs is impossible"));
        }
        Ok(Some((played, Score::from(discs) * UNIT)))
    }
}

fn can_hold(position: &Position) -> bool {
    position.closed == 0 && (position.men[0] | position.men[1]) & CENTRE == CENTRE
}

fn write_record(bytes: &mut Vec<u8>, position: &Position, level: u8, links: &[Link], leaf: Link) {
    let value = i16::from(links.iter().fold(leaf.discs, |best, link| best.max(link.discs)));
    let record = Record {
        board: position.men.map(|discs| (discs as u64).into()),
        lines: [U32::ZERO; 4],
        value: [value, value - MIDGAME_ERROR, value + MIDGAME_ERROR].map(I16::new),
        links: links.len() as u8,
        level,
    };
    bytes.extend([record.as_bytes(), links.as_bytes(), leaf.as_bytes()].into_iter().flatten());
}

/// Whether a file that begins with `start` is one of [`write`]'s. Edax dates its own.
pub fn is_export(start: &[u8]) -> bool {
    Header::read_from_prefix(start).is_ok_and(|(header, _)| header.magic == MAGIC && header.date == [0; 8])
}

/// The file, and how many of the book's positions it holds.
pub fn write(book: &Book) -> Result<(Vec<u8>, usize), StoreError> {
    let (keys, mut bytes) = (&book.keys, Header::new_zeroed().as_bytes().to_vec());
    let (mut held, mut deepest, mut most_discs) = (0, 0, 0);
    // Edax links to finished games too, which our books leave out.
    let mut finished = BTreeMap::new();
    for entry in book.entries() {
        let Entry { position, depth, moves } = entry?;
        if !can_hold(&position) {
            continue;
        }
        let (level, successors) = (depth.min(MAX_LEVEL), keys.game.successors(&position));
        let with_successor = |scored: &(Move, Score)| {
            successors
                .iter()
                .find(|(legal, _)| *legal == scored.0)
                .map(|(_, after)| (Link::new(scored), after))
        };
        let (mut staying, leaving): (Vec<_>, Vec<_>) =
            moves.iter().filter_map(with_successor).partition(|(_, after)| book.contains(after));
        let (mut open, mut ending): (Vec<_>, Vec<_>) =
            leaving.into_iter().partition(|(_, after)| keys.has_moves(after));
        // Only a position with links for all its moves may go without a leaf. Edax links such a leaf again,
        // and searches for the true one, when it is told to fix the book.
        if open.is_empty() && moves.len() < successors.len() {
            open.extend(ending.pop().or_else(|| staying.pop()));
        }
        finished.extend(ending.iter().map(|(link, after)| (keys.key(after), (level, -link.discs))));
        let mut links: Vec<_> = staying.iter().chain(&ending).map(|&(link, _)| link).collect();
        links.sort_by_key(|link| (-link.discs, link.square));
        write_record(&mut bytes, &position, level, &links, open.first().map_or(NO_LINK, |&(best, _)| best));
        (held, deepest, most_discs) = (held + 1, deepest.max(level), position.filled().max(most_discs));
    }
    for (key, &(level, discs)) in &finished {
        write_record(&mut bytes, &keys.position(key), level, &[], Link { discs, ..NO_LINK });
    }
    let header = Header {
        magic: MAGIC,
        version: VERSION,
        release: RELEASE,
        // None, so that one book always gives one file.
        date: [0; 8],
        level: I32::new(deepest.into()),
        empties: I32::new(64 - most_discs as i32),
        midgame_error: I32::new(MIDGAME_ERROR.into()),
        endcut_error: I32::new(ENDCUT_ERROR.into()),
        verbosity: I32::ZERO,
        positions: U32::new((held + finished.len()) as u32),
    };
    bytes[..size_of::<Header>()].copy_from_slice(header.as_bytes());
    Ok((bytes, held))
}

fn read_part<T: FromBytes + IntoBytes>(input: &mut impl BufRead) -> Result<T, String> {
    let mut part = T::new_zeroed();
    match input.read_exact(part.as_mut_bytes()) {
        Ok(()) => Ok(part),
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Err("the file is cut short".to_owned()),
        Err(error) => Err(error.to_string()),
    }
}

/// A position, with its links and its leaf.
fn read_record(input: &mut impl BufRead) -> Result<(Record, Vec<Link>), String> {
    let record: Record = read_part(input)?;
    let links = (0..=record.links).map(|_| read_part(input)).collect::<Result<_, _>>()?;
    Ok((record, links))
}

/// What is sound in a position, with its children; and the first thing that is not.
type Prepared = (Option<(Entry, Children)>, Result<(), String>);

fn prepare(keys: &Keys, (record, links): &(Record, Vec<Link>)) -> Prepared {
    let position = Position { men: record.board.map(|discs| discs.get().into()), ..Position::default() };
    if position.men[0] & position.men[1] != 0 {
        return (None, Err("two discs stand on one square".to_owned()));
    }
    let children = keys.children(&position);
    let mut moves: Vec<_> = links.iter().filter_map(|link| link.scored_move().ok()?).collect();
    // Edax may give a finished game a pass.
    moves.retain(|(played, _)| !played.is_pass() || !children.moves.is_empty());
    let checked = links.iter().try_for_each(|link| link.scored_move().map(drop));
    (Some((Entry { position, depth: record.level, moves }, children)), checked)
}

/// Like Edax's `book fix`, this gives up a move or a position that cannot be, and keeps the rest. It returns
/// a sentence about those.
pub fn read_into(graph: &mut Graph, mut input: impl BufRead) -> Result<Option<String>, ImportError> {
    let header: Header = read_part(&mut input).map_err(ImportError::Invalid)?;
    if (header.magic, header.version) != (MAGIC, VERSION) {
        return Err(ImportError::Invalid(format!("not a book of Edax {VERSION}")));
    }
    let (promised, mut count, mut batch) = (header.positions.get() as usize, 0, Vec::new());
    let placed = |number: usize, cause: String| format!("position {number} of {promised}: {cause}");
    let (keys, mut prepared) = (graph.keys.clone(), Vec::new());
    let (mut entered, mut first_flaw, mut flawed) = (0, None, 0);
    let mut enter = |(sound, checked): &Prepared| {
        entered += 1;
        let linked = sound.iter().try_for_each(|(entry, children)| graph.enter_with(entry, children));
        if let Err(cause) = linked.and_then(|()| checked.clone()) {
            first_flaw.get_or_insert_with(|| placed(entered, cause));
            flawed += 1;
        }
    };
    loop {
        // Edax itself reads to the end, whatever the count says.
        while batch.len() < BATCH && (count < promised || !input.fill_buf()?.is_empty()) {
            count += 1;
            if count.max(promised) > MAX_POSITIONS {
                return Err(ImportError::TooMany);
            }
            batch.push(read_record(&mut input).map_err(|cause| ImportError::Invalid(placed(count, cause)))?);
        }
        // Finding the children is half the work, and goes on while the batch before is entered.
        let prepare_all = || batch.par_iter().map(|record| prepare(&keys, record)).collect();
        (prepared, ()) = rayon::join(prepare_all, || prepared.iter().for_each(&mut enter));
        if batch.is_empty() {
            break;
        }
        batch.clear();
    }
    Ok(first_flaw
        .map(|flaw| format!("leaving out what is wrong in {flawed} of its positions, first in {flaw}")))
}
