//! Carrying out a plan: solving each slice, and keeping its table.

use std::collections::{HashSet, VecDeque};
use std::fs;
use std::path::Path;
use std::time::Duration;

use qiju_core::cpu::with_cpu;
use qiju_core::search::Stop;
use qiju_files::{Lock, clear_drafts};

use super::circle::Member;
use super::file::{Run, Tablebase, Writer};
use super::index::Index;
use super::listing::Listing;
use super::retrograde::Solver;
use super::sweep::Sweeper;
use super::tally::ResultCounts;
use super::{Metric, Plan, Recipe, Slice, Step, TableError, Tables, Unit};

/// How long to wait when other builds hold every unit that is ready.
const POLL: Duration = Duration::from_millis(20);
/// How many values go to the file at a time.
const BATCH: usize = 1 << 21;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    InMemory,
    InFolder,
}

#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// Work begins on a slice, which was planned at that many values.
    Began(Slice, f64),
    /// About that many more values are done.
    Advanced(usize),
    /// The slice has its table, of that many bytes.
    Done(Slice, u64),
}

/// How long work on tables runs, and who hears of it.
pub struct Job<'a> {
    pub threads: usize,
    pub stop: Stop<'a>,
    pub report: &'a (dyn Fn(Event) + Sync),
}

impl Job<'_> {
    pub(super) fn go_on(&self) -> Result<(), TableError> {
        if (self.stop)() { Err(TableError::Stopped) } else { Ok(()) }
    }

    pub(super) fn pool(&self) -> Result<rayon::ThreadPool, TableError> {
        qiju_core::threads::pool(self.threads).map_err(TableError::Resources)
    }
}

impl Plan {
    /// The plan fits the machine. The slices that were finished before an error are kept.
    pub fn build(&self, tables: &mut Tables, keep: Keep, job: &Job) -> Result<(), TableError> {
        let pool = job.pool()?;
        let folder = tables.folder().filter(|_| keep == Keep::InFolder).map(Path::to_owned);
        let keep = if folder.is_some() { Keep::InFolder } else { Keep::InMemory };
        folder.as_deref().into_iter().for_each(clear_drafts);
        let mut waiting: VecDeque<_> = self.steps.iter().collect();
        let mut unsolved: HashSet<_> = waiting.iter().flat_map(|step| &step.unit.slices).collect();
        while !waiting.is_empty() {
            job.go_on()?;
            let Some((step, _lock)) = take_next(&mut waiting, &unsolved, folder.as_deref())? else {
                std::thread::sleep(POLL);
                continue;
            };
            (job.report)(Event::Began(step.unit.name(), step.values));
            let builder = Builder { tables, recipe: self.recipe, keep, job };
            for table in pool.install(|| builder.build_unit(&step.unit))? {
                (job.report)(Event::Done(table.slice, table.size()));
                unsolved.remove(&table.slice);
                tables.add(table);
            }
        }
        Ok(())
    }
}

/// Solves slices from the tables that they lead to.
#[derive(Clone, Copy)]
pub struct Builder<'a> {
    pub tables: &'a Tables,
    pub recipe: Recipe,
    pub keep: Keep,
    pub job: &'a Job<'a>,
}

impl Builder<'_> {
    fn build_unit(&self, unit: &Unit) -> Result<Vec<Tablebase>, TableError> {
        let game = self.tables.game();
        let open = || unit.slices.iter().map(|&slice| self.tables.open(slice)).collect::<Result<Vec<_>, _>>();
        let will_do = |table: &Tablebase| table.metric >= self.recipe.metric && table.check_blocks().is_ok();
        // Another build may have done it since the plan was made.
        if self.keep == Keep::InFolder && open().is_ok_and(|tables| tables.iter().all(will_do)) {
            return open();
        }
        match &unit.twins(game)[..] {
            [twins] if self.recipe.sweeps(game, twins, self.recipe.metric) => self.sweep(twins),
            circle => self.solve(circle),
        }
    }

    /// The tables of those slices of `circle` that are stored, position by position.
    fn solve(&self, circle: &[Vec<Slice>]) -> Result<Vec<Tablebase>, TableError> {
        let (Self { tables, job, .. }, game) = (*self, self.tables.game());
        let indexes: Vec<_> =
            circle.iter().map(|twins| Index::new(game, twins[0], tables.symmetries().clone())).collect();
        let listings: Vec<_> =
            circle.iter().zip(&indexes).map(|(twins, index)| Listing::new(game, twins[0], index)).collect();
        let members = &Member::all(game, circle, &listings);
        let layers = with_cpu!(cpu => Solver { cpu, tables, members, job }.solve())?;
        let stored =
            members.iter().zip(layers).filter(|(member, _)| member.slice == member.slice.stored(game));
        let files = stored.map(|(&Member { slice, listing, .. }, layer)| {
            let values = &layer[..listing.index.len()];
            self.table_of(
                slice,
                listing.index,
                values,
                ResultCounts::new(game, listing, slice.turn, 0, values),
            )
        });
        files.collect()
    }

    /// The same by sweeps.
    fn sweep(&self, twins: &[Slice]) -> Result<Vec<Tablebase>, TableError> {
        let Self { tables, recipe, keep, job } = *self;
        let (spill, mut built) = (tables.folder().filter(|_| keep == Keep::InFolder), Vec::new());
        Sweeper { tables, recipe, spill, job }.solve(twins, recipe.metric, &mut |solved| {
            built.push(
                solved.write(Writer::new(tables, solved.slice, solved.index(), recipe.metric, keep), job)?,
            );
            Ok(())
        })?;
        Ok(built)
    }

    pub(super) fn table_of(
        &self,
        slice: Slice,
        index: &Index,
        values: &[u16],
        tally: ResultCounts,
    ) -> Result<Tablebase, TableError> {
        let mut writer = Writer::new(self.tables, slice, index, Metric::Dtm, self.keep);
        values.chunks(BATCH).try_for_each(|values| writer.write([Run::of_distances(values.into())]))?;
        writer.finish(tally)
    }
}

/// The first step that needs nothing unsolved, and that no other build in `folder` is working on.
fn take_next<'a>(
    waiting: &mut VecDeque<&'a Step>,
    unsolved: &HashSet<&Slice>,
    folder: Option<&Path>,
) -> Result<Option<(&'a Step, Option<Lock>)>, TableError> {
    for (place, &step) in waiting.iter().enumerate() {
        if step.unit.needs.iter().any(|need| unsolved.contains(need)) {
            continue;
        }
        let lock = folder.map(|folder| try_lock(folder, &step.unit)).transpose()?;
        if !matches!(lock, Some(None)) {
            waiting.remove(place);
            return Ok(Some((step, lock.flatten())));
        }
    }
    Ok(None)
}

fn try_lock(folder: &Path, unit: &Unit) -> Result<Option<Lock>, TableError> {
    let locks = folder.join("locks");
    let lock = fs::create_dir_all(&locks).and_then(|()| Lock::try_take(&locks.join(unit.to_string())));
    lock.map_err(|cause| TableError::in_file(folder, cause))
}
