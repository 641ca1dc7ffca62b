//! Patterns for a shape that has no list of its own: runs along its lines and compact patches, chosen
//! greedily so that every square is seen, and those near corners and edges most often.
//!
//! Files of the linear evaluation do not hold their patterns, so a change here needs a new format version.

use std::cmp::Reverse;

use crate::game::Point;
use crate::othello::bits::Bits;
use crate::othello::geometry::Geometry;
use crate::othello::shape::{SYMMETRIES, ray};

pub const MOST_MOVE_SQUARES: usize = 12;
/// At this squared distance from a region's anchor, a square counts half.
const HALF_WAY: u64 = 32;

/// The patterns around one part of the board. With their mirror images, a board's regions are eight.
#[derive(Clone, Default)]
pub struct Region {
    pub discs: Vec<Vec<u32>>,
    /// The squares on which each side's legal moves are looked at.
    pub moves: Vec<u32>,
}

struct Survey<'a, B> {
    geometry: &'a Geometry<B>,
}

/// Each region has `count` patterns of discs.
pub fn regions<B: Bits>(geometry: &Geometry<B>, count: usize) -> Vec<Region> {
    let survey = Survey { geometry };
    let anchors = survey.anchors(SYMMETRIES / geometry.symmetries.len());
    let mut regions = vec![Region::default(); anchors.len()];

    // With few symmetries there are many tables to learn, so they are smaller.
    let candidates = survey.candidates(if anchors.len() > 2 { 7 } else { 8 });
    let (mut interest, mut seen) = ([0; 128], B::NONE);
    geometry.squares.squares().for_each(|square| interest[square as usize] = survey.worth(square) << 32);
    for (region, &anchor) in (0..count).flat_map(|_| anchors.iter().enumerate()) {
        let gain = |&square: &u32| {
            let novelty = if seen.meets(B::square(square)) { 1 } else { 16 };
            novelty * interest[square as usize] / (HALF_WAY + survey.distance(square, anchor))
        };
        let best = candidates.iter().max_by_key(|pattern| pattern.iter().map(gain).sum::<u64>());
        let best = best.expect("a board has squares").clone();
        let covered = survey.with_symmetries(&best);
        covered.squares().for_each(|square| interest[square as usize] /= 2);
        seen |= covered;
        regions[region].discs.push(best);
    }

    let mut unseen = geometry.squares;
    for (region, &anchor) in (0..MOST_MOVE_SQUARES).flat_map(|_| anchors.iter().enumerate()) {
        let Some(nearest) = unseen.squares().min_by_key(|&square| survey.distance(square, anchor)) else {
            break;
        };
        unseen &= !survey.with_symmetries(&[nearest]);
        regions[region].moves.push(nearest);
    }
    regions
}

impl<B: Bits> Survey<'_, B> {
    /// Squared.
    fn distance(&self, one: u32, other: u32) -> u64 {
        let [one, other] = [one, other].map(|square| self.geometry.layout.place(square as Point));
        u64::from(one.column.abs_diff(other.column)).pow(2) + u64::from(one.row.abs_diff(other.row)).pow(2)
    }

    /// A square matters the more, the fewer lines it can be turned along.
    fn worth(&self, square: u32) -> u64 {
        let is_in = |squares: &B| u64::from(squares.meets(B::square(square)));
        2 + self.geometry.line_ends.iter().map(is_in).sum::<u64>() + 2 * is_in(&self.geometry.beside_corners)
    }

    fn with_symmetries(&self, squares: &[u32]) -> B {
        let images =
            (0..self.geometry.symmetries.len()).flat_map(|turn| self.geometry.transformed(squares, turn));
        images.fold(B::NONE, |set, square| set | B::square(square))
    }

    /// Squares that matter, each far from the images of those before it.
    fn anchors(&self, count: usize) -> Vec<u32> {
        let mut anchors = Vec::new();
        for _ in 0..count {
            let taken = self.with_symmetries(&anchors);
            let room =
                |square| taken.squares().map(|anchor| self.distance(square, anchor)).min().unwrap_or(1);
            let squares = self.geometry.squares.squares();
            anchors.extend(squares.min_by_key(|&square| Reverse(room(square) * self.worth(square))));
        }
        anchors
    }

    /// From each square, its run in each direction and none at all, filled up with the squares nearest to it.
    fn candidates(&self, size: usize) -> Vec<Vec<u32>> {
        let (Geometry { layout, squares, .. }, mut found) = (self.geometry, Vec::new());
        for from in squares.squares() {
            let mut nearest: Vec<_> = squares.squares().collect();
            nearest.sort_by_key(|&square| self.distance(square, from));
            let run = |direction: usize| {
                let ray = ray(layout, squares.widen(), from as Point, direction / 4, direction % 4);
                [from].into_iter().chain(ray.map(u32::from)).collect::<Vec<_>>()
            };
            for run in (0..8).map(run).chain([Vec::new()]) {
                let filling = nearest.iter().filter(|square| !run.contains(square));
                found.push(run.iter().chain(filling).take(size).copied().collect());
            }
        }
        found
    }
}
