//! The `[drawing]` table: how the board is really drawn, where that is not its grid.

use super::fault::{Checked, require};
use super::places;
use super::schema::DrawingTable;
use crate::folk::board::Board;
use crate::folk::set::contains;

const MAX_COORDINATE: f32 = 100.0;

pub fn check(board: &Board, table: &DrawingTable) -> Checked<()> {
    for (name, place) in &table.places {
        let is_one_point = places::points(&board.layout, name)?.len() == 1;
        let is_near = place.len() == 2 && place.iter().all(|value| value.abs() <= MAX_COORDINATE);
        require(is_one_point && is_near, name.span(), || {
            format!("expected one point and its [x, y], each within ±{MAX_COORDINATE}")
        })?;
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
    }
    Ok(())
}
