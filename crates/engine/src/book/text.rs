//! Books as text, one position a line: `POSITION; depth 16; f5:+0.25; d3:-1`.

use std::io::{self, Read};

use qiju_core::container::StoreError;
use qiju_core::game::{DECISIVE, Family, Position, Score, Spec, UNIT, WIN, plies_to_end};
use qiju_core::notation::{
    decoded, excerpt, narrowed, parse_move, read_line, write_move, write_position, write_score,
};

use super::key::with_turn;
use super::{Book, Entry, Graph, ImportError, Keys, MAX_POSITIONS};

/// So many of the longest moves fit a line that can be read back.
const MOVES_PER_LINE: usize = 500;

/// Three decimals tell every two scores apart.
fn write_exactly(score: Score) -> String {
    if plies_to_end(score).is_some() || score % (UNIT / 4) == 0 {
        return write_score(score);
    }
    format!("{:+.3}", f64::from(score) / f64::from(UNIT))
}

fn parse_score(spec: &Spec, text: &str) -> Option<Score> {
    let (sign, plies) = match text.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
        ["win", plies] => (1, plies.parse::<u16>().ok()?),
        ["loss", plies] => (-1, plies.parse().ok()?),
        _ => {
            let score = (text.parse::<f64>().ok()? * f64::from(UNIT)).round();
            return (score.abs() <= DECISIVE.into()).then_some(score as Score);
        }
    };
    let score = WIN - Score::from(plies);
    (spec.family == Family::Folk && score > DECISIVE).then_some(sign * score)
}

/// An Othello position in the colours that it has if nobody has passed.
fn as_played(spec: &Spec, position: &Position) -> Position {
    let discs = |position: &Position| (position.men[0] | position.men[1]).count_ones();
    match (spec.family, (discs(position) + discs(&spec.start)) % 2) {
        (Family::Folk, _) => *position,
        (Family::Othello, 0) => with_turn(position, spec.start.turn),
        (Family::Othello, _) => with_turn(position, !spec.start.turn),
    }
}

pub fn write(book: &Book, mut put: impl FnMut(&str) -> io::Result<()>) -> Result<(), StoreError> {
    let spec = book.spec();
    put(&format!("game {}\n", spec.id))?;
    for entry in book.entries() {
        let Entry { position, depth, moves } = entry?;
        for moves in moves.chunks(MOVES_PER_LINE) {
            let mut line = format!("{}; depth {depth}", write_position(spec, &as_played(spec, &position)));
            for (played, score) in moves {
                line += &format!("; {}:{}", write_move(&spec.layout, played), write_exactly(*score));
            }
            put(&(line + "\n"))?;
        }
    }
    Ok(())
}

/// Whether a file that begins with `start` is one of [`write`]'s.
pub fn is_export(start: &str) -> bool {
    let is_written =
        |line: &str| line.split_once("; depth ").is_some_and(|(position, _)| position.contains('/'));
    start.starts_with("game ") && start.lines().nth(1).is_none_or(is_written)
}

/// What follows `word` at the start of `text`.
fn after<'a>(word: &str, text: &'a str) -> Option<&'a str> {
    let (first, rest) = text.split_once(char::is_whitespace)?;
    first.eq_ignore_ascii_case(word).then(|| rest.trim())
}

/// `None` for a line that holds no position.
fn parse_line(keys: &Keys, line: &str) -> Result<Option<Entry>, String> {
    let (spec, line) = (keys.spec(), narrowed(line));
    let mut fields = line
        .split('#')
        .next()
        .unwrap_or_default()
        .split(';')
        .map(str::trim)
        .filter(|field| !field.is_empty());
    let Some(first) = fields.next() else { return Ok(None) };
    match after("game", first) {
        Some(id) if id.eq_ignore_ascii_case(&spec.id) => return Ok(None),
        Some(id) => return Err(format!("this is a book of {}, not of {}", excerpt(id), spec.id)),
        None => {}
    }
    let mut entry = Entry { position: keys.read_position(first)?, depth: 0, moves: Vec::new() };
    for field in fields {
        let expected = |what| format!("expected {what}, found {}", excerpt(field));
        if let Some(depth) = after("depth", field) {
            entry.depth = depth.parse().map_err(|_| expected("a depth from 0 to 255"))?;
            continue;
        }
        let (played, score) = field.split_once(':').ok_or_else(|| expected("MOVE:SCORE or a depth"))?;
        let played = parse_move(&spec.layout, played).map_err(|error| error.cause)?;
        let score = parse_score(spec, score.trim()).ok_or_else(|| expected("a score such as +1.5"))?;
        entry.moves.push((played, score));
    }
    if entry.moves.is_empty() {
        return Err("expected '; MOVE:SCORE' after the position".to_owned());
    }
    Ok(Some(entry))
}

pub fn read_into(graph: &mut Graph, input: impl Read) -> Result<(), ImportError> {
    let mut input = decoded(input);
    let (mut number, mut entries) = (0_u64, 0);
    while let Some(line) = read_line(&mut input)? {
        number += 1;
        let invalid = |cause| ImportError::Invalid(format!("line {number}: {cause}"));
        let line = line.map_err(|bad| invalid(bad.error.to_string()))?;
        let Some(entry) = parse_line(&graph.keys, &line).map_err(invalid)? else { continue };
        entries += 1;
        if entries > MAX_POSITIONS {
            return Err(ImportError::TooMany);
        }
        graph.enter(&entry).map_err(invalid)?;
    }
    Ok(())
}
