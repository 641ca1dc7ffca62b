//! The `[drawing]` table: how the board is really drawn, where that is not its grid.

use super::runs;
use super::schema::DrawingTable;
use crate::folk::board::{Board, Line};
use crate::game::Drawing;
use crate::game_file::{Checked, places, require};
use crate::language::message;

const MAX_COORDINATE: f32 = 100.0;

pub fn read(board: &Board, table: &DrawingTable) -> Checked<Drawing> {
    let mut drawing =
        Drawing { joins: board.lines().iter().flat_map(Line::runs).collect(), ..Drawing::default() };
    for (name, place) in &table.places {
        let named = places::points(&board.layout, name)?;
        let is_near = place.len() == 2 && place.iter().all(|value| value.abs() <= MAX_COORDINATE);
        require(named.len() == 1 && is_near, name.span(), || {
            message!("file-coordinates", max_coordinate = MAX_COORDINATE)
        })?;
        drawing.places.push((named[0], [place[0], place[1]]));
    }
    for list in &table.curves {
        let curve = runs::read(board, list)?;
        require(curve.len() >= 3, list.span(), || message!("file-short-curve"))?;
        drawing.curves.push(curve);
    }
    Ok(drawing)
}
