use qiju_core::container::StoreError;
use qiju_core::game::{Permutation, Side};
use qiju_core::othello::{Bits, Board, Othello, State};

use crate::batches::Batch;
use crate::descent::Sampled;

/// A board and what the model thinks it is worth to the side to move.
#[derive(Clone, Copy)]
pub struct Sample<B> {
    pub board: Board<B>,
    pub discs: f32,
}

/// Labels are stored in this many parts of a disc.
const PARTS: f32 = 128.0;

impl<B: Bits> Sample<B> {
    /// Colours do not matter to a value.
    pub fn state(&self) -> State<B> {
        State { board: self.board, turn: Side::Black }
    }

    pub fn encode(samples: &[Self]) -> Vec<u8> {
        let mut bytes = Vec::new();
        for Self { board, discs } in samples {
            board.write_bytes(&mut bytes);
            bytes.extend(((discs * PARTS).round() as i16).to_le_bytes());
        }
        bytes
    }
}

impl<B: Bits> Sampled for Othello<B> {
    type Sample = Sample<B>;

    const LARGEST_STEP: usize = 16_384;

    fn samples(&self, batch: &Batch) -> Result<Vec<Sample<B>>, StoreError> {
        let sample = |record: &[u8]| {
            let label = &record[Board::<B>::BYTES..];
            let discs = f32::from(i16::from_le_bytes([label[0], label[1]])) / PARTS;
            Sample { board: Board::from_bytes(record), discs }
        };
        Ok(batch.samples.chunks_exact(Board::<B>::BYTES + 2).map(sample).collect())
    }

    fn turned(sample: Sample<B>, symmetry: &Permutation) -> Sample<B> {
        Sample { board: Self::transformed(sample.board, symmetry), ..sample }
    }
}

/// The derivative of the Huber loss. Close games decide matches, so they weigh more.
#[inline(always)]
pub fn slope(guess: f32, label: f32) -> f32 {
    (guess - label).clamp(-6.0, 6.0) / (1.0 + label.abs() / 32.0)
}
