//! Taking back the moves that stay within a slice and its twin.
//!
//! Each stored position is found exactly once for each of its moves, which the counters rely on.

use arrayvec::ArrayVec;
use qiju_core::cpu::{Cpu, Portable};
use qiju_core::folk::{Folk, Set, Step, points};
use qiju_core::game::{Point, Side};

use super::Slice;
use super::bits::PointMap;
use super::index::{Frame, Index};
use super::listing::Listing;

/// How many positions of one row are taken back together.
pub const BATCH: usize = 256;

/// The un-moves of one side.
pub struct Unmoves<'a> {
    game: &'a Folk,
    pub listing: &'a Listing<'a>,
    mover: Side,
    ways: Ways,
    /// Otherwise each un-move is put to the rules.
    has_plain_steps: bool,
    may_pass: bool,
}

enum Ways {
    /// The mover's men make the columns.
    WithinRow(Vec<StepGroup>),
    /// They are part of the frame: the links that lead into each row.
    AcrossRows(Vec<Vec<Link>>),
}

/// Up to 64 steps, a bit each, so that one loop finds all that a position allows.
struct StepGroup {
    ending_on: PointMap,
    starting_on: PointMap,
    passing: PointMap,
    /// Both ends of each step.
    ends: [Set; 64],
}

/// A step from the frame of one row to that of another, in the points of the later one.
struct Link {
    /// Where an enemy rules it out.
    blockers: Set,
    from: Point,
    to: Point,
    earlier_row: u32,
    /// Takes the later row's points to the earlier one's. Zero is the identity.
    symmetry: u8,
}

impl StepGroup {
    fn new(point_count: u8, steps: &[Step]) -> Self {
        let touching = |part: fn(&Step) -> Set| {
            let bits = |point| steps.iter().zip(0..).map(move |(step, bit)| (part(step) >> point & 1) << bit);
            PointMap::new(point_count, |point| bits(point).sum())
        };
        Self {
            ending_on: touching(|step| 1 << step.to),
            starting_on: touching(|step| 1 << step.from),
            passing: touching(|step| step.over),
            ends: std::array::from_fn(|bit| steps.get(bit).map_or(0, |step| 1 << step.from | 1 << step.to)),
        }
    }
}

fn links(index: &Index, steps: &[Step]) -> Vec<Vec<Link>> {
    let mut links: Vec<Vec<Link>> = index.rows.iter().map(|_| Vec::new()).collect();
    for (earlier, earlier_row) in index.rows.iter().zip(0..) {
        let frame = earlier.frame;
        let enemy_stacks = if index.row_side == Side::Black { frame.stacks() } else { 0 };
        for &Step { from, to, over } in steps {
            if frame.men >> from & 1 == 1 && earlier.taken & 1 << to | over & enemy_stacks == 0 {
                let moved = Frame { men: frame.men ^ 1 << from ^ 1 << to, ..frame };
                let (row, symmetry) = index.home(Portable, &moved);
                let back = &index.symmetries[symmetry].back;
                links[row].push(Link {
                    blockers: back.of(1 << from | over),
                    from: back.of(1 << from).trailing_zeros() as Point,
                    to: back.of(1 << to).trailing_zeros() as Point,
                    earlier_row,
                    symmetry: symmetry as u8,
                });
            }
        }
    }
    links
}

impl<'a> Unmoves<'a> {
    pub fn new(game: &'a Folk, slice: Slice, listing: &'a Listing<'a>, mover: Side) -> Self {
        let (men, hand) = (slice.men()[mover.index()], slice.hands[mover.index()]);
        let steps = if game.moves_men(mover, hand) { game.steps(mover, men) } else { Vec::new() };
        let ways = if mover == listing.index.row_side {
            Ways::AcrossRows(links(listing.index, &steps))
        } else {
            Ways::WithinRow(steps.chunks(64).map(|steps| StepGroup::new(game.point_count(), steps)).collect())
        };
        let (has_plain_steps, may_pass) = (game.has_plain_steps(mover), game.may_pass(mover, hand, 0));
        Self { game, listing, mover, ways, has_plain_steps, may_pass }
    }

    /// The most cells that are landed on at once.
    pub fn most_found(&self) -> usize {
        if matches!(self.ways, Ways::WithinRow(_)) { 64 * BATCH } else { BATCH }
    }

    #[inline(always)]
    fn allows(&self, row: usize, men: Set, from: Point, to: Point) -> bool {
        self.has_plain_steps
            || self.game.can_have_stepped(&self.listing.position(row, men, !self.mover), from, to)
    }

    /// Gives `land` the cells from which the mover reaches `columns` of `row`, those of one row at a time.
    #[inline(always)]
    pub fn find(
        &self,
        cpu: impl Cpu,
        row: usize,
        columns: &[usize],
        found: &mut [usize],
        land: impl Fn(usize, &[usize]),
    ) {
        let (listing, index) = (self.listing, self.listing.index);
        let mut batch = ArrayVec::<_, BATCH>::new();
        for &column in columns {
            batch.push((listing.men(cpu, row, column), 0));
        }
        for (men, arrivals) in &mut batch {
            *arrivals = self.game.quiet_arrivals(&listing.position(row, *men, !self.mover));
        }
        if self.may_pass {
            let mut count = 0;
            for (column, &(men, _)) in columns.iter().zip(&batch) {
                found[count] = row * index.columns + column;
                count += usize::from(self.game.is_stuck(&listing.position(row, men, self.mover)));
            }
            land(row, &found[..count]);
        }
        match &self.ways {
            Ways::WithinRow(groups) => {
                let enemy = listing.position(row, 0, self.mover).men[index.row_side.index()] as Set;
                let cell = index.cells_of(cpu, row);
                for group in groups {
                    let barred = group.starting_on.of(index.rows[row].taken) | group.passing.of(enemy);
                    let mut count = 0;
                    for &(men, arrivals) in &batch {
                        for step in
                            points(group.ending_on.of(arrivals) & !(group.starting_on.of(men) | barred))
                        {
                            let ends = group.ends[usize::from(step)];
                            let [from, to] = [!men, men].map(|side| (ends & side).trailing_zeros() as Point);
                            found[count] = cell(men ^ ends);
                            count += usize::from(self.allows(row, men, from, to));
                        }
                    }
                    land(row, &found[..count]);
                }
            }
            Ways::AcrossRows(links) => {
                for &Link { blockers, from, to, earlier_row, symmetry } in &links[row] {
                    let forth = &index.symmetries[usize::from(symmetry)].forth;
                    let (cell, mut count) = (index.cells_of(cpu, earlier_row as usize), 0);
                    // A cell that is worked out in vain costs less than a mispredicted branch.
                    for &(men, arrivals) in &batch {
                        found[count] = cell(if symmetry == 0 { men } else { forth.of(men) });
                        let fits = (men & blockers == 0) & (arrivals >> to & 1 == 1);
                        count += usize::from(if self.has_plain_steps {
                            fits
                        } else {
                            fits && self.allows(row, men, from, to)
                        });
                    }
                    land(earlier_row as usize, &found[..count]);
                }
            }
        }
    }
}
