//! From a position to rows of the network's table.
//!
//! Each symmetry of the board has a row for each pattern, and one for each stack and closed point. All symmetries
//! share a row for the value of each feature, and one for each hand.

use std::array::from_fn;

use arrayvec::ArrayVec;

use super::patterns::{self, MAX_PATTERNS, PATTERN_POINTS};
use crate::container::{Payload, StoreError};
use crate::folk::Folk;
use crate::folk::eval::features::Feature;
use crate::folk::eval::{FEATURES, Features, STAGES};
use crate::folk::set::{MAX_POINTS, PerPoint, Set, points, set_of};
use crate::folk::state::{ENEMY, OWN, State};
use crate::game::{Permutation, Point, Rules};
use crate::network::SYMMETRIES;

/// The rows of one pattern, or those of the stacks and closed points.
const BLOCK: usize = 256;
/// The features and the hand.
const COUNTS: usize = FEATURES + 1;
/// Higher counts share the last row.
const VALUES: usize = 32;
/// These come first in the table.
const COMMON_ROWS: usize = STAGES * 2 * COUNTS * VALUES;

const _: () = assert!(3usize.pow(PATTERN_POINTS as u32) <= BLOCK && 4 * MAX_POINTS <= BLOCK);

type Rows = ArrayVec<[u32; SYMMETRIES], { MAX_PATTERNS + MAX_POINTS }>;

#[derive(Clone)]
pub struct Inputs {
    /// A board with fewer than eight repeats them, each time with a table of its own.
    symmetries: Vec<Permutation>,
    patterns: Vec<Set>,
    /// What a man adds to the index of each pattern in each symmetry, counting in threes.
    digits: Box<PerPoint<[u8; MAX_PATTERNS * SYMMETRIES]>>,
    /// Where each symmetry sees a point.
    places: Box<PerPoint<[Point; SYMMETRIES]>>,
    /// Where each symmetry's blocks begin: one for each pattern, and then that of the marked points.
    first_rows: [u32; SYMMETRIES],
}

impl Inputs {
    /// With the patterns that a new network starts from.
    pub fn usual(game: &Folk) -> Self {
        let symmetries = game.symmetries();
        Self::new(symmetries[..symmetries.len().min(SYMMETRIES)].to_vec(), patterns::choose(game))
    }

    fn new(symmetries: Vec<Permutation>, patterns: Vec<Set>) -> Self {
        let mut digits = Box::new(PerPoint::new(|_| [0; MAX_PATTERNS * SYMMETRIES]));
        let mut places = Box::<PerPoint<[Point; SYMMETRIES]>>::default();
        for (symmetry, permutation) in (0..SYMMETRIES).zip(symmetries.iter().cycle()) {
            (0..).zip(permutation).for_each(|(place, &point)| places[point][symmetry] = place);
            for (number, &pattern) in patterns.iter().enumerate() {
                for (digit, place) in (0..).zip(points(pattern)) {
                    digits[permutation[usize::from(place)]][number * SYMMETRIES + symmetry] = 3u8.pow(digit);
                }
            }
        }
        let first_rows = from_fn(|symmetry| {
            (COMMON_ROWS + symmetry / symmetries.len() * (patterns.len() + 1) * BLOCK) as u32
        });
        Self { symmetries, patterns, digits, places, first_rows }
    }

    pub fn decode(game: &Folk, payload: &mut Payload) -> Result<Self, StoreError> {
        let [symmetries, patterns] = payload.take()?.map(usize::from);
        let size = usize::from(game.point_count());
        let symmetries: Vec<_> = payload.bytes(symmetries * size)?.chunks(size).map(Vec::from).collect();
        let mut patterns = vec![0; patterns];
        payload.fill(&mut patterns, Set::from_le_bytes)?;
        let fits =
            |&pattern: &Set| pattern & !game.board.all == 0 && points(pattern).count() <= PATTERN_POINTS;
        let is_possible = (1..=SYMMETRIES).contains(&symmetries.len())
            && symmetries.iter().all(|permutation| set_of(permutation.iter().copied()) == game.board.all)
            && patterns.len() <= MAX_PATTERNS
            && patterns.iter().all(fits);
        is_possible
            .then(|| Self::new(symmetries, patterns))
            .ok_or(StoreError::Damaged("a pattern is impossible"))
    }

