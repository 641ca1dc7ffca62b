//! The findings that all threads of a search share.

use parking_lot::Mutex;

use super::ProofError;
use super::findings::{Entry, Finding, Findings};
use crate::classes::Class;

/// For each thread but the first, so that two seldom wait for one lock.
const SHARDS_PER_THREAD: usize = 16;
/// Marks a position that some thread is searching.
const CLAIMED: Finding = Finding::Assumed(0);

/// It holds only what is true whatever line led there, so any thread may build on it.
pub struct Ledger(Vec<Mutex<Findings>>);

impl Ledger {
    pub fn new(memory: usize, threads: usize) -> Self {
        let shards = (SHARDS_PER_THREAD * (threads - 1)).max(1);
        Self((0..shards).map(|_| Mutex::new(Findings::new(memory / shards))).collect())
    }

    pub fn is_shared(&self) -> bool {
        self.0.len() > 1
    }

    fn shard(&self, class: Class) -> &Mutex<Findings> {
        &self.0[((u64::from(class.0[2]) * self.0.len() as u64) >> 32) as usize]
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|shard| shard.lock().len()).sum()
    }

    pub fn prefetch(&self, class: Class) {
        self.shard(class).lock().prefetch(class);
    }

    pub fn get(&self, class: Class) -> Option<Finding> {
        self.shard(class).lock().get(class).filter(|&finding| finding != CLAIMED)
    }

    pub fn is_claimed(&self, class: Class) -> bool {
        self.shard(class).lock().get(class) == Some(CLAIMED)
    }

    /// Makes room for the position, if that leaves a thread its `own_bytes`.
    pub fn claim(&self, class: Class, own_bytes: usize) -> Result<(), ProofError> {
        let mut shard = self.shard(class).lock();
        shard.spare(own_bytes.div_ceil(SHARDS_PER_THREAD.min(self.0.len())))?;
        if shard.get(class).is_none() { shard.add(class, CLAIMED) } else { Ok(()) }
    }

    /// Settles a position that has been claimed, or lets go of it. Of two wins the shorter stays, so each
    /// still has a move to a shorter one.
    pub fn release(&self, class: Class, finding: Option<Finding>) {
        let mut shard = self.shard(class).lock();
        match (shard.get(class), finding) {
            (None | Some(CLAIMED), _) => shard.revise(class, finding),
            (Some(Finding::Won(known)), Some(Finding::Won(plies))) if plies < known => {
                shard.revise(class, finding)
            }
            _ => {}
        }
    }

    /// Shows `take` all that is settled, a part of at most `most` at a time.
    pub fn in_parts<E>(&self, most: usize, mut take: impl FnMut(&[Entry]) -> Result<(), E>) -> Result<(), E> {
        for shard in self.0.iter().map(Mutex::lock) {
            let mut entries = shard.settled().peekable();
            while entries.peek().is_some() {
                take(&Vec::from_iter(entries.by_ref().take(most)))?;
            }
        }
        Ok(())
    }

    pub fn reserve(&self, count: usize) -> Result<(), ProofError> {
        self.0.iter().try_for_each(|shard| shard.lock().reserve(count / self.0.len()))
    }

    pub fn restore(&self, entry: Entry) -> Result<(), ProofError> {
        self.shard(entry.class).lock().restore(entry)
    }
}
