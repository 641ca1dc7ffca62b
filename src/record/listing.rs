//! Plain lines: positions as in OBF, and transcripts of moves.

use std::sync::Arc;

use super::{Record, board};
use crate::engine::{Error, GameLine, Variant};
use crate::game::Family;
use crate::notation::{looks_like_moves, write_moves, write_position};

/// Stands between a position and the moves that are played from it.
const MOVES: &str = " moves ";

/// A position with a few typing mistakes is not a title, so that it is reported and not skipped.
pub fn looks_like_title(text: &str) -> bool {
    !board::is_mostly_symbols(text)
        && !looks_like_moves(text)
        && !text.contains(MOVES)
        && !text.trim().eq_ignore_ascii_case("start")
}

/// The number before the first move, if there is one.
pub fn first_number(text: &str) -> Option<u32> {
    let text = text.trim_start();
    text[..text.find(|c: char| !c.is_ascii_digit())?].parse().ok()
}

/// Without a final count such as `33-31`, which the moves imply.
pub fn moves_in(text: &str) -> &str {
    let is_count = |word: &str| {
        word.split_once(['-', ':'])
            .is_some_and(|(black, white)| black.parse::<u8>().is_ok() && white.parse::<u8>().is_ok())
    };
    match text.trim_end().rsplit_once(char::is_whitespace) {
        Some((moves, last)) if is_count(last) => moves,
        _ => text,
    }
}

pub fn read(variant: &Arc<Variant>, text: &str) -> Result<GameLine, Error> {
    let (start, moves) = match text.split_once(MOVES) {
        Some((position, moves)) => (variant.parse_position(position)?, moves),
        None => match variant.parse_position(text) {
            Err(Error::Parse(_)) if looks_like_moves(text) => (variant.spec().start, text),
            position => (position?, ""),
        },
    };
    let mut line = GameLine::starting_at(variant.clone(), start);
    line.play_text(moves_in(moves))?;
    Ok(line)
}

pub fn write_transcript(Record { line, .. }: &Record) -> String {
    let spec = line.spec();
    let mut moves = write_moves(&spec.layout, line.moves());
    let last = moves.pop();
    // Only a pass at the very end is not implied by the next move.
    moves.retain(|written| written != "pass");
    let moves = moves.into_iter().chain(last).collect::<Vec<_>>();
    let moves = moves.join(if spec.family == Family::Othello { "" } else { " " });
    match (*line.start() == spec.start, moves.is_empty()) {
        (true, false) => format!("{moves}\n"),
        (_, true) => format!("{}\n", write_position(spec, line.start())),
        (false, false) => format!("{}{MOVES}{moves}\n", write_position(spec, line.start())),
    }
}

/// The last position. Other Othello programs take no slashes.
pub fn write_obf(Record { line, about, .. }: &Record) -> String {
    let mut position = write_position(line.spec(), line.position());
    position.retain(|c| c != '/' || line.spec().family == Family::Folk);
    format!("{position}; {}", super::one_line(&about.comment)).trim_end().to_owned() + "\n"
}
