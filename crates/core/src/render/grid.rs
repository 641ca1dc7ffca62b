//! An Othello board as text.

use std::fmt::Write;

use crate::game::{Layout, Place, Position};

pub fn draw(layout: &Layout, position: &Position) -> String {
    let mut text = String::from("  ");
    text.extend((0..layout.width()).flat_map(|column| [' ', char::from(b'a' + column)]));
    for row in 0..layout.height() {
        let _ = write!(text, "\n{:>2}", row + 1);
        for column in 0..layout.width() {
            let point = layout.point_at(Place { column, row });
            text.extend([' ', point.map_or(' ', |point| position.cell(point).symbol())]);
        }
        text.truncate(text.trim_end().len());
    }
    text
}
