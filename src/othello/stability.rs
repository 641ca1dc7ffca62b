//! Discs that no sequence of moves can turn.

use super::bits::Bits;
use super::geometry::Geometry;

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

/// Some of the stable discs among `discs`, all of one colour.
///
/// A disc is safe along a line that is full, that ends at it, or that has a stable friend beside it.
#[inline(always)]
pub fn stable<B: Bits>(geometry: &Geometry<B>, discs: B, empties: B) -> B {
    let safe_along = |axis: usize| geometry.line_ends[axis] | !lines_through(empties, axis);
    let safe = [safe_along(0), safe_along(1), safe_along(2), safe_along(3)];
    let mut stable = discs & safe[0] & safe[1] & safe[2] & safe[3];
    while !stable.is_empty() {
        let mut grown = discs;
        // A shift that wraps round the board lands on the end of a line, which is safe anyway.
        for (safe, step) in safe.into_iter().zip(B::STEPS) {
            grown &= safe | stable << step | stable >> step;
        }
        if grown == stable {
            break;
        }
        stable = grown;
    }
    stable
}
