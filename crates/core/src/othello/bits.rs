//! Bitboards: 64 bits for boards up to 8x8 and 128 bits for all others.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Shl, Shr};

/// The indices of some patterns: a whole number of vector registers.
pub trait Lanes: Copy + Send + Sync + bytemuck::Pod + AsRef<[i16]> + AsMut<[i16]> {}

impl<const N: usize> Lanes for [i16; N] where Self: bytemuck::Pod {}

/// A set of squares. On a board that fits the grid, square `row * WIDTH + column` is that bit.
pub trait Bits:
    'static
    + Copy
    + Debug
    + Default
    + Eq
    + Ord
    + Hash
    + Send
    + Sync
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const WIDTH: u32;
    const BITS: u32;
    const NONE: Self;

    /// The distance between neighbours along a row, a column and the two diagonals.
    const STEPS: [u32; 4] = [1, Self::WIDTH, Self::WIDTH + 1, Self::WIDTH - 1];

    /// Those of a sum over patterns, and of a flat network.
    type Lanes: Lanes;

    fn narrow(bits: u128) -> Self;
    fn widen(self) -> u128;
    fn count(self) -> i32;
    fn lowest(self) -> u32;
    fn highest(self) -> u32;
    fn minus_one(self) -> Self;

    #[inline(always)]
    fn square(square: u32) -> Self {
        Self::narrow(1) << square
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::NONE
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        self & other != Self::NONE
    }

    #[inline(always)]
    fn squares(self) -> Squares<Self> {
        Squares(self)
    }

    /// The columns from `first` up to but not including `end`.
    #[inline(always)]
    fn columns(first: u32, end: u32) -> Self {
        let column_a = const { ((1u128 << (Self::WIDTH * Self::WIDTH)) - 1) / ((1 << Self::WIDTH) - 1) };
        Self::narrow(column_a * ((1 << end) - (1 << first)))
    }

    /// The places of the grid that touch one of these.
    #[inline(always)]
    fn adjacent_on_grid(self) -> Self {
        let sides =
            (self << 1 & Self::columns(1, Self::WIDTH)) | (self >> 1 & Self::columns(0, Self::WIDTH - 1));
        sides | (self | sides) << Self::WIDTH | (self | sides) >> Self::WIDTH
    }
}

macro_rules! bits {
    ($bits:ty, $width:expr, $lanes:expr) => {
        impl Bits for $bits {
            const WIDTH: u32 = $width;
            const BITS: u32 = <$bits>::BITS;
            const NONE: Self = 0;
            type Lanes = [i16; $lanes];

            #[inline(always)]
            fn narrow(bits: u128) -> Self {
                bits as Self
            }

            #[inline(always)]
            fn widen(self) -> u128 {
                self as u128
            }

            #[inline(always)]
            fn count(self) -> i32 {
                self.count_ones() as i32
            }

            #[inline(always)]
            fn lowest(self) -> u32 {
                self.trailing_zeros()
            }

            #[inline(always)]
            fn highest(self) -> u32 {
                (self | 1).ilog2()
            }

            #[inline(always)]
            fn minus_one(self) -> Self {
                self.wrapping_sub(1)
            }
        }
    };
}

bits!(u64, 8, 48);
bits!(u128, 10, 64);

/// The squares of a set, lowest first.
pub struct Squares<B>(B);

impl<B: Bits> Iterator for Squares<B> {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        if self.0.is_empty() {
            return None;
        }
        let square = self.0.lowest();
        self.0 &= self.0.minus_one();
        Some(square)
    }
}
