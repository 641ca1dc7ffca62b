//! Reading a table from front to back, with one block unpacked at a time.

use std::ops::Range;

use super::block::{Block, Results};
use super::{Run, Tablebase};
use crate::bits::lowest;
use crate::value::Value;
use crate::{Metric, TableError};

pub struct Reader<'a> {
    table: &'a Tablebase,
    /// Each with the number of its block.
    values: (usize, Block),
    results: (usize, Results),
}

impl<'a> Reader<'a> {
    pub fn new(table: &'a Tablebase) -> Self {
        Self { table, values: (usize::MAX, Block::default()), results: (usize::MAX, Results::default()) }
    }

    /// Fills `values` with the values or levels from `cell` on.
    #[inline(always)]
    pub fn values(&mut self, mut cell: usize, mut values: &mut [u16]) -> Result<(), TableError> {
        while !values.is_empty() {
            let (block, place) = self.table.split(cell);
            if self.values.0 != block {
                self.values = (block, self.table.block(block)?);
            }
            let (part, rest) = values.split_at_mut(values.len().min(self.values.1.length - place));
            self.values.1.copy(place, part);
            (cell, values) = (cell + part.len(), rest);
        }
        Ok(())
    }

    /// The wins and the losses among `length` positions, of 64 at most, from `cell` on.
    #[inline(always)]
    pub fn results(&mut self, cell: usize, length: usize) -> Result<[u64; 2], TableError> {
        let (low, high) = (self.word(cell)?, self.word(cell + length - 1)?);
        let join = |low: u64, high: u64| ((u128::from(high) << 64 | u128::from(low)) >> (cell % 64)) as u64;
        Ok([join(low[0], high[0]) & lowest(length), join(low[1], high[1]) & lowest(length)])
    }

    #[inline(always)]
    fn word(&mut self, cell: usize) -> Result<[u64; 2], TableError> {
        let (block, place) = self.table.split(cell);
        if self.results.0 != block {
            self.results = (block, self.table.results(block)?);
        }
        Ok(self.results.1.0[place / 64])
    }

    pub fn run(&mut self, cells: Range<usize>, with_dtz: bool) -> Result<Run, TableError> {
        let (mut run, has_dtm) = (Run::default(), self.table.metric == Metric::Dtm);
        let mut values = vec![0; if has_dtm || with_dtz { cells.len() } else { 0 }];
        self.values(cells.start, &mut values)?;
        if has_dtm {
            return Ok(Run::of_distances(values));
        }
        for cell in cells.clone().step_by(64) {
            let length = (cells.end - cell).min(64);
            run.push_results(self.results(cell, length)?, length);
        }
        run.numbers = values.into_iter().map(Value).filter(|value| value.is_loss()).map(Value::dtz).collect();
        Ok(run)
    }
}
