//! The groups of squares that the evaluation looks at. Each also stands for its mirror images.
//!
//! Weights files are laid out in this order, so a change here needs a new format version.

use crate::othello::geometry::Shape;

const CORNER_3X3: &str = "a1 b1 c1 a2 b2 c2 a3 b3 c3";
const CORNER_2X5: &str = "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2";
const TRIANGLE: &str = "a1 b1 c1 d1 a2 b2 c2 a3 b3 a4";

const FOUR: &[&str] = &["a1 b1 c1 d1 a2 b2 c2 d2", "a1 b2 c3 d4"];

const SIX: &[&str] = &[
    CORNER_3X3,
    CORNER_2X5,
    TRIANGLE,
    "a1 b1 c1 d1 e1 f1 b2 e2",
    "a2 b2 c2 d2 e2 f2",
    "a3 b3 c3 d3 e3 f3",
    "a1 b2 c3 d4 e5 f6",
    "b1 c2 d3 e4 f5",
    "c1 d2 e3 f4",
];

/// Lines are extended towards the corners, since what a line is worth depends on who holds those.
const EIGHT: &[&str] = &[
    CORNER_3X3,
    CORNER_2X5,
    TRIANGLE,
    "a1 b1 c1 d1 e1 f1 g1 h1 b2 g2",
    "a1 a2 b2 c2 d2 e2 f2 g2 h2 h1",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "a1 b2 c3 d4 e5 f6 g7 h8 b1 a2",
    "a1 b1 c2 d3 e4 f5 g6 h7 h8",
    "a1 b1 c1 d2 e3 f4 g5 h6 h7 h8",
    "b1 c1 d1 e2 f3 g4 h5 h6 h7",
];

const TEN: &[&str] = &[
    CORNER_3X3,
    "a1 b1 c1 d1 e1 a2 b2 c2 d2",
    "a1 b1 c1 d1 e1 f1 g1 h1 i1 j1",
    "d1 e1 f1 g1 d2 e2 f2 g2",
    "b2 c2 d2 e2 f2 g2 h2 i2",
    "b3 c3 d3 e3 f3 g3 h3 i3",
    "b4 c4 d4 e4 f4 g4 h4 i4",
    "b5 c5 d5 e5 f5 g5 h5 i5",
    "a1 b2 c3 d4 e5 f6 g7 h8 i9 j10",
    "b1 c2 d3 e4 f5 g6 h7 i8 j9",
    "c1 d2 e3 f4 g5 h6 i7 j8",
    "d1 e2 f3 g4 h5 i6 j7",
    "e1 f2 g3 h4 i5 j6",
    "f1 g2 h3 i4 j5",
];

const OCTAGON: &[&str] = &[
    "c1 d1 b2 c2 d2 a3 b3 c3 a4 b4",
    "c1 d1 e1 b2 c2 d2 e2 c3 d3",
    "c1 d1 e1 f1 g1 h1 c2 d2 g2 h2",
    "b2 c2 d2 e2 f2 g2 h2 i2",
    "a3 b3 c3 d3 e3 f3 g3 h3 i3 j3",
    "b4 c4 d4 e4 f4 g4 h4 i4",
    "b5 c5 d5 e5 f5 g5 h5 i5",
    "b2 c3 d4 e5 f6 g7 h8 i9",
    "c2 d3 e4 f5 g6 h7 i8",
    "c1 d2 e3 f4 g5 h6 i7 j8",
    "d1 e2 f3 g4 h5 i6 j7",
    "e1 f2 g3 h4 i5 j6",
    "f1 g2 h3 i4 j5",
];

/// Each pattern as its squares' columns and rows.
pub fn patterns(shape: Shape) -> impl Iterator<Item = Vec<(u32, u32)>> {
    let patterns = match (shape.size, shape.cut) {
        (4, _) => FOUR,
        (6, _) => SIX,
        (8, _) => EIGHT,
        (_, 0) => TEN,
        _ => OCTAGON,
    };
    let place = |name: &str| {
        let row = name[1..].parse::<u32>().expect("a square's name");
        (u32::from(name.as_bytes()[0] - b'a'), row - 1)
    };
    patterns.iter().map(move |pattern| pattern.split(' ').map(place).collect())
}
