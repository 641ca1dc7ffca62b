//! One key for a position and all its images under the board's symmetries.

use qiju_core::folk::Folk;
use qiju_core::game::{Permutation, Point, Position, Rules};
use xxhash_rust::xxh3::xxh3_128;

/// A hash of 96 bits. Among a billion positions, two share one with a chance of less than 10^-11.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Class(pub [u32; 3]);

const PLANES: usize = 5;

/// Zobrist hashing of all images at once, eight points at a time.
pub struct Classes {
    symmetries: usize,
    /// In each plane.
    bytes: usize,
    /// By plane, byte, that byte's value and symmetry.
    keys: Vec<u128>,
}

/// A list that was cut short is no group, and would give the images of a position different keys.
fn is_group(symmetries: &[Permutation]) -> bool {
    let holds_product = |first: &Permutation, second: &Permutation| {
        symmetries.contains(&first.iter().map(|&point| second[usize::from(point)]).collect())
    };
    symmetries.iter().all(|first| symmetries.iter().all(|second| holds_product(first, second)))
}

impl Classes {
    pub fn new(rules: &Folk) -> Self {
        let all = rules.symmetries();
        let symmetries = if is_group(all) { all } else { &all[..1] };
        let bytes = all[0].len().div_ceil(8);
        let mut keys = Vec::new();
        for (plane, byte) in (0..PLANES as u8).flat_map(|plane| (0..bytes).map(move |byte| (plane, byte))) {
            let first = keys.len();
            keys.resize(first + symmetries.len(), 0);
            for point in 8 * byte..8 * byte + 8 {
                let key = |image: &Point| xxh3_128(&[plane, *image]);
                let own: Vec<_> = symmetries.iter().map(|images| images.get(point).map_or(0, key)).collect();
                let with_point: Vec<_> =
                    keys[first..].iter().zip(own.iter().cycle()).map(|(rest, own)| rest ^ own).collect();
                keys.extend(with_point);
            }
        }
        Self { symmetries: symmetries.len(), bytes, keys }
    }

    pub fn of(&self, position: &Position) -> Class {
        let Position { men, stacked, closed, hands, quiet_plies, turn, must_pass } = *position;
        let mut rows = arrayvec::ArrayVec::<&[u128], { PLANES * 16 }>::new();
        for (plane, set) in [men[0], men[1], stacked[0].into(), stacked[1].into(), closed].iter().enumerate()
        {
            if *set != 0 {
                for (byte, &value) in set.to_le_bytes()[..self.bytes].iter().enumerate() {
                    let row = (plane * self.bytes + byte) << 8 | usize::from(value);
                    rows.push(&self.keys[row * self.symmetries..][..self.symmetries]);
                }
            }
        }
        let image = |symmetry: usize| rows.iter().fold(0, |key, row| key ^ row[symmetry]);
        let board = (0..self.symmetries).map(image).fold(u128::MAX, u128::min);
        let [few, many] = quiet_plies.to_le_bytes();
        let key = board ^ xxh3_128(&[hands[0], hands[1], few, many, turn as u8, must_pass.into()]);
        Class([key as u32, (key >> 32) as u32, (key >> 64) as u32])
    }
}
