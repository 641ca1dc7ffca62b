//! Between (挑): a man that arrives between two enemies on one line takes both.

use crate::folk::board::{Board, Line};
use crate::folk::set::{Patterns, PerPoint, Set, bit, only_if};
use crate::folk::state::View;
use crate::game::Point;

#[derive(Clone, Debug, Default)]
pub struct Between {
    /// The pairs on either side of each point.
    flanks: PerPoint<Patterns<1>>,
    /// Each pair, with the point between.
    everywhere: Patterns<2>,
}

impl Between {
    pub fn new(board: &Board) -> Self {
        let mut between = Self::default();
        for [first, middle, last] in board.lines().iter().flat_map(Line::runs) {
            let pair = bit(first) | bit(last);
            between.flanks[middle].push([pair]);
            between.everywhere.push([pair, bit(middle)]);
        }
        between
    }

    #[inline(always)]
    pub fn victims(&self, after: &View, to: Point) -> Set {
        self.flanks[to].union(|[pair]| only_if(pair & !after.enemy == 0, pair))
    }

    #[inline(always)]
    pub fn chances(&self, view: &View) -> Set {
        self.everywhere.union(|[pair, middle]| only_if(pair & !view.enemy == 0, middle))
    }
}
