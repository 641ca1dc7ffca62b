//! Positions: one character a point in reading order, the side to move, then any counts.

use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_till1, take_while};
use nom::character::complete::one_of;
use nom::combinator::{all_consuming, iterator, value};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::{ParseError, excerpt, narrowed};
use crate::game::{Cell, Family, Position, Side, Spec};

fn side(input: &str) -> IResult<&str, Side> {
    alt((
        value(Side::Black, tag_no_case("black")),
        value(Side::White, tag_no_case("white")),
        value(Side::Black, one_of("XxBb*黑")),
        value(Side::White, one_of("OoWw白")),
    ))
    .parse(input)
}

fn cell(symbol: char) -> Option<Cell> {
    Some(match symbol {
        '-' | '.' | '_' => Cell::Empty,
        'X' | 'x' | 'B' | 'b' | '*' => Cell::Man(Side::Black),
        'O' | 'o' | 'W' | 'w' => Cell::Man(Side::White),
        '+' => Cell::Closed,
        '2'..='4' => Cell::Stack(symbol as u8 - b'0'),
        _ => return None,
    })
}

fn word(input: &str) -> IResult<&str, &str> {
    preceded(take_while(char::is_whitespace), take_till1(char::is_whitespace)).parse(input)
}

/// Reads `X`, `O`, `b`, `w`, `black` or `white`, in any case.
pub fn parse_side(text: &str) -> Option<Side> {
    all_consuming(side).parse(text).ok().map(|(_, side)| side)
}

/// Reads a position, or the word `start`. Whether the game allows it is for its rules to say.
/// What follows a `;` is an annotation.
pub fn parse_position(spec: &Spec, text: &str) -> Result<Position, ParseError> {
    let mut text = narrowed(text);
    // Zebra's scripts have a zero for White, and Othello has no counts that it could be part of.
    if spec.family == Family::Othello && text.contains('0') {
        text = text.replace('0', "O").into();
    }
    let text = text.split(';').next().unwrap_or_default();
    if text.trim().eq_ignore_ascii_case("start") {
        return Ok(spec.start);
    }
    let mut words: Vec<&str> = iterator(text, word).collect();
    let must_pass = words.pop_if(|last| spec.has_hands && last.eq_ignore_ascii_case("pass")).is_some();
    let end = &text[text.len()..];
    let is_count = |word: &&&str| word.bytes().all(|byte| byte.is_ascii_digit());
    let (words, counts) = words.split_at(words.len() - words.iter().rev().take_while(is_count).count());
    let (board, turn) = match words {
        [board @ .., last] if !board.is_empty() && parse_side(last).is_some() => (board, parse_side(last)),
        _ => (words, None),
    };
    let mut cells = read_cells(spec, text, board)?;
    let points = spec.layout.points().count();
    // Some programs write the side to move straight after the last square.
    let turn = turn.or_else(|| match cells.last() {
        Some(&Cell::Man(side)) if cells.len() == points + 1 => cells.pop().map(|_| side),
        _ => None,
    });
    if cells.len() != points {
        let cause = format!("expected {points} {}, found {}", noun(spec), cells.len());
        return Err(ParseError::at(text, text.trim_start(), cause));
    }
    let Some(turn) = turn else {
        let cause = "expected the side to move, X or O, after the board";
        return Err(ParseError::at(text, counts.first().unwrap_or(&end), cause));
    };
    check_rows(spec, text, board)?;
    let mut position = Position { turn, must_pass, ..Position::default() };
    for (point, cell) in spec.layout.points().zip(cells) {
        position.put(point, cell);
    }
    read_counts(spec, text, counts, &mut position)?;
    Ok(position)
}

fn noun(spec: &Spec) -> &'static str {
    match spec.family {
        Family::Othello => "squares",
        Family::Folk => "points",
    }
}

fn read_cells(spec: &Spec, text: &str, board: &[&str]) -> Result<Vec<Cell>, ParseError> {
    let mut cells = Vec::with_capacity(board.iter().map(|word| word.len()).sum());
    for word in board {
        for (at, symbol) in word.char_indices().filter(|&(_, symbol)| symbol != '/') {
            match cell(symbol) {
                Some(cell) if spec.family == Family::Folk || !matches!(cell, Cell::Stack(_)) => {
                    cells.push(cell)
                }
                _ => {
                    let cause = format!("expected X, O or -, found {}", excerpt(&symbol.to_string()));
                    return Err(ParseError::at(text, &word[at..], cause));
                }
            }
        }
    }
    Ok(cells)
}

/// Slashes are optional, but a full set of them in the wrong places means a mistyped row.
fn check_rows(spec: &Spec, text: &str, board: &[&str]) -> Result<(), ParseError> {
    let [board] = board else { return Ok(()) };
    if board.split('/').count() != spec.layout.rows().count() {
        return Ok(());
    }
    let rows = board.split('/').zip(spec.layout.rows()).enumerate();
    // The last row follows from the others, and may carry the side to move.
    for (index, (typed, row)) in rows.take(spec.layout.rows().count() - 1) {
        let (expected, found) = (row.count(), typed.len());
        if expected != found {
            let cause = format!("expected {expected} {} in row {}, found {found}", noun(spec), index + 1);
            return Err(ParseError::at(text, typed, cause));
        }
    }
    Ok(())
}

fn read_counts(spec: &Spec, text: &str, counts: &[&str], position: &mut Position) -> Result<(), ParseError> {
    let too_large = |count: &str| ParseError::at(text, count, format!("{} is too large", excerpt(count)));
    let mut counts = counts.iter();
    if spec.has_hands {
        for hand in &mut position.hands {
            let cause = "expected Black's and White's hand counts after the side to move";
            let count = counts.next().ok_or_else(|| ParseError::at(text, &text[text.len()..], cause))?;
            *hand = count.parse().map_err(|_| too_large(count))?;
        }
    }
    if spec.has_quiet_limit
        && let Some(count) = counts.next()
    {
        position.quiet_plies = count.parse().map_err(|_| too_large(count))?;
    }
    match counts.next() {
        Some(extra) => Err(ParseError::at(text, extra, format!("unexpected {} at the end", excerpt(extra)))),
        None => Ok(()),
    }
}

pub fn write_position(spec: &Spec, position: &Position) -> String {
    let mut text = String::new();
    for row in spec.layout.rows() {
        text.extend(row.map(|point| position.cell(point).symbol()));
        text.push('/');
    }
    text.pop();
    text.extend([' ', position.turn.symbol()]);
    if spec.has_hands {
        text += &format!(" {} {}", position.hands[0], position.hands[1]);
    }
    if position.quiet_plies > 0 {
        text += &format!(" {}", position.quiet_plies);
    }
    if position.must_pass {
        text += " pass";
    }
    text
}
