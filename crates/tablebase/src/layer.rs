//! What is known so far about the positions of a slice that is being solved.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU16};

use parking_lot::Mutex;
use qiju_core::folk::points;
use qiju_core::memory::ZeroedSlice;
use rayon::prelude::*;

use super::TableError;
use super::value::Value;

/// Cells that share a note of when to look at them next.
const CHUNK: usize = 64;
/// Cells that one thread takes at a time.
pub const SEGMENT: usize = 512 * CHUNK;
/// The count of a position that an exit saves from losing: more than it has moves.
const SAFE: u8 = u8::MAX;
pub const MAX_MOVES: u32 = SAFE as u32 - 1;
const NEVER: u16 = u16::MAX;
const LOCKS: usize = 1024;

pub struct Layer {
    /// Final where `open` is zero; elsewhere the value of the best exit.
    values: ZeroedSlice<u16>,
    /// The moves not yet known to lose.
    open: ZeroedSlice<u8>,
    /// For each chunk, the lowest value that may still have to be un-moved.
    due: ZeroedSlice<u16>,
}

/// One thread's part of a layer.
pub struct Segment<'a> {
    first: usize,
    values: &'a mut [u16],
    open: &'a mut [u8],
    due: &'a mut [u16],
}

/// Cells of one segment: the first of each chunk, and a bit for each from there on.
pub struct Settled(Vec<(usize, u64)>);

/// A layer while un-moves land on it.
pub struct Target<'a> {
    values: &'a [AtomicU16],
    open: &'a [AtomicU8],
    due: &'a [AtomicU16],
    /// Locking a row for a batch costs far less than an atomic subtraction for each cell.
    row_locks: [Mutex<()>; LOCKS],
}

impl Layer {
    pub fn new(cells: usize) -> Result<Self, TableError> {
        let cells = cells.next_multiple_of(CHUNK * CHUNK);
        Ok(Self {
            values: ZeroedSlice::new(cells).map_err(TableError::Resources)?,
            open: ZeroedSlice::new(cells).map_err(TableError::Resources)?,
            due: ZeroedSlice::new(cells / CHUNK).map_err(TableError::Resources)?,
        })
    }

    pub fn segments(&mut self) -> impl ParallelIterator<Item = Segment<'_>> {
        let values = self.values.par_chunks_mut(SEGMENT);
        let (open, due) = (&mut *self.open, &mut *self.due);
        let parts = (values, open.par_chunks_mut(SEGMENT), due.par_chunks_mut(SEGMENT / CHUNK));
        let numbered = parts.into_par_iter().enumerate();
        numbered.map(|(number, (values, open, due))| Segment { first: number * SEGMENT, values, open, due })
    }

    pub fn target(&mut self) -> Target<'_> {
        let row_locks = [const { Mutex::new(()) }; LOCKS];
        Target { values: self.values.shared(), open: self.open.shared(), due: self.due.shared(), row_locks }
    }

    pub fn next_due(&self) -> Option<Value> {
        Some(Value(lowest_above(&self.due, 0))).filter(|value| value.0 != NEVER)
    }

    /// What is still open is drawn.
    pub fn finish(mut self) -> ZeroedSlice<u16> {
        self.segments().for_each(|Segment { values, open, .. }| {
            values.iter_mut().zip(&*open).for_each(|(value, &open)| *value *= u16::from(open == 0));
        });
        self.values
    }
}

#[inline(always)]
fn lowest_above(values: &[u16], floor: u16) -> u16 {
    let gap = values.iter().fold(NEVER, |gap, value| gap.min(value.wrapping_sub(floor + 1)));
    gap.saturating_add(floor + 1)
}

/// A bit for each of `values` that is `wanted`.
#[inline(always)]
fn matches(values: &[u16; CHUNK], wanted: Value) -> u64 {
    /// Gathers the lowest bit of each byte in the top one.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let (mut flags, mut bits) = ([0; CHUNK], 0);
    for (flag, &value) in flags.iter_mut().zip(values) {
        *flag = u8::from(value == wanted.0);
    }
    for (number, &eight) in flags.as_chunks().0.iter().enumerate() {
        bits |= u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56 << (8 * number);
    }
    bits
}

