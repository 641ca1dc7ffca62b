//! Checking single values by probes and the search's own move generator, which share nothing with a sweep.

use std::cmp::Ordering;

use qiju_core::cpu::Portable;
use qiju_core::game::{Position, Rules};
use rayon::prelude::*;

use super::file::{Reader, Tablebase};
use super::tally::ResultCounts;
use super::value::Value;
use super::{Event, Metric, Slice, TableError, Verifier, WdlPlay};

/// Neighbours are checked together, since their successors lie in the same blocks.
const RUN: usize = 32;
/// One run in this many values, but at least so many runs in a table.
const SPACING: usize = 1 << 23;
const FEWEST_RUNS: usize = 8;

impl Verifier<'_> {
    /// Some of the values of `table`, spread evenly.
    pub(super) fn spot_check(&self, table: &Tablebase) -> Result<(), TableError> {
        let spacing = (table.length / FEWEST_RUNS).clamp(RUN, SPACING);
        (0..table.length).into_par_iter().step_by(spacing).try_for_each(|start| {
            let first = start
                + qiju_core::container::stable_hash(&start.to_le_bytes()) as usize % (spacing - RUN + 1);
            (first..table.length.min(first + RUN)).try_for_each(|cell| self.check_cell(table, cell))?;
            self.job.go_on()
        })
    }

    pub(super) fn check_each(&self, table: &Tablebase) -> Result<(), TableError> {
        let index = table.index(self.tables.game())?;
        let tallies = index.rows.par_iter().enumerate().map(|(number, row)| {
            let cells = number * index.columns..(number + 1) * index.columns;
            cells
                .clone()
                .try_for_each(|cell| self.job.go_on().and_then(|()| self.check_cell(table, cell)))?;
            (self.job.report)(Event::Advanced(cells.len()));
            Ok(Reader::new(table).run(cells, false)?.tally(row.weight.into()))
        });
        table.check_tally(tallies.try_reduce(ResultCounts::default, |one, other| Ok(one.plus(other)))?)
    }

    fn check_cell(&self, table: &Tablebase, cell: usize) -> Result<(), TableError> {
        let position = table.index(self.tables.game())?.position(table.slice, cell);
        let stored = self.tables.level(&position).ok_or(TableError::Missing(table.slice))?;
        let due = self.value_due(&position, table.metric)?;
        if stored == due { Ok(()) } else { Err(table.wrong_value((self.describe)(&position), [stored, due])) }
    }

    fn missing(&self, position: &Position) -> TableError {
        TableError::Missing(Slice::of(position).stored(self.tables.game()))
    }

    fn successors(&self, position: &Position) -> impl Iterator<Item = Position> {
        let (game, state) = (self.tables.game(), self.tables.game().state(position));
        game.actions(&state)
            .into_iter()
            .map(move |action| game.position(&game.play(Portable, &state, action)))
    }

    /// What a table with that `metric` must have for `position`.
    fn value_due(&self, position: &Position, metric: Metric) -> Result<Value, TableError> {
        let value = |next: &Position| match metric {
            Metric::Dtm => {
                self.tables.value(next).or_else(|| self.tables.game().ending(next).map(Value::at_end))
            }
            Metric::Wdl => self.tables.result(next).map(|result| match result {
                Ordering::Less => Value::LOST,
                Ordering::Equal => Value::DRAW,
                Ordering::Greater => Value::LOST.earlier(),
            }),
        };
        let mut best = self.tables.game().ending(position).map_or(Value::LOST, Value::at_end);
        for next in self.successors(position) {
            best = best.better(value(&next).ok_or_else(|| self.missing(&next))?.earlier());
        }
        if metric == Metric::Dtm || !best.is_loss() {
            return Ok(best);
        }
        let mut slowest = Value::LOST;
        for next in self.successors(position).filter(|next| WdlPlay(self.tables).stays(position, next)) {
            slowest = slowest.better(
                WdlPlay(self.tables).level_of_win(&next).ok_or_else(|| self.missing(&next))?.earlier(),
            );
        }
        Ok(slowest)
    }
}
