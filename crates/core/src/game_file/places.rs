//! Lists of points as a file writes them: `a1 b2`, the straight run `a1..a5`, the stack `b4*4`.

use nom::bytes::complete::tag;
use nom::character::complete::{char, satisfy, u8 as number};
use nom::combinator::{all_consuming, opt, verify};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::{Checked, Fault, Text, require};
use crate::game::{Layout, MAX_GRID, Place, Point};
use crate::language::message;

fn place(input: &str) -> IResult<&str, Place> {
    let row = verify(number, |row| (1..=MAX_GRID).contains(row));
    (satisfy(|c| c.is_ascii_alphabetic()), row)
        .map(|(column, row)| Place { column: column.to_ascii_lowercase() as u8 - b'a', row: row - 1 })
        .parse(input)
}

fn item(input: &str) -> IResult<&str, (Place, Option<Place>, Option<u8>)> {
    all_consuming((place, opt(preceded(tag(".."), place)), opt(preceded(char('*'), number)))).parse(input)
}

/// The places from `first` to `last` along a row, a column or a diagonal.
fn straight_run(first: Place, last: Place) -> Option<impl Iterator<Item = Place>> {
    let (across, down) = (last.column as i8 - first.column as i8, last.row as i8 - first.row as i8);
    let at = move |step: i8| Place {
        column: first.column.wrapping_add_signed(step * across.signum()),
        row: first.row.wrapping_add_signed(step * down.signum()),
    };
    let is_straight = across == 0 || down == 0 || across.abs() == down.abs();
    is_straight.then(|| (0..=across.abs().max(down.abs())).map(at))
}

/// Each place of a list, with the height of its stack if one is written.
pub fn stacks(list: &Text) -> Checked<Vec<(Place, Option<u8>)>> {
    let mut found = Vec::new();
    for word in list.get_ref().split_whitespace() {
        let fault = |cause| Fault::new(list.span(), cause);
        let (_, (first, last, height)) = item(word).map_err(|_| fault(message!("file-not-a-point", word)))?;
        let run = straight_run(first, last.unwrap_or(first))
            .ok_or_else(|| fault(message!("file-crooked-run", word)))?;
        found.extend(run.map(|place| (place, height)));
    }
    Ok(found)
}

pub fn places(list: &Text) -> Checked<Vec<Place>> {
    let lone = |(place, height): (Place, Option<u8>)| {
        require(height.is_none(), list.span(), || message!("file-stray-stack"))?;
        Ok(place)
    };
    stacks(list)?.into_iter().map(lone).collect()
}

/// The point of the board that `list` names as `place`.
pub fn point(layout: &Layout, list: &Text, place: Place) -> Checked<Point> {
    layout.point_at(place).ok_or_else(|| Fault::new(list.span(), message!("file-off-the-lines", place)))
}

pub fn points(layout: &Layout, list: &Text) -> Checked<Vec<Point>> {
    places(list)?.into_iter().map(|place| point(layout, list, place)).collect()
}
