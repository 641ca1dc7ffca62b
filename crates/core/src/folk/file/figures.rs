//! The `figures` of a side: all lines, all cells, so many in a row, or lists of points.

use std::collections::BTreeSet;

use crate::folk::board::{Board, Line};
use crate::folk::set::{Set, contains, points, set_of};
use crate::game::{Place, Point};
use crate::game_file::{Checked, Text, places, require};
use crate::language::message;

const MAX_FIGURES: usize = 256;

pub fn read(board: &Board, entries: &[Text]) -> Checked<BTreeSet<Set>> {
    let mut figures = BTreeSet::new();
    for entry in entries {
        let (found, lack): (Vec<Set>, _) = match entry.get_ref().as_str() {
            "lines" => (
                board.lines().iter().filter(|line| line.points().len() >= 3).map(Line::set).collect(),
                message!("file-no-long-line"),
            ),
            "cells" => (
                points(board.all).filter_map(|corner| cell(board, corner)).collect(),
                message!("file-no-cells"),
            ),
            words if words.ends_with(" in a row") => {
                let length =
                    words.split(' ').next().and_then(|count| count.parse().ok()).filter(|&count| count >= 2);
                (
                    length.into_iter().flat_map(|length| board.runs(length..=length)).map(set_of).collect(),
                    message!("file-row-length"),
                )
            }
            _ => {
                let figure = set_of(places::points(&board.layout, entry)?);
                (
                    [figure].into_iter().filter(|set| set.count_ones() >= 2).collect(),
                    message!("file-small-figure"),
                )
            }
        };
        require(!found.is_empty(), entry.span(), || lack)?;
        figures.extend(found);
        require(figures.len() <= MAX_FIGURES, entry.span(), || {
            message!("file-too-many-figures", max_figures = MAX_FIGURES)
        })?;
    }
    Ok(figures)
}

/// The square of the grid below and to the right of `corner`, if lines run along all its sides.
fn cell(board: &Board, corner: Point) -> Option<Set> {
    let Place { column, row } = board.layout.place(corner);
    let at = |across, down| board.layout.point_at(Place { column: column + across, row: row + down });
    let ring = [corner, at(1, 0)?, at(1, 1)?, at(0, 1)?, corner];
    ring.windows(2).all(|side| contains(board.neighbours[side[0]], side[1])).then(|| set_of(ring))
}