impl Segment<'_> {
    pub fn cells(&self) -> Range<usize> {
        self.first..self.first + self.values.len()
    }

    /// A position starts with its best exit, and has that many other moves.
    #[inline(always)]
    pub fn seed(&mut self, cell: usize, best: Value, others: u8) {
        let is_worst = (best == Value::LOST) & (others > 0);
        self.values[cell - self.first] = best.0 * u16::from(!is_worst);
        self.open[cell - self.first] = if (others == 0) | best.is_loss() { others } else { SAFE };
    }

    /// Follows the seeding.
    #[inline(always)]
    pub fn schedule(&mut self) {
        for (due, chunk) in self.due.iter_mut().zip(self.values.as_chunks::<CHUNK>().0) {
            *due = lowest_above(chunk, 0);
        }
    }

    pub fn is_due(&self, value: Value) -> bool {
        self.due.contains(&value.0)
    }

    /// The cells that are settled at `value`. It notes when their chunks are due next.
    #[inline(always)]
    pub fn settle(&mut self, value: Value) -> Settled {
        let mut settled = Vec::new();
        for (group, due) in self.due.as_chunks_mut().0.iter_mut().enumerate() {
            for number in points(matches(due, value)).map(usize::from) {
                let chunk = group * CHUNK + number;
                let values = &self.values.as_chunks().0[chunk];
                due[number] = lowest_above(values, value.0);
                let mut cells = matches(values, value);
                for place in points(cells) {
                    let open = &mut self.open[chunk * CHUNK + usize::from(place)];
                    // A winning exit holds now that nothing faster has turned up; a losing one may not.
                    if value.is_win() {
                        *open = 0;
                    }
                    cells ^= u64::from(*open != 0) << place;
                }
                settled.push((self.first + chunk * CHUNK, cells));
            }
        }
        Settled(settled)
    }
}

impl Settled {
    pub fn count(&self) -> usize {
        self.0.iter().map(|(_, bits)| bits.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn list(&self, cells: &mut Vec<usize>) {
        cells.clear();
        for &(first, bits) in &self.0 {
            cells.extend(points(bits).map(|place| first + usize::from(place)));
        }
    }
}

impl Target<'_> {
    #[inline(always)]
    pub fn is_open(&self, cell: usize) -> bool {
        self.open[cell].load(Relaxed) != 0
    }

    /// Each of `cells`, which are in `row`, has one more move that is known to be worth `value`.
    #[inline(always)]
    pub fn learn(&self, row: usize, cells: &[usize], value: Value) {
        let Self { values, open, due, .. } = *self;
        let mut lock = None;
        for cells in cells.chunks(64) {
            // With no branch and no store to wait for, many cache misses are under way at once.
            let mut changed = 0;
            for &cell in cells.iter().rev() {
                changed = changed << 1 | u64::from(open[cell].load(Relaxed) != 0);
            }
            if value.is_loss() && changed != 0 {
                lock.get_or_insert_with(|| self.row_locks[row % LOCKS].lock());
                for place in points(changed) {
                    let count = &open[cells[usize::from(place)]];
                    let left = count.load(Relaxed) - 1;
                    count.store(left, Relaxed);
                    changed ^= u64::from(left != 0) << place;
                }
            }
            // All threads write the same value in one pass, so it does not matter which is last.
            for cell in points(changed).map(|place| cells[usize::from(place)]) {
                let slowest_exit = if value.is_loss() { values[cell].load(Relaxed) } else { 0 };
                values[cell].store(value.0.max(slowest_exit), Relaxed);
                open[cell].store(0, Relaxed);
                due[cell / CHUNK].store(due[cell / CHUNK].load(Relaxed).min(value.0), Relaxed);
            }
        }
    }
}
