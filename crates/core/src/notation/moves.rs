//! Moves: `d3`, `a1-b2`, `a1-a4xd6`, `d6xa1xb2`, `c5-a3-c3`, `pass`.

use std::fmt::Write;

use arrayvec::ArrayVec;
use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_while1};
use nom::character::complete::{char, digit1, one_of, satisfy};
use nom::combinator::recognize;
use nom::multi::many0_count;
use nom::{IResult, Parser};

use super::{ParseError, excerpt, narrowed};
use crate::game::{Layout, MAX_GRID, MAX_PATH, MAX_VICTIMS, Move, Place, Point};

fn place_name(input: &str) -> IResult<&str, &str> {
    recognize((satisfy(|c| c.is_ascii_alphabetic()), digit1)).parse(input)
}

/// The names on a move's path with their dashes, none for a pass, and those of its victims, each after an x.
fn move_names(input: &str) -> IResult<&str, (&str, &str)> {
    let pass = alt((tag_no_case("pass"), tag_no_case("pa"), tag_no_case("ps"))).map(|_| ("", ""));
    let path = recognize((place_name, many0_count((char('-'), place_name))));
    alt(((path, recognize(many0_count((one_of("xX"), place_name)))), pass)).parse(input)
}

/// Skips what may stand between moves: space, commas, the moves' numbers, and a plus before Black's.
fn separators(input: &str) -> &str {
    let space = take_while1(|c: char| c.is_whitespace() || c == ',' || c == '+');
    let number = recognize((digit1, take_while1(|c: char| ".): \t".contains(c))));
    let skipped: IResult<&str, usize> = many0_count(alt((space, number))).parse(input);
    skipped.map_or(input, |(rest, _)| rest)
}

/// Whether `text` starts as a list of moves does, and not as a position.
pub fn looks_like_moves(text: &str) -> bool {
    move_names(separators(text))
        .is_ok_and(|(rest, (path, _))| !path.is_empty() || !rest.starts_with(char::is_alphabetic))
}

/// The place of a [`place_name`] such as `d3`, in either case, if it lies on the largest grid.
fn parse_place(name: &str) -> Option<Place> {
    let column = name.as_bytes()[0].to_ascii_lowercase() - b'a';
    let row = name[1..].parse::<u8>().ok()?.checked_sub(1)?;
    (row < MAX_GRID).then_some(Place { column, row })
}

/// Reads the move at the start of `rest`, which is a tail of `text`.
fn next_move<'a>(layout: &Layout, text: &str, rest: &'a str) -> Result<(&'a str, Move), ParseError> {
    let point = |name: &str| -> Result<Point, ParseError> {
        parse_place(name)
            .and_then(|place| layout.point_at(place))
            .ok_or_else(|| ParseError::at(text, name, format!("{} is not on the board", excerpt(name))))
    };
    let Ok((after, (names, mut taken))) = move_names(rest) else {
        let cause = format!("expected a move such as d3, a1-b2 or pass, found {}", excerpt(rest));
        return Err(ParseError::at(text, rest, cause));
    };
    let mut path = ArrayVec::<_, MAX_PATH>::new();
    for name in names.split_terminator('-') {
        if path.try_push(point(name)?).is_err() {
            return Err(ParseError::at(text, rest, format!("a move visits at most {MAX_PATH} points")));
        }
    }
    let mut victims = ArrayVec::<_, MAX_VICTIMS>::new();
    while let Some(Ok((others, name))) = taken.get(1..).map(place_name) {
        if victims.try_push(point(name)?).is_err() {
            return Err(ParseError::at(text, rest, format!("a move names at most {MAX_VICTIMS} victims")));
        }
        taken = others;
    }
    Ok((after, Move::new(&path, victims)))
}

pub fn parse_move(layout: &Layout, text: &str) -> Result<Move, ParseError> {
    let text = &narrowed(text);
    let (rest, found) = next_move(layout, text, text.trim_start())?;
    if rest.trim().is_empty() {
        Ok(found)
    } else {
        Err(ParseError::at(text, rest, format!("unexpected {} after the move", excerpt(rest))))
    }
}

/// Reads moves that are run together (`f5d6c3`) or set apart by spaces or commas, and may be numbered.
pub fn parse_moves(layout: &Layout, text: &str) -> Result<Vec<Move>, ParseError> {
    let (text, mut moves) = (&narrowed(text), Vec::new());
    let mut rest = separators(text);
    while !rest.is_empty() {
        let (after, found) = next_move(layout, text, rest)?;
        moves.push(found);
        rest = separators(after);
    }
    Ok(moves)
}

pub fn write_move(layout: &Layout, written: &Move) -> String {
    if written.is_pass() {
        return "pass".to_owned();
    }
    let marks = [None].into_iter().chain(std::iter::repeat(Some('-')));
    let victims = written.victims().iter().map(|&victim| (Some('x'), victim));
    let mut text = String::new();
    for (mark, point) in marks.zip(written.path().iter().copied()).chain(victims) {
        text.extend(mark);
        let _ = write!(text, "{}", layout.place(point));
    }
    text
}

pub fn write_moves(layout: &Layout, moves: &[Move]) -> Vec<String> {
    moves.iter().map(|written| write_move(layout, written)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grid() -> Layout {
        Layout::new((0..100).map(|point| (point, Place { column: point % 10, row: point / 10 })))
    }

    #[test]
    fn every_form_reads_and_writes_back() {
        let moves =
            parse_moves(&grid(), " 1.F5d6, 2) J10 PASS 3 ａ１－A4Xd6 d6×a1 4... c5-a3-c3 d6xb2xa1").unwrap();
        assert_eq!(
            write_moves(&grid(), &moves),
            ["f5", "d6", "j10", "pass", "a1-a4xd6", "d6xa1", "c5-a3-c3", "d6xa1xb2"]
        );
    }

    #[test]
    fn errors_name_the_place_and_the_cause() {
        let error = |text: &str| parse_moves(&grid(), text).unwrap_err().to_string();
        assert_eq!(error("f5 k1"), "'k1' is not on the board (column 4)");
        assert_eq!(error("a0"), "'a0' is not on the board (column 1)");
        assert_eq!(error("a1-a999"), "'a999' is not on the board (column 4)");
        assert!(error("f5 棋").ends_with("found '棋' (column 4)"));
        assert!(error(&["a1"; 42].join("-")).starts_with("a move visits at most 41 points"));
        assert!(error(&["a1"; 6].join("x")).starts_with("a move names at most 4 victims"));
        assert!(parse_move(&grid(), "f5d6").is_err());
    }
}
