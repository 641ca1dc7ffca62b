//! The pooled network's view of a board: patterns of discs, some of which also show where each side can move.

use super::shape::{Digit, MOVE_PATTERNS, Shape, row_count};
use crate::container::{Payload, StoreError};
use crate::cpu::Cpu;
use crate::game::{NAT, Ranked};
use crate::network::pooled::{LOGIT_SCALE, Layers, MAX_PATTERNS, Rows, logit};
use crate::network::{SPAN, SYMMETRIES};
use crate::othello::bits::Bits;
use crate::othello::eval::indexer::Indexer;
use crate::othello::geometry::Geometry;

/// Of the discs alone: the first pattern's in each symmetry, then the next one's.
pub type Indices = [i16; MAX_PATTERNS * SYMMETRIES];

#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct MoveDigits([i16; MOVE_PATTERNS * SYMMETRIES]);

#[derive(Clone)]
pub struct PooledNetwork {
    pub shape: Shape,
    pub inputs: Inputs,
    pub layers: Layers,
}

impl PooledNetwork {
    pub fn zeroed<B: Bits>(geometry: &Geometry<B>, shape: Shape) -> Self {
        let inputs = Inputs::new(geometry, &shape.patterns);
        let layers =
            Layers::zeroed(shape.width, inputs.row_count, inputs.view_count, super::phase_count(geometry));
        Self { shape, inputs, layers }
    }

    pub(super) fn decode<B: Bits>(geometry: &Geometry<B>, payload: &mut Payload) -> Result<Self, StoreError> {
        let mut network = Self::zeroed(geometry, Shape::decode(geometry, payload)?);
        network.layers.decode(payload).map(|()| network)
    }

    #[inline(always)]
    pub fn phase(&self, empty_count: i32) -> usize {
        super::phase(self.layers.biases.len(), empty_count)
    }

    /// Gives each of `actions` its doubt, and overwrites its rank.
    #[inline(always)]
    pub fn doubt(&self, cpu: impl Cpu, rows: &Rows, empty_count: i32, actions: &mut [Ranked<u8>]) {
        let (phase, mut highest) = (self.phase(empty_count), 0);
        for (number, bank) in self.layers.banks.iter().enumerate() {
            let (sums, policy) =
                (rows.sums(cpu, &bank.table, &bank.biases[phase]), &bank.policy[phase / SPAN]);
            highest = i32::MIN;
            for ranked in &mut *actions {
                let so_far = if number == 0 { 0 } else { ranked.rank };
                ranked.rank = so_far + logit(cpu, &sums, policy, self.inputs.views(ranked.action.into()));
                highest = highest.max(ranked.rank);
            }
        }
        for ranked in actions {
            ranked.doubt =
                ((highest - ranked.rank) as u32 / ((1 << LOGIT_SCALE) / NAT as u32)).min(255) as u8;
        }
    }
}

/// On a square that shows moves a disc counts 3 or -3, a move of the side to move 1, and one of its opponent -2.
#[derive(Clone)]
pub struct Inputs {
    pub indexer: Indexer<Indices>,
    /// For each byte of a bitboard, what the moves in it add to the first indices.
    move_digits: Box<[[MoveDigits; 256]; 16]>,
    /// The row of each index 0.
    origins: [[i32; SYMMETRIES]; MAX_PATTERNS],
    /// For a move on each square, the row of the policy by which each symmetry sees it.
    views: Box<[[u16; SYMMETRIES]; 128]>,
    /// Of each region.
    pattern_count: usize,
    row_count: usize,
    view_count: usize,
}

impl Inputs {
    fn new<B: Bits>(geometry: &Geometry<B>, patterns: &[Vec<Digit>]) -> Self {
        let (mut lanes, mut origins, mut rows) = (Vec::new(), [[0; SYMMETRIES]; MAX_PATTERNS], 0);
        let mut move_digits: Box<[[MoveDigits; 256]; 16]> = bytemuck::zeroed_box();
        for pattern in patterns {
            for symmetry in &geometry.symmetries {
                let (lane, mut discs, mut worth) = (lanes.len(), Vec::new(), 1);
                for digit in pattern {
                    let square = usize::from(symmetry[digit.square as usize]);
                    discs.push((square as u32, (worth * (digit.radix() / 2)) as i16));
                    for byte in (0..256).filter(|byte| digit.shows_moves && byte >> (square % 8) & 1 == 1) {
                        move_digits[square / 8][byte].0[lane] += worth as i16;
                    }
                    worth *= digit.radix();
                }
                origins.as_flattened_mut()[lane] = (rows + row_count(pattern) / 2) as i32;
                lanes.push(discs);
            }
            rows += row_count(pattern);
        }
        let (mut views, mut view_count) = (Box::new([[0; SYMMETRIES]; 128]), 0);
        for first in (0..SYMMETRIES).step_by(geometry.symmetries.len()) {
            for square in geometry.squares.squares() {
                for (number, symmetry) in (first..).zip(&geometry.symmetries) {
                    views[usize::from(symmetry[square as usize])][number] = view_count as u16;
                }
                view_count += 1;
            }
        }
        let pattern_count = lanes.len() / SYMMETRIES;
        Self {
            indexer: Indexer::new(lanes),
            move_digits,
            origins,
            views,
            pattern_count,
            row_count: rows,
            view_count,
        }
    }

    #[inline(always)]
    pub fn views(&self, square: u32) -> &[u16; SYMMETRIES] {
        &self.views[square as usize % 128]
    }

    /// `moves` are those of the side to move and of its opponent.
    #[inline(always)]
    pub fn rows<B: Bits>(&self, indices: &Indices, moves: [B; 2]) -> Rows {
        let (mut indices, own, other) = (*indices, self.move_sums(moves[0]), self.move_sums(moves[1]));
        for (index, (own, other)) in indices.iter_mut().zip(own.0.iter().zip(&other.0)) {
            *index = index.wrapping_add(own.wrapping_sub(other.wrapping_mul(2)));
        }
        let mut rows = [[0; SYMMETRIES]; MAX_PATTERNS];
        for ((row, origin), index) in
            rows.as_flattened_mut().iter_mut().zip(self.origins.as_flattened()).zip(&indices)
        {
            *row = (origin + i32::from(*index)) as u32;
        }
        Rows::new(rows, self.pattern_count, self.row_count)
    }

    #[inline(always)]
    fn move_sums<B: Bits>(&self, moves: B) -> MoveDigits {
        let mut sums = [0i16; MOVE_PATTERNS * SYMMETRIES];
        for (byte, digits) in self.move_digits[..size_of::<B>()].iter().enumerate() {
            let digits = &digits[usize::from((moves.widen() >> (8 * byte)) as u8)].0;
            sums.iter_mut().zip(digits).for_each(|(sum, digit)| *sum = sum.wrapping_add(*digit));
        }
        MoveDigits(sums)
    }
}
