//! Sets of points, and the two shapes of table that rules compile to.

use std::ops::{Index, IndexMut};

use crate::game::Point;

/// One bit for each point.
pub type Set = u64;

pub const MAX_POINTS: usize = Set::BITS as usize;

/// Stands where there is no point, such as the origin of a placed man. Its [`bit`] is empty.
pub const NOWHERE: Point = MAX_POINTS as Point;

#[inline(always)]
pub fn bit(point: Point) -> Set {
    Set::unbounded_shl(1, point.into())
}

#[inline(always)]
pub fn contains(set: Set, point: Point) -> bool {
    set & bit(point) != 0
}

#[inline(always)]
pub fn at_most_one(set: Set) -> bool {
    set & set.wrapping_sub(1) == 0
}

/// `set` or nothing, without a branch.
#[inline(always)]
pub fn only_if(condition: bool, set: Set) -> Set {
    set & Set::from(condition).wrapping_neg()
}

pub fn set_of(points: impl IntoIterator<Item = Point>) -> Set {
    points.into_iter().fold(0, |set, point| set | bit(point))
}

/// The points of a set, in reading order.
#[inline(always)]
pub fn points(set: Set) -> Points {
    Points(set)
}

pub struct Points(Set);

impl Iterator for Points {
    type Item = Point;

    #[inline(always)]
    fn next(&mut self) -> Option<Point> {
        if self.0 == 0 {
            return None;
        }
        let point = self.0.trailing_zeros() as Point;
        self.0 &= self.0 - 1;
        Some(point)
    }
}

/// A value for each point, indexed without a bounds check.
#[derive(Clone, Debug, PartialEq)]
pub struct PerPoint<T>([T; MAX_POINTS]);

impl<T> PerPoint<T> {
    pub fn new(mut value: impl FnMut(Point) -> T) -> Self {
        Self(std::array::from_fn(|point| value(point as Point)))
    }
}

impl<T: Default> Default for PerPoint<T> {
    fn default() -> Self {
        Self::new(|_| T::default())
    }
}

impl<T> Index<Point> for PerPoint<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, point: Point) -> &T {
        &self.0[usize::from(point) % MAX_POINTS]
    }
}

impl<T> IndexMut<Point> for PerPoint<T> {
    fn index_mut(&mut self, point: Point) -> &mut T {
        &mut self.0[usize::from(point) % MAX_POINTS]
    }
}

const LANES: usize = 4;

/// Patterns of `N` sets each, laid out so that one vector instruction tests four of them.
#[derive(Clone, Debug, Default)]
pub struct Patterns<const N: usize> {
    blocks: Vec<[[Set; LANES]; N]>,
    length: usize,
}

impl<const N: usize> Patterns<N> {
    pub fn push(&mut self, pattern: [Set; N]) {
        let (block, lane) = (self.length / LANES, self.length % LANES);
        if lane == 0 {
            // Spare lanes repeat a pattern, which a union does not notice.
            self.blocks.push(pattern.map(|set| [set; LANES]));
        }
        for (lanes, set) in self.blocks[block].iter_mut().zip(pattern) {
            lanes[lane] = set;
        }
        self.length += 1;
    }

    /// The union of what `test` makes of each pattern.
    #[inline(always)]
    pub fn union(&self, test: impl Fn([Set; N]) -> Set) -> Set {
        let mut found = [0; LANES];
        for block in &self.blocks {
            for (lane, found) in found.iter_mut().enumerate() {
                *found |= test(std::array::from_fn(|index| block[index][lane]));
            }
        }
        found.into_iter().fold(0, |all, set| all | set)
    }
}
