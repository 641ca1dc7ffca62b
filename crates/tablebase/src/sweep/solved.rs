//! A slice that a sweep has solved, on its way to a file or to a comparison with one.

use std::ops::Range;

use rayon::prelude::*;

use super::Grid;
use crate::file::{Reader, Run, Tablebase, Writer};
use crate::index::Index;
use crate::tally::ResultCounts;
use crate::verify::Describe;
use crate::{Event, Job, Slice, TableError};

/// Long rows are handled in pieces whose values fit the cache.
pub const PIECE_WORDS: usize = 1 << 12;
/// About how many positions each thread makes ready for the file at a time.
const BATCH: usize = 1 << 20;

pub struct Piece {
    pub row: usize,
    pub words: Range<usize>,
    cells: Range<usize>,
}

pub struct Solved<'a> {
    pub slice: Slice,
    pub(super) grid: Grid<'a>,
    pub run: &'a (dyn Fn(&Piece) -> Result<Run, TableError> + Sync),
}

impl Solved<'_> {
    pub fn index(&self) -> &Index {
        self.grid.index
    }

    fn pieces(&self) -> Vec<Piece> {
        let (Grid { index, shape }, mut pieces, mut cell) = (self.grid, Vec::new(), 0);
        let cut = |first: usize| first..shape.words().min(first + PIECE_WORDS);
        let with_length = |words: Range<usize>| (words.clone().map(|word| shape.length(word)).sum(), words);
        let cuts: Vec<(usize, _)> =
            (0..shape.words()).step_by(PIECE_WORDS).map(cut).map(with_length).collect();
        for row in 0..index.rows.len() {
            for (length, words) in cuts.iter().cloned() {
                pieces.push(Piece { row, words, cells: cell..cell + length });
                cell += length;
            }
        }
        pieces
    }

    fn counted_run(&self, piece: &Piece) -> Result<(ResultCounts, Run), TableError> {
        (self.run)(piece).map(|run| (run.tally(self.grid.index.rows[piece.row].weight.into()), run))
    }

    pub fn write(&self, mut writer: Writer, job: &Job) -> Result<Tablebase, TableError> {
        let (pieces, mut tally) = (self.pieces(), ResultCounts::default());
        for batch in pieces.chunks(BATCH * job.threads / pieces[0].cells.len()) {
            job.go_on()?;
            let runs = batch.par_iter().map(|piece| self.counted_run(piece));
            let (tallies, runs): (Vec<_>, Vec<_>) = runs.collect::<Result<_, _>>()?;
            tally = tallies.into_iter().fold(tally, ResultCounts::plus);
            (job.report)(Event::Advanced(runs.iter().map(|run| run.length).sum::<usize>() / 2));
            writer.write(runs)?;
        }
        writer.finish(tally)
    }

    /// `table` has the same index and metric.
    pub fn compare(
        &self,
        table: &Tablebase,
        with_dtz: bool,
        describe: Describe,
        job: &Job,
    ) -> Result<(), TableError> {
        let tallies = self.pieces().into_par_iter().map_init(
            || Reader::new(table),
            |reader, piece| {
                let (tally, due) = self.counted_run(&piece)?;
                if let Some((place, values)) = reader.run(piece.cells.clone(), with_dtz)?.difference(&due) {
                    let position = self.grid.index.position(self.slice, piece.cells.start + place);
                    return Err(table.wrong_value(describe(&position), values));
                }
                (job.report)(Event::Advanced(due.length));
                job.go_on().map(|()| tally)
            },
        );
        table.check_tally(tallies.try_reduce(ResultCounts::default, |one, other| Ok(one.plus(other)))?)
    }
}
