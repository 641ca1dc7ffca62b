//! Patterns that feed the network. Its phases are the numbers of empty squares.
//!
//! A shape with fewer than eight symmetries makes up the symmetries with more regions, each with patterns and rows
//! of its own.

mod inputs;
pub mod work;

pub use inputs::Inputs;
use work::WorkNetwork;

use crate::container::{Payload, StoreError};
use crate::cpu::Cpu;
use crate::game::{Score, Work};
use crate::network::{Layers, SPAN, output};
use crate::othello::bits::Bits;
use crate::othello::board::Board;
use crate::othello::geometry::Geometry;

pub struct Network<B: Bits> {
    pub inputs: Inputs<B>,
    /// With a phase for each number of empty squares that a game can have after a move.
    pub layers: Layers,
    /// The solver's order, if it has been learned.
    pub work: Option<WorkNetwork>,
}

impl<B: Bits> Network<B> {
    pub fn zeroed(geometry: &Geometry<B>, inputs: Inputs<B>) -> Self {
        let most_empties = (geometry.square_count - 5).max(1) as usize;
        Self { layers: Layers::zeroed(inputs.row_count(), most_empties + 1), inputs, work: None }
    }

    pub(super) fn decode(geometry: &Geometry<B>, payload: &mut Payload) -> Result<Self, StoreError> {
        let mut network = Self::zeroed(geometry, Inputs::decode(geometry, payload)?);
        network.layers.decode(payload)?;
        if !payload.0.is_empty() {
            network.work = Some(WorkNetwork::decode(&network.layers, payload)?);
        }
        Ok(network)
    }

    pub(super) fn encode(&self, bytes: &mut Vec<u8>) {
        self.inputs.encode(bytes);
        self.layers.encode(bytes);
        self.work.iter().for_each(|work| work.encode(bytes));
    }

    /// `moves` are those of the side to move and of its opponent.
    #[inline(always)]
    pub(super) fn evaluate(
        &self,
        cpu: impl Cpu,
        indices: &B::Lanes,
        moves: [B; 2],
        empty_count: i32,
    ) -> Score {
        let (phase, Layers { table, heads, biases }) = (phase(&self.layers, empty_count), &self.layers);
        let rows = self.inputs.rows(indices, moves);
        let rows = &rows[..Inputs::<B>::PATTERNS];
        output(cpu, table, rows, &heads[phase / SPAN], &biases[phase])
    }

    /// `None` if it has not learned that.
    #[inline(always)]
    pub(super) fn proof_work(
        &self,
        cpu: impl Cpu,
        geometry: &Geometry<B>,
        board: Board<B>,
        indices: &B::Lanes,
        moves: [B; 2],
        alpha: Score,
    ) -> Option<Work> {
        let (network, rows) = (self.work.as_ref()?, self.inputs.rows(indices, moves));
        let (counts, empties) =
            (work::counts(geometry, board, moves, alpha), geometry.squares & !board.occupied());
        Some(network.work(cpu, &rows[..Inputs::<B>::PATTERNS], counts, empties.count()))
    }
}

/// Whose biases serve a board with that many empty squares. One with more than the last phase, such as the
/// start, is taken for the nearest with the same parity.
#[inline(always)]
pub fn phase(layers: &Layers, empty_count: i32) -> usize {
    let excess = (empty_count as usize + 1).saturating_sub(layers.biases.len());
    empty_count as usize - excess.next_multiple_of(2)
}
