//! A number for each position of a slice: a row for its frame, and a column for the other men.
//!
//! The frame is the stacks, the closed points and the men of the side that has fewer. Frames that a
//! symmetry maps onto each other share a row. Only the frame is reduced, so a move of the other side
//! stays within its row and needs no symmetry at all.

use std::sync::Arc;

use qiju_core::cpu::{Cpu, Portable};
use qiju_core::folk::{Folk, MAX_SYMMETRIES, Set};
use qiju_core::game::{Position, Rules, Side};

use super::Slice;
use super::bits::{Symmetry, spread_around, squeeze_out};
use super::stacks::{self, Stacked};
use super::subsets::{Ranker, binomial, rank, subsets, unrank};

/// A frame's row and symmetry share 32 bits.
pub const MAX_FRAMES: usize = (1 << 32) / MAX_SYMMETRIES - 1;
const UNSEEN: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub stacked: Stacked,
    pub closed: Set,
    pub men: Set,
}

impl Frame {
    /// The frame that holds the lone men of `side`, and the other lone men.
    #[inline(always)]
    pub fn split(position: &Position, side: Side) -> (Self, Set) {
        let stacks = position.stacked[0] | position.stacked[1];
        let (black, white) = (position.men[0] as Set, position.men[1] as Set & !stacks);
        let (men, others) = if side == Side::Black { (black, white) } else { (white, black) };
        (Self { stacked: position.stacked, closed: position.closed as Set, men }, others)
    }

    /// Undoes [`Self::split`].
    #[inline(always)]
    pub fn position(&self, side: Side, others: Set, slice: Slice) -> Position {
        let (black, white) = if side == Side::Black { (self.men, others) } else { (others, self.men) };
        Position {
            men: [black.into(), (white | self.stacks()).into()],
            stacked: self.stacked,
            closed: self.closed.into(),
            hands: slice.hands,
            quiet_plies: slice.quiet_plies,
            turn: slice.turn,
            must_pass: slice.must_pass,
        }
    }

    pub fn transformed(&self, symmetry: &Symmetry) -> Self {
        let map = |set| symmetry.forth.of(set);
        Self { stacked: self.stacked.map(map), closed: map(self.closed), men: map(self.men) }
    }

    #[inline(always)]
    pub fn stacks(&self) -> Set {
        self.stacked[0] | self.stacked[1]
    }

    #[inline(always)]
    pub fn taken(&self) -> Set {
        self.stacks() | self.closed | self.men
    }
}

pub struct Row {
    pub frame: Frame,
    pub taken: Set,
    /// How many frames the row stands for.
    pub weight: u8,
}

pub struct Index {
    pub row_side: Side,
    pub rows: Vec<Row>,
    pub columns: usize,
    pub symmetries: Arc<[Symmetry]>,
    /// For each frame, by rank: its row, and the symmetry that takes that row's frame to it.
    homes: Vec<u32>,
    arrangements: Vec<Stacked>,
    /// The ways to close points, and then to place the row side's men.
    ways: [usize; 2],
    ranker: Ranker,
}

impl Index {
    /// `slice` has positions, and at most [`MAX_FRAMES`] frames.
    pub fn new(game: &Folk, slice: Slice, symmetries: Arc<[Symmetry]>) -> Self {
        Self::with_rows_of(slice.row_side(), game, slice, symmetries)
    }

    pub fn with_rows_of(row_side: Side, game: &Folk, slice: Slice, symmetries: Arc<[Symmetry]>) -> Self {
        let (men, others) = (slice.lone[row_side.index()], slice.lone[(!row_side).index()]);
        let unstacked = game.point_count() - slice.stacks;
        let open = unstacked - slice.closed;
        let arrangements = stacks::arrangements(&game.spec().start, slice.stacks, slice.above);
        let ways = [binomial(unstacked, slice.closed) as usize, binomial(open, men) as usize];
        let mut index = Self {
            row_side,
            rows: Vec::new(),
            columns: binomial(open - men, others) as usize,
            symmetries,
            homes: vec![UNSEEN; arrangements.len() * ways[0] * ways[1]],
            arrangements: arrangements.clone(),
            ways,
            ranker: Ranker::new(open - men, others),
        };
        let frames = arrangements.into_iter().flat_map(|stacked| {
            let stacks = stacked[0] | stacked[1];
            subsets(unstacked, slice.closed).flat_map(move |closed| {
                let closed = spread_around(Portable, closed, stacks);
                let place =
                    move |men| Frame { stacked, closed, men: spread_around(Portable, men, stacks | closed) };
                subsets(open, men).map(place)
            })
        });
        for (rank, frame) in frames.enumerate() {
            if index.homes[rank] == UNSEEN {
                index.add_row(frame);
            }
        }
        index
    }

