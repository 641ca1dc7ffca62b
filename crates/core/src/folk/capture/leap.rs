//! Leaps and vaults: along a line over one empty point, or one friend, onto a lone enemy, who is taken.

use crate::folk::set::{Set, only_if};
use crate::folk::state::View;
use crate::folk::ways::Ways;
use crate::game::Point;

#[derive(Clone, Debug)]
pub struct Leaps {
    pub ways: Ways,
    pub over_empty: bool,
    pub over_friend: bool,
}

impl Leaps {
    #[inline(always)]
    pub fn targets(&self, view: &View, from: Point) -> Set {
        let crossable = only_if(self.over_empty, view.empty) | only_if(self.over_friend, view.own);
        self.ways.ends(from, crossable) & view.enemy & !view.stacks
    }
}
