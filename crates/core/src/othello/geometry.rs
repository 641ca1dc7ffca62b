//! What follows from the shape of a board.

use std::array::from_fn;
use std::sync::Arc;

use super::bits::Bits;
use super::board::Board;
use super::kernel::{self, Lines};
use super::shape::{self, Standard, ray, set_of};
use crate::cpu::Cpu;
use crate::game::{Layout, Permutation, Place, Point};

#[derive(Clone)]
pub struct Geometry<B> {
    /// Blocked squares keep their place in it.
    pub layout: Layout,
    /// Which built-in board this is, if any.
    pub standard: Option<Standard>,
    pub symmetries: Vec<Permutation>,
    pub squares: B,
    pub square_count: i32,
    /// For each axis, the squares at an end of their line: they cannot be turned along it.
    pub line_ends: [B; 4],
    /// The squares that can never be turned.
    pub corners: B,
    /// The squares at an end of some line.
    pub edges: B,
    /// The squares that touch a corner.
    pub beside_corners: B,
    neighbours: [B; 128],
    /// The squares that share a line with each, with no hole between.
    in_sight: [B; 128],
    quarters: [B; 4],
    quadrants: [B; 128],
    /// The kernels of a shape that fits no grid.
    lines: Option<Arc<Lines>>,
}

impl<B: Bits> Geometry<B> {
    /// `places` are in reading order. Those that do not fit its grid need the wider `B`.
    pub fn new(places: &[Place]) -> Self {
        let (layout, fits) = (shape::number::<B>(places), shape::fits_grid::<B>(places.iter().copied()));
        assert!(fits || B::BITS > 64);
        let (squares, lines) = (set_of(layout.points()), (!fits).then(|| Arc::new(Lines::new(&layout))));
        Self { standard: Standard::of(&layout), ..Self::of_squares(layout, squares, lines) }
    }

    /// The same board with holes at `blocked`. The kernels need no change: no disc ever stands in a hole,
    /// so it stops a run.
    pub fn without(&self, blocked: u128) -> Self {
        Self::of_squares(self.layout.clone(), self.squares.widen() & !blocked, self.lines.clone())
    }

    fn of_squares(layout: Layout, all: u128, lines: Option<Arc<Lines>>) -> Self {
        let squares = B::narrow(all);
        let (mut line_ends, mut quarters) = ([B::NONE; 4], [B::NONE; 4]);
        let (mut neighbours, mut in_sight) = ([B::NONE; 128], [B::NONE; 128]);
        for square in squares.squares() {
            for (way, axis) in (0..8).map(|direction| (direction / 4, direction % 4)) {
                let ray = || ray(&layout, all, square as Point, way, axis);
                in_sight[square as usize] |= B::narrow(set_of(ray()));
                match ray().next() {
                    Some(next) => neighbours[square as usize] |= B::square(next.into()),
                    None => line_ends[axis] |= B::square(square),
                }
            }
            let Place { column, row } = layout.place(square as Point);
            quarters[usize::from(2 * column / layout.width() + 2 * (2 * row / layout.height()))] |=
                B::square(square);
        }
        let quadrant = |square| quarters.into_iter().find(|quarter| quarter.widen() >> square & 1 == 1);
        let corners = line_ends.iter().fold(squares, |corners, &ends| corners & ends);
        let around_corners = corners.squares().fold(B::NONE, |set, corner| set | neighbours[corner as usize]);
        Self {
            standard: None,
            symmetries: shape::symmetries::<B>(&layout, all),
            layout,
            squares,
            square_count: squares.count(),
            line_ends,
            corners,
            edges: line_ends.iter().fold(B::NONE, |edges, &ends| edges | ends),
            beside_corners: around_corners & !corners,
            neighbours,
            in_sight,
            quarters,
            quadrants: from_fn(|square| quadrant(square).unwrap_or(B::NONE)),
            lines,
        }
    }

