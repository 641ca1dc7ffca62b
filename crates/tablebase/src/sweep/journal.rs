//! The bits of a row by their levels, at about a byte each: those that are settled, and those that are due.

use qiju_core::folk::points;

use super::pager::{Page, Pager};
use crate::TableError;

/// Stands for a gap this long or longer. The number itself follows, in four bytes.
const FAR: u8 = u8::MAX;
/// Less than this is not worth a trip to the disk.
const SMALL_PAGE: usize = 1024;

/// Rising numbers, as the gaps between them.
#[derive(Clone, Default)]
pub struct Gaps {
    bytes: Vec<u8>,
    last: usize,
}

impl Gaps {
    #[inline(always)]
    pub fn push(&mut self, bit: usize) {
        match bit - self.last {
            gap if gap < usize::from(FAR) => self.bytes.push(gap as u8),
            _ => self.bytes.extend_from_slice(&((bit as u64) << 8 | u64::from(FAR)).to_le_bytes()[..5]),
        }
        self.last = bit;
    }

    /// Adds the bits of those `words` of `marks`.
    #[inline(always)]
    pub fn extend(&mut self, marks: &[u64], words: &[u16]) {
        // A copy of its own stays in registers.
        let mut gaps = std::mem::take(self);
        for &word in words {
            for place in points(marks[usize::from(word)]) {
                gaps.push(64 * usize::from(word) + usize::from(place));
            }
        }
        *self = gaps;
    }

    #[inline(always)]
    fn read(mut bytes: &[u8], mut visit: impl FnMut(usize)) {
        let mut bit = 0;
        loop {
            (bit, bytes) = match *bytes {
                [] => return,
                [FAR, a, b, c, d, ref rest @ ..] => (u32::from_le_bytes([a, b, c, d]) as usize, rest),
                [gap, ref rest @ ..] => (bit + usize::from(gap), rest),
            };
            visit(bit);
        }
    }
}

/// The level at which each position of a piece of a row was settled.
#[derive(Default)]
pub struct Journal<'a> {
    pages: Vec<Page<'a, u8>>,
    /// Entries: a level, the length of its gaps, and the gaps.
    latest: Vec<u8>,
}

impl<'a> Journal<'a> {
    /// Empties `bits`.
    pub fn record(&mut self, pager: &'a Pager, level: u16, bits: &mut Gaps) -> Result<(), TableError> {
        if bits.bytes.is_empty() {
            return Ok(());
        }
        self.latest.extend(level.to_le_bytes());
        self.latest.extend((bits.bytes.len() as u32).to_le_bytes());
        self.latest.append(&mut bits.bytes);
        bits.last = 0;
        if self.latest.len() >= SMALL_PAGE {
            self.pages.push(pager.put_away(std::mem::take(&mut self.latest))?);
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.pages.is_empty() && self.latest.is_empty()
    }

    /// Writes each bit's level into `levels`.
    pub fn replay(&self, levels: &mut [u16]) -> Result<(), TableError> {
        for entries in self.pages.iter().map(Page::read).chain([Ok(self.latest.as_slice().into())]) {
            let mut entries = &entries?[..];
            while let Some((&[low, high, ref length @ ..], rest)) = entries.split_first_chunk::<6>() {
                let (gaps, rest) = rest.split_at(u32::from_le_bytes(*length) as usize);
                Gaps::read(gaps, |bit| levels[bit] = u16::from_le_bytes([low, high]));
                entries = rest;
            }
        }
        Ok(())
    }
}

/// The positions of a row whose best exit wins or loses, by the level at which it does.
pub struct Schedule<'a> {
    gaps: Page<'a, u8>,
    /// Where each level's gaps start, and where the last end.
    starts: Vec<u32>,
}

impl<'a> Schedule<'a> {
    pub fn new(pager: &'a Pager, by_level: &[Gaps]) -> Result<Self, TableError> {
        let (mut gaps, mut starts) = (Vec::new(), vec![0]);
        for level in by_level {
            gaps.extend(&level.bytes);
            starts.push(gaps.len() as u32);
        }
        Ok(Self { gaps: pager.put(gaps)?, starts })
    }

    /// No level from this one on has anything due.
    pub fn end(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn is_due(&self, level: u16) -> bool {
        self.starts.get(level.into()..=usize::from(level) + 1).is_some_and(|ends| ends[0] < ends[1])
    }

    /// `level` is due.
    pub fn for_each(&self, level: u16, visit: impl FnMut(usize)) -> Result<(), TableError> {
        let [start, end] = [level, level + 1].map(|level| self.starts[usize::from(level)] as usize);
        Gaps::read(&self.gaps.read_part(start..end)?, visit);
        Ok(())
    }
}
