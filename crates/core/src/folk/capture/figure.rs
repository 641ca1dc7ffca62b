//! Figures (成三, 成方): a move that completes one takes an enemy man of the mover's choice, or wins.

use std::collections::BTreeSet;

use crate::folk::set::{Patterns, PerPoint, Set, at_most_one, contains, only_if, points};
use crate::folk::state::View;
use crate::game::Point;

#[derive(Clone, Debug, Default)]
pub struct Figures {
    through: PerPoint<Patterns<1>>,
    pub everywhere: Patterns<1>,
    /// Where figures must be exact: each, with the points on which an own man would make it too long.
    exact: Vec<[Set; 2]>,
}

impl Figures {
    /// `rim` is given where figures must be exact.
    pub fn new(shapes: &BTreeSet<Set>, rim: Option<impl Fn(Set) -> Set>) -> Self {
        let mut figures = Self::default();
        for &shape in shapes {
            points(shape).for_each(|point| figures.through[point].push([shape]));
            figures.everywhere.push([shape]);
            figures.exact.extend(rim.as_ref().map(|rim| [shape, rim(shape)]));
        }
        figures
    }

    #[inline(always)]
    pub fn is_completed(&self, after: &View, to: Point) -> bool {
        complete(&self.through[to], after.own) != 0
            && (self.exact.is_empty() || self.count_completed(after, to) > 0)
    }

    pub fn through(&self, point: Point) -> impl Iterator<Item = Set> + Clone {
        self.through[point].iter().map(|[figure]| figure)
    }

    pub fn count_completed(&self, after: &View, to: Point) -> usize {
        if self.exact.is_empty() {
            self.through[to].iter().filter(|[figure]| figure & !after.own == 0).count()
        } else {
            self.held_exactly(after.own).filter(|&figure| contains(figure, to)).count()
        }
    }

    fn held_exactly(&self, men: Set) -> impl Iterator<Item = Set> {
        self.exact
            .iter()
            .filter(move |[figure, rim]| figure & !men | rim & men == 0)
            .map(|&[figure, _]| figure)
    }

    /// The points that figures of `men` lack when they lack only one.
    #[inline(always)]
    pub fn gaps(&self, men: Set) -> Set {
        self.everywhere.union(|[figure]| only_if(at_most_one(figure & !men), figure & !men))
    }

    /// Those of `men` that stand in a figure which has no enemy in it and lacks at most two.
    #[inline(always)]
    pub fn promising(&self, men: Set, enemy: Set) -> Set {
        self.everywhere.union(|[figure]| {
            let lacking = figure & !men;
            only_if((figure & enemy == 0) & at_most_one(lacking & lacking.wrapping_sub(1)), figure & men)
        })
    }

    /// Those of `men` that stand in a complete figure.
    #[inline(always)]
    pub fn members(&self, men: Set) -> Set {
        if self.exact.is_empty() { complete(&self.everywhere, men) } else { self.exact_members(men) }
    }

    #[inline(never)]
    fn exact_members(&self, men: Set) -> Set {
        self.held_exactly(men).fold(0, |members, figure| members | figure)
    }
}

#[inline(always)]
fn complete(figures: &Patterns<1>, men: Set) -> Set {
    figures.union(|[figure]| only_if(figure & !men == 0, figure))
}