    /// A constant for the narrow boards, which always fit their grid.
    #[inline(always)]
    fn lines(&self) -> Option<&Lines> {
        if B::BITS > 64 { self.lines.as_deref() } else { None }
    }

    #[inline(always)]
    pub fn moves(&self, cpu: impl Cpu, Board { own, other }: Board<B>, empties: B) -> B {
        match self.lines() {
            None => kernel::move_targets(cpu, own, other) & empties,
            Some(lines) => B::narrow(lines.moves(cpu, own.widen(), other.widen(), empties.widen())),
        }
    }

    /// The discs that a move on `square` turns; none if the move is illegal.
    #[inline(always)]
    pub fn flips(&self, cpu: impl Cpu, Board { own, other }: Board<B>, square: u32) -> B {
        match self.lines() {
            None => kernel::flips(cpu, own, other, square),
            Some(lines) => B::narrow(lines.flips(cpu, own.widen(), other.widen(), square)),
        }
    }

    /// How many discs a move on the only empty square turns.
    #[inline(always)]
    pub fn last_flip_count(&self, cpu: impl Cpu, board: Board<B>, square: u32) -> i32 {
        if B::BITS > 64 {
            return self.flips(cpu, board, square).count();
        }
        kernel::last_flip_count((board.own & self.in_sight[square as usize % 64]).widen() as u64, square)
    }

    #[inline(always)]
    pub fn play(&self, cpu: impl Cpu, board: Board<B>, square: u32) -> Board<B> {
        board.turned(square, self.flips(cpu, board, square))
    }

    #[inline(always)]
    pub fn neighbours(&self, square: u32) -> B {
        self.neighbours[square as usize % 128]
    }

    /// The squares that touch one of `squares`, and perhaps bits that are no square.
    #[inline(always)]
    pub fn adjacent(&self, squares: B) -> B {
        match self.lines() {
            None => squares.adjacent_on_grid(),
            Some(_) => self.all_neighbours(squares),
        }
    }

    #[cold]
    #[inline(never)]
    fn all_neighbours(&self, squares: B) -> B {
        squares.squares().fold(B::NONE, |set, square| set | self.neighbours(square))
    }

    /// Some of the discs among `discs`, all of one colour, that no sequence of moves can turn.
    #[inline(always)]
    pub fn stable(&self, cpu: impl Cpu, discs: B, empties: B) -> B {
        let mut stable = B::NONE;
        loop {
            let more = self.more_stable(cpu, discs, empties, stable);
            if more == stable || self.lines().is_some() {
                return more;
            }
            stable = more;
        }
    }

    /// As many of those as are quickly found, given some of either colour that are `known`.
    #[inline(always)]
    pub fn more_stable(&self, cpu: impl Cpu, discs: B, empties: B, known: B) -> B {
        match self.lines() {
            None => kernel::more_stable(cpu, &self.line_ends, discs, empties, known),
            Some(lines) => {
                B::narrow(lines.stable(cpu, self.line_ends.map(B::widen), discs.widen(), empties.widen()))
            }
        }
    }

    /// The quarter of the board that `square` lies in.
    #[inline(always)]
    pub fn quadrant(&self, square: u32) -> B {
        self.quadrants[square as usize % 128]
    }

    /// The quadrants that hold an odd number of `empties`: who moves there may also move there last.
    #[inline(always)]
    pub fn odd_quadrants(&self, empties: B) -> B {
        let mut odd = B::NONE;
        for quadrant in self.quarters {
            odd |= if (quadrant & empties).count() % 2 == 1 { quadrant } else { B::NONE };
        }
        odd
    }

    /// Where each of `squares` goes under the symmetry with that number; number 0 changes nothing.
    pub fn transformed(&self, squares: &[u32], symmetry: usize) -> Vec<u32> {
        squares.iter().map(|&square| self.symmetries[symmetry][square as usize].into()).collect()
    }
}

#[cfg(test)]
impl<B: Bits> From<Standard> for Geometry<B> {
    fn from(standard: Standard) -> Self {
        Self::new(&Vec::from_iter(standard.places()))
    }
}
