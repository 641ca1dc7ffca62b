//! The transposition table that all threads share, without locks.
//!
//! An entry is two atomic words: the data, and the data XOR 64 bits of the key. If two threads'
//! writes interleave, the words no longer agree and the entry reads as absent. The bucket is chosen
//! by the key's other 64 bits, so a probe matches a wrong position with odds of 4 in 2^64: about
//! one in 500 million for a solve of 10^10 probes.

mod entry;

use std::io;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

pub use entry::Entry;

use crate::Instant;
use crate::game::Key;
use crate::memory::{ZeroedSlice, prefetch};

/// Four entries of two words each: exactly one cache line.
#[derive(bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Bucket([[AtomicU64; 2]; 4]);

const _: () = assert!(size_of::<Bucket>() == 64);

const BUCKETS_IN_PAGE: usize = 4096 / size_of::<Bucket>();

pub struct TranspositionTable {
    buckets: ZeroedSlice<Bucket>,
    /// How many buckets the present search uses.
    used: usize,
    /// How many buckets [`TranspositionTable::touch`] has been through.
    touched: usize,
    /// Counts searches, from 1.
    generation: u64,
    /// Entries of earlier generations count as absent, which makes clearing free.
    oldest: u64,
}

impl TranspositionTable {
    pub fn new(bytes: usize) -> io::Result<Self> {
        let buckets = ZeroedSlice::new((bytes / size_of::<Bucket>()).max(1))?;
        Ok(Self { used: buckets.len(), buckets, touched: 0, generation: 1, oldest: 1 })
    }

    pub fn clear(&mut self) {
        // Better to run out of generations now than in the middle of a game.
        if self.generation >= entry::GENERATIONS / 2 {
            self.wipe();
        }
        self.generation += 1;
        self.oldest = self.generation;
    }

    /// Makes everything stored so far a little more likely to be replaced.
    pub fn age(&mut self) {
        self.generation += 1;
        if self.generation == entry::GENERATIONS {
            self.wipe();
        }
    }

    fn wipe(&mut self) {
        // Fresh pages cost only as much as is used of them.
        match ZeroedSlice::new(self.buckets.len()) {
            Ok(buckets) => (self.buckets, self.touched) = (buckets, 0),
            Err(_) => {
                self.buckets.iter().flat_map(|bucket| &bucket.0).for_each(|slot| slot[1].store(0, Relaxed))
            }
        }
        (self.generation, self.oldest) = (1, 1);
    }

    /// Entries that were stored at another size are simply not found.
    pub fn use_at_most(&mut self, bytes: usize) {
        self.used = self.buckets.len().min(bytes / size_of::<Bucket>());
    }

    /// Makes the system supply the table's pages, for at most `time`, so that no search waits for them.
    pub fn touch(&mut self, time: Duration) {
        let started = Instant::now();
        while let Some(bucket) = self.buckets.get(self.touched).filter(|_| started.elapsed() < time) {
            bucket.0[0][0].fetch_add(std::hint::black_box(0), Relaxed);
            self.touched += BUCKETS_IN_PAGE;
        }
    }

    #[inline(always)]
    fn bucket(&self, key: Key) -> &Bucket {
        &self.buckets[(((key >> 64) * self.used as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub fn probe(&self, key: Key) -> Option<Entry> {
        for [check, data] in &self.bucket(key).0 {
            let word = data.load(Relaxed);
            if check.load(Relaxed) ^ word == key as u64 && entry::generation(word) >= self.oldest {
                return Some(Entry::unpack(word));
            }
        }
        None
    }

    #[inline(always)]
    pub fn store(&self, key: Key, mut new: Entry) {
        let slots = &self.bucket(key).0;
        let (mut chosen, mut least_worth) = (&slots[0], i64::MAX);
        for slot in slots {
            let word = slot[1].load(Relaxed);
            let is_live = entry::generation(word) >= self.oldest;
            if is_live && slot[0].load(Relaxed) ^ word == key as u64 {
                (chosen, new) = (slot, merge(Entry::unpack(word), new));
                break;
            }
            // Each search that has passed counts as four plies of depth.
            let worth = if is_live { entry::effort(word) + 32 * entry::generation(word) as i64 } else { 0 };
            if worth < least_worth {
                (chosen, least_worth) = (slot, worth);
            }
        }
        let word = new.pack(self.generation);
        chosen[0].store(key as u64 ^ word, Relaxed);
        chosen[1].store(word, Relaxed);
    }
}

/// What to keep of two searches of one position.
#[inline(always)]
fn merge(old: Entry, new: Entry) -> Entry {
    if old.depth > new.depth {
        return Entry { best: old.best.or(new.best), ..old };
    }
    let (lower, upper) = (old.lower.max(new.lower), old.upper.min(new.upper));
    let best = new.best.or(old.best);
    if (old.depth, old.selectivity) == (new.depth, new.selectivity) && lower <= upper {
        Entry { lower, upper, best, ..new }
    } else {
        Entry { best, ..new }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Selectivity;

    fn key(number: u32) -> Key {
        u128::from(number + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835)
    }

    /// The only entry that is ever stored under `key(number)`.
    fn entry(number: u32) -> Entry {
        let lower = number as i32 * 37 - 1000;
        Entry { lower, upper: lower + 5, best: Some(number as u16), depth: 9, selectivity: Selectivity::None }
    }

    #[test]
    fn threads_fighting_over_one_bucket_never_read_a_torn_entry() {
        let table = TranspositionTable::new(64).unwrap();
        let hammer = |thread: u32| {
            let mut hits = 0;
            for step in 0..1_000_000u32 {
                let (written, read) = ((step * 7 + thread) % 11, (step / 3 + thread) % 11);
                table.store(key(written), entry(written));
                if let Some(found) = table.probe(key(read)) {
                    assert_eq!(found, entry(read));
                    hits += 1;
                }
            }
            hits
        };
        std::thread::scope(|scope| {
            let threads: Vec<_> = (0..8).map(|thread| scope.spawn(move || hammer(thread))).collect();
            assert!(threads.into_iter().all(|thread| thread.join().unwrap() > 1000));
        });
    }

    #[test]
    fn half_of_one_write_and_half_of_another_match_neither_key() {
        let table = TranspositionTable::new(64).unwrap();
        table.store(key(1), entry(1));
        table.bucket(0).0[0][1].store(entry(2).pack(table.generation), Relaxed);
        assert_eq!((table.probe(key(1)), table.probe(key(2))), (None, None));
    }

    #[test]
    fn ageing_keeps_entries_and_clearing_drops_them_however_often() {
        let mut table = TranspositionTable::new(4096).unwrap();
        table.store(key(1), entry(1));
        table.age();
        assert_eq!(table.probe(key(1)), Some(entry(1)));
        for _ in 0..3 * entry::GENERATIONS {
            table.clear();
            assert_eq!(table.probe(key(1)), None);
        }
    }
}
