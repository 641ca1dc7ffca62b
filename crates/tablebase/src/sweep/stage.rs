//! A solved slice, unpacked into rows for the moves that lead to it.

use bytemuck::Pod;
use qiju_core::cpu::Cpu;
use rayon::prelude::*;

use super::pager::Page;
use super::shape::Shape;
use super::{Grid, Sweep};
use crate::file::{Reader, Tablebase};
use crate::index::Index;
use crate::value::Value;
use crate::{Slice, TableError};

/// What a row is made of.
pub trait Item: Pod + Send + Sync {
    fn row_length(shape: &Shape) -> usize;

    /// Reads the positions of one word, which start at `cell`.
    fn unpack(
        reader: &mut Reader,
        cell: usize,
        shape: &Shape,
        word: usize,
        row: &mut [Self],
    ) -> Result<(), TableError>;

    /// Copies one position to a row that has zero there.
    fn copy(from: &[Self], from_bit: usize, to: &mut [Self], to_bit: usize);
}

/// A plane of wins, and then one of losses.
impl Item for u64 {
    fn row_length(shape: &Shape) -> usize {
        2 * shape.span()
    }

    #[inline(always)]
    fn unpack(
        reader: &mut Reader,
        cell: usize,
        shape: &Shape,
        word: usize,
        row: &mut [Self],
    ) -> Result<(), TableError> {
        [row[word], row[shape.span() + word]] = reader.results(cell, shape.length(word))?;
        Ok(())
    }

    #[inline(always)]
    fn copy(from: &[Self], from_bit: usize, to: &mut [Self], to_bit: usize) {
        for plane in 0..2 {
            let is_marked = from[plane * from.len() / 2 + from_bit / 64] >> (from_bit % 64) & 1;
            to[plane * to.len() / 2 + to_bit / 64] |= is_marked << (to_bit % 64);
        }
    }
}

/// The [`Value::merit`] of a move to each position.
impl Item for u16 {
    fn row_length(shape: &Shape) -> usize {
        64 * shape.words()
    }

    #[inline(always)]
    fn unpack(
        reader: &mut Reader,
        cell: usize,
        shape: &Shape,
        word: usize,
        row: &mut [Self],
    ) -> Result<(), TableError> {
        let merits = &mut row[64 * word..][..shape.length(word)];
        reader.values(cell, merits)?;
        merits.iter_mut().for_each(|merit| *merit = Value(*merit).earlier().merit());
        Ok(())
    }

    #[inline(always)]
    fn copy(from: &[Self], from_bit: usize, to: &mut [Self], to_bit: usize) {
        to[to_bit] = from[from_bit];
    }
}

pub struct Stage<'a, T> {
    pub index: Index,
    pub shape: Shape,
    pub pages: Vec<Page<'a, T>>,
}

impl<T> Stage<'_, T> {
    pub fn grid(&self) -> Grid<'_> {
        Grid { index: &self.index, shape: &self.shape }
    }
}

impl<'a, C: Cpu> Sweep<'a, C> {
    /// The rows belong to the same side as those that are being solved.
    pub(super) fn stage<T: Item>(&self, slice: Slice, table: &Tablebase) -> Result<Stage<'a, T>, TableError> {
        let index = table.new_index(self.game)?;
        let shape = super::shape_of(self.game, table.slice, index.row_side);
        let pages = (0..index.rows.len()).into_par_iter().map_init(
            || Reader::new(table),
            |reader, row| {
                let (mut items, mut cell) =
                    (bytemuck::zeroed_vec(T::row_length(&shape)), row * index.columns);
                for word in 0..shape.words() {
                    T::unpack(reader, cell, &shape, word, &mut items)?;
                    cell += shape.length(word);
                }
                self.job.go_on()?;
                self.pager.put(items)
            },
        );
        let stored = Stage { pages: pages.collect::<Result<_, _>>()?, index, shape };
        let Index { row_side, symmetries, .. } = self.grid.index;
        let side = if table.slice == slice { *row_side } else { !*row_side };
        if side == stored.index.row_side && std::sync::Arc::ptr_eq(symmetries, &stored.index.symmetries) {
            return Ok(stored);
        }
        let index = Index::with_rows_of(side, self.game, table.slice, symmetries.clone());
        self.reindex(&stored, index, super::shape_of(self.game, table.slice, side))
    }
}
