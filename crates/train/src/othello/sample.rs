use qiju_core::container::StoreError;
use qiju_core::game::{Permutation, Side};
use qiju_core::network::scale;
use qiju_core::othello::{Bits, Board, Othello, PASS, State};

use crate::batches::Batch;
use crate::descent::Sampled;
use crate::layers::Loss;

/// A board and what the model thinks it is worth to the side to move.
#[derive(Clone, Copy)]
pub struct Sample<B> {
    pub board: Board<B>,
    pub discs: f32,
    /// The move that it likes best.
    pub best: u8,
}

/// Labels are stored in this many parts of a disc.
const PARTS: f32 = 128.0;
/// Earlier batches have no best moves.
const BEST_MOVES_SINCE: u32 = 4;
/// Close games decide matches, so a position with this lead weighs about half as much, and a lopsided one least.
const CLOSE_DISCS: f32 = 8.0;
const LEAST_WEIGHT: f32 = 0.06;

impl<B: Bits> Sample<B> {
    /// Colours do not matter to a value.
    pub fn state(&self) -> State<B> {
        State { board: self.board, turn: Side::Black }
    }

    /// Huber's loss. The weight goes by the guess, since one that went by the label would pull all guesses towards zero.
    #[inline(always)]
    pub fn loss(&self, guess: f32) -> Loss {
        let (miss, lead) = (guess - self.discs, guess / CLOSE_DISCS);
        let weight = LEAST_WEIGHT + (1.0 - LEAST_WEIGHT) / (1.0 + lead * lead);
        Loss { miss, slope: weight * miss.clamp(-6.0, 6.0), weight }
    }

    /// The same at a network's `output`.
    #[inline(always)]
    pub fn network_loss(&self, output: f32) -> Loss {
        let loss = self.loss(scale::DISCS as f32 * output);
        Loss { slope: scale::DISCS as f32 * loss.slope, ..loss }
    }

    pub fn encode(samples: &[Self]) -> Vec<u8> {
        let mut bytes = Vec::new();
        for Self { board, discs, best } in samples {
            board.write_bytes(&mut bytes);
            bytes.extend(((discs * PARTS).round() as i16).to_le_bytes());
            bytes.push(*best);
        }
        bytes
    }
}

impl<B: Bits> Sampled for Othello<B> {
    type Sample = Sample<B>;

    const LARGEST_STEP: usize = 32_768;

    fn samples(&self, batch: &Batch) -> Result<Vec<Sample<B>>, StoreError> {
        let sample = |record: &[u8]| {
            let label = &record[Board::<B>::BYTES..];
            let discs = f32::from(i16::from_le_bytes([label[0], label[1]])) / PARTS;
            Sample { board: Board::from_bytes(record), discs, best: label.get(2).copied().unwrap_or(PASS) }
        };
        let has_best_moves = batch.version >= BEST_MOVES_SINCE;
        let records = batch.samples.chunks_exact(Board::<B>::BYTES + 2 + usize::from(has_best_moves));
        let mut samples: Vec<Sample<B>> = records.map(sample).collect();
        // The move that was played is most often the best.
        for next in (1..samples.len()).filter(|_| !has_best_moves) {
            let placed = samples[next].board.occupied() ^ samples[next - 1].board.occupied();
            samples[next - 1].best = if placed.count() == 1 { placed.lowest() as u8 } else { PASS };
        }
        Ok(samples)
    }

    fn turned(sample: Sample<B>, symmetry: &Permutation) -> Sample<B> {
        let best = symmetry.get(usize::from(sample.best)).copied().unwrap_or(PASS);
        Sample { board: Self::transformed(sample.board, symmetry), best, ..sample }
    }
}
