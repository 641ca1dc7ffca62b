//! What stands on the points.

use super::Sheet;
use crate::game::{Cell, Face, Family, Position, Side, Spec};

/// Points lie further apart than squares, so a man is larger than a disc.
const MAN_SCALE: f32 = 1.25;
/// From one man of a stack to the next.
const LIFT: u8 = 4;

/// The colour of a side's men, and that of what is written on them.
pub fn colours(side: Side) -> [&'static str; 2] {
    [["#1b1b1b", "#fff3dc"], ["#fafafa", "#1b1b1b"]][side.index()]
}

fn disc(side: Side, lift: u8) -> String {
    let ([fill, _], y) = (colours(side), -i32::from(lift));
    let rim = if side == Side::Black { "#000" } else { "#8a8578" };
    format!(r#"<circle cy="{y}" r="19" fill="{fill}" stroke="{rim}"/>"#)
}

fn face(spec: &Spec, side: Side) -> String {
    match (spec.roles[side.index()].face, side) {
        (Some(Face::Picture(svg)), _) => svg.lines().skip(1).filter(|&line| line != "</svg>").collect(),
        (Some(Face::Letter(letter)), _) => {
            let [_, ink] = colours(side);
            format!(r#"<circle r="15.5" fill="none" stroke="{ink}"/><text y="7" font-size="20" fill="{ink}">{letter}</text>"#)
        }
        (None, Side::Black) => r##"<path d="M-13-4A14 14 0 0 1-2-13.5" fill="none" stroke="#fff" stroke-opacity=".25" stroke-width="3" stroke-linecap="round"/>"##.into(),
        (None, Side::White) => r##"<path d="M18-3A18.3 18.3 0 0 1-10 15A22 22 0 0 0 18-3" fill="#dcd9d0"/>"##.into(),
    }
}

/// One point's, drawn around the origin.
pub fn cell(spec: &Spec, cell: Cell) -> String {
    let drawn = match cell {
        Cell::Empty => return String::new(),
        Cell::Closed => {
            return r##"<path d="M-9-9L9 9M9-9L-9 9" stroke="#b3261e" stroke-width="4"/>"##.into();
        }
        Cell::Man(side) => disc(side, 0) + &face(spec, side),
        Cell::Stack(height) => {
            let discs: String = (0..height).map(|level| disc(Side::White, LIFT * level)).collect();
            format!(
                r##"{discs}<g transform="translate(0 -{})">{}</g><circle cx="14" cy="11" r="7.5" fill="#b3261e"/><text x="14" y="15" font-size="11" font-weight="bold" fill="#fff">{height}</text>"##,
                LIFT * (height - 1),
                face(spec, Side::White),
            )
        }
    };
    let scale = if spec.family == Family::Folk { MAN_SCALE } else { 1.0 };
    format!(r#"<g transform="scale({scale})"><circle cx="1" cy="2" r="19.5" opacity=".28"/>{drawn}</g>"#)
}

/// All of them, each in its place.
pub fn men(spec: &Spec, sheet: &Sheet, position: &Position) -> String {
    let man = |point| {
        let [x, y] = sheet.at(point);
        format!("<g transform=\"translate({x} {y})\">{}</g>\n", cell(spec, position.cell(point)))
    };
    spec.layout.points().filter(|&point| position.cell(point) != Cell::Empty).map(man).collect()
}
