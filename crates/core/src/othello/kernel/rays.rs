//! For each square, the squares in each direction up to the edge of the grid.

use crate::othello::shape::AXES;

/// Four rays towards higher squares, then the four opposite ones, in the order of `Bits::STEPS`.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Rays(pub [[u64; 4]; 2]);

/// The rays of the 8x8 grid.
pub static NARROW: [Rays; 64] = table(8, 0);
/// The low and the high halves of the rays of the 10x10 grid.
pub static WIDE: [[Rays; 128]; 2] = [table(10, 0), table(10, 64)];

/// Each square of the 8x8 grid as a set: a vector is filled sooner from memory than from a register.
#[cfg(target_arch = "x86_64")]
pub static SQUARES: [u64; 64] = {
    let (mut squares, mut square) = ([0; 64], 0);
    while square < 64 {
        squares[square] = 1 << square;
        square += 1;
    }
    squares
};

const fn table<const N: usize>(width: i32, shift: u32) -> [Rays; N] {
    let mut table = [Rays([[0; 4]; 2]); N];
    let mut index = 0;
    while index < (width * width) as usize * 4 {
        let (square, axis) = (index / 4, index % 4);
        let (across, down) = (AXES[axis].0 as i32, AXES[axis].1 as i32);
        table[square].0[0][axis] = (ray(width, square as i32, across, down) >> shift) as u64;
        table[square].0[1][axis] = (ray(width, square as i32, -across, -down) >> shift) as u64;
        index += 1;
    }
    table
}

const fn ray(width: i32, square: i32, across: i32, down: i32) -> u128 {
    let (mut column, mut row) = (square % width + across, square / width + down);
    let mut ray = 0;
    while column >= 0 && column < width && row >= 0 && row < width {
        ray |= 1 << (row * width + column);
        column += across;
        row += down;
    }
    ray
}
