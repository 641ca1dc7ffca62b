//! Solving a slice and its twin, outwards from the ends of the game one ply at a time.
//!
//! Each position starts with the best value among its exits, the moves to slices that are solved
//! already, and a count of its other moves. Then, for each distance in turn, the positions that are
//! settled at that distance are un-moved: a loss wins every position before it, and a win takes one
//! off their counts. A position with nothing left to count is lost, and whatever stays open is drawn.

use arrayvec::ArrayVec;
use qiju_core::cpu::Cpu;
use qiju_core::folk::{Actions, Folk};
use qiju_core::game::Side;
use qiju_core::memory::ZeroedSlice;
use rayon::prelude::*;

use super::exits::Exits;
use super::layer::{Layer, MAX_MOVES, Segment, Target};
use super::listing::Listing;
use super::unmoves::{BATCH, Unmoves};
use super::value::{MAX_PLIES, Value};
use super::{Event, Job, Slice, TableError};

pub struct Solver<'a, C> {
    pub cpu: C,
    pub game: &'a Folk,
    pub listing: &'a Listing<'a>,
    pub job: &'a Job<'a>,
}

impl<C: Cpu> Solver<'_, C> {
    /// The values of `slices`, which are one slice or twins, given a reader of the exits of each.
    pub fn solve(&self, slices: &[Slice], exits: Vec<Exits>) -> Result<Vec<ZeroedSlice<u16>>, TableError> {
        let seeded = slices.iter().zip(exits).map(|(&slice, exits)| self.seed(slice, &exits));
        let mut layers = seeded.collect::<Result<Vec<_>, _>>()?;
        if let [black, white] = layers.as_mut_slice() {
            self.propagate(slices[0], black, white)?;
        }
        Ok(layers.into_iter().map(Layer::finish).collect())
    }

    fn seed(&self, slice: Slice, exits: &Exits) -> Result<Layer, TableError> {
        let mut layer = Layer::new(self.listing.index.len())?;
        layer.segments().try_for_each(|mut segment| {
            self.job.go_on()?;
            self.cpu.run(
                #[inline(always)]
                || self.seed_segment(slice, exits, &mut segment),
            )?;
            (self.job.report)(Event::Advanced(segment.cells().len() / 2));
            exits.check()
        })?;
        Ok(layer)
    }

    #[inline(always)]
    fn seed_segment(&self, slice: Slice, exits: &Exits, segment: &mut Segment) -> Result<(), TableError> {
        let Self { cpu, game, listing, .. } = *self;
        let (every_move, mut room) = (!slice.is_cyclic(game), Actions::default());
        for (cell, position) in listing.positions(cpu, segment.cells(), slice.turn) {
            let (best, others) = exits.look_ahead(cpu, &position, every_move, &mut room);
            if best.0 > MAX_PLIES + 1 {
                return Err(TableError::too_long(slice));
            }
            if others > MAX_MOVES {
                return Err(TableError::TooLarge(format!(
                    "a position of {slice} has over {MAX_MOVES} quiet moves"
                )));
            }
            segment.seed(cell, best, others as u8);
        }
        segment.schedule();
        Ok(())
    }

    fn propagate(&self, slice: Slice, black: &mut Layer, white: &mut Layer) -> Result<(), TableError> {
        let [by_black, by_white] = Side::BOTH.map(|side| Unmoves::new(self.game, slice, self.listing, side));
        while let Some(value) =
            black.next_due().into_iter().chain(white.next_due()).min_by_key(|value| value.0)
        {
            if value.plies() > Some(MAX_PLIES) {
                return Err(TableError::too_long(slice));
            }
            self.unmove_layer(value, black, &by_white, &white.target())?;
            self.unmove_layer(value, white, &by_black, &black.target())?;
        }
        Ok(())
    }

    /// Takes back a move from every position of `layer` that is settled at `value`.
    fn unmove_layer(
        &self,
        value: Value,
        layer: &mut Layer,
        unmoves: &Unmoves,
        target: &Target,
    ) -> Result<(), TableError> {
        let most_found = unmoves.most_found();
        let segments = layer.segments().filter(|segment| segment.is_due(value));
        segments.try_for_each_init(
            || (Vec::new(), vec![0; most_found]),
            |(settled, found), mut segment| {
                self.cpu.run(
                    #[inline(always)]
                    || {
                        segment.collect_settled(value, settled);
                        self.unmove_cells(value, settled, unmoves, found, target);
                    },
                );
                (self.job.report)(Event::Advanced(settled.len() / 2));
                self.job.go_on()
            },
        )
    }

    #[inline(always)]
    fn unmove_cells(
        &self,
        value: Value,
        mut cells: &[usize],
        unmoves: &Unmoves,
        found: &mut [usize],
        target: &Target,
    ) {
        let width = self.listing.index.columns;
        while let Some(first) = cells.first() {
            let row = first / width;
            let mut columns = ArrayVec::<_, BATCH>::new();
            for column in cells.iter().take(BATCH).map(|cell| cell - row * width) {
                if column >= width {
                    break;
                }
                columns.push(column);
            }
            cells = &cells[columns.len()..];
            unmoves.find(
                self.cpu,
                row,
                &columns,
                found,
                #[inline(always)]
                |row, cells| target.learn(row, cells, value.earlier()),
            );
        }
    }
}
