//! The groups of squares that the evaluation looks at: lists for the built-in boards, and a survey of any
//! other. Each group also stands for its mirror images.
//!
//! Files of the linear evaluation are laid out in this order, so a change to its lists needs a new format
//! version. A network's file holds its own patterns.

use super::network::shape::{Digit, parse_pattern};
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

/// Each list for a flat network has a pattern of discs for every eight lanes, and then that of the moves.
const FOUR_FLAT: &[&str] = &[
    "a1 b1 c1 d1 b2 c2",
    "a1 b1 a2 b2 c2 c3",
    "a1 b2 c3 d4 b1",
    "b1 c2 d3 c1 d2",
    "a2 b2 c2 d2",
    "b2 c2 b3 c3",
    "a1 b1 a2 b2",
];

const SIX_FLAT: &[&str] = &[
    "a1 b1 c1 d1 e1 f1 b2 e2",
    "a1 b1 c1 a2 b2 c2 a3",
    "a2 b2 c2 d2 e2 f2",
    "a3 b3 c3 d3 e3 f3",
    "a1 b2 c3 d4 e5 f6",
    "c1 d1 c2 d2 d3 e4 f5",
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",
];

const EIGHT_FLAT: &[&str] = &[
    "a1 b1 c1 d1 e1 f1 g1 h1 b2",
    CORNER_3X3,
    "b1 c1 d1 e1 b2 c2 d2 e2 d3",
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a1 b2 c3 d4 e5 f6 g7 h8 b1",
    "c3 d3 e3 f3 c4 d4 e4 b3 b4",
    "a1 b1 c1 d1 a2 b2 c2 d2 b3 c3 d3",
];

