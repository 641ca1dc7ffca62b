//! A second, flat network, which tells the solver what a proof will cost.

use super::flat::{FlatNetwork, Inputs};
use crate::container::{Payload, StoreError};
use crate::cpu::Cpu;
use crate::game::{DOUBLING, Score, UNIT, Work};
use crate::network::flat::{Layers, output};
use crate::network::{FIRST, SPAN, scale};
use crate::othello::bits::Bits;
use crate::othello::board::Board;
use crate::othello::geometry::Geometry;
use crate::othello::ordering::logarithm;

/// The inputs that no pattern gives.
pub const COUNTS: usize = 12;
/// The binary places of their weights.
pub const COUNT_SCALE: i32 = 11;
/// No proof comes from further away, so larger boards are judged like these.
const MOST_EMPTIES: usize = 35;

#[derive(Clone)]
pub struct WorkNetwork<B: Bits> {
    pub flat: FlatNetwork<B>,
    /// For each stretch, what one of each count adds to the first layer.
    pub counts: Vec<[[i16; FIRST]; COUNTS]>,
}

impl<B: Bits> WorkNetwork<B> {
    pub fn zeroed(geometry: &Geometry<B>, inputs: Inputs<B>) -> Self {
        let flat = FlatNetwork::zeroed(inputs, super::phase_count(geometry).min(MOST_EMPTIES + 1));
        Self { counts: bytemuck::zeroed_vec(flat.layers.heads.len()), flat }
    }

    pub(super) fn decode(
        geometry: &Geometry<B>,
        inputs: Inputs<B>,
        payload: &mut Payload,
    ) -> Result<Self, StoreError> {
        let mut network = Self::zeroed(geometry, inputs);
        network.flat.layers.decode(payload)?;
        payload.fill(network.counts.as_flattened_mut().as_flattened_mut(), i16::from_le_bytes)?;
        Ok(network)
    }

    pub(super) fn encode(&self, bytes: &mut Vec<u8>) {
        self.flat.layers.encode(bytes);
        bytes
            .extend(self.counts.as_flattened().as_flattened().iter().flat_map(|weight| weight.to_le_bytes()));
    }

    /// The work of holding the side to move, who has the first of `moves`, to `alpha`.
    #[inline(always)]
    pub fn work(
        &self,
        cpu: impl Cpu,
        geometry: &Geometry<B>,
        board: Board<B>,
        indices: &B::Lanes,
        moves: [B; 2],
        alpha: Score,
    ) -> Work {
        let (rows, counts) = (self.flat.inputs.rows(indices, moves), counts(geometry, board, moves, alpha));
        let empty_count = (geometry.squares & !board.occupied()).count();
        let (phase, Layers { table, heads, biases }) = (self.flat.phase(empty_count), &self.flat.layers);
        let mut sums = [0i16; FIRST];
        for (&count, weights) in counts.iter().zip(&self.counts[phase / SPAN]) {
            for unit in 0..FIRST {
                sums[unit] = sums[unit].wrapping_add((count as i16).wrapping_mul(weights[unit]));
            }
        }
        let mut biases = biases[phase];
        for (bias, sum) in biases.top.first.iter_mut().zip(sums) {
            *bias = bias.wrapping_add(i32::from(sum) << (scale::TOTAL - COUNT_SCALE));
        }
        baseline(empty_count)
            + output(cpu, table, &rows[..Inputs::<B>::PATTERNS], &heads[phase / SPAN], &biases)
    }
}

/// What the output is added to: each empty square about doubles the work.
#[inline(always)]
pub fn baseline(empty_count: i32) -> Work {
    (empty_count - 4) * DOUBLING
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
