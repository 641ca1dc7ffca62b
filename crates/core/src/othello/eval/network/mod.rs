//! Patterns that feed the network. Its phases are the numbers of empty squares.
//!
//! A shape with fewer than eight symmetries makes up the symmetries with more regions, each with patterns and rows
//! of its own.

mod inputs;

pub use inputs::Inputs;

use crate::container::{Payload, StoreError};
use crate::cpu::Cpu;
use crate::game::Score;
use crate::network::{Layers, SPAN, output};
use crate::othello::bits::Bits;
use crate::othello::geometry::Geometry;

pub struct Network<B: Bits> {
    pub inputs: Inputs<B>,
    /// With a phase for each number of empty squares that a game can have after a move.
    pub layers: Layers,
}

impl<B: Bits> Network<B> {
    pub fn zeroed(geometry: &Geometry<B>, inputs: Inputs<B>) -> Self {
        let most_empties = (geometry.square_count - 5).max(1) as usize;
        Self { layers: Layers::zeroed(inputs.row_count(), most_empties + 1), inputs }
    }

    pub(super) fn decode(geometry: &Geometry<B>, payload: &mut Payload) -> Result<Self, StoreError> {
        let mut network = Self::zeroed(geometry, Inputs::decode(geometry, payload)?);
        network.layers.decode(payload).map(|()| network)
    }

    pub(super) fn encode(&self, bytes: &mut Vec<u8>) {
        self.inputs.encode(bytes);
        self.layers.encode(bytes);
    }

    /// Whose biases serve a board with that many empty squares. The start, and a composed position with
    /// even fewer discs, are taken for the nearest with the same parity.
    #[inline(always)]
    pub fn phase(&self, empty_count: i32) -> usize {
        let excess = (empty_count as usize + 1).saturating_sub(self.layers.biases.len());
        empty_count as usize - excess.next_multiple_of(2)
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
        let (phase, Layers { table, heads, biases }) = (self.phase(empty_count), &self.layers);
        let rows = self.inputs.rows(indices, moves);
        let rows = &rows[..Inputs::<B>::PATTERNS];
        output(cpu, table, rows, &heads[phase / SPAN], &biases[phase])
    }
}
