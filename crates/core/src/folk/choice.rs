//! The victims that a mover may choose between, where that is more than one man for a figure.

use smallvec::SmallVec;

use super::moves::Moves;
use super::set::{Set, bit, only_if, points};
use super::state::View;
use crate::game::Point;

type Choices = SmallVec<[Set; 16]>;

impl Moves<'_> {
    /// Empty if the man who has arrived on `to` has no choice to make.
    #[inline(always)]
    pub(super) fn wide_choices(&self, after: &View, to: Point) -> Choices {
        if self.army.rules.one_capture {
            return self.single_captures(after, to);
        }
        let figures = self.army.figures.as_ref().map_or(0, |figures| figures.count_completed(after, to));
        if figures == 0 { Choices::new() } else { self.victims_in_turn(after.enemy, figures) }
    }

    #[inline(always)]
    fn single_captures(&self, after: &View, to: Point) -> Choices {
        let army = self.army;
        let mut alone = only_if(army.completes_figure(after, to), self.opponent.exposed(after.enemy));
        if let Some(sandwich) = &army.sandwich {
            alone |= sandwich.victims(after, to);
        }
        if let Some(two_against_one) = &army.two_against_one {
            alone |= two_against_one.victims(after, to);
        }
        let pairs = army.between(after).into_iter().flat_map(|between| between.pairs(after, to));
        points(alone).map(bit).chain(pairs).collect()
    }

    /// Each victim is chosen among those whom the ones before have left exposed.
    fn victims_in_turn(&self, enemy: Set, count: usize) -> Choices {
        let mut choices = Choices::from_elem(0, 1);
        for _ in 0..count {
            for taken in std::mem::take(&mut choices) {
                match self.opponent.exposed(enemy & !taken) {
                    0 => choices.push(taken),
                    exposed => choices.extend(points(exposed).map(|victim| taken | bit(victim))),
                }
            }
            choices.sort_unstable();
            choices.dedup();
        }
        choices.retain(|taken| *taken != 0);
        choices
    }
}
