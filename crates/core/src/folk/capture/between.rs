//! Between (挑): a man that arrives between two enemies on one line takes both.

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
    /// `runs` are of three points, each read both ways.
    pub fn new(runs: impl Iterator<Item = Vec<Point>>) -> Self {
        let mut between = Self::default();
        for run in runs.filter(|run| run[0] < run[2]) {
            let (pair, middle) = (bit(run[0]) | bit(run[2]), run[1]);
            between.flanks[middle].push([pair]);
            between.everywhere.push([pair, bit(middle)]);
        }
        between
    }

    #[inline(always)]
    pub fn victims(&self, after: &View, to: Point) -> Set {
        self.flanks[to].union(|[pair]| only_if(pair & !after.enemy == 0, pair))
    }

    /// The same victims, a pair at a time.
    pub fn pairs(&self, after: &View, to: Point) -> impl Iterator<Item = Set> {
        self.flanks[to].iter().map(|[pair]| pair).filter(|pair| pair & !after.enemy == 0)
    }

    #[inline(always)]
    pub fn chances(&self, view: &View) -> Set {
        self.everywhere.union(|[pair, middle]| only_if(pair & !view.enemy == 0, middle))
    }
}
