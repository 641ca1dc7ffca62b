//! The positions of a solved slice under another index, most often one whose rows belong to the other side.
//!
//! That is the transposition of a large matrix. It goes by bands of the stored rows, which stay in the cache
//! while every new row takes its positions from them.

use std::ops::Range;

use qiju_core::cpu::Cpu;
use qiju_core::folk::{Set, points};
use rayon::prelude::*;

use super::shape::Shape;
use super::stage::{Item, Stage};
use super::{Grid, Sweep};
use crate::TableError;
use crate::bits::{lowest, spread_around, squeeze_out};
use crate::index::{Frame, Index};
use crate::stacks::Stacked;

/// A band ends at that many bytes or frames. Each passes over all new rows, so long rows come by the dozen.
const BAND_BYTES: usize = 3 << 20;
const BAND_FRAMES: usize = 1 << 16;
const FEWEST_ROWS: usize = 64;
/// The most memory that a band takes, if its rows are on disk.
pub const REINDEX_BYTES: usize = 16 << 20;

/// What a frame has beside its men, which is the same under either index.
type Setting = (Stacked, Set);

fn setting(frame: &Frame) -> Setting {
    (frame.stacked, frame.closed)
}

/// One of the frames that a stored row stands for.
struct Mirror<'a, T> {
    men: Set,
    symmetry: usize,
    /// Of the row.
    taken: Set,
    items: &'a [T],
}

struct Band<'a, T> {
    /// Sorted, and one for each mirror.
    settings: Vec<Setting>,
    mirrors: Vec<Mirror<'a, T>>,
    /// For 64 mirrors at a time and each point, those that have a man there.
    holding: Vec<[u64; 64]>,
}

impl<'a, T> Band<'a, T> {
    /// `rows` are those of `index` from `first` on.
    fn new(cpu: impl Cpu, index: &Index, first: usize, rows: impl Iterator<Item = &'a [T]>) -> Self {
        let mut all = Vec::new();
        for (number, items) in (first..).zip(rows) {
            let row = &index.rows[number];
            for (symmetry, mapping) in index.symmetries.iter().enumerate() {
                let frame = row.frame.transformed(mapping);
                if index.home(cpu, &frame) == (number, symmetry) {
                    all.push((setting(&frame), Mirror { men: frame.men, symmetry, taken: row.taken, items }));
                }
            }
        }
        all.sort_by_key(|&(setting, _)| setting);
        let (settings, mirrors): (Vec<_>, Vec<_>) = all.into_iter().unzip();
        let mut holding = vec![[0; 64]; mirrors.len().div_ceil(64)];
        for (number, mirror) in mirrors.iter().enumerate() {
            points(mirror.men)
                .for_each(|point| holding[number / 64][usize::from(point)] |= 1 << (number % 64));
        }
        Self { settings, mirrors, holding }
    }

    /// The mirrors that have the setting of `frame`.
    fn beside(&self, frame: &Frame) -> Range<usize> {
        let wanted = setting(frame);
        self.settings.partition_point(|&other| other < wanted)
            ..self.settings.partition_point(|&other| other <= wanted)
    }
}

impl<'a, C: Cpu> Sweep<'a, C> {
    pub(super) fn reindex<T: Item>(
        &self,
        stored: &Stage<T>,
        index: Index,
        shape: Shape,
    ) -> Result<Stage<'a, T>, TableError> {
        let (grids, length) = ([stored.grid(), Grid { index: &index, shape: &shape }], T::row_length(&shape));
        let keeps_sides = stored.index.row_side == index.row_side;
        let pages = index.rows.par_iter().map(|row| {
            let mut items = bytemuck::zeroed_vec(length);
            if keeps_sides {
                let (home, symmetry) = stored.index.home(self.cpu, &row.frame);
                let takens = [stored.index.rows[home].taken, row.taken];
                turn_row(self.cpu, grids, symmetry, takens, &stored.pages[home].read()?, &mut items);
            }
            self.pager.put(items)
        });
        let mut pages = pages.collect::<Result<Vec<_>, _>>()?;
        let (row_bytes, is_in_memory) = (
            T::row_length(&stored.shape) * size_of::<T>(),
            stored.pages.iter().all(|page| page.is_in_memory()),
        );
        let height =
            (BAND_BYTES / row_bytes).max(FEWEST_ROWS).min(BAND_FRAMES / stored.index.symmetries.len());
        let height = if is_in_memory { height } else { height.min(REINDEX_BYTES.div_ceil(row_bytes)) };
        for (number, rows) in stored.pages.chunks(height).enumerate().filter(|_| !keeps_sides) {
            let rows = rows.iter().map(|page| page.read()).collect::<Result<Vec<_>, _>>()?;
            let band = Band::new(self.cpu, &stored.index, number * height, rows.iter().map(|row| &row[..]));
            (&mut pages, &index.rows).into_par_iter().try_for_each(|(page, row)| {
                let mirrors = band.beside(&row.frame);
                if mirrors.is_empty() {
                    return Ok(());
                }
                page.edit(|items| {
                    self.cpu.run(
                        #[inline(always)]
                        || fill_row(self.cpu, grids, &band, mirrors, &row.frame, items),
                    );
                    self.job.go_on()
                })
            })?;
        }
        Ok(Stage { index, shape, pages })
    }
}

/// Copies the positions that have `frame`, and as their other men those of one of `mirrors`.
#[inline(always)]
fn fill_row<T: Item>(
    cpu: impl Cpu,
    [from, to]: [Grid; 2],
    band: &Band<T>,
    mirrors: Range<usize>,
    frame: &Frame,
    items: &mut [T],
) {
    let turned: Vec<_> = from.index.symmetries.iter().map(|symmetry| symmetry.back.of(frame.men)).collect();
    let (taken, mut fitting) = (frame.taken(), Vec::new());
    for word in mirrors.start / 64..mirrors.end.div_ceil(64) {
        let before = |end: usize| lowest(end.saturating_sub(64 * word).min(64));
        let clashing = points(frame.men).fold(0, |all, point| all | band.holding[word][usize::from(point)]);
        let places = points(before(mirrors.end) & !before(mirrors.start) & !clashing);
        fitting.extend(places.map(|place| 64 * word as u32 + u32::from(place)));
    }
    // In a loop of its own, which no mispredicted branch interrupts.
    for mirror in fitting.into_iter().map(|number| &band.mirrors[number as usize]) {
        let from_bit = from.shape.bit(squeeze_out(cpu, turned[mirror.symmetry], mirror.taken));
        T::copy(mirror.items, from_bit, items, to.shape.bit(squeeze_out(cpu, mirror.men, taken)));
    }
}

/// For a table that was stored under other symmetries than the game is now known to have.
fn turn_row<T: Item>(
    cpu: impl Cpu,
    [from, to]: [Grid; 2],
    symmetry: usize,
    takens: [Set; 2],
    source: &[T],
    items: &mut [T],
) {
    let back = &from.index.symmetries[symmetry].back;
    for word in 0..to.shape.words() {
        let men_of = to.shape.men_of(word);
        for place in 0..to.shape.length(word) {
            let men = back.of(spread_around(cpu, men_of(place as u8), takens[1]));
            T::copy(source, from.shape.bit(squeeze_out(cpu, men, takens[0])), items, 64 * word + place);
        }
    }
}
