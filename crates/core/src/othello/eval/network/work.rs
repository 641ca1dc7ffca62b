//! A second network over the same patterns, which tells the solver what a proof will cost.

use crate::container::{Payload, StoreError};
use crate::cpu::Cpu;
use crate::game::{DOUBLING, Score, UNIT, Work};
use crate::network::{FIRST, Layers, SPAN, SYMMETRIES, output, scale};
use crate::othello::bits::Bits;
use crate::othello::board::Board;
use crate::othello::geometry::Geometry;
use crate::othello::ordering::logarithm;

/// The inputs that no pattern gives.
pub const COUNTS: usize = 12;
/// The binary places of their weights.
pub const COUNT_SCALE: i32 = 11;
/// No proof comes from further away, so larger boards are judged like these.
pub const MOST_EMPTIES: usize = 35;

#[derive(Clone)]
pub struct WorkNetwork {
    /// With a phase for each number of empty squares.
    pub layers: Layers,
    /// For each stretch, what one of each count adds to the first layer.
    pub counts: Vec<[[i16; FIRST]; COUNTS]>,
}

impl WorkNetwork {
    /// For the table and the phases of `evaluation`.
    pub fn zeroed(evaluation: &Layers) -> Self {
        let layers = Layers::zeroed(evaluation.table.len(), evaluation.biases.len().min(MOST_EMPTIES + 1));
        Self { counts: bytemuck::zeroed_vec(layers.heads.len()), layers }
    }

    pub(super) fn decode(evaluation: &Layers, payload: &mut Payload) -> Result<Self, StoreError> {
        let mut network = Self::zeroed(evaluation);
        network.layers.decode(payload)?;
        payload.fill(network.counts.as_flattened_mut().as_flattened_mut(), i16::from_le_bytes)?;
        Ok(network)
    }

    pub(super) fn encode(&self, bytes: &mut Vec<u8>) {
        self.layers.encode(bytes);
        bytes
            .extend(self.counts.as_flattened().as_flattened().iter().flat_map(|weight| weight.to_le_bytes()));
    }

    /// What the output is added to: each empty square about doubles the work.
    #[inline(always)]
    pub fn baseline(empty_count: i32) -> Work {
        (empty_count - 4) * DOUBLING
    }

    #[inline(always)]
    pub(super) fn work(
        &self,
        cpu: impl Cpu,
        rows: &[[u32; SYMMETRIES]],
        counts: [i32; COUNTS],
        empty_count: i32,
    ) -> Work {
        let phase = super::phase(&self.layers, empty_count);
        let mut sums = [0i16; FIRST];
        for (&count, weights) in counts.iter().zip(&self.counts[phase / SPAN]) {
            for unit in 0..FIRST {
                sums[unit] = sums[unit].wrapping_add((count as i16).wrapping_mul(weights[unit]));
            }
        }
        let mut biases = self.layers.biases[phase];
        for (bias, sum) in biases.first.iter_mut().zip(sums) {
            *bias = bias.wrapping_add(i32::from(sum) << (scale::TABLE + scale::FIRST_WEIGHT - COUNT_SCALE));
        }
        Self::baseline(empty_count)
            + output(cpu, &self.layers.table, rows, &self.layers.heads[phase / SPAN], &biases)
    }
}

/// The side to move, with `replies`, is to be held to `alpha` by a prover who has `moves`. Each count is about
/// zero in an ordinary position, and within some dozens.
#[inline(always)]
pub fn counts<B: Bits>(
    geometry: &Geometry<B>,
    board: Board<B>,
    [replies, moves]: [B; 2],
    alpha: Score,
) -> [i32; COUNTS] {
    let logarithm = |moves: B| logarithm(moves.count()) - 30;
    let empties = geometry.squares & !board.occupied();
    let open = geometry.adjacent(empties);
    [
        alpha / UNIT,
        3 * replies.count() - 16,
        logarithm(replies),
        logarithm(moves),
        3 * (moves & !replies).count() - 6,
        8 * (replies & geometry.corners).count(),
        2 * (geometry.adjacent(board.other) & empties).count() - 20,
        2 * (geometry.adjacent(board.own) & empties).count() - 20,
        (board.other & open).count() - 8,
        (board.own & open).count() - 8,
        (board.own.count() - board.other.count()) / 2,
        4 * (replies & geometry.odd_quadrants(empties)).count() - 8,
    ]
}
