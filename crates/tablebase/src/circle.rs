//! Slices that lead to each other in a circle, because men change sides.
//!
//! All start out drawn, and each pair of twins is solved in turn from the others until none changes. Every
//! win found on the way is real, and can only get shorter. At the end each value follows from its
//! successors, which only the right ones do.

use qiju_files::write_whole;

use super::build::Builder;
use super::file::Tablebase;
use super::index::Index;
use super::tally::ResultCounts;
use super::{Event, Job, Keep, Slice, TableError};

impl Builder<'_> {
    pub(super) fn solve_circle(&self, circle: &[Vec<Slice>]) -> Result<Vec<Tablebase>, TableError> {
        let (game, in_memory) = (self.tables.game(), Self { keep: Keep::InMemory, ..*self });
        let drawn = |&slice: &Slice| {
            let index = Index::new(game, slice, self.tables.symmetries().clone());
            in_memory.table_of(slice, &index, &vec![0; index.len()], ResultCounts::default())
        };
        let stored = circle.iter().flatten().filter(|&&slice| slice == slice.stored(game));
        let mut drafts = stored.map(drawn).collect::<Result<Vec<_>, _>>()?;
        let reads = |twins: &Vec<Slice>| {
            let exits =
                twins.iter().flat_map(|twin| twin.successors(game)).filter(|exit| !twins.contains(exit));
            exits.map(|exit| exit.stored(game)).collect::<Vec<_>>()
        };
        let (reads, mut is_stale) = (circle.iter().map(reads).collect::<Vec<_>>(), vec![true; circle.len()]);
        let mut job = Job { ..*self.job };
        while is_stale.contains(&true) {
            for (number, twins) in circle.iter().enumerate() {
                if !std::mem::take(&mut is_stale[number]) {
                    continue;
                }
                for table in (Builder { job: &job, ..in_memory }).solve(twins, &drafts)? {
                    let draft =
                        drafts.iter_mut().find(|draft| draft.slice == table.slice).expect("each has one");
                    if draft.bytes() != table.bytes() {
                        is_stale
                            .iter_mut()
                            .zip(&reads)
                            .for_each(|(is_stale, reads)| *is_stale |= reads.contains(&table.slice));
                        *draft = table;
                    }
                }
            }
            // The plan has counted each value once.
            job.report = &|_: Event| {};
        }
        let store = |draft: Tablebase| {
            write_whole(&draft.path, draft.bytes())
                .map_err(|cause| TableError::in_file(&draft.path, cause))?;
            self.tables.open(draft.slice)
        };
        if self.keep == Keep::InFolder { drafts.into_iter().map(store).collect() } else { Ok(drafts) }
    }
}
