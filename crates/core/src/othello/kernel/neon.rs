//! The kernels in NEON. A register holds a board and the same board with its bits reversed, so that one
//! shift or carry towards higher squares serves both ways along an axis.

use std::arch::aarch64::*;

use bytemuck::cast;

use super::{portable, rays};
use crate::cpu::Neon;
use crate::othello::bits::Bits;

/// A bitboard and its reverse.
trait Bitboards2: Copy {
    type Bits: Bits;

    fn new(bits: Self::Bits) -> Self;
    /// The two rays from `square` along `axis`, which both lead upwards here.
    fn rays(square: u32, axis: usize) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn plus(self, other: Self) -> Self;
    fn negated(self) -> Self;
    /// Takes the squares in `mask` from `other`.
    fn replace(self, mask: Self, other: Self) -> Self;
    /// `distance` is from 1 to 63.
    fn up(self, distance: u32) -> Self;
    /// The squares below a lane's only square; none if it has none.
    fn below(self) -> Self;
    fn union(self) -> Self::Bits;
}

/// One register, with its intrinsics as safe methods.
#[derive(Clone, Copy)]
struct U64x2(uint64x2_t);

macro_rules! binary {
    ($($name:ident = $intrinsic:ident;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            // SAFETY: every AArch64 has NEON.
            Self(unsafe { $intrinsic(self.0, other.0) })
        }
    )*};
}

impl U64x2 {
    binary! {
        minus = vsubq_u64;
        saturating_minus = vqsubq_u64;
        is_less = vcltq_u64;
        meets = vtstq_u64;
    }

    #[inline(always)]
    fn of(lanes: [u64; 2]) -> Self {
        Self(cast(lanes))
    }

    /// Downwards if `distance` is negative.
    #[inline(always)]
    fn shifted(self, distance: i64) -> Self {
        // SAFETY: every AArch64 has NEON.
        Self(unsafe { vshlq_u64(self.0, cast([distance; 2])) })
    }
}

impl Bitboards2 for U64x2 {
    type Bits = u64;

    binary! {
        and = vandq_u64;
        or = vorrq_u64;
        without = vbicq_u64;
        plus = vaddq_u64;
    }

    #[inline(always)]
    fn new(bits: u64) -> Self {
        Self::of([bits, bits.reverse_bits()])
    }

    #[inline(always)]
    fn rays(square: u32, axis: usize) -> Self {
        Self::of(NARROW_RAYS[square as usize % 64].0[axis])
    }

    #[inline(always)]
    fn negated(self) -> Self {
        Self::of([0; 2]).minus(self)
    }

    #[inline(always)]
    fn replace(self, mask: Self, other: Self) -> Self {
        // SAFETY: every AArch64 has NEON.
        Self(unsafe { vbslq_u64(mask.0, other.0, self.0) })
    }

    #[inline(always)]
    fn up(self, distance: u32) -> Self {
        self.shifted(distance.into())
    }

    #[inline(always)]
    fn below(self) -> Self {
        self.saturating_minus(Self::of([1; 2]))
    }

    #[inline(always)]
    fn union(self) -> u64 {
        let [bits, reversed]: [u64; 2] = cast(self.0);
        bits | reversed.reverse_bits()
    }
}

/// The low and the high halves of a 128-bit board and of its reverse.
#[derive(Clone, Copy)]
struct U128x2(U64x2, U64x2);

impl Bitboards2 for U128x2 {
    type Bits = u128;

    #[inline(always)]
    fn new(bits: u128) -> Self {
        let (low, high) = (bits as u64, (bits >> 64) as u64);
        Self(U64x2::of([low, high.reverse_bits()]), U64x2::of([high, low.reverse_bits()]))
    }

    #[inline(always)]
    fn rays(square: u32, axis: usize) -> Self {
        let half = |half: usize| U64x2::of(WIDE_RAYS[half][square as usize % 128].0[axis]);
        Self(half(0), half(1))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(self.0.and(other.0), self.1.and(other.1))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(self.0.or(other.0), self.1.or(other.1))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(self.0.without(other.0), self.1.without(other.1))
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        let low = self.0.plus(other.0);
        // A comparison that holds is -1.
        Self(low, self.1.plus(other.1).minus(low.is_less(self.0)))
    }

    #[inline(always)]
    fn negated(self) -> Self {
        Self(self.0.negated(), self.0.meets(self.0).minus(self.1))
    }

    #[inline(always)]
    fn replace(self, mask: Self, other: Self) -> Self {
        Self(self.0.replace(mask.0, other.0), self.1.replace(mask.1, other.1))
    }

