//! One thread's memory of small endgames, too many and too cheap for the shared table.

use bytemuck::{Pod, Zeroable};

use super::{CACHED_FROM, REACH};
use crate::memory::ZeroedSlice;
use crate::othello::bits::Bits;
use crate::othello::board::Board;

/// Each number of empty squares has a part of its own, or the smallest endgames would crowd out
/// the others. Their parts are the smallest, so that they stay in the processor's cache.
const PART_BITS: [u32; 8] = [11, 11, 12, 13, 14, 14, 15, 15];
const ENTRIES: usize = 1 << 17;

/// The start and the index mask of the part for each number of empty squares.
static PARTS: [(usize, usize); 16] = {
    let mut parts = [(0, 0); 16];
    let (mut part, mut start) = (0, 0);
    while part < PART_BITS.len() {
        parts[CACHED_FROM as usize + part] = (start, (1 << PART_BITS[part]) - 1);
        start += 1 << PART_BITS[part];
        part += 1;
    }
    assert!(start <= ENTRIES && CACHED_FROM + part as i32 == REACH + 1);
    parts
};

/// A board's hash, with a bound on its final score in place of ten bits that its slot tells.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Entry([u64; 2]);

pub type Entries = [Entry; ENTRIES];

#[derive(Default)]
pub struct Cache {
    entries: Option<ZeroedSlice<Entry>>,
    /// Mixed into every hash, so that an entry stored with another salt reads as absent.
    salt: u64,
}

impl Cache {
    /// Takes no time, where zeroing would cost a twelfth of a solve of 16 empty squares.
    pub fn clear(&mut self) {
        self.salt = self.salt.wrapping_add(0x9e37_79b9_7f4a_7c15);
    }

    #[inline(always)]
    pub fn salt(&self) -> u64 {
        self.salt
    }

    /// Allocated on first use, since many searches never reach the endgame.
    #[inline(always)]
    pub fn entries(&mut self) -> &mut Entries {
        let entries = self.entries.get_or_insert_with(|| ZeroedSlice::small(ENTRIES));
        entries.first_chunk_mut().expect("that is its size")
    }
}

#[derive(Clone, Copy)]
pub struct Address {
    hash: [u64; 2],
    pub slot: usize,
}

impl Address {
    #[inline(always)]
    pub fn of<B: Bits>(board: Board<B>, empty_count: i32, salt: u64) -> Self {
        let [first, second] = board.hash();
        let (start, mask) = PARTS[empty_count as usize % 16];
        Self { hash: [first ^ salt, second], slot: (start + (second as usize & mask)) % ENTRIES }
    }

    /// The score that `entry` gives for `alpha`, if it is this board's and decides that.
    #[inline(always)]
    pub fn settle(self, entry: Entry, alpha: i32) -> Option<i32> {
        let [first, second] = entry.0;
        let (score, is_lower) = ((second as i32) << 23 >> 23, second >> 9 & 1 == 1);
        let is_same = (first ^ self.hash[0]) | (second ^ self.hash[1]) >> 10 == 0;
        (is_same && is_lower == (score > alpha)).then_some(score)
    }

    #[inline(always)]
    pub fn entry(self, score: i32, alpha: i32) -> Entry {
        Entry([self.hash[0], self.hash[1] >> 10 << 10 | u64::from(score > alpha) << 9 | score as u64 & 511])
    }
}
