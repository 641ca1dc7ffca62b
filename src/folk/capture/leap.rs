//! Leaps: along a line over one empty point onto a lone enemy, who is taken.

use crate::folk::set::{Patterns, PerPoint, Set, bit, only_if};
use crate::folk::state::View;
use crate::game::Point;

/// From each point: the point passed over and the point behind it.
#[derive(Clone, Debug, Default)]
pub struct Leaps(PerPoint<Patterns<2>>);

impl Leaps {
    pub fn new(triples: impl Iterator<Item = [Point; 3]>) -> Self {
        let mut leaps = Self::default();
        triples.for_each(|[from, over, to]| leaps.0[from].push([bit(over), bit(to)]));
        leaps
    }

    #[inline(always)]
    pub fn targets(&self, view: &View, from: Point) -> Set {
        self.0[from].union(|[over, to]| only_if(over & !view.empty == 0, to)) & view.enemy & !view.stacks
    }
}
