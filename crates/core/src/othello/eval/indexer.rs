//! The index of each pattern on a board, all at once in vector registers.
//!
//! An index is a number in balanced ternary: a square counts +1 for the side to move, -1 for the
//! opponent and 0 when empty. Passing the turn is then a negation, so one table serves both colours.

use bytemuck::Zeroable;

use crate::othello::bits::{Bits, Lanes};
use crate::othello::board::Board;

/// More squares would not fit a lane.
pub const MAX_PATTERN_SQUARES: usize = 10;

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(32))]
struct Digits<L>(L);

/// What a disc of the side to move on each square adds to each lane.
#[derive(Clone)]
pub struct Indexer<L>(Box<[Digits<L>; 129]>);

impl<L: Lanes> Indexer<L> {
    /// Each lane's squares, lowest digit first.
    pub fn ternary(lanes: impl IntoIterator<Item = Vec<u32>>) -> Self {
        let powers = (0..).map(|digit| 3i16.pow(digit));
        Self::new(lanes.into_iter().map(|squares| squares.into_iter().zip(powers.clone())))
    }

    /// Each lane's squares, with what a disc is worth there.
    pub fn new(lanes: impl IntoIterator<Item = impl IntoIterator<Item = (u32, i16)>>) -> Self {
        let mut digits = Box::new([Digits(L::zeroed()); 129]);
        for (lane, squares) in lanes.into_iter().enumerate() {
            for (square, worth) in squares {
                digits[square as usize].0.as_mut()[lane] = worth;
            }
        }
        Self(digits)
    }

    #[inline(always)]
    fn sum(&self, squares: impl Bits) -> L {
        let mut sum = L::zeroed();
        for square in squares.squares() {
            let digits = self.0[square as usize % 128].0.as_ref();
            sum.as_mut().iter_mut().zip(digits).for_each(|(sum, digit)| *sum = sum.wrapping_add(*digit));
        }
        sum
    }

    #[inline(always)]
    pub fn indices(&self, board: Board<impl Bits>) -> L {
        let (mut own, other) = (self.sum(board.own), self.sum(board.other));
        own.as_mut().iter_mut().zip(other.as_ref()).for_each(|(own, other)| *own = own.wrapping_sub(*other));
        own
    }

    /// The indices of `after`, given those of `before`, which is one move or pass earlier.
    #[inline(always)]
    pub fn advance<B: Bits>(&self, indices: &L, before: Board<B>, after: Board<B>) -> L {
        // After a pass this is the square past the last, whose digits are zero.
        let placed = (before.occupied() ^ after.occupied()).lowest();
        let placed = self.0[placed as usize].0.as_ref();
        let mut next = self.sum(before.other ^ after.own);
        for ((next, index), placed) in next.as_mut().iter_mut().zip(indices.as_ref()).zip(placed) {
            *next = next.wrapping_mul(-2).wrapping_sub(*index).wrapping_sub(*placed);
        }
        next
    }
}
