//! What is known of each position: a hash table that grows, and forgets nothing.

use qiju_core::memory::{ZeroedSlice, prefetch};

use super::ProofError;
use crate::classes::Class;

/// Whether the attacker wins a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    /// In at most that many plies the game is won, or the tables say so.
    Won(u32),
    Held,
    /// Held if the positions on the present line are. It has that place among all such.
    Assumed(u32),
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Entry {
    pub class: Class,
    /// The kind of finding in two bits, under its number. Zero in a free slot.
    code: u32,
}

const FORGOTTEN: u32 = 4;

impl Entry {
    fn finding(self) -> Option<Finding> {
        let number = self.code >> 2;
        [None, Some(Finding::Won(number)), Some(Finding::Held), Some(Finding::Assumed(number))]
            [self.code as usize % 4]
    }
}

pub struct Findings {
    slots: ZeroedSlice<Entry>,
    used: usize,
    /// In bytes, the moment of growing included.
    memory: usize,
}

impl Findings {
    pub fn new(memory: usize) -> Self {
        Self { slots: ZeroedSlice::small(1 << 10), used: 0, memory }
    }

    pub fn len(&self) -> usize {
        self.used
    }

    fn home(&self, Class([low, high, _]): Class) -> usize {
        (((u128::from(high) << 32 | u128::from(low)) * self.slots.len() as u128) >> 64) as usize
    }

    /// The slot that holds `class`, or the free one that would.
    fn slot(&self, class: Class) -> usize {
        let mut slot = self.home(class);
        while self.slots[slot].code != 0 && self.slots[slot].class != class {
            slot = if slot + 1 == self.slots.len() { 0 } else { slot + 1 };
        }
        slot
    }

    pub fn prefetch(&self, class: Class) {
        prefetch(&self.slots[self.home(class)]);
    }

    pub fn get(&self, class: Class) -> Option<Finding> {
        self.slots[self.slot(class)].finding()
    }

    /// Changes what is known of a position that has been added.
    pub fn revise(&mut self, class: Class, finding: Option<Finding>) {
        let code = match finding {
            None => FORGOTTEN,
            Some(Finding::Won(plies)) => plies << 2 | 1,
            Some(Finding::Held) => 2,
            Some(Finding::Assumed(place)) => place << 2 | 3,
        };
        let slot = self.slot(class);
        self.used += usize::from(self.slots[slot].code == 0);
        self.slots[slot] = Entry { class, code };
    }

    pub fn add(&mut self, class: Class, finding: Finding) -> Result<(), ProofError> {
        if self.used >= self.slots.len() / 4 * 3 {
            self.grow()?;
        }
        self.revise(class, Some(finding));
        Ok(())
    }

    /// Fails unless the table leaves that many bytes of its memory free.
    pub fn spare(&self, bytes: usize) -> Result<(), ProofError> {
        let fits = size_of_val(&*self.slots) + bytes <= self.memory;
        if fits { Ok(()) } else { Err(ProofError::OutOfMemory) }
    }

    fn grow(&mut self) -> Result<(), ProofError> {
        let length = self.slots.len();
        let longer = (2 * length).min((self.memory / size_of::<Entry>()).saturating_sub(length));
        if longer <= length + length / 8 {
            return Err(ProofError::OutOfMemory);
        }
        let old = std::mem::replace(&mut self.slots, ZeroedSlice::new(longer)?);
        self.used = 0;
        for entry in old.iter().filter(|entry| entry.code != 0) {
            self.revise(entry.class, entry.finding());
        }
        Ok(())
    }

    /// The entries that hold whatever the present line is.
    pub fn settled(&self) -> impl Iterator<Item = Entry> {
        let is_settled = |entry: &Entry| matches!(entry.finding(), Some(Finding::Won(_) | Finding::Held));
        self.slots.iter().copied().filter(is_settled)
    }

    /// Makes room for that many at once. Entries that arrive in the order of their slots would otherwise
    /// crowd one end of a small table.
    pub fn reserve(&mut self, count: usize) -> Result<(), ProofError> {
        while count >= self.slots.len() / 4 * 3 {
            self.grow()?;
        }
        Ok(())
    }

    /// Adds what [`Self::settled`] gave.
    pub fn restore(&mut self, entry: Entry) -> Result<(), ProofError> {
        match entry.finding() {
            Some(finding @ (Finding::Won(_) | Finding::Held)) => self.add(entry.class, finding),
            _ => Ok(()),
        }
    }
}
