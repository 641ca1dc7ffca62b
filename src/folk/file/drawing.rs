//! The `[drawing]` table: how the board is really drawn, where that is not its grid.

use super::fault::{Checked, Fault, require};
use super::places;
use super::schema::DrawingTable;
use crate::folk::board::Board;
use crate::folk::set::{contains, points};
use crate::game::Point;

const MAX_COORDINATE: f32 = 100.0;

/// A segment of a line is straight unless a curve runs along it.
#[derive(Clone, Debug)]
pub struct Drawing {
    /// For each point, its distance to the right and down, in units of the grid.
    pub places: Vec<[f32; 2]>,
    /// Runs of three neighbours or more, each drawn as arcs of the circles through its points.
    pub curves: Vec<Vec<Point>>,
}

pub fn read(board: &Board, table: &DrawingTable) -> Checked<Drawing> {
    let on_grid = points(board.all).map(|point| board.layout.place(point));
    let places = on_grid.map(|place| [place.column, place.row].map(f32::from)).collect();
    let mut drawing = Drawing { places, curves: Vec::new() };
    for (name, place) in &table.places {
        match (&places::points(&board.layout, name)?[..], &place[..]) {
            (&[point], &[x, y]) if x.abs() <= MAX_COORDINATE && y.abs() <= MAX_COORDINATE => {
                drawing.places[usize::from(point)] = [x, y];
            }
            _ => {
                let cause = format!("expected one point and its [x, y], each within ±{MAX_COORDINATE}");
                return Err(Fault::new(name.span(), cause));
            }
        }
    }
    for list in &table.curves {
        let curve = places::points(&board.layout, list)?;
        require(curve.len() >= 3, list.span(), || "a curve needs at least three points".to_owned())?;
        for pair in curve.windows(2) {
            require(contains(board.neighbours[pair[0]], pair[1]), list.span(), || {
                let [one, other] = [pair[0], pair[1]].map(|point| board.layout.place(point));
                format!("a curve follows the lines, but {one} and {other} are not neighbours")
            })?;
        }
        drawing.curves.push(curve);
    }
    Ok(drawing)
}
