//! The ways to map a board onto itself that leave the rules as they are.

use std::collections::BTreeSet;

use super::Folk;
use super::army::Army;
use super::board::Line;
use super::set::{Set, bit, contains, permuted, points};
use crate::game::{Permutation, Point, Side};

/// A star of lines has a symmetry for every order of its rays, so the search is cut off.
pub const MAX_SYMMETRIES: usize = 64;
const MAX_TRIES: u32 = 200_000;

impl Folk {
    pub(super) fn find_symmetries(&self) -> Vec<Permutation> {
        let identity: Permutation = points(self.board.all).collect();
        let mut search =
            Search { game: self, symmetry: identity.clone(), found: vec![identity], tries_left: MAX_TRIES };
        search.extend(0, 0);
        search.found
    }

    fn is_kept_by(&self, symmetry: &[Point]) -> bool {
        let keeps_line = |line: &Line| {
            let again = line.points().first().filter(|_| line.is_ring());
            let image = line.points().iter().chain(again).map(|&point| symmetry[usize::from(point)]);
            self.board.lines().binary_search(&Line::new(image.collect())).is_ok()
        };
        let start = &self.spec.start;
        self.board.lines().iter().all(keeps_line)
            && start.stacked.iter().all(|&digits| permuted(symmetry, digits) == digits)
            && Side::BOTH.into_iter().all(|side| self.army(side).is_kept_by(symmetry))
    }
}

impl Army {
    fn is_kept_by(&self, symmetry: &[Point]) -> bool {
        let image = |set| permuted(symmetry, set);
        let keeps_family = |sets: &BTreeSet<Set>| sets.iter().all(|&set| sets.contains(&image(set)));
        self.rules.regions().into_iter().all(|(_, region)| image(region) == region)
            && self.rules.families().into_iter().all(|(_, sets)| keeps_family(sets))
            && self.gait.is_kept_by(symmetry)
            && self.jumps.as_ref().is_none_or(|jumps| jumps.ways.is_kept_by(symmetry))
            && self.leaps.as_ref().is_none_or(|leaps| leaps.ways.is_kept_by(symmetry))
    }
}

/// Tries every map that keeps neighbours together, growing it along the lines.
struct Search<'a> {
    game: &'a Folk,
    symmetry: Permutation,
    found: Vec<Permutation>,
    tries_left: u32,
}

impl Search<'_> {
    fn extend(&mut self, mapped: Set, used: Set) {
        let board = &self.game.board;
        let rest = board.all ^ mapped;
        let Some(point) = points(rest & board.around(mapped)).chain(points(rest)).next() else {
            if self.symmetry != self.found[0] && self.game.is_kept_by(&self.symmetry) {
                self.found.push(self.symmetry.clone());
            }
            return;
        };
        let neighbours = permuted(&self.symmetry, board.neighbours[point] & mapped);
        for image in points(board.all).filter(|&image| !contains(used, image)) {
            let fits = board.neighbours[image] & used == neighbours
                && board.neighbours[image].count_ones() == board.neighbours[point].count_ones();
            if fits && self.tries_left > 0 && self.found.len() < MAX_SYMMETRIES {
                self.tries_left -= 1;
                self.symmetry[usize::from(point)] = image;
                self.extend(mapped | bit(point), used | bit(image));
            }
        }
    }
}