    pub fn encode(&self, bytes: &mut Vec<u8>) {
        bytes.extend([self.symmetries.len() as u8, self.patterns.len() as u8]);
        bytes.extend(self.symmetries.concat());
        bytes.extend(self.patterns.iter().flat_map(|pattern| pattern.to_le_bytes()));
    }

    pub fn row_count(&self) -> usize {
        self.first_rows[SYMMETRIES - 1] as usize + (self.patterns.len() + 1) * BLOCK
    }

    /// The rows that all symmetries sum.
    #[inline(always)]
    pub fn common_rows(game: &Folk, state: &State, features: &Features) -> [u32; 2 * COUNTS] {
        let mut rows = [0; 2 * COUNTS];
        for whose in [OWN, ENEMY] {
            for feature in 0..FEATURES {
                rows[whose * COUNTS + feature] = features[whose][feature] as u32;
            }
            rows[whose * COUNTS + FEATURES] = state.hands[whose].into();
        }
        // The enemy has the tempo when the side to move must pass.
        rows[ENEMY * COUNTS + Feature::Tempo as usize] = state.must_pass.into();
        let first = game.stage(state) * 2 * COUNTS;
        for (count, row) in rows.iter_mut().enumerate() {
            *row = ((first + count) * VALUES) as u32 + (*row).min(VALUES as u32 - 1);
        }
        rows
    }

    /// Calls `with` on each symmetry's own rows. A move changes a third of the patterns or more, so nothing
    /// would be gained by updating them.
    #[inline(always)]
    pub fn with_rows<T>(
        &self,
        game: &Folk,
        state: &State,
        with: impl FnOnce(&[[u32; SYMMETRIES]]) -> T,
    ) -> T {
        // The digit 1 is the mover's where the sides are alike, and elsewhere Black's.
        let first = if game.treats_sides_alike { OWN } else { state.turn.index() };
        let (ones, twos) = (self.indices(state.men[first]), self.indices(state.men[1 - first]));
        let (mut rows, count) = ([[0; SYMMETRIES]; MAX_PATTERNS], self.patterns.len());
        for pattern in 0..MAX_PATTERNS {
            for symmetry in 0..SYMMETRIES {
                let index = ones[pattern * SYMMETRIES + symmetry] + 2 * twos[pattern * SYMMETRIES + symmetry];
                rows[pattern][symmetry] =
                    self.first_rows[symmetry] + (pattern * BLOCK) as u32 + u32::from(index);
            }
        }
        let all_rows;
        with(if state.stacks() | state.closed == 0 {
            &rows[..count]
        } else {
            all_rows = self.with_marked_points(&rows[..count], state);
            &all_rows
        })
    }

    #[inline(always)]
    fn indices(&self, men: Set) -> [u8; MAX_PATTERNS * SYMMETRIES] {
        let mut indices = [0; MAX_PATTERNS * SYMMETRIES];
        for man in points(men) {
            let digits = &self.digits[man];
            for place in 0..MAX_PATTERNS * SYMMETRIES {
                indices[place] += digits[place];
            }
        }
        indices
    }

    fn with_marked_points(&self, pattern_rows: &[[u32; SYMMETRIES]], state: &State) -> Rows {
        let (mut rows, block) = (Rows::new(), (self.patterns.len() * BLOCK) as u32);
        rows.extend(pattern_rows.iter().copied());
        for point in points(state.stacks() | state.closed) {
            // Zero for a closed point.
            let height = ((state.stacked[0] >> point & 1) + 2 * (state.stacked[1] >> point & 1)) as u32;
            let place = self.places[point];
            rows.push(from_fn(|symmetry| {
                self.first_rows[symmetry] + block + 4 * u32::from(place[symmetry]) + height
            }));
        }
        rows
    }
}
