//! What a block holds once it is unpacked, and its bytes before they are compressed.

use std::cmp::Ordering;

use qiju_core::folk::points;

use crate::value::Value;

/// The low bytes of a run of numbers, and then their high bytes unless all of those are zero.
#[derive(Default)]
pub struct Block {
    pub(super) bytes: Box<[u8]>,
    pub(super) length: usize,
}

impl Block {
    pub(super) fn new(numbers: &[u16]) -> Self {
        let mut bytes: Vec<u8> = numbers.iter().map(|&number| number as u8).collect();
        if numbers.iter().fold(0, |all, &number| all | number) > 0xff {
            bytes.extend(numbers.iter().map(|&number| (number >> 8) as u8));
        }
        Self { bytes: bytes.into(), length: numbers.len() }
    }

    #[inline(always)]
    pub fn value(&self, place: usize) -> Value {
        let byte = |place: usize| self.bytes.get(place).copied().unwrap_or(0);
        Value(u16::from_le_bytes([byte(place), byte(self.length + place)]))
    }

    /// Fills `numbers` with those from `first` on.
    #[inline(always)]
    pub(super) fn copy(&self, first: usize, numbers: &mut [u16]) {
        numbers.iter_mut().zip(&self.bytes[first..]).for_each(|(number, &low)| *number = low.into());
        let high = self.bytes.get(self.length + first..).unwrap_or_default();
        numbers.iter_mut().zip(high).for_each(|(number, &high)| *number |= u16::from(high) << 8);
    }
}

/// For 64 positions at a time, the bits of those that are won and of those that are lost.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Results(pub(super) Vec<[u64; 2]>);

impl Results {
    pub(super) fn of_values(values: &Block) -> Self {
        let mut words = vec![[0; 2]; values.length.div_ceil(64)];
        for place in 0..values.length {
            let (value, [won, lost]) = (values.value(place), &mut words[place / 64]);
            *won |= u64::from(value.is_win()) << (place % 64);
            *lost |= u64::from(value.is_loss()) << (place % 64);
        }
        Self(words)
    }

    /// All the wins come first, which packs better.
    pub(super) fn bytes_of(words: &[[u64; 2]]) -> Vec<u8> {
        let plane = |plane: usize| words.iter().map(move |word| word[plane].to_le_bytes());
        plane(0).chain(plane(1)).collect::<Vec<_>>().into_flattened()
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Self {
        let (won, lost) = bytes.split_at(bytes.len() / 2);
        let pairs = won.as_chunks().0.iter().zip(lost.as_chunks().0);
        Self(pairs.map(|(&won, &lost)| [won, lost].map(u64::from_le_bytes)).collect())
    }

    pub fn result(&self, place: usize) -> Ordering {
        let [won, lost] = self.0[place / 64].map(|bits| bits >> (place % 64) & 1);
        won.cmp(&lost)
    }

    /// How many positions are won, and how many lost.
    pub(super) fn count(words: &[[u64; 2]]) -> [usize; 2] {
        qiju_core::cpu::with_cpu!(cpu => qiju_core::cpu::Cpu::run(cpu, #[inline(always)] || {
            let add = |[wins, losses]: [u32; 2], &[won, lost]: &[u64; 2]| {
                [wins + won.count_ones(), losses + lost.count_ones()]
            };
            words.iter().fold([0; 2], add).map(|count| count as usize)
        }))
    }

    /// The levels of `length` positions, given the DTZ of each loss.
    pub(super) fn levels(&self, length: usize, mut dtz: impl Iterator<Item = u16>) -> Vec<u16> {
        let mut levels = vec![0; 64 * self.0.len()];
        for (levels, &[won, lost]) in levels.chunks_mut(64).zip(&self.0) {
            points(won).for_each(|place| levels[usize::from(place)] = Value::LOST.earlier().0);
            for place in points(lost) {
                levels[usize::from(place)] = Value::lost_with_dtz(dtz.next().unwrap_or(0)).0;
            }
        }
        levels.truncate(length);
        levels
    }
}