    fn add_row(&mut self, frame: Frame) {
        let mut weight = 0;
        for (number, symmetry) in self.symmetries.iter().enumerate() {
            let rank = self.rank_frame(Portable, &frame.transformed(symmetry));
            if self.homes[rank] == UNSEEN {
                self.homes[rank] = (self.rows.len() * MAX_SYMMETRIES + number) as u32;
                weight += 1;
            }
        }
        self.rows.push(Row { frame, taken: frame.taken(), weight });
    }

    pub fn len(&self) -> usize {
        self.rows.len() * self.columns
    }

    #[inline(always)]
    fn rank_frame(&self, cpu: impl Cpu, frame: &Frame) -> usize {
        let stacks = frame.stacks();
        if stacks | frame.closed == 0 {
            return rank(frame.men);
        }
        let arrangement = self.arrangements.partition_point(|&other| other < frame.stacked);
        let closed = rank(squeeze_out(cpu, frame.closed, stacks));
        let men = rank(squeeze_out(cpu, frame.men, stacks | frame.closed));
        (arrangement * self.ways[0] + closed) * self.ways[1] + men
    }

    /// The row of `frame`, and the number of the symmetry that takes that row's frame to it.
    #[inline(always)]
    pub fn home(&self, cpu: impl Cpu, frame: &Frame) -> (usize, usize) {
        let home = self.homes[self.rank_frame(cpu, frame)] as usize;
        (home / MAX_SYMMETRIES, home % MAX_SYMMETRIES)
    }

    /// Numbers the position that has a given set of the other side's lone men around the row's frame.
    #[inline(always)]
    pub fn cells_of(&self, cpu: impl Cpu, row: usize) -> impl Fn(Set) -> usize {
        let (first, taken, halves) = (row * self.columns, self.rows[row].taken, self.ranker.halves());
        #[inline(always)]
        move |men| first + halves.rank(squeeze_out(cpu, men, taken))
    }

    /// The number of a position of this slice, or of the one with the colours exchanged.
    #[inline(always)]
    pub fn locate(&self, cpu: impl Cpu, position: &Position, is_recoloured: bool) -> usize {
        let (frame, others) =
            Frame::split(position, if is_recoloured { !self.row_side } else { self.row_side });
        let (row, symmetry) = self.home(cpu, &frame);
        self.cells_of(cpu, row)(self.symmetries[symmetry].back.of(others))
    }

    /// Visits the numbers of `position` and of its images: more than one where its frame is symmetric.
    #[inline(always)]
    pub fn for_each_image(&self, cpu: impl Cpu, position: &Position, mut visit: impl FnMut(usize)) {
        let (frame, others) = Frame::split(position, self.row_side);
        let (row, first) = self.home(cpu, &frame);
        let (Row { frame: home, weight, .. }, cell) = (&self.rows[row], self.cells_of(cpu, row));
        visit(cell(self.symmetries[first].back.of(others)));
        if usize::from(*weight) < self.symmetries.len() {
            for symmetry in
                self.symmetries[first + 1..].iter().filter(|other| home.transformed(other) == frame)
            {
                visit(cell(symmetry.back.of(others)));
            }
        }
    }

    /// The position that has the number `cell`. A `Listing` is quicker for many.
    pub fn position(&self, slice: Slice, cell: usize) -> Position {
        let (row, men) = (&self.rows[cell / self.columns], slice.lone[(!self.row_side).index()]);
        row.frame.position(
            self.row_side,
            spread_around(Portable, unrank(cell % self.columns, men), row.taken),
            slice,
        )
    }
}
