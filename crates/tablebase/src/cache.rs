//! The blocks that probes have unpacked lately.

use std::sync::OnceLock;

use parking_lot::Mutex;

use super::TableError;
use super::file::Tablebase;

struct Slot<T> {
    /// The table's serial number and the block's own.
    holds: (u64, usize),
    block: T,
}

type Slots<T> = Box<[Mutex<Option<Slot<T>>>]>;

pub struct Cache<T> {
    slot_bits: u32,
    unpack: fn(&Tablebase, usize) -> Result<T, TableError>,
    slots: OnceLock<Slots<T>>,
}

impl<T> Cache<T> {
    pub fn new(slot_bits: u32, unpack: fn(&Tablebase, usize) -> Result<T, TableError>) -> Self {
        Self { slot_bits, unpack, slots: OnceLock::new() }
    }

    /// No other table has had that `serial`. `look` gets the block of `cell`, and its place there.
    pub fn read<R>(
        &self,
        table: &Tablebase,
        serial: u64,
        cell: usize,
        look: impl FnOnce(&T, usize) -> R,
    ) -> Result<R, TableError> {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let slots = self.slots.get_or_init(|| (0..1 << self.slot_bits).map(|_| Mutex::new(None)).collect());
        let (number, place) = table.split(cell);
        let hash = (serial << 40 | number as u64).wrapping_mul(GOLDEN_RATIO) >> (64 - self.slot_bits);
        let (mut slot, holds) = (slots[hash as usize].lock(), (serial, number));
        match &*slot {
            Some(slot) if slot.holds == holds => Ok(look(&slot.block, place)),
            _ => Ok(look(&slot.insert(Slot { holds, block: (self.unpack)(table, number)? }).block, place)),
        }
    }
}
