//! Checking stored values against the rules, with no use of un-moves.
//!
//! A table in which every value follows from those of its successors is right: wins and losses by
//! induction on their distance, and draws because nothing else is left. In a WDL table, DTZ
//! takes the place of the distance.

use std::sync::Arc;

use qiju_core::cpu::{Cpu, with_cpu};
use qiju_core::folk::Actions;
use qiju_core::game::Position;
use rayon::prelude::*;

use super::exits::Exits;
use super::file::Tablebase;
use super::listing::Listing;
use super::sweep::{Consumer, Sweeper};
use super::tally::ResultCounts;
use super::value::Value;
use super::{Event, Job, Metric, Recipe, Slice, TableError, Tables, Unit};

/// Writes a position for an error message.
pub type Describe<'a> = &'a (dyn Fn(&Position) -> String + Sync);

impl Tablebase {
    /// `stored` and `due` are values, or in a WDL table, levels.
    pub(super) fn wrong_value(&self, position: String, [stored, due]: [Value; 2]) -> TableError {
        let name = |value: Value| match self.metric {
            Metric::Wdl if value.is_win() => "win".to_owned(),
            Metric::Wdl if stored.is_loss() && due.is_loss() => {
                format!("loss in round {}", value.dtz())
            }
            Metric::Wdl if value.is_loss() => "loss".to_owned(),
            _ => value.to_string(),
        };
        let cause = format!("{position} is stored as {}, not {}", name(stored), name(due));
        TableError::Wrong { path: self.path.clone(), cause }
    }

    pub(super) fn check_tally(&self, tally: ResultCounts) -> Result<(), TableError> {
        let cause = "its counts are not those of its values".to_owned();
        if tally == self.tally { Ok(()) } else { Err(TableError::Wrong { path: self.path.clone(), cause }) }
    }
}

/// Checks tables, and says where one is wrong.
pub struct Verifier<'a> {
    pub tables: &'a Tables,
    pub recipe: Recipe,
    pub describe: Describe<'a>,
    pub job: &'a Job<'a>,
}

impl Verifier<'_> {
    /// Checks that each value follows from its successors. The DTZ of a WDL table is left to
    /// [`Self::verify_dtz`], unless the method is plain.
    pub fn verify(&self, slices: &[Slice]) -> Result<(), TableError> {
        let (job, pool) = (self.job, self.job.pool()?);
        for &slice in slices {
            let table = self.tables.open(slice)?;
            table.check_blocks()?;
            (job.report)(Event::Began(slice, table.index(self.tables.game())?.len() as f64));
            pool.install(|| match table.metric {
                _ if self.is_checked_by_sweeps(&table) => {
                    self.look_ahead_by_sweep(&table)?;
                    self.spot_check(&table)
                }
                Metric::Wdl => self.check_each(&table),
                Metric::Dtm => with_cpu!(cpu => self.verify_table(cpu, &table)),
            })?;
            (job.report)(Event::Done(slice, table.size()));
        }
        Ok(())
    }

    /// Works out the DTZ of the WDL tables again, which takes as long as building them.
    pub fn verify_dtz(&self, slices: &[Slice]) -> Result<(), TableError> {
        let (pool, game, mut done) = (self.job.pool()?, self.tables.game(), Vec::new());
        for &slice in slices.iter().filter(|slice| slice.is_cyclic(game)) {
            let table = self.tables.open(slice)?;
            if self.has_swept_dtz(&table) && !done.contains(&slice) {
                (self.job.report)(Event::Began(slice, 2.0 * table.length as f64));
                pool.install(|| self.solve_again(&slice.with_twin(game)))?;
                done.extend(Unit::of(game, slice).slices);
            }
        }
        Ok(())
    }

    fn is_checked_by_sweeps(&self, table: &Tablebase) -> bool {
        let game = self.tables.game();
        self.recipe.sweeps(game, &table.slice.with_twin(game), table.metric)
            && Arc::ptr_eq(&table.symmetries, self.tables.symmetries())
    }

    fn has_swept_dtz(&self, table: &Tablebase) -> bool {
        table.metric == Metric::Wdl && self.is_checked_by_sweeps(table)
    }

    fn sweep(&self, slices: &[Slice], metric: Metric, consume: Consumer) -> Result<(), TableError> {
        let Self { tables, recipe, job, .. } = *self;
        Sweeper { tables, recipe, spill: Some(&std::env::temp_dir()), job }.solve(slices, metric, consume)
    }

    fn look_ahead_by_sweep(&self, table: &Tablebase) -> Result<(), TableError> {
        self.sweep(&[table.slice], table.metric, &mut |solved| {
            solved.compare(table, false, self.describe, self.job)
        })
    }

    fn solve_again(&self, twins: &[Slice]) -> Result<(), TableError> {
        self.sweep(twins, Metric::Wdl, &mut |solved| {
            let table = self.tables.open(solved.slice)?;
            if self.has_swept_dtz(&table) {
                solved.compare(&table, true, self.describe, self.job)
            } else {
                Ok(())
            }
        })
    }

    fn verify_table(&self, cpu: impl Cpu, table: &Tablebase) -> Result<(), TableError> {
        let Self { tables, describe, job, .. } = *self;
        let (game, slice) = (tables.game(), table.slice);
        let listing = Listing::new(game, slice, table.index(game)?);
        let exits = tables.exits(slice, &[], Metric::Dtm)?;
        let successors = Exits::new(game, &exits)?;
        let tallies = (0..table.block_count()).into_par_iter().map(|number| {
            let (block, cells) = (table.block(number)?, table.cells(number));
            let (mut values, mut room) = (Vec::with_capacity(cells.len()), Actions::default());
            let checked = cpu.run(
                #[inline(always)]
                || {
                    for (cell, position) in listing.positions(cpu, cells.clone(), slice.turn) {
                        let stored = block.value(cell - cells.start);
                        let (due, _) = successors.look_ahead(cpu, &position, true, &mut room, |_| false);
                        if stored != due {
                            return Err(table.wrong_value(describe(&position), [stored, due]));
                        }
                        values.push(stored.0);
                    }
                    Ok(())
                },
            );
            successors.check()?;
            checked?;
            (job.report)(Event::Advanced(values.len()));
            job.go_on().map(|()| ResultCounts::new(game, &listing, slice.turn, cells.start, &values))
        });
        table.check_tally(tallies.try_reduce(ResultCounts::default, |one, other| Ok(one.plus(other)))?)
    }
}
