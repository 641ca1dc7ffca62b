//! Lists of points that must follow the board's lines.

use crate::folk::board::Board;
use crate::folk::set::contains;
use crate::game::Point;
use crate::game_file::{Checked, Text, places, require};
use crate::language::message;

pub fn read(board: &Board, list: &Text) -> Checked<Vec<Point>> {
    let run = places::points(&board.layout, list)?;
    require(run.len() >= 2, list.span(), || message!("file-short-run"))?;
    for pair in run.windows(2) {
        require(contains(board.neighbours[pair[0]], pair[1]), list.span(), || {
            let [one, other] = [pair[0], pair[1]].map(|point| board.layout.place(point));
            message!("file-broken-run", one, other)
        })?;
    }
    Ok(run)
}
