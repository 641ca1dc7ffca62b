//! Othello's networks. Their phases are the numbers of empty squares.
//!
//! A board with fewer than eight symmetries makes them up with more regions, each with patterns and rows of its own.

pub mod flat;
pub mod pooled;
pub(super) mod shape;
pub mod work;

use flat::FlatNetwork;
use pooled::PooledNetwork;
pub use shape::{Shape, ShapeError};
use work::WorkNetwork;

use crate::container::{Payload, StoreError};
use crate::cpu::Cpu;
use crate::game::Estimate;
use crate::othello::bits::Bits;
use crate::othello::geometry::Geometry;

use super::accumulator::Accumulator;

/// The network that gives scores.
#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "there is one, and a box would cost each evaluation a load")]
pub enum Evaluation<B: Bits> {
    Flat(FlatNetwork<B>),
    Pooled(PooledNetwork),
}

impl<B: Bits> Evaluation<B> {
    /// `moves` are those of the side to move and of its opponent.
    #[inline(always)]
    pub(super) fn estimate(
        &self,
        cpu: impl Cpu,
        indices: &Accumulator,
        moves: [B; 2],
        empty_count: i32,
    ) -> Estimate {
        match self {
            // Not inlined, so that the usual network's code stays together.
            Self::Flat(flat) => cpu.run(
                #[inline(always)]
                || Estimate::usual(flat.evaluate(cpu, indices.lanes(), moves, empty_count)),
            ),
            Self::Pooled(pooled) => pooled.layers.output(
                cpu,
                &pooled.inputs.rows(indices.lanes(), moves),
                pooled.phase(empty_count),
            ),
        }
    }
}

pub struct Network<B: Bits> {
    pub evaluation: Evaluation<B>,
    /// The solver's order, if it has been learned. Beside a flat evaluation it has the same inputs.
    pub work: Option<WorkNetwork<B>>,
}

impl<B: Bits> Network<B> {
    pub(super) fn decode(
        geometry: &Geometry<B>,
        is_pooled: bool,
        payload: &mut Payload,
    ) -> Result<Self, StoreError> {
        let evaluation = if is_pooled {
            Evaluation::Pooled(PooledNetwork::decode(geometry, payload)?)
        } else {
            Evaluation::Flat(FlatNetwork::decode(geometry, payload)?)
        };
        let inputs = match &evaluation {
            _ if payload.0.is_empty() => return Ok(Self { evaluation, work: None }),
            Evaluation::Flat(flat) => flat.inputs.clone(),
            Evaluation::Pooled(_) => flat::Inputs::decode(geometry, payload)?,
        };
        Ok(Self { evaluation, work: Some(WorkNetwork::decode(geometry, inputs, payload)?) })
    }

    pub(super) fn encode(&self, bytes: &mut Vec<u8>) {
        match &self.evaluation {
            Evaluation::Flat(flat) => {
                flat.inputs.encode(bytes);
                flat.layers.encode(bytes);
            }
            Evaluation::Pooled(pooled) => {
                pooled.shape.encode(bytes);
                pooled.layers.encode(bytes);
                self.work.iter().for_each(|work| work.flat.inputs.encode(bytes));
            }
        }
        self.work.iter().for_each(|work| work.encode(bytes));
    }
}

/// One for each number of empty squares that a game can have after a move.
pub fn phase_count<B: Bits>(geometry: &Geometry<B>) -> usize {
    (geometry.square_count - 5).max(1) as usize + 1
}

/// Which of `count` phases serves a board with that many empty squares. One with more than the last phase, such
/// as the start, is taken for the nearest with the same parity.
#[inline(always)]
fn phase(count: usize, empty_count: i32) -> usize {
    let excess = (empty_count as usize + 1).saturating_sub(count);
    empty_count as usize - excess.next_multiple_of(2)
}
