//! The kernels in plain integer arithmetic, for any processor.

use super::{rays, stability_rounds};
use crate::othello::bits::Bits;

const COLUMN_A: u64 = 0x0101_0101_0101_0101;

pub fn move_targets<B: Bits>(own: B, other: B) -> B {
    let inner = other & B::columns(1, B::WIDTH - 1);
    let mut targets = B::NONE;
    for (step, passable) in B::STEPS.into_iter().zip([inner, other, inner, inner]) {
        let (mut up, mut down) = (passable & own << step, passable & own >> step);
        for _ in 3..B::WIDTH {
            up |= passable & up << step;
            down |= passable & down >> step;
        }
        targets |= up << step | down >> step;
    }
    targets
}

#[inline(always)]
fn ray<B: Bits>(square: u32, way: usize, axis: usize) -> B {
    if B::BITS == 64 {
        return B::narrow(rays::NARROW[square as usize % 64].0[way][axis].into());
    }
    let half = |half: usize| u128::from(rays::WIDE[half][square as usize % 128].0[way][axis]);
    B::narrow(half(0) | half(1) << 64)
}

pub fn flips<B: Bits>(own: B, other: B, square: u32) -> B {
    let mut flips = B::NONE;
    for axis in 0..4 {
        flips |= flips_along(own, other, ray(square, 0, axis), ray(square, 1, axis));
    }
    flips
}

/// The flips along a square's ray towards higher squares, and its ray towards lower ones.
#[inline(always)]
pub fn flips_along<B: Bits>(own: B, other: B, up: B, down: B) -> B {
    let blockers = up & !other;
    let up = up & (blockers ^ blockers.minus_one());
    let down = down & !B::NONE << (down & !other).highest();
    let run = |through_blocker: B| if through_blocker.meets(own) { through_blocker & other } else { B::NONE };
    run(up) | run(down)
}

/// The squares that share a line along `axis` with one of `squares`.
#[inline(always)]
fn lines_through<B: Bits>(squares: B, axis: usize) -> B {
    let (mut up, mut down) = (squares, squares);
    for count in [1, 2, 4, 2].into_iter().take(if B::WIDTH > 8 { 4 } else { 3 }) {
        let (right, left) = (B::columns(count, B::WIDTH), B::columns(0, B::WIDTH - count));
        let (up_mask, down_mask) = [(right, left), (!B::NONE, !B::NONE), (right, left), (left, right)][axis];
        up |= up << (count * B::STEPS[axis]) & up_mask;
        down |= down >> (count * B::STEPS[axis]) & down_mask;
    }
    up | down
}

pub fn more_stable<B: Bits>(line_ends: &[B; 4], discs: B, empties: B, known: B) -> B {
    let safe_along = |axis: usize| line_ends[axis] | !lines_through(empties, axis);
    let safe = [safe_along(0), safe_along(1), safe_along(2), safe_along(3)];
    let mut stable = known & discs;
    for _ in 0..stability_rounds::<B>() {
        let mut grown = discs;
        // A shift that wraps round the board lands on the end of a line, which is safe anyway.
        for (safe, step) in safe.into_iter().zip(B::STEPS) {
            grown &= safe | stable << step | stable >> step;
        }
        stable = grown;
    }
    stable
}

/// For each set of discs on an edge, those in a run from either end: as the first row, and as the first column.
static END_RUNS: [[u64; 2]; 256] = {
    let mut table = [[0; 2]; 256];
    let mut index = 0;
    while index < 8 * 256 {
        let (place, discs) = (index / 256, index as u8);
        if place < discs.trailing_ones() || place >= 8 - discs.leading_ones() {
            table[discs as usize][0] |= 1 << place;
            table[discs as usize][1] |= 1 << (8 * place);
        }
        index += 1;
    }
    table
};

/// The first column of the 8x8 grid, as a row.
#[inline(always)]
fn first_column(discs: u64) -> usize {
    ((discs & COLUMN_A).wrapping_mul(0x0102_0408_1020_4080) >> 56) as usize
}

/// Those of `discs` that run along an edge of the 8x8 grid from a corner. They are stable on any board within it.
#[inline(always)]
pub fn corner_runs(discs: u64) -> u64 {
    let rows = END_RUNS[usize::from(discs as u8)][0] | END_RUNS[(discs >> 56) as usize][0] << 56;
    rows | END_RUNS[first_column(discs)][1] | END_RUNS[first_column(discs >> 7)][1] << 7
}

/// For a move at each place of a line that is otherwise full, the flips for each set of own discs.
static LINE_FLIPS: [[u8; 256]; 8] = {
    let mut table = [[0; 256]; 8];
    let mut index = 0;
    while index < 8 * 256 {
        let (place, own) = (index / 256, index as u32 % 256);
        let (above, below) = (own >> (place + 1), own & ((1 << place) - 1));
        let up = if above == 0 { 0 } else { above.trailing_zeros() };
        let down = if below == 0 { 0 } else { place as u32 - 1 - below.ilog2() };
        table[place][own as usize] = (up + down) as u8;
        index += 1;
    }
    table
};

/// How many discs a move on the only empty square of a board of up to 8x8 flips. `own` holds no
/// disc that a hole hides from that square.
#[inline(always)]
pub fn last_flip_count(own: u64, square: u32) -> i32 {
    let (column, row) = (square % 8, square / 8 % 8);
    let [up, down] = &rays::NARROW[square as usize % 64].0;
    let diagonal = |axis: usize| ((own & (up[axis] | down[axis])).wrapping_mul(COLUMN_A) >> 56) as usize;
    let by_column = &LINE_FLIPS[column as usize];
    i32::from(by_column[usize::from((own >> (8 * row)) as u8)])
        + i32::from(LINE_FLIPS[row as usize][first_column(own >> column)])
        + i32::from(by_column[diagonal(2)])
        + i32::from(by_column[diagonal(3)])
}

pub fn weight_sum(weights: &[i16], centres: &[i32], indices: &[i16]) -> i32 {
    let weight = |(centre, &index): (&i32, &i16)| i32::from(weights[(centre + i32::from(index)) as usize]);
    centres.iter().zip(indices).map(weight).sum()
}
