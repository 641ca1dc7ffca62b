//! Consecutive values on their way into a file, or out of one.

use super::block::{Block, Results};
use crate::Metric;
use crate::tally::ResultCounts;
use crate::value::Value;

#[derive(Default, PartialEq, Eq)]
pub struct Run {
    pub length: usize,
    /// Empty where there are distances.
    results: Results,
    /// Each position's value; or with results, each loss's dtz, if the slice has DTZ.
    pub numbers: Vec<u16>,
}

impl Run {
    pub fn of_distances(values: Vec<u16>) -> Self {
        Self { length: values.len(), results: Results::default(), numbers: values }
    }

    /// Adds `length` positions, of 64 at most. The higher bits are zero.
    #[inline(always)]
    pub fn push_results(&mut self, bits: [u64; 2], length: usize) {
        let (used, words) = (self.length % 64, &mut self.results.0);
        if let Some(last) = words.last_mut().filter(|_| used > 0) {
            *last = [last[0] | bits[0] << used, last[1] | bits[1] << used];
        }
        if used == 0 {
            words.push(bits);
        } else if used + length > 64 {
            words.push([bits[0] >> (64 - used), bits[1] >> (64 - used)]);
        }
        self.length += length;
    }

    pub(super) fn append(&mut self, other: Self) {
        let length = self.length + other.length;
        for (word, &bits) in other.results.0.iter().enumerate() {
            self.push_results(bits, (other.length - 64 * word).min(64));
        }
        self.numbers.extend(other.numbers);
        self.length = length;
    }

    /// The results and the numbers of each block among the first `length` positions, which are whole
    /// blocks of `size` or all that there are.
    pub(super) fn blocks(&self, length: usize, size: usize, metric: Metric) -> Vec<(&[[u64; 2]], &[u16])> {
        if metric == Metric::Dtm {
            return self.numbers[..length].chunks(size).map(|values| (&[][..], values)).collect();
        }
        let mut dtz = &self.numbers[..];
        let blocks = self.results.0[..length.div_ceil(64)].chunks(size / 64);
        blocks.map(|words| (words, dtz.split_off(..Results::count(words)[1]).unwrap_or_default())).collect()
    }

    /// Drops what [`Self::blocks`] has given out: that many positions, with that many numbers.
    pub(super) fn advance(&mut self, length: usize, numbers: usize) {
        self.results.0.drain(..length.div_ceil(64).min(self.results.0.len()));
        self.numbers.drain(..numbers);
        self.length -= length;
    }

    /// Each position stands for `weight` of them.
    pub fn tally(&self, weight: u64) -> ResultCounts {
        if self.results.0.is_empty() {
            return ResultCounts::of_values(&self.numbers, weight);
        }
        let [wins, losses] = Results::count(&self.results.0).map(|count| weight * count as u64);
        ResultCounts { wins, losses, draws: weight * self.length as u64 - wins - losses, longest: 0 }
    }

    /// Where two runs of one length first differ, and their values or levels there.
    pub fn difference(&self, other: &Self) -> Option<(usize, [Value; 2])> {
        let levels = |run: &Self| match run.results.0[..] {
            [] => Block::new(&run.numbers),
            _ => Block::new(&run.results.levels(run.length, run.numbers.iter().copied())),
        };
        let both = (self != other).then(|| [levels(self), levels(other)])?;
        let mut pairs = (0..self.length).map(|place| (place, [both[0].value(place), both[1].value(place)]));
        pairs.find(|(_, [one, other])| one != other)
    }
}
