//! A position and its side's prospects, from 0 to 1.

use qiju_core::container::StoreError;
use qiju_core::cpu::Portable;
use qiju_core::folk::{Folk, State};
use qiju_core::game::{Permutation, Position, Rules, Score, Side, UNIT, permuted};
use zerocopy::little_endian::{U16, U64};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use crate::batches::Batch;
use crate::descent::Sampled;

/// Batches of an earlier version hold features, from which only a sum can learn.
pub const POSITIONS_SINCE: u32 = 3;

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Sample {
    /// Black's men, White's, the two digits of the stacks, and the closed points.
    sets: [U64; 5],
    hands: [u8; 2],
    turn: u8,
    must_pass: u8,
    prospects: U16,
}

impl Sample {
    pub fn new(position: &Position, prospects: f64) -> Self {
        let Position { men: [black, white], stacked: [ones, twos], closed, hands, turn, must_pass, .. } =
            *position;
        Self {
            sets: [black as u64, white as u64, ones, twos, closed as u64].map(U64::new),
            hands,
            turn: turn.index() as u8,
            must_pass: must_pass.into(),
            prospects: U16::new((prospects * f64::from(u16::MAX)).round() as u16),
        }
    }

    #[inline(always)]
    pub fn position(&self) -> Position {
        let [black, white, ones, twos, closed] = self.sets.map(U64::get);
        Position {
            men: [black.into(), white.into()],
            stacked: [ones, twos],
            closed: closed.into(),
            hands: self.hands,
            quiet_plies: 0,
            turn: if self.turn == 0 { Side::Black } else { Side::White },
            must_pass: self.must_pass != 0,
        }
    }

    #[inline(always)]
    pub fn prospects(&self) -> f64 {
        f64::from(self.prospects.get()) / f64::from(u16::MAX)
    }
}

impl Sampled for Folk {
    type Sample = Sample;

    const LARGEST_STEP: usize = 4096;

    fn samples(&self, batch: &Batch) -> Result<Vec<Sample>, StoreError> {
        let bytes = if batch.version < POSITIONS_SINCE { &[] } else { &batch.samples[..] };
        let samples = <[Sample]>::ref_from_bytes(bytes).ok();
        let sound =
            samples.filter(|samples| samples.iter().all(|sample| self.check(&sample.position()).is_ok()));
        sound.map(Vec::from).ok_or(StoreError::Damaged("a sample is no position of this game"))
    }

    fn turned(sample: Sample, symmetry: &Permutation) -> Sample {
        Sample {
            sets: sample.sets.map(|set| U64::new(permuted(symmetry, set.get().into()) as u64)),
            ..sample
        }
    }
}

pub fn logistic(logit: f64) -> f64 {
    1.0 / (1.0 + (-logit).exp())
}

/// A man multiplies the odds by e.
pub fn prospects_of(score: Score) -> f64 {
    logistic(f64::from(score) / f64::from(UNIT))
}

pub fn is_quiet(game: &Folk, state: &State) -> bool {
    let mut is_quiet = true;
    game.for_each_capture(Portable, state, |_| is_quiet = false);
    is_quiet
}
