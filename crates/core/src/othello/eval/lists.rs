//! The groups of squares that the evaluation looks at: lists for the built-in boards, and a survey of any
//! other. Each group also stands for its mirror images.
//!
//! Files of the linear evaluation are laid out in this order, so a change to its lists needs a new format
//! version. A network's file holds its own patterns.

use super::survey::{self, Region};
use crate::othello::bits::Bits;
use crate::othello::geometry::Geometry;
use crate::othello::shape::Standard;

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

/// Each list for a network has a pattern of discs for every eight lanes, and then that of the moves.
const FOUR_NETWORK: &[&str] = &[
    "a1 b1 c1 d1 b2 c2",
    "a1 b1 a2 b2 c2 c3",
    "a1 b2 c3 d4 b1",
    "b1 c2 d3 c1 d2",
    "a2 b2 c2 d2",
    "b2 c2 b3 c3",
    "a1 b1 a2 b2",
];

const SIX_NETWORK: &[&str] = &[
    "a1 b1 c1 d1 e1 f1 b2 e2",
    "a1 b1 c1 a2 b2 c2 a3",
    "a2 b2 c2 d2 e2 f2",
    "a3 b3 c3 d3 e3 f3",
    "a1 b2 c3 d4 e5 f6",
    "c1 d1 c2 d2 d3 e4 f5",
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",
];

const EIGHT_NETWORK: &[&str] = &[
    "a1 b1 c1 d1 e1 f1 g1 h1 b2",
    CORNER_3X3,
    "b1 c1 d1 e1 b2 c2 d2 e2 d3",
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a1 b2 c3 d4 e5 f6 g7 h8 b1",
    "c3 d3 e3 f3 c4 d4 e4 b3 b4",
    "a1 b1 c1 d1 a2 b2 c2 d2 b3 c3 d3",
];

const TEN_NETWORK: &[&str] = &[
    "a1 b1 c1 d1 e1 f1 g1 b2",
    "a1 b1 c1 a2 b2 c2 b3 c3",
    "c1 d1 e1 f1 c2 d2 e2 f2",
    "a2 b2 c2 d2 e2 f2 g2",
    "c2 d2 e2 c3 d3 e3 f3",
    "a1 b2 c3 d4 e5 f6 g7",
    "c3 d3 e3 c4 d4 e4 f4",
    "d4 e4 f4 d5 e5 f5",
    "a1 b1 c1 d1 e1 b2 c2 d2 e2 c3 d3 e3",
];

const OCTAGON_NETWORK: &[&str] = &[
    "b2 c1 d1 e1 f1 g1 h1 i2",
    "c1 d1 b2 c2 d2 a3 b3 c3",
    "c1 d1 e1 f1 c2 d2 e2 f2",
    "b2 c2 d2 e2 f2 g2 h2",
    "c2 d2 e2 c3 d3 e3 f3",
    "c1 d2 e3 f4 g5 h6 i7",
    "b2 c3 d3 e3 c4 d4 e4",
    "d4 e4 f4 d5 e5 f5",
    "c1 d1 e1 b2 c2 d2 e2 c3 d3 e3 e4",
];

/// How many patterns of discs a network has: one for every eight lanes.
pub const fn disc_patterns<B: Bits>() -> usize {
    size_of::<B::Lanes>() / size_of::<[i16; crate::network::SYMMETRIES]>()
}

pub fn of_sum<B: Bits>(geometry: &Geometry<B>) -> Vec<Vec<u32>> {
    match geometry.standard {
        Some(shape) => squares::<B>(shape, [FOUR, SIX, EIGHT, TEN, OCTAGON]),
        None => of_network(geometry).into_iter().flat_map(|region| region.discs).collect(),
    }
}

pub fn of_network<B: Bits>(geometry: &Geometry<B>) -> Vec<Region> {
    let Some(shape) = geometry.standard else { return survey::regions(geometry, disc_patterns::<B>()) };
    let mut discs =
        squares::<B>(shape, [FOUR_NETWORK, SIX_NETWORK, EIGHT_NETWORK, TEN_NETWORK, OCTAGON_NETWORK]);
    vec![Region { moves: discs.pop().unwrap_or_default(), discs }]
}

fn squares<B: Bits>(shape: Standard, [four, six, eight, ten, octagon]: [&[&str]; 5]) -> Vec<Vec<u32>> {
    let patterns = match (shape.size, shape.cut) {
        (4, _) => four,
        (6, _) => six,
        (8, _) => eight,
        (_, 0) => ten,
        _ => octagon,
    };
    let square = |name: &str| {
        let row = name[1..].parse::<u32>().expect("a square's name");
        (row - 1) * B::WIDTH + u32::from(name.as_bytes()[0] - b'a')
    };
    patterns.iter().map(move |pattern| pattern.split(' ').map(square).collect()).collect()
}
