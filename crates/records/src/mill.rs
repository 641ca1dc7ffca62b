//! The 24 points of the mill games, as other programs and sites name them.

use std::borrow::Cow;

use qiju_core::game::{Place, Point, Spec};

/// PlayOK numbers the points from 1 in this order.
const BY_NUMBER: [&str; 24] = [
    "a7", "d7", "g7", "b6", "d6", "f6", "c5", "d5", "e5", "a4", "b4", "c4", "e4", "f4", "g4", "c3", "d3",
    "e3", "b2", "d2", "f2", "a1", "d1", "g1",
];

/// Sanmill's order: the squares from the inside out, each from the middle of its side of highest row.
const BY_RING: [&str; 24] = [
    "d5", "e5", "e4", "e3", "d3", "c3", "c4", "c5", "d6", "f6", "f4", "f2", "d2", "b2", "b4", "b6", "d7",
    "g7", "g4", "g1", "d1", "a1", "a4", "a7",
];

/// The points in Sanmill's order, if this is a mill game.
pub fn rings(spec: &Spec) -> Option<Vec<Point>> {
    if !spec.has_hands || spec.layout.points().count() != BY_RING.len() {
        return None;
    }
    let place = |name: &[u8]| Place { column: name[0] - b'a', row: name[1] - b'1' };
    BY_RING.iter().map(|name| spec.layout.point_at(place(name.as_bytes()))).collect()
}

/// Elsewhere, White moves first in these games; here that side is Black.
pub fn is_mill(spec: &Spec) -> bool {
    rings(spec).is_some()
}

/// `text` with names for PlayOK's numbers, as in `4. 21-20x3`, if it has no names of its own.
pub fn with_named_points(text: &str) -> Cow<'_, str> {
    if text.contains(|c: char| c.is_alphabetic() && !matches!(c, 'x' | 'X')) {
        return text.into();
    }
    let name = |part: &str| {
        let (digits, mark) = part.split_at(part.find(|c: char| !c.is_ascii_digit()).unwrap_or(part.len()));
        let point = digits.parse().ok().and_then(|number: usize| BY_NUMBER.get(number.checked_sub(1)?));
        point.filter(|_| mark != ".").map_or(part.to_owned(), |name| format!("{name}{mark}"))
    };
    let word = |word: &str| match word.trim() {
        "1-0" | "0-1" | "1/2-1/2" => word.to_owned(),
        _ => word.split_inclusive(|c: char| !c.is_ascii_digit()).map(name).collect(),
    };
    text.split_inclusive(char::is_whitespace).map(word).collect()
}
