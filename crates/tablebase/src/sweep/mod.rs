//! Solving a slice and its twin by sweeps over whole rows of bits.
//!
//! The rules come as [`Effects`], which `links` turns into the moves of each row, and `transfer` makes a
//! move in 64 positions at a time. `seed` follows the moves to solved slices, and `levels` the others.
//! Every row goes through the `pager`, which keeps on disk what memory has no room for.

mod journal;
mod levels;
mod links;
mod pager;
mod reindex;
mod seed;
mod shape;
mod solved;
mod stage;
mod transfer;

use std::path::Path;

use levels::Layer;
use pager::{Page, Pager};
use qiju_core::cpu::{Cpu, with_cpu};
use qiju_core::folk::{Effects, Folk, points};
use qiju_core::game::Side;
use rayon::prelude::*;
pub use reindex::REINDEX_BYTES;
use seed::Seed;
use shape::{MAX_POINTS, Shape};
use solved::{PIECE_WORDS, Piece, Solved};

use super::estimate::Estimator;
use super::file::Run;
use super::index::{Index, MAX_FRAMES};
use super::subsets::binomial;
use super::value::{MAX_PLIES, Value};
use super::{Job, Metric, Recipe, Slice, TableError, Tables};

/// The rows of a slice, and their bits.
#[derive(Clone, Copy)]
struct Grid<'a> {
    index: &'a Index,
    shape: &'a Shape,
}

struct Sweep<'a, C> {
    cpu: C,
    game: &'a Folk,
    grid: Grid<'a>,
    pager: &'a Pager<'a>,
    metric: Metric,
    job: &'a Job<'a>,
}

pub type Consumer<'a> = &'a mut dyn FnMut(Solved) -> Result<(), TableError>;

/// The free points of a row that holds the men of `side`, and the men on them.
fn columns_of(game: &Folk, slice: Slice, side: Side) -> (u8, u8) {
    (game.point_count() - slice.stacks - slice.closed - slice.lone[side.index()], slice.lone[(!side).index()])
}

fn shape_of(game: &Folk, slice: Slice, side: Side) -> Shape {
    let (points, men) = columns_of(game, slice, side);
    Shape::new(points, men)
}

/// The words of each row of `slice`.
pub fn row_words(game: &Folk, slice: Slice) -> f64 {
    let (points, men) = columns_of(game, slice, slice.row_side());
    Shape::words_of(points, men)
}

/// Whether the rows of `twins` and of their exits are within the limits. The game has effects.
pub fn can_solve(game: &Folk, twins: &[Slice]) -> bool {
    let fits = |slice: Slice, side| {
        let (points, men) = columns_of(game, slice, side);
        points <= MAX_POINTS && slice.positions(game) / binomial(points, men) as f64 <= MAX_FRAMES as f64
    };
    let mut slices = twins.iter().flat_map(|twin| twin.successors(game)).chain([twins[0]]);
    slices.all(|slice| fits(slice, twins[0].row_side()) && fits(slice, slice.row_side()))
}

#[inline(always)]
fn for_each_bit(marks: &[u64], mut visit: impl FnMut(usize)) {
    for (word, &marks) in marks.iter().enumerate() {
        points(marks).for_each(|place| visit(64 * word + usize::from(place)));
    }
}

/// Sets sweeps up, for a build or for a check.
pub struct Sweeper<'a> {
    pub tables: &'a Tables,
    pub recipe: Recipe,
    /// The folder for what memory has no room for.
    pub spill: Option<&'a Path>,
    pub job: &'a Job<'a>,
}

impl Sweeper<'_> {
    /// Solves one slice from all that it leads to, or twins from their exits.
    pub fn solve(&self, slices: &[Slice], metric: Metric, consume: Consumer) -> Result<(), TableError> {
        let Self { tables, recipe, spill, job } = *self;
        let game = tables.game();
        let seed = |&slice: &Slice| {
            let effects = Effects::new(game, slice.turn, !slice.row_side(), slice.men(), slice.lone);
            Ok(Seed { slice, effects, exits: tables.exits(slice, slices, metric)? })
        };
        let seeds = slices.iter().map(seed).collect::<Result<Vec<_>, TableError>>()?;
        let index = &Index::new(game, slices[0], tables.symmetries().clone());
        let grid = Grid { index, shape: &shape_of(game, slices[0], index.row_side) };
        let fixed = Estimator { tables, recipe }.sweep_memory(slices, metric).fixed;
        let pager = &Pager::new(recipe.memory - fixed, spill)?;
        with_cpu!(cpu => Sweep { cpu, game, grid, pager, metric, job }.solve(&seeds, consume))
    }
}

