//! From a board to the places of its weights.
//!
//! A pattern's index is a number in balanced ternary: a square counts +1 for the side to move, -1
//! for the opponent and 0 when empty. Passing the turn is then a negation, so one table of weights
//! serves both colours.

use bytemuck::Zeroable;

use super::shapes;
use crate::othello::bits::Bits;
use crate::othello::board::Board;
use crate::othello::geometry::{Geometry, SYMMETRIES};

const MAX_LANES: usize = 64;
/// Each count (own moves, opponent's moves, empty squares) has this many weights.
const COUNT_VALUES: usize = 128;

pub struct Patterns<B: Bits> {
    /// What a disc of the side to move on each square adds to each lane.
    digits: Box<[B::Lanes; 128]>,
    /// Where each lane's index 0 lies in a table of weights. Spare lanes share place 0.
    centres: [i32; MAX_LANES],
    used_lanes: usize,
    /// For each place in a table, its parameter. Mirror images of a pattern share one.
    parameters: Vec<u32>,
    parameter_count: usize,
}

impl<B: Bits> Patterns<B> {
    pub fn new(geometry: &Geometry<B>) -> Self {
        let fixed_places = 1 + 3 * COUNT_VALUES;
        let mut patterns = Self {
            digits: Box::new([Zeroable::zeroed(); 128]),
            centres: [0; MAX_LANES],
            used_lanes: 0,
            parameters: (0..fixed_places as u32).collect(),
            parameter_count: fixed_places,
        };
        for places in shapes::patterns(geometry.shape) {
            let squares: Vec<u32> = places.iter().map(|(column, row)| row * B::WIDTH + column).collect();
            patterns.add(geometry, &squares);
        }
        // A vector load may read one weight past the last that is used.
        patterns.parameters.push(0);
        patterns
    }

    fn add(&mut self, geometry: &Geometry<B>, squares: &[u32]) {
        let first_place = self.parameters.len();
        let size = 3usize.pow(squares.len() as u32);
        let set_of = |squares: &[u32]| squares.iter().fold(B::NONE, |set, &square| set | B::square(square));
        let mut seen = Vec::new();
        let mut mirrored = squares.to_vec();
        for symmetry in 0..SYMMETRIES {
            let image: Vec<u32> = squares.iter().map(|&square| geometry.image(square, symmetry)).collect();
            if !seen.contains(&set_of(&image)) {
                seen.push(set_of(&image));
                for (digit, &square) in image.iter().enumerate() {
                    self.digits[square as usize].as_mut()[self.used_lanes] = 3i16.pow(digit as u32);
                }
                self.centres[self.used_lanes] = (first_place + size / 2) as i32;
                self.used_lanes += 1;
            } else if set_of(&image) == set_of(squares) && image != squares {
                mirrored = image;
            }
        }
        // The mirror image of every index, built up one digit at a time.
        let mut images = vec![0];
        for square in &mirrored {
            let worth = 3usize.pow(squares.iter().take_while(|&other| other != square).count() as u32);
            images = (0..3).flat_map(|digit| images.iter().map(move |image| image + digit * worth)).collect();
        }
        for (index, image) in images.into_iter().enumerate() {
            if image < index {
                self.parameters.push(self.parameters[first_place + image]);
            } else {
                self.parameters.push(self.parameter_count as u32);
                self.parameter_count += 1;
            }
        }
    }

    /// The number of independent weights in each phase.
    pub fn parameter_count(&self) -> usize {
        self.parameter_count
    }

    /// The parameter that each place in a table of weights holds.
    pub(super) fn table_layout(&self) -> &[u32] {
        &self.parameters
    }

    #[inline(always)]
    pub(super) fn centres(&self) -> &[i32] {
        &self.centres[..size_of::<B::Lanes>() / 2]
    }

    /// The places of the weights for the two move counts and the number of empty squares.
    #[inline(always)]
    pub(super) fn count_places(mobility: [i32; 2], empty_count: i32) -> [usize; 3] {
        let place = |kind: usize, count: i32| 1 + kind * COUNT_VALUES + count as usize % COUNT_VALUES;
        [place(0, mobility[0]), place(1, mobility[1]), place(2, empty_count)]
    }

    #[inline(always)]
    fn sum(&self, squares: B) -> B::Lanes {
        let mut sum = B::Lanes::zeroed();
        for square in squares.squares() {
            let digits = self.digits[square as usize % 128].as_ref();
            sum.as_mut().iter_mut().zip(digits).for_each(|(sum, digit)| *sum = sum.wrapping_add(*digit));
        }
        sum
    }

    #[inline(always)]
    pub fn indices(&self, board: Board<B>) -> B::Lanes {
        let (mut own, other) = (self.sum(board.own), self.sum(board.other));
        own.as_mut().iter_mut().zip(other.as_ref()).for_each(|(own, other)| *own = own.wrapping_sub(*other));
        own
    }

    /// The indices of `after`, given those of `before`, which is one move or pass earlier.
    #[inline(always)]
    pub fn advance(&self, indices: &B::Lanes, before: Board<B>, after: Board<B>) -> B::Lanes {
        // After a pass this is the square past the last, whose digits are zero.
        let placed = (before.occupied() ^ after.occupied()).lowest().min(127);
        let placed = self.digits[placed as usize].as_ref();
        let mut next = self.sum(before.other ^ after.own);
        for ((next, index), placed) in next.as_mut().iter_mut().zip(indices.as_ref()).zip(placed) {
            *next = next.wrapping_mul(-2).wrapping_sub(*index).wrapping_sub(*placed);
        }
        next
    }

    /// The parameters whose weights add up to the evaluation of `board`.
    pub fn parameters(&self, board: Board<B>, mobility: [i32; 2], empty_count: i32, found: &mut Vec<u32>) {
        let indices = self.indices(board);
        let lanes = self.centres.iter().zip(indices.as_ref()).take(self.used_lanes);
        let places = lanes.map(|(centre, &index)| (centre + i32::from(index)) as usize);
        found.extend(
            places.chain(Self::count_places(mobility, empty_count)).map(|place| self.parameters[place]),
        );
    }
}