    #[inline(always)]
    fn up(self, distance: u32) -> Self {
        Self(self.0.up(distance), self.1.up(distance).or(self.0.shifted(i64::from(distance) - 64)))
    }

    #[inline(always)]
    fn below(self) -> Self {
        Self(self.0.below().or(self.1.meets(self.1)), self.1.below())
    }

    #[inline(always)]
    fn union(self) -> u128 {
        let ([low, reversed_high], [high, reversed_low]): ([u64; 2], [u64; 2]) =
            (cast(self.0.0), cast(self.1.0));
        u128::from(low | reversed_low.reverse_bits()) | u128::from(high | reversed_high.reverse_bits()) << 64
    }
}

/// For each axis, a square's ray towards higher squares and the reverse of its ray towards lower ones.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Rays([[u64; 2]; 4]);

static NARROW_RAYS: [Rays; 64] = paired(&rays::NARROW, &rays::NARROW);
static WIDE_RAYS: [[Rays; 128]; 2] =
    [paired(&rays::WIDE[0], &rays::WIDE[1]), paired(&rays::WIDE[1], &rays::WIDE[0])];

const fn paired<const N: usize>(up: &[rays::Rays; N], down: &[rays::Rays; N]) -> [Rays; N] {
    let mut table = [Rays([[0; 2]; 4]); N];
    let mut index = 0;
    while index < N * 4 {
        let (square, axis) = (index / 4, index % 4);
        table[square].0[axis] = [up[square].0[0][axis], down[square].0[1][axis].reverse_bits()];
        index += 1;
    }
    table
}

/// The squares just past a run of `passable` that starts `step` above a square of `own`.
#[inline(always)]
fn reach_along<F: Bitboards2>(own: F, passable: F, step: u32) -> F {
    let pairs = passable.and(passable.up(step));
    // `own` stays in the set, so that a step is a shift and a selection.
    let mut runs = own.replace(passable, own.up(step));
    runs = runs.replace(passable, runs.up(step));
    for _ in 2..F::Bits::WIDTH / 2 {
        runs = runs.replace(pairs, runs.up(2 * step));
    }
    runs.and(passable).up(step)
}

#[inline(always)]
fn move_targets_in<F: Bitboards2>(own: F::Bits, other: F::Bits) -> F::Bits {
    let (own, other) = (F::new(own), F::new(other));
    let inner = other.and(F::new(F::Bits::columns(1, F::Bits::WIDTH - 1)));
    // Along a row, a carry runs through the discs. What else the sum holds is occupied.
    let along_row = inner.plus(inner.and(own.up(1)));
    let [_, column, diagonal, other_diagonal] = F::Bits::STEPS;
    let diagonals = reach_along(own, inner, diagonal).or(reach_along(own, inner, other_diagonal));
    along_row.or(reach_along(own, other, column)).or(diagonals).union()
}

#[inline(always)]
fn flips_in<F: Bitboards2>(own: F::Bits, other: F::Bits, square: u32) -> F::Bits {
    let (own, other, mut flips) = (F::new(own), F::new(other), F::new(F::Bits::NONE));
    for axis in 0..4 {
        let ray = F::rays(square, axis);
        // The first blocker is the only one that is also in their negation.
        let outflank = ray.without(other).negated().and(ray.and(own));
        flips = flips.replace(ray, outflank.below());
    }
    flips.union()
}

#[inline(always)]
pub fn move_targets<B: Bits>(_: Neon, own: B, other: B) -> B {
    let (own, other) = (own.widen(), other.widen());
    B::narrow(match B::BITS {
        64 => move_targets_in::<U64x2>(own as u64, other as u64).into(),
        _ => move_targets_in::<U128x2>(own, other),
    })
}

#[inline(always)]
pub fn flips<B: Bits>(_: Neon, own: B, other: B, square: u32) -> B {
    let (own, other) = (own.widen(), other.widen());
    B::narrow(match B::BITS {
        64 => flips_in::<U64x2>(own as u64, other as u64, square).into(),
        _ => flips_in::<U128x2>(own, other, square),
    })
}

/// The integer instructions shift for free, which two lanes do not make up for.
#[inline(always)]
pub fn more_stable<B: Bits>(_: Neon, line_ends: &[B; 4], discs: B, empties: B, known: B) -> B {
    portable::more_stable(line_ends, discs, empties, known)
}

/// NEON has no gather.
#[inline(always)]
pub fn weight_sum(_: Neon, weights: &[i16], centres: &[i32], indices: &[i16]) -> i32 {
    portable::weight_sum(weights, centres, indices)
}
