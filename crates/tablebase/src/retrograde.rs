//! Solving the slices of a circle, outwards from the ends of the game one ply at a time.
//!
//! Each position starts with the best value among its exits, the moves to slices that are solved
//! already, and a count of its other moves. Then, for each distance in turn, the positions that are
//! settled at that distance are un-moved: a loss wins every position before it, and a win takes one
//! off their counts. A position with nothing left to count is lost, and whatever stays open is drawn.

use arrayvec::ArrayVec;
use qiju_core::cpu::Cpu;
use qiju_core::folk::Actions;
use qiju_core::memory::ZeroedSlice;
use rayon::prelude::*;

use super::circle::Member;
use super::exits::Exits;
use super::layer::{Layer, MAX_MOVES, Segment, Settled, Target};
use super::uncrossing::{Notes, Room, Uncrossing};
use super::unmoves::{BATCH, Unmoves};
use super::value::{MAX_PLIES, Value};
use super::{Event, Job, Metric, TableError, Tables};

pub struct Solver<'a, C> {
    pub cpu: C,
    pub tables: &'a Tables,
    pub members: &'a [Member<'a>],
    pub job: &'a Job<'a>,
}

impl<C: Cpu> Solver<'_, C> {
    /// The values of each member.
    pub fn solve(&self) -> Result<Vec<ZeroedSlice<u16>>, TableError> {
        let game = self.tables.game();
        let seeded = self.members.iter().map(|member| {
            let crossed = member.crossings.iter().map(|crossing| crossing.slice);
            let unsolved = Vec::from_iter(crossed.chain(member.twin.map(|twin| self.members[twin].slice)));
            let tables = self.tables.exits(member.slice, &unsolved, Metric::Dtm)?;
            self.seed(member, &Exits::new(game, &tables)?)
        });
        let (mut layers, notes): (Vec<_>, Vec<_>) = seeded.collect::<Result<_, _>>()?;
        if self.members.iter().any(|member| member.twin.is_some() || !member.crossings.is_empty()) {
            self.propagate(&mut layers, &Uncrossing::new(game, self.members, &notes))?;
        }
        Ok(layers.into_iter().map(Layer::finish).collect())
    }

    fn seed(&self, member: &Member, exits: &Exits) -> Result<(Layer, Notes), TableError> {
        let mut layer = Layer::new(member.listing.index.len())?;
        let notes = layer.segments().try_fold(Notes::default, |mut notes, mut segment| {
            self.job.go_on()?;
            self.cpu.run(
                #[inline(always)]
                || self.seed_segment(member, exits, &mut segment, &mut notes),
            )?;
            (self.job.report)(Event::Advanced(segment.cells().len() / 2));
            exits.check().map(|()| notes)
        });
        let notes = notes.try_reduce(Notes::default, |notes, more| Ok(notes.merged(more)))?;
        Ok((layer, notes))
    }

    #[inline(always)]
    fn seed_segment(
        &self,
        member: &Member,
        exits: &Exits,
        segment: &mut Segment,
        notes: &mut Notes,
    ) -> Result<(), TableError> {
        let (cpu, Member { slice, listing, twin, .. }) = (self.cpu, member);
        let mut room = Actions::default();
        for (cell, position) in listing.positions(cpu, segment.cells(), slice.turn) {
            let (best, others) = exits.look_ahead(
                cpu,
                &position,
                twin.is_none(),
                &mut room,
                #[inline(always)]
                |next| {
                    member.crossing_to(next).map(|crossing| notes.add(crossing, &position, next)).is_some()
                },
            );
            if best.0 > MAX_PLIES + 1 {
                return Err(TableError::too_long(*slice));
            }
            if others > MAX_MOVES {
                return Err(TableError::TooLarge(format!(
                    "a position of {slice} has over {MAX_MOVES} moves that can be undone"
                )));
            }
            segment.seed(cell, best, others as u8);
        }
        segment.schedule();
        Ok(())
    }

    fn propagate(&self, layers: &mut [Layer], uncrossing: &Uncrossing) -> Result<(), TableError> {
        let unmoves = self.members.iter().map(|&Member { slice, listing, twin, .. }| {
            twin.map(|twin| (twin, Unmoves::new(self.tables.game(), slice, listing, !slice.turn)))
        });
        let unmoves: Vec<_> = unmoves.collect();
        while let Some(value) = layers.iter().filter_map(Layer::next_due).min_by_key(|value| value.0) {
            if value.plies() > Some(MAX_PLIES) {
                return Err(TableError::too_long(self.members[0].slice));
            }
            let settled: Vec<_> = layers.iter_mut().map(|layer| self.settle(layer, value)).collect();
            let targets: Vec<_> = layers.iter_mut().map(Layer::target).collect();
            for (member, settled) in settled.iter().enumerate() {
                if let Some((twin, unmoves)) = &unmoves[member] {
                    self.unmove(value, settled, unmoves, &targets[*twin])?;
                }
                if uncrossing.leads_to(member) {
                    self.uncross(value, member, settled, uncrossing, &targets)?;
                }
                (self.job.report)(Event::Advanced(settled.iter().map(Settled::count).sum::<usize>() / 2));
            }
        }
        Ok(())
    }

    fn settle(&self, layer: &mut Layer, value: Value) -> Vec<Settled> {
        let due = layer.segments().filter(|segment| segment.is_due(value));
        due.map(|mut segment| {
            self.cpu.run(
                #[inline(always)]
                || segment.settle(value),
            )
        })
        .collect()
    }

    /// Gives `work` the cells of each segment, and the room of its thread.
    fn for_each_list<R>(
        &self,
        settled: &[Settled],
        room: impl Fn() -> R + Sync,
        work: impl Fn(&[usize], &mut R) + Sync,
    ) -> Result<(), TableError> {
        settled.par_iter().try_for_each_init(
            || (Vec::new(), room()),
            |(cells, room), settled| {
                self.cpu.run(
                    #[inline(always)]
                    || {
                        settled.list(cells);
                        work(cells, room);
                    },
                );
                self.job.go_on()
            },
        )
    }

    fn uncross(
        &self,
        value: Value,
        member: usize,
        settled: &[Settled],
        uncrossing: &Uncrossing,
        targets: &[Target],
    ) -> Result<(), TableError> {
        self.for_each_list(
            settled,
            Room::default,
            #[inline(always)]
            |cells, room| {
                for &cell in cells {
                    uncrossing.take_back(self.cpu, (member, cell), value.earlier(), targets, room);
                }
            },
        )
    }

    /// Takes back each move that leads from the twin to a position that is settled at `value`.
    fn unmove(
        &self,
        value: Value,
        settled: &[Settled],
        unmoves: &Unmoves,
        target: &Target,
    ) -> Result<(), TableError> {
        self.for_each_list(
            settled,
            || vec![0; unmoves.most_found()],
            #[inline(always)]
            |cells, found| self.unmove_cells(value, cells, unmoves, found, target),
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
        let width = unmoves.listing.index.columns;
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
