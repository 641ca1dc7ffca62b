//! Sandwich (夹): enemies between the arriving man and a friend on one line are taken.

use crate::folk::set::{Set, points};
use crate::folk::state::View;
use crate::folk::ways::Ways;
use crate::game::Point;

/// Its ways lead from either friend over the victims to the other.
#[derive(Clone, Debug)]
pub struct Sandwich(pub Ways);

impl Sandwich {
    #[inline(always)]
    pub fn victims(&self, after: &View, to: Point) -> Set {
        self.0.crossed(to, after.enemy, after.own)
    }

    #[inline(always)]
    pub fn chances(&self, view: &View) -> Set {
        let mut chances = 0;
        for friend in points(view.own) {
            chances |= self.0.ends(friend, view.enemy);
        }
        chances
    }
}
