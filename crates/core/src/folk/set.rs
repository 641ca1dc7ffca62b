//! Sets of points, and the two shapes of table that rules compile to.

use std::ops::{Index, IndexMut};

use crate::game;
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

pub fn permuted(symmetry: &[Point], set: Set) -> Set {
    game::permuted(symmetry, set.into()) as Set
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

const LANES: usize = 8;

/// Patterns of `N` sets each, laid out so that vector instructions test several at once.
///
/// The blocks are linked because the compiler turns a loop over a slice of them into far slower code.
#[derive(Clone, Debug)]
pub struct Patterns<const N: usize> {
    /// Lanes from `used` on hold empty sets.
    block: [[Set; LANES]; N],
    used: usize,
    more: Option<Box<Self>>,
}

impl<const N: usize> Default for Patterns<N> {
    fn default() -> Self {
        Self { block: [[0; LANES]; N], used: 0, more: None }
    }
}

impl<const N: usize> Patterns<N> {
    pub fn push(&mut self, pattern: [Set; N]) {
        if self.used == LANES {
            return self.more.get_or_insert_default().push(pattern);
        }
        for (lanes, set) in self.block.iter_mut().zip(pattern) {
            lanes[self.used] = set;
        }
        self.used += 1;
    }

    pub fn iter(&self) -> impl Iterator<Item = [Set; N]> + Clone {
        let blocks = std::iter::successors(Some(self), |patterns| patterns.more.as_deref());
        blocks.flat_map(|Self { block, used, .. }| {
            (0..*used).map(|lane| block.each_ref().map(|lanes| lanes[lane]))
        })
    }

    /// The union of what `test` makes of each pattern. It must make nothing of empty sets.
    #[inline(always)]
    pub fn union(&self, test: impl Fn([Set; N]) -> Set) -> Set {
        let mut found = [0; LANES];
        let mut next = Some(self);
        while let Some(Self { block, more, .. }) = next {
            for (lane, found) in found.iter_mut().enumerate() {
                // `array::from_fn` is not always inlined, and then nothing here is vectorised.
                let mut pattern = [0; N];
                for (set, lanes) in pattern.iter_mut().zip(block) {
                    *set = lanes[lane];
                }
                *found |= test(pattern);
            }
            next = more.as_deref();
        }
        found.into_iter().fold(0, |all, set| all | set)
    }
}