impl<'a, C: Cpu> Sweep<'a, C> {
    fn solve(&self, seeds: &[Seed], consume: Consumer) -> Result<(), TableError> {
        let [black, white] = seeds else { return self.look_ahead(&seeds[0], consume) };
        let mut layers = [self.layer(black)?, self.layer(white)?];
        self.propagate(&mut layers)?;
        layers.into_iter().filter(|layer| layer.slice == layer.slice.stored(self.game)).try_for_each(
            |layer| {
                consume(Solved {
                    slice: layer.slice,
                    grid: self.grid,
                    run: &|piece| self.settled_run(&layer, piece),
                })
            },
        )
    }

    /// Solves a slice that has only exits.
    fn look_ahead(&self, seed: &Seed, consume: Consumer) -> Result<(), TableError> {
        let (slice, grid) = (seed.slice, self.grid);
        if self.metric == Metric::Wdl {
            let [won, lost] = self.exit_results(seed)?;
            return consume(Solved { slice, grid, run: &|piece| self.run_of_results(&won, &lost, piece) });
        }
        let merits = self.exit_merits(seed)?;
        let run = |piece: &Piece| {
            let values = match &merits[piece.row] {
                Some(page) => {
                    let merits = page.read_part(64 * piece.words.start..64 * piece.words.end)?;
                    merits.iter().map(|&merit| Value::of_merit(merit).0).collect()
                }
                None => vec![Value::LOST.0; 64 * piece.words.len()],
            };
            if values.iter().fold(0, |most, &value| most.max(value)) > MAX_PLIES + 1 {
                return Err(TableError::too_long(slice));
            }
            Ok(self.run_of_values(values, piece))
        };
        consume(Solved { slice, grid, run: &run })
    }

    fn settled_run(&self, layer: &Layer, piece: &Piece) -> Result<Run, TableError> {
        let journal = &layer.rows[piece.row].journals[piece.words.start / PIECE_WORDS];
        let levels = || {
            let mut levels = vec![0; 64 * piece.words.len()];
            journal.replay(&mut levels).map(|()| levels)
        };
        if self.metric == Metric::Dtm {
            return Ok(self.run_of_values(levels()?, piece));
        }
        let mut run = self.run_of_results(&layer.won, &layer.lost, piece)?;
        let lost = layer.lost[piece.row].read_part(piece.words.clone())?;
        run.numbers = vec![0; self.count(&lost)];
        if !journal.is_empty() {
            let (levels, mut loss) = (levels()?, 0);
            self.cpu.run(
                #[inline(always)]
                || {
                    let dtz = &mut run.numbers[..];
                    for_each_bit(
                        &lost,
                        #[inline(always)]
                        |bit| (dtz[loss], loss) = (Value(levels[bit]).dtz(), loss + 1),
                    );
                },
            );
        }
        Ok(run)
    }

    /// `values` has one for each bit, in use or not.
    fn run_of_values(&self, mut values: Vec<u16>, piece: &Piece) -> Run {
        let mut end = 0;
        for (first, word) in (0..).step_by(64).zip(piece.words.clone()) {
            let length = self.grid.shape.length(word);
            values.copy_within(first..first + length, end);
            end += length;
        }
        values.truncate(end);
        Run::of_distances(values)
    }

    fn run_of_results(
        &self,
        won: &[Page<u64>],
        lost: &[Page<u64>],
        piece: &Piece,
    ) -> Result<Run, TableError> {
        let [won, lost] = [won, lost].map(|pages| pages[piece.row].read_part(piece.words.clone()));
        let mut run = Run::default();
        for ((&won, &lost), word) in won?.iter().zip(&*lost?).zip(piece.words.clone()) {
            run.push_results([won, lost], self.grid.shape.length(word));
        }
        Ok(run)
    }

    fn for_each_row<T: Send>(
        &self,
        work: impl Fn(usize) -> Result<T, TableError> + Sync + Send,
    ) -> Result<Vec<T>, TableError> {
        (0..self.grid.index.rows.len()).into_par_iter().map(work).collect()
    }

    fn count(&self, marks: &[u64]) -> usize {
        self.cpu.run(
            #[inline(always)]
            || marks.iter().map(|word| word.count_ones() as usize).sum(),
        )
    }
}
