//! From a board to the places of its weights in the linear evaluation.

use super::indexer::Indexer;
use super::lists;
use crate::othello::bits::Bits;
use crate::othello::board::Board;
use crate::othello::geometry::Geometry;

const MAX_LANES: usize = 64;
/// Each count (own moves, opponent's moves, empty squares) has this many weights.
const COUNT_VALUES: usize = 128;

pub struct Patterns<B: Bits> {
    pub indexer: Indexer<B::Lanes>,
    /// Where each lane's index 0 lies in a table of weights. Spare lanes share place 0.
    centres: [i32; MAX_LANES],
    used_lanes: usize,
    /// For each place in a table, its parameter. Mirror images of a pattern share one.
    parameters: Vec<u32>,
    parameter_count: usize,
}

impl<B: Bits> Patterns<B> {
    pub fn new(geometry: &Geometry<B>) -> Self {
        let fixed_places = 1 + 3 * COUNT_VALUES;
        let mut patterns = Self {
            indexer: Indexer::ternary([]),
            centres: [0; MAX_LANES],
            used_lanes: 0,
            parameters: (0..fixed_places as u32).collect(),
            parameter_count: fixed_places,
        };
        let lanes: Vec<_> = lists::of_sum(geometry)
            .into_iter()
            .flat_map(|squares| patterns.add(geometry, &squares))
            .collect();
        patterns.indexer = Indexer::ternary(lanes);
        // A vector load may read one weight past the last that is used.
        patterns.parameters.push(0);
        patterns
    }

    /// Returns the pattern's distinct images, which get a lane each.
    fn add(&mut self, geometry: &Geometry<B>, squares: &[u32]) -> Vec<Vec<u32>> {
        let first_place = self.parameters.len();
        let size = 3usize.pow(squares.len() as u32);
        let set_of = |squares: &[u32]| squares.iter().fold(B::NONE, |set, &square| set | B::square(square));
        let mut lanes: Vec<Vec<u32>> = Vec::new();
        let mut mirrored = squares.to_vec();
        for symmetry in 0..geometry.symmetries.len() {
            let image = geometry.transformed(squares, symmetry);
            if !lanes.iter().any(|lane| set_of(lane) == set_of(&image)) {
                lanes.push(image);
                self.centres[self.used_lanes] = (first_place + size / 2) as i32;
                self.used_lanes += 1;
            } else if set_of(&image) == set_of(squares) && image != squares {
                mirrored = image;
            }
        }
        // The mirror image of every index, built up one digit at a time.
        let mut images = vec![0];
        for square in &mirrored {
            let worth = 3usize.pow(squares.iter().take_while(|&other| other != square).count() as u32);
            images = (0..3).flat_map(|digit| images.iter().map(move |image| image + digit * worth)).collect();
        }
        for (index, image) in images.into_iter().enumerate() {
            if image < index {
                self.parameters.push(self.parameters[first_place + image]);
            } else {
                self.parameters.push(self.parameter_count as u32);
                self.parameter_count += 1;
            }
        }
        lanes
    }

    /// The number of independent weights in each phase.
    pub fn parameter_count(&self) -> usize {
        self.parameter_count
    }

    /// The parameter that each place in a table of weights holds.
    pub(super) fn table_layout(&self) -> &[u32] {
        &self.parameters
    }

    #[inline(always)]
    pub(super) fn centres(&self) -> &[i32] {
        &self.centres[..size_of::<B::Lanes>() / 2]
    }

    /// The places of the weights for the two move counts and the number of empty squares.
    #[inline(always)]
    pub(super) fn count_places(mobility: [i32; 2], empty_count: i32) -> [usize; 3] {
        let place = |kind: usize, count: i32| 1 + kind * COUNT_VALUES + count as usize % COUNT_VALUES;
        [place(0, mobility[0]), place(1, mobility[1]), place(2, empty_count)]
    }

    /// The parameters whose weights add up to the evaluation of `board`.
    #[inline(always)]
    pub fn parameters(&self, board: Board<B>, mobility: [i32; 2], empty_count: i32, found: &mut Vec<u32>) {
        let indices = self.indexer.indices(board);
        let lanes = self.centres.iter().zip(indices.as_ref()).take(self.used_lanes);
        let places = lanes.map(|(centre, &index)| (centre + i32::from(index)) as usize);
        found.extend(
            places.chain(Self::count_places(mobility, empty_count)).map(|place| self.parameters[place]),
        );
    }
}
