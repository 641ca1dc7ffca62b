//! The linear evaluation: one weight for each pattern, each side's number of moves and the number of empty squares.

use super::patterns::Patterns;
use crate::container::{Payload, StoreError};
use crate::cpu::Cpu;
use crate::game::{Score, UNIT};
use crate::memory::ZeroedSlice;
use crate::othello::bits::Bits;
use crate::othello::kernel;

/// Stored weights are multiples of this: a sixteenth of a disc.
const QUANTUM: Score = UNIT / 16;
/// Announces a difference that needs two bytes.
const ESCAPE: i8 = i8::MIN;

/// Splits a game by empty squares into stretches, and each by who would move last.
#[derive(Clone, Copy, Debug)]
pub struct Phases {
    /// The length of a stretch; even.
    pub span: u8,
    pub stretches: u8,
}

impl Phases {
    pub fn count(self) -> usize {
        2 * usize::from(self.stretches)
    }

    pub fn of(self, empty_count: usize) -> usize {
        2 * (empty_count / usize::from(self.span)).min(usize::from(self.stretches) - 1) + empty_count % 2
    }
}

pub struct Coefficients {
    pub phases: Phases,
    /// For each phase, the weight of each parameter in discs.
    pub weights: Vec<Vec<f32>>,
}

impl Coefficients {
    /// Each phase is stored as its difference from the one two before, which is mostly small.
    pub(super) fn encode(&self, bytes: &mut Vec<u8>) {
        bytes.extend([self.phases.span, self.phases.stretches]);
        let quantise = |discs: f32| (discs.clamp(-100.0, 100.0) * (UNIT / QUANTUM) as f32).round() as i16;
        for (phase, weights) in self.weights.iter().enumerate() {
            for (parameter, &weight) in weights.iter().enumerate() {
                let earlier =
                    phase.checked_sub(2).map_or(0, |phase| quantise(self.weights[phase][parameter]));
                let difference = quantise(weight) - earlier;
                match i8::try_from(difference) {
                    Ok(small) if small != ESCAPE => bytes.push(small as u8),
                    _ => bytes.extend([ESCAPE as u8].into_iter().chain(difference.to_le_bytes())),
                }
            }
        }
    }
}

pub struct PatternSum<B: Bits> {
    pub patterns: Patterns<B>,
    /// The tables of all phases, one after another.
    weights: ZeroedSlice<i16>,
    /// Where the table for each number of empty squares starts.
    starts: [usize; 128],
}

impl<B: Bits> PatternSum<B> {
    pub(super) fn decode(
        patterns: Patterns<B>,
        phases: Phases,
        payload: &mut Payload,
    ) -> Result<Self, StoreError> {
        if phases.span == 0 || phases.stretches == 0 {
            return Err(StoreError::Damaged("its header is impossible"));
        }
        let layout = patterns.table_layout();
        let mut weights = ZeroedSlice::small(phases.count() * layout.len());
        let mut by_parity = [0, 1].map(|_| vec![0i16; patterns.parameter_count()]);
        for (phase, table) in weights.chunks_mut(layout.len()).enumerate() {
            let parameters = &mut by_parity[phase % 2];
            for weight in parameters.iter_mut() {
                let difference = match i8::from_le_bytes(payload.take()?) {
                    ESCAPE => i16::from_le_bytes(payload.take()?),
                    small => small.into(),
                };
                *weight = weight.wrapping_add(difference.wrapping_mul(QUANTUM as i16));
            }
            table
                .iter_mut()
                .zip(layout)
                .for_each(|(weight, &parameter)| *weight = parameters[parameter as usize]);
        }
        let starts = std::array::from_fn(|empty_count| phases.of(empty_count) * layout.len());
        Ok(Self { patterns, weights, starts })
    }

    #[inline(always)]
    pub(super) fn evaluate(
        &self,
        cpu: impl Cpu,
        indices: &B::Lanes,
        mobility: [i32; 2],
        empty_count: i32,
    ) -> Score {
        let weights = &self.weights[self.starts[empty_count as usize % 128]..];
        let [own, other, empty] = Patterns::<B>::count_places(mobility, empty_count);
        let counts = Score::from(weights[own]) + Score::from(weights[other]) + Score::from(weights[empty]);
        counts + kernel::weight_sum(cpu, weights, self.patterns.centres(), indices.as_ref())
    }
}
