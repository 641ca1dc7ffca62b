//! Straight ways along the lines, for whatever crosses points: slides, jumps, leaps and sandwiches.

use std::collections::BTreeSet;

use super::set::{Patterns, PerPoint, Set, bit, only_if, permuted, points, set_of};
use crate::game::Point;

/// From each point: the points crossed, and the point at the end.
#[derive(Clone, Debug, Default)]
pub struct Ways(PerPoint<Patterns<2>>);

impl Ways {
    /// Each way is all its points in order, both ends included.
    pub fn new(ways: impl IntoIterator<Item = Vec<Point>>) -> Self {
        let mut table = Self::default();
        for way in ways {
            if let [from, ref over @ .., to] = way[..] {
                table.0[from].push([set_of(over.iter().copied()), bit(to)]);
            }
        }
        table
    }

    /// Where the ways from `from` end that cross nothing but `crossable`.
    #[inline(always)]
    pub fn ends(&self, from: Point, crossable: Set) -> Set {
        self.0[from].union(|[over, to]| only_if(over & !crossable == 0, to))
    }

    /// What those of them cross that end in `ends`.
    #[inline(always)]
    pub fn crossed(&self, from: Point, crossable: Set, ends: Set) -> Set {
        self.0[from].union(|[over, to]| only_if(over & !crossable | to & !ends == 0, over))
    }

    pub fn starting_on(&self, from: Point) -> impl Iterator<Item = [Set; 2]> {
        self.0[from].iter()
    }

    pub fn is_kept_by(&self, symmetry: &[Point]) -> bool {
        let ways = |from| self.0[from].iter();
        points(Set::MAX).zip(symmetry).all(|(from, &mapped)| {
            let turned = ways(from).map(|way| way.map(|set| permuted(symmetry, set)));
            turned.collect::<BTreeSet<_>>() == ways(mapped).collect()
        })
    }
}
