//! The shape of a pooled network: its width, and the squares of its patterns.

use serde::Deserialize;

use crate::container::{Payload, StoreError};
use crate::game::Layout;
use crate::network::SYMMETRIES;
use crate::network::pooled::{MAX_PATTERNS, WIDTH};
use crate::othello::bits::Bits;
use crate::othello::eval::lists;
use crate::othello::geometry::Geometry;

const MAX_WIDTH: usize = 4 * WIDTH;
/// The first so many patterns of each region may show moves.
pub const MOVE_PATTERNS: usize = 4;
/// The indices of a larger pattern would not fit a lane.
const MAX_ROWS: usize = 3usize.pow(10);

/// One square of a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digit {
    pub square: u32,
    /// While the square is empty, the pattern tells which sides can move there.
    pub shows_moves: bool,
}

impl Digit {
    /// Moves take one value more than they need, so that a change of sides stays a negation.
    pub fn radix(self) -> usize {
        if self.shows_moves { 7 } else { 3 }
    }
}

pub fn row_count(pattern: &[Digit]) -> usize {
    pattern.iter().fold(1, |count: usize, digit| count.saturating_mul(digit.radix()))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The sums of each symmetry.
    pub(super) width: usize,
    /// They go to the board's regions in turn.
    pub(super) patterns: Vec<Vec<Digit>>,
}

#[derive(Debug, thiserror::Error)]
pub enum ShapeError {
    #[error(transparent)]
    Toml(#[from] toml::de::Error),
    #[error("the width is {0}, and must be a multiple of {WIDTH} from {WIDTH} to {MAX_WIDTH}")]
    Width(usize),
    #[error("there are {found} patterns; this board takes from {regions} to {}, in steps of {regions}", regions * MAX_PATTERNS)]
    Count { found: usize, regions: usize },
    #[error("pattern {number}: {cause}")]
    Pattern { number: usize, cause: String },
}

impl Shape {
    /// The one that a new network gets.
    pub fn usual<B: Bits>(geometry: &Geometry<B>) -> Self {
        Self::new(geometry, WIDTH, lists::of_pooled(geometry)).expect("the usual patterns fit their board")
    }

    pub fn from_toml<B: Bits>(geometry: &Geometry<B>, text: &str) -> Result<Self, ShapeError> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Written {
            width: Option<usize>,
            patterns: Option<Vec<String>>,
        }
        let Written { width, patterns } = toml::from_str(text)?;
        let read = |(text, number): (&String, usize)| {
            parse_pattern(&geometry.layout, text).map_err(|cause| ShapeError::Pattern { number, cause })
        };
        let patterns = match patterns {
            Some(patterns) => patterns.iter().zip(1..).map(read).collect::<Result<_, _>>()?,
            None => lists::of_pooled(geometry),
        };
        Self::new(geometry, width.unwrap_or(WIDTH), patterns)
    }

    fn new<B: Bits>(
        geometry: &Geometry<B>,
        width: usize,
        patterns: Vec<Vec<Digit>>,
    ) -> Result<Self, ShapeError> {
        let (found, regions) = (patterns.len(), SYMMETRIES / geometry.symmetries.len());
        if !width.is_multiple_of(WIDTH) || !(WIDTH..=MAX_WIDTH).contains(&width) {
            return Err(ShapeError::Width(width));
        }
        if found % regions != 0 || !(1..=MAX_PATTERNS).contains(&(found / regions)) {
            return Err(ShapeError::Count { found, regions });
        }
        for (pattern, number) in patterns.iter().zip(1..) {
            let squares = pattern.iter().fold(0, |set, digit| set | 1u128 << digit.square);
            let cause = if (squares & geometry.squares.widen()).count_ones() as usize != pattern.len() {
                "it has a square twice, or one that is not on the board".to_owned()
            } else if row_count(pattern) > MAX_ROWS {
                format!(
                    "it has more than {MAX_ROWS} rows; each square makes 3 times as many, and one with * 7 times"
                )
            } else if number > regions * MOVE_PATTERNS && pattern.iter().any(|digit| digit.shows_moves) {
                format!("only the first {} patterns may have a *", regions * MOVE_PATTERNS)
            } else {
                continue;
            };
            return Err(ShapeError::Pattern { number, cause });
        }
        Ok(Self { width, patterns })
    }

    pub(super) fn decode<B: Bits>(geometry: &Geometry<B>, payload: &mut Payload) -> Result<Self, StoreError> {
        let [banks, count] = payload.take()?;
        let pattern = |_| {
            let [length] = payload.take()?;
            let digit = |&byte: &u8| Digit { square: u32::from(byte % 128), shows_moves: byte >= 128 };
            Ok(payload.bytes(length.into())?.iter().map(digit).collect())
        };
        let patterns = (0..count).map(pattern).collect::<Result<_, StoreError>>()?;
        Self::new(geometry, usize::from(banks) * WIDTH, patterns)
            .map_err(|_| StoreError::Damaged("its shape is impossible"))
    }

    pub(super) fn encode(&self, bytes: &mut Vec<u8>) {
        bytes.extend([(self.width / WIDTH) as u8, self.patterns.len() as u8]);
        for pattern in &self.patterns {
            bytes.push(pattern.len() as u8);
            bytes.extend(pattern.iter().map(|digit| digit.square as u8 + 128 * u8::from(digit.shows_moves)));
        }
    }
}

/// Squares, with a `*` after each that shows moves.
pub fn parse_pattern(layout: &Layout, text: &str) -> Result<Vec<Digit>, String> {
    let digit = |word: &str| {
        let name = word.trim_end_matches('*');
        let square =
            layout.points().find(|&point| layout.place(point).to_string().eq_ignore_ascii_case(name));
        let square = square.ok_or_else(|| format!("`{word:.20}` is not a square of the board"))?;
        Ok(Digit { square: square.into(), shows_moves: word.ends_with('*') })
    };
    text.split([' ', ',']).filter(|word| !word.is_empty()).map(digit).collect()
}
