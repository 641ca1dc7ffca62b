//! The shape of a board: how its squares are numbered, the lines through them, and its symmetries.

use super::bits::Bits;
use crate::container::stable_hash;
use crate::game::{Cell, Layout, Permutation, Place, Point, Side, permuted};

pub const MAX_SQUARES: usize = 128;

/// The most rotations and reflections that a shape has.
pub const SYMMETRIES: usize = 8;

/// A step along each axis, towards higher squares, in the order of [`Bits::STEPS`].
pub const AXES: [(i8, i8); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

/// The board of a built-in game: a square, perhaps with its corners cut off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standard {
    pub size: u8,
    /// How many diagonals are missing at each corner.
    pub cut: u8,
}

impl Standard {
    pub const OCTAGON: Self = Self { size: 10, cut: 2 };
    const ALL: [Self; 5] = [Self::plain(4), Self::plain(6), Self::plain(8), Self::plain(10), Self::OCTAGON];

    pub const fn plain(size: u8) -> Self {
        Self { size, cut: 0 }
    }

    pub fn of(layout: &Layout) -> Option<Self> {
        let places = || layout.points().map(|point| layout.place(point));
        Self::ALL
            .into_iter()
            .find(|standard| standard.size == layout.size() && standard.places().eq(places()))
    }

    /// In reading order.
    pub fn places(self) -> impl Iterator<Item = Place> {
        let inward = move |at: u8| at.min(self.size - 1 - at);
        let grid =
            (0..self.size).flat_map(move |row| (0..self.size).map(move |column| Place { column, row }));
        grid.filter(move |place| inward(place.column) + inward(place.row) >= self.cut)
    }

    /// What stands on `place` at the usual start.
    pub fn start(self, Place { column, row }: Place) -> Cell {
        let is_central = |at: u8| at == self.size / 2 || at + 1 == self.size / 2;
        match is_central(column) && is_central(row) {
            true => Cell::Man(if column == row { Side::White } else { Side::Black }),
            false => Cell::Empty,
        }
    }

    /// Of the game from the usual start. Stored weights and books carry it.
    pub fn rules_hash(self, misere: bool) -> u64 {
        stable_hash(format!("othello size {} cut {} misere {misere}", self.size, self.cut).as_bytes())
    }
}

/// Whether `places` lie on the grid of `B`, where a step along an axis is a shift.
pub fn fits_grid<B: Bits>(places: impl IntoIterator<Item = Place>) -> bool {
    places.into_iter().all(|place| u32::from(place.column.max(place.row)) < B::WIDTH)
}

/// Numbers `places`, which are in reading order: as on the grid of `B` if they fit it, or else without gaps.
pub fn number<B: Bits>(places: &[Place]) -> Layout {
    assert!(places.len() <= B::BITS as usize);
    match fits_grid::<B>(places.iter().copied()) {
        true => Layout::new(places.iter().map(|&place| (place.row * B::WIDTH as u8 + place.column, place))),
        false => Layout::new((0..).zip(places.iter().copied())),
    }
}

pub fn set_of(points: impl Iterator<Item = Point>) -> u128 {
    points.fold(0, |set, point| set | 1 << point)
}

/// The squares that follow `from` along `axis`, towards higher (`way` 0) or lower (1) ones, until one
/// is not among `squares`.
pub fn ray(
    layout: &Layout,
    squares: u128,
    from: Point,
    way: usize,
    axis: usize,
) -> impl Iterator<Item = Point> {
    let ((across, down), sign) = (AXES[axis], [1, -1][way]);
    let next = move |&point: &Point| {
        let Place { column, row } = layout.place(point);
        let (column, row) = (column.checked_add_signed(sign * across)?, row.checked_add_signed(sign * down)?);
        layout.point_at(Place { column, row }).filter(|&next| squares >> next & 1 == 1)
    };
    std::iter::successors(next(&from), next)
}

/// The rotations and reflections of the board that map `squares` onto themselves: one, two, four or
/// eight. Weights depend on their order.
pub fn symmetries<B: Bits>(layout: &Layout, squares: u128) -> Vec<Permutation> {
    let permutation = |flags: usize| {
        let mirrored = |at: u8, end: u8, flag: usize| if flags & flag == 0 { at } else { end - 1 - at };
        let mut images: Permutation = (0..B::BITS).map(|square| square as Point).collect();
        for point in layout.points() {
            let Place { column, row } = layout.place(point);
            let (column, row) = (mirrored(column, layout.width(), 1), mirrored(row, layout.height(), 2));
            let image =
                if flags & 4 == 0 { Place { column, row } } else { Place { column: row, row: column } };
            images[usize::from(point)] = layout.point_at(image)?;
        }
        Some(images)
    };
    let mut found = Vec::new();
    for images in (0..SYMMETRIES).filter_map(permutation) {
        // A reflection changes nothing on a board that is one line.
        if permuted(&images, squares) == squares && !found.contains(&images) {
            found.push(images);
        }
    }
    found
}
