//! The kernels for a shape that fits no grid: its squares are numbered without gaps, and tables take the
//! place of shifts.
//!
//! They stay out of line and marked as cold, so that the search of the wide grid serves these shapes
//! too, for a branch that is never taken.

use std::array::from_fn;

use super::portable::flips_along;
use crate::cpu::Cpu;
use crate::game::Layout;
use crate::othello::bits::Bits;
use crate::othello::shape::{ray, set_of};

/// So few are tried one by one sooner than a nearly full board is unrolled.
const FEW_EMPTIES: i32 = 7;

/// A set of squares for each axis.
type PerAxis = [u128; 4];

pub struct Lines {
    /// From each square towards higher squares, and towards lower ones.
    rays: [[PerAxis; 2]; 128],
    /// The squares on either side of each.
    beside: [PerAxis; 128],
    /// Each square's bit when the lines of an axis are laid end to end, so that a step is a shift by one.
    unrolled: [PerAxis; 128],
    /// The square that each of those bits stands for.
    rolled: [[u8; 128]; 4],
    /// Those bits that are not at an end of their line.
    inner: PerAxis,
}

#[inline(always)]
fn add(sets: &mut PerAxis, more: &PerAxis) {
    for axis in 0..4 {
        sets[axis] |= more[axis];
    }
}

impl Lines {
    pub fn new(layout: &Layout) -> Self {
        let all = set_of(layout.points());
        let mut lines = Self {
            rays: [[[0; 4]; 2]; 128],
            beside: [[0; 4]; 128],
            unrolled: [[0; 4]; 128],
            rolled: [[0; 128]; 4],
            inner: [0; 4],
        };
        for axis in 0..4 {
            let ray = |square, way| ray(layout, all, square, way, axis);
            let firsts = layout.points().filter(|&square| ray(square, 1).next().is_none());
            let in_order = firsts.flat_map(|first| [first].into_iter().chain(ray(first, 0)));
            for (bit, square) in in_order.enumerate() {
                let (index, beside) =
                    (usize::from(square), set_of(ray(square, 0).take(1).chain(ray(square, 1).take(1))));
                for way in 0..2 {
                    lines.rays[index][way][axis] = set_of(ray(square, way));
                }
                lines.beside[index][axis] = beside;
                lines.unrolled[index][axis] = 1 << bit;
                lines.rolled[axis][bit] = square;
                lines.inner[axis] |= u128::from(beside.count() == 2) << bit;
            }
        }
        lines
    }

    #[inline(always)]
    fn unroll(&self, squares: u128) -> PerAxis {
        let mut unrolled = [0; 4];
        for square in squares.squares() {
            add(&mut unrolled, &self.unrolled[square as usize % 128]);
        }
        unrolled
    }

    #[cold]
    #[inline(never)]
    pub fn moves(&self, cpu: impl Cpu, own: u128, other: u128, empties: u128) -> u128 {
        cpu.run(
            #[inline(always)]
            move || {
                let mut moves = 0;
                if empties.count() <= FEW_EMPTIES {
                    for square in empties.squares() {
                        moves |= u128::from(self.flips_inlined(own, other, square) != 0) << square;
                    }
                    return moves;
                }
                let (own, other) = (self.unroll(own), self.unroll(other));
                for axis in 0..4 {
                    let passable = other[axis] & self.inner[axis];
                    let (mut up, mut down, mut targets) = (own[axis] << 1, own[axis] >> 1, 0);
                    while (up | down) & passable != 0 {
                        (up, down) = ((up & passable) << 1, (down & passable) >> 1);
                        targets |= up | down;
                    }
                    for bit in (targets & !own[axis] & !other[axis]).squares() {
                        moves |= u128::square(self.rolled[axis][bit as usize % 128].into());
                    }
                }
                moves & empties
            },
        )
    }

    #[cold]
    #[inline(never)]
    pub fn flips(&self, cpu: impl Cpu, own: u128, other: u128, square: u32) -> u128 {
        cpu.run(
            #[inline(always)]
            move || self.flips_inlined(own, other, square),
        )
    }

    #[inline(always)]
    fn flips_inlined(&self, own: u128, other: u128, square: u32) -> u128 {
        let ([up, down], mut flips) = (&self.rays[square as usize % 128], 0);
        for axis in 0..4 {
            flips |= flips_along(own, other, up[axis], down[axis]);
        }
        flips
    }

    /// All that [`super::more_stable`] would find in the end.
    #[cold]
    #[inline(never)]
    pub fn stable(&self, cpu: impl Cpu, line_ends: PerAxis, discs: u128, empties: u128) -> u128 {
        cpu.run(
            #[inline(always)]
            move || {
                let mut open = [0; 4];
                for square in empties.squares() {
                    self.rays[square as usize % 128].iter().for_each(|rays| add(&mut open, rays));
                }
                let (mut safe, mut stable): (PerAxis, u128) =
                    (from_fn(|axis| line_ends[axis] | !open[axis]), 0);
                loop {
                    let new = discs & safe[0] & safe[1] & safe[2] & safe[3] & !stable;
                    if new == 0 {
                        return stable;
                    }
                    stable |= new;
                    for square in new.squares() {
                        add(&mut safe, &self.beside[square as usize % 128]);
                    }
                }
            },
        )
    }
}
