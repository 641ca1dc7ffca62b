//! Symmetries: the maps of a board onto itself that leave the rules as they are.

use super::{Point, Position};

/// Where each point goes.
pub type Permutation = Vec<Point>;

pub fn permuted(symmetry: &[Point], mut set: u128) -> u128 {
    let mut mapped = 0;
    while set != 0 {
        mapped |= 1 << symmetry[set.trailing_zeros() as usize];
        set &= set - 1;
    }
    mapped
}

impl Position {
    pub fn transformed(&self, symmetry: &[Point]) -> Self {
        let narrow = |set: u64| permuted(symmetry, set.into()) as u64;
        let men = self.men.map(|men| permuted(symmetry, men));
        Self { men, stacked: self.stacked.map(narrow), closed: permuted(symmetry, self.closed), ..*self }
    }
}