const TEN_FLAT: &[&str] = &[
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

const OCTAGON_FLAT: &[&str] = &[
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

/// Each list for a pooled network starts with the patterns that show moves, on their starred squares, and goes
/// on to cover every line.
const FOUR_POOLED: &[&str] =
    &["a1* b1* a2* b2*", "a1 b1 c1 d1 b2", "a2 b2 c2 d2", "a1 b2 c3 d4 b1", "b1 c2 d3 c1 d2"];

const SIX_POOLED: &[&str] = &[
    "a1* b1* c1* b2*",
    "b2* c2* c1* c3",
    "a1* b1* a2* b2*",
    "a1 b1 c1 d1 e1 f1 b2",
    "a1 b1 c1 a2 b2 c2 a3",
    "a2 b2 c2 d2 e2 f2",
    "a3 b3 c3 d3 e3 f3",
    "a1 b2 c3 d4 e5 f6",
    "a1 b1 c2 d3 e4 f5",
    "c1 d2 e3 f4 b2 a3",
];

const EIGHT_POOLED: &[&str] = &[
    "a1* b1* c1* d1* b2*",
    "c2* d2* c3* d3* b2 c1",
    "a1* b1* a2* b2* c1 c2",
    "c1* d1* e1* d2* c2 e2",
    "a1 b1 c1 d1 e1 f1 g1 h1 b2",
    CORNER_3X3,
    "b1 c1 d1 e1 b2 c2 d2 e2 d3",
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "a1 b2 c3 d4 e5 f6 g7 h8 b1",
    "a1 b1 c2 d3 e4 f5 g6 h7",
    "b1 c1 d2 e3 f4 g5 h6 c2",
    "d1 c2 b3 a4 e1 d2 c3 b4 a5",
];

const TEN_POOLED: &[&str] = &[
    "a1* b1* c1* b2* a2",
    "c1* d1* e1* d2* c2",
    "c2* d2* e2* c3* d3",
    "d3* e3* d4* e4* c3",
    "a1 b1 c1 d1 e1 f1 g1 b2",
    "a1 b1 c1 a2 b2 c2 b3 c3",
    "c1 d1 e1 f1 g1 h1 e2 f2",
    "a2 b2 c2 d2 e2 f2 g2",
    "a3 b3 c3 d3 e3 f3 g3",
    "a4 b4 c4 d4 e4 f4 g4",
    "a5 b5 c5 d5 e5 f5 g5",
    "a1 b2 c3 d4 e5 f6 g7",
    "b1 c2 d3 e4 f5 g6 h7",
    "c1 d2 e3 f4 g5 h6 i7",
    "d1 e2 f3 g4 h5 i6 j7",
    "e1 f2 g3 h4 i5 j6 f1",
];

const OCTAGON_POOLED: &[&str] = &[
    "c1* d1* b2* c2* a3",
    "d1* e1* d2* e2* c1",
    "c2* d2* c3* d3* b2",
    "d3* e3* d4* e4* e2",
    "b2 c1 d1 e1 f1 g1 h1 i2",
    "c1 d1 b2 c2 d2 a3 b3 c3",
    "b2 c2 d2 e2 f2 g2 h2",
    "a3 b3 c3 d3 e3 f3 g3",
    "a4 b4 c4 d4 e4 f4 g4",
    "a5 b5 c5 d5 e5 f5 g5",
    "b2 c3 d4 e5 f6 g7 h8",
    "c2 d3 e4 f5 g6 h7 i8",
    "c1 d2 e3 f4 g5 h6 i7",
    "d1 e2 f3 g4 h5 i6 j7",
    "e1 f2 g3 h4 i5 j6",
    "f1 g2 h3 i4 j5 g1 h2",
];

/// How many patterns of discs a flat network has: one for every eight lanes.
pub const fn disc_patterns<B: Bits>() -> usize {
    size_of::<B::Lanes>() / size_of::<[i16; crate::network::SYMMETRIES]>()
}

pub fn of_sum<B: Bits>(geometry: &Geometry<B>) -> Vec<Vec<u32>> {
    match listed(geometry, [FOUR, SIX, EIGHT, TEN, OCTAGON]) {
        Some(patterns) => patterns.map(squares).collect(),
        None => of_flat(geometry).into_iter().flat_map(|region| region.discs).collect(),
    }
}

pub fn of_flat<B: Bits>(geometry: &Geometry<B>) -> Vec<Region> {
    let Some(patterns) = listed(geometry, [FOUR_FLAT, SIX_FLAT, EIGHT_FLAT, TEN_FLAT, OCTAGON_FLAT]) else {
        return survey::regions(geometry, disc_patterns::<B>());
    };
    let mut discs: Vec<_> = patterns.map(squares).collect();
    vec![Region { moves: discs.pop().unwrap_or_default(), discs }]
}

pub fn of_pooled<B: Bits>(geometry: &Geometry<B>) -> Vec<Vec<Digit>> {
    /// On a surveyed board: the patterns of discs, and the squares of each that shows moves.
    const DISC_PATTERNS: usize = 9;
    const MOVE_SQUARES: usize = 4;
    if let Some(patterns) =
        listed(geometry, [FOUR_POOLED, SIX_POOLED, EIGHT_POOLED, TEN_POOLED, OCTAGON_POOLED])
    {
        return patterns.collect();
    }
    let regions = survey::regions(geometry, DISC_PATTERNS);
    let digits =
        |squares: &[u32], shows_moves| squares.iter().map(|&square| Digit { square, shows_moves }).collect();
    let of_moves = (0..survey::MOST_MOVE_SQUARES / MOVE_SQUARES).flat_map(|number| {
        regions.iter().map(move |region| region.moves.chunks(MOVE_SQUARES).nth(number).unwrap_or_default())
    });
    let of_discs =
        (0..DISC_PATTERNS).flat_map(|number| regions.iter().map(move |region| &region.discs[number]));
    of_moves
        .map(|squares| digits(squares, true))
        .chain(of_discs.map(|squares| digits(squares, false)))
        .collect()
}

/// `None` if the board is none of the built-in ones.
fn listed<B: Bits>(
    geometry: &Geometry<B>,
    [four, six, eight, ten, octagon]: [&'static [&str]; 5],
) -> Option<impl Iterator<Item = Vec<Digit>>> {
    let patterns = match geometry.standard? {
        Standard { size: 4, .. } => four,
        Standard { size: 6, .. } => six,
        Standard { size: 8, .. } => eight,
        Standard { cut: 0, .. } => ten,
        _ => octagon,
    };
    Some(
        patterns
            .iter()
            .map(|text| parse_pattern(&geometry.layout, text).expect("the lists fit their boards")),
    )
}

fn squares(pattern: Vec<Digit>) -> Vec<u32> {
    pattern.into_iter().map(|digit| digit.square).collect()
}
