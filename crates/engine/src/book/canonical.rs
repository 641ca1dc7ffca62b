//! The least of a position's mirror images, by look-ups of a byte of the board at a time.

use qiju_core::game::{Permutation, Position, permuted};
use smallvec::SmallVec;

pub struct Canonical {
    symmetries: usize,
    /// For each byte of a set of points and each of its values, the image under each symmetry.
    images: Vec<u128>,
}

impl Canonical {
    pub fn new(symmetries: &[Permutation], set_bytes: usize) -> Self {
        let sets = (0..set_bytes).flat_map(|byte| (0..256_u128).map(move |value| value << (8 * byte)));
        let image = |set: u128, symmetry: &Permutation| {
            permuted(symmetry, set & u128::MAX >> (128 - symmetry.len().min(128)))
        };
        let images = sets.flat_map(|set| symmetries.iter().map(move |symmetry| image(set, symmetry)));
        Self { symmetries: symmetries.len(), images: images.collect() }
    }

    /// For each byte of `set`, its images.
    fn rows(&self, set: u128) -> impl Iterator<Item = &[u128]> {
        let tables = self.images.chunks_exact(256 * self.symmetries).zip(set.to_le_bytes());
        tables.map(|(table, value)| &table[usize::from(value) * self.symmetries..][..self.symmetries])
    }

    fn transformed(&self, set: u128, symmetry: usize) -> u128 {
        if set == 0 { 0 } else { self.rows(set).fold(0, |image, row| image | row[symmetry]) }
    }

    /// By Black's men, then White's, the closed points and the stacks.
    pub fn least(&self, position: &Position) -> Position {
        let mut blacks = SmallVec::<[u128; 16]>::from_elem(0, self.symmetries);
        for row in self.rows(position.men[0]) {
            blacks.iter_mut().zip(row).for_each(|(image, part)| *image |= part);
        }
        let black = blacks.iter().copied().min().unwrap_or(position.men[0]);
        let images = (0..self.symmetries).filter(|&symmetry| blacks[symmetry] == black).map(|symmetry| {
            let stacked = position.stacked.map(|digits| self.transformed(digits.into(), symmetry) as u64);
            (
                self.transformed(position.men[1], symmetry),
                self.transformed(position.closed, symmetry),
                stacked,
            )
        });
        let (white, closed, stacked) = images.min().expect("the identity is a symmetry");
        Position { men: [black, white], closed, stacked, ..*position }
    }
}
