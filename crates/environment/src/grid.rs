//! Positions as arrays of small numbers that lie as the board is drawn.

use qiju_core::game::{Cell, Family, ImpossiblePosition, Layout, Point, Position, Side};
use qiju_core::variant::Variant;

/// Black's and White's men in hand, the plies since a capture, and 1 for a pass that is due.
pub type Counts = [i32; 4];

#[derive(Debug, thiserror::Error)]
pub enum ArrayError {
    #[error("expected cells in [-4, -3, -2, -1, 0, 1, 2], found {0}")]
    Cell(i8),
    #[error("Othello has no stacks")]
    Stack,
    #[error("expected turns in [-1, 1], found {0}")]
    Turn(i8),
    #[error("this game has no men in hand")]
    Hands,
    #[error("the counts {0:?} are none of this game's")]
    Counts(Counts),
    #[error(transparent)]
    Impossible(#[from] ImpossiblePosition),
}

const ONES: u64 = 0x0101_0101_0101_0101;

/// Up to eight points that follow each other both in a bitboard and in a row.
struct Run {
    point: Point,
    cell: usize,
    length: usize,
}

pub struct Grid {
    /// Rows and columns.
    pub shape: [usize; 2],
    cells: [u16; 128],
    runs: Vec<Run>,
}

/// 1 for Black and -1 for White.
#[inline]
pub fn sign(side: Side) -> i8 {
    if side == Side::Black { 1 } else { -1 }
}

/// The black and the white men among `length` cells, if there is nothing else.
#[inline]
fn lone_men(cells: &[i8], length: usize) -> Option<[u8; 2]> {
    let bytes = cells
        .first_chunk::<8>()
        .copied()
        .unwrap_or_else(|| std::array::from_fn(|at| cells.get(at).copied().unwrap_or(0)));
    let word = u64::from_le_bytes(bytes.map(i8::cast_unsigned)) & u64::MAX >> (64 - 8 * length);
    let (men, white) = (word & ONES, word >> 7 & ONES);
    let packed = |bits: u64| (bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    (word == men | (white * 0xff)).then(|| [packed(men ^ white), packed(white)])
}

impl Grid {
    pub fn new(layout: &Layout) -> Self {
        let shape = [layout.height(), layout.width()].map(usize::from);
        let (mut cells, mut runs) = ([0; 128], Vec::<Run>::new());
        for point in layout.points() {
            let place = layout.place(point);
            let cell = usize::from(place.row) * shape[1] + usize::from(place.column);
            cells[usize::from(point)] = cell as u16;
            match runs.last_mut() {
                Some(run)
                    if run.length < 8
                        && (run.point + run.length as u8, run.cell + run.length) == (point, cell) =>
                {
                    run.length += 1;
                }
                _ => runs.push(Run { point, cell, length: 1 }),
            }
        }
        Self { shape, cells, runs }
    }

    pub fn size(&self) -> usize {
        self.shape[0] * self.shape[1]
    }

    /// Calls `visit` with the cell of each of `points`.
    #[inline]
    pub(crate) fn for_each_cell(&self, points: u128, mut visit: impl FnMut(usize)) {
        for (half, first) in [(points as u64, 0), ((points >> 64) as u64, 64)] {
            qiju_core::folk::points(half).for_each(|point| visit(self.cell(first + point)));
        }
    }

    /// Writes 1 to the cell of each of `points`, a run at a time. `cells` are zero before.
    #[inline]
    pub(crate) fn mark(&self, points: u128, cells: &mut [u8]) {
        for run in &self.runs {
            let bits = u64::from((points >> run.point) as u8 & u8::MAX >> (8 - run.length));
            let spread = (bits * ONES) & 0x8040_2010_0804_0201;
            let bytes = ((spread + 0x7f * ONES) >> 7 & ONES).to_le_bytes();
            // Runs come in the order of their cells, so the zeros past this one overwrite nothing.
            match cells[run.cell..].first_chunk_mut() {
                Some(word) => *word = bytes,
                None => cells[run.cell..][..run.length].copy_from_slice(&bytes[..run.length]),
            }
        }
    }

    #[inline]
    pub(crate) fn cell(&self, point: Point) -> usize {
        self.cells[usize::from(point) % 128].into()
    }

    /// The cell that each becomes under a symmetry. Places that are no point stay.
    pub fn images(&self, layout: &Layout, symmetry: &[Point]) -> Vec<usize> {
        let mut images: Vec<_> = (0..self.size()).collect();
        layout.points().for_each(|point| images[self.cell(point)] = self.cell(symmetry[usize::from(point)]));
        images
    }

    /// `cells` are zero before.
    pub fn write(&self, position: &Position, cells: &mut [i8]) -> Counts {
        let [ones, twos] = position.stacked.map(u128::from);
        for (points, worth) in
            [(position.men[0], 1), (position.men[1], -1), (ones, -1), (twos, -2), (position.closed, 2)]
        {
            self.for_each_cell(points, |cell| cells[cell] += worth);
        }
        let [black, white] = position.hands.map(i32::from);
        [black, white, position.quiet_plies.into(), position.must_pass.into()]
    }

    pub fn read(
        &self,
        variant: &Variant,
        cells: &[i8],
        turn: i8,
        counts: Counts,
    ) -> Result<Position, ArrayError> {
        let side = Side::BOTH.into_iter().find(|&side| sign(side) == turn);
        let mut position = Position { turn: side.ok_or(ArrayError::Turn(turn))?, ..Position::default() };
        for run in &self.runs {
            match lone_men(&cells[run.cell..], run.length) {
                Some(men) => (0..2).for_each(|side| position.men[side] |= u128::from(men[side]) << run.point),
                None => read_singly(variant, &cells[run.cell..][..run.length], run.point, &mut position)?,
            }
        }
        if counts != [0; 4] {
            read_counts(variant, counts, &mut position)?;
        }
        variant.check(&position)?;
        Ok(position)
    }
}

#[cold]
fn read_singly(
    variant: &Variant,
    cells: &[i8],
    first: Point,
    position: &mut Position,
) -> Result<(), ArrayError> {
    for (point, &value) in (first..).zip(cells) {
        let cell = match value {
            -4..=-2 if variant.spec().family == Family::Othello => return Err(ArrayError::Stack),
            -4..=-2 => Cell::Stack(value.unsigned_abs()),
            -1 => Cell::Man(Side::White),
            0 => Cell::Empty,
            1 => Cell::Man(Side::Black),
            2 => Cell::Closed,
            _ => return Err(ArrayError::Cell(value)),
        };
        position.put(point, cell);
    }
    Ok(())
}

fn read_counts(variant: &Variant, counts: Counts, position: &mut Position) -> Result<(), ArrayError> {
    let (spec, [black, white, quiet_plies, must_pass]) = (variant.spec(), counts);
    if !spec.has_hands && [black, white] != [0; 2] {
        return Err(ArrayError::Hands);
    }
    let fits =
        (quiet_plies == 0 || spec.has_quiet_limit) && (must_pass == 0 || must_pass == 1 && spec.has_hands);
    let (Ok(black), Ok(white), Ok(quiet_plies), true) =
        (black.try_into(), white.try_into(), quiet_plies.try_into(), fits)
    else {
        return Err(ArrayError::Counts(counts));
    };
    (position.hands, position.quiet_plies, position.must_pass) =
        ([black, white], quiet_plies, must_pass == 1);
    Ok(())
}
