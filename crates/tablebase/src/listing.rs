//! The positions of a slice, by their numbers: an index read the other way.

use std::ops::Range;

use qiju_core::cpu::Cpu;
use qiju_core::folk::{Folk, Set};
use qiju_core::game::{Position, Side};

use super::Slice;
use super::bits::spread_around;
use super::index::Index;
use super::subsets::subsets;

pub struct Listing<'a> {
    pub index: &'a Index,
    slice: Slice,
    /// The men of each column, packed.
    columns: Vec<Set>,
}

impl<'a> Listing<'a> {
    pub fn new(game: &Folk, slice: Slice, index: &'a Index) -> Self {
        let free = game.point_count() - index.rows[0].taken.count_ones() as u8;
        Self { index, slice, columns: subsets(free, slice.lone[(!index.row_side).index()]).collect() }
    }

    /// The lone men that `column` puts around the frame of `row`.
    #[inline(always)]
    pub fn men(&self, cpu: impl Cpu, row: usize, column: usize) -> Set {
        spread_around(cpu, self.columns[column], self.index.rows[row].taken)
    }

    #[inline(always)]
    pub fn position(&self, row: usize, men: Set, turn: Side) -> Position {
        self.index.rows[row].frame.position(self.index.row_side, men, self.slice.with_turn(turn))
    }

    #[inline(always)]
    pub fn position_of(&self, cpu: impl Cpu, cell: usize, turn: Side) -> Position {
        let (row, column) = (cell / self.index.columns, cell % self.index.columns);
        self.position(row, self.men(cpu, row, column), turn)
    }

    /// Those of `cells` that exist, each with its position.
    #[inline(always)]
    pub fn positions<C: Cpu>(&self, cpu: C, cells: Range<usize>, turn: Side) -> Positions<'_, C> {
        let (row, column) = (cells.start / self.index.columns, cells.start % self.index.columns);
        let cells = cells.start..cells.end.min(self.index.len());
        Positions { listing: self, cpu, cells, row, column, turn }
    }
}

pub struct Positions<'a, C> {
    listing: &'a Listing<'a>,
    cpu: C,
    cells: Range<usize>,
    row: usize,
    column: usize,
    turn: Side,
}

impl<C: Cpu> Iterator for Positions<'_, C> {
    type Item = (usize, Position);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let cell = self.cells.next()?;
        if self.column == self.listing.index.columns {
            (self.row, self.column) = (self.row + 1, 0);
        }
        let men = self.listing.men(self.cpu, self.row, self.column);
        self.column += 1;
        Some((cell, self.listing.position(self.row, men, self.turn)))
    }
}
