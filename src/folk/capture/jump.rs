//! Jumps: along a line over a neighbouring enemy to the empty point behind, alone or in a chain.

use crate::folk::set::{NOWHERE, Patterns, PerPoint, Set, bit, contains, only_if, points};
use crate::folk::state::{Action, View};
use crate::game::Point;

#[derive(Clone, Debug)]
pub struct Jumps {
    /// From each point: the point passed over and the point behind it.
    hops: PerPoint<Patterns<2>>,
    landings: PerPoint<Set>,
    /// The most jumps in one turn.
    most: usize,
}

impl Jumps {
    pub fn new(triples: impl Iterator<Item = [Point; 3]>, most: u8) -> Self {
        let mut jumps = Self { hops: PerPoint::default(), landings: PerPoint::default(), most: most.into() };
        for [from, over, to] in triples {
            jumps.hops[from].push([bit(over), bit(to)]);
            jumps.landings[from] |= bit(to);
        }
        jumps
    }

    #[inline(always)]
    pub fn targets(&self, view: &View, from: Point) -> Set {
        self.hops[from].union(|[over, to]| only_if(over & !view.enemy == 0, to)) & view.empty
    }

    /// The enemies that a man passes over on his way to an empty point.
    #[inline(always)]
    pub fn victims(&self, enemy: Set, action: Action) -> Set {
        if action.via[0] == NOWHERE && !contains(self.landings[action.from], action.to) {
            return 0;
        }
        let (mut from, mut passed) = (action.from, 0);
        for landing in action.via.into_iter().take_while(|&landing| landing != NOWHERE) {
            passed |= self.between(from, landing);
            from = landing;
        }
        (passed | self.between(from, action.to)) & enemy
    }

    /// More than one point where two lines join the same ends.
    #[inline(always)]
    fn between(&self, from: Point, landing: Point) -> Set {
        self.hops[from].union(|[over, to]| only_if(to == 1 << landing, over))
    }

    /// Visits every move of two jumps or more.
    #[inline(always)]
    pub fn for_each_chain(&self, view: &View, visit: &mut impl FnMut(Action)) {
        if self.most > 1 {
            for from in points(view.own) {
                let lifted = View { empty: view.empty | bit(from) & !view.stacks, ..*view };
                self.extend(&lifted, Action::new(from, from), 0, visit);
            }
        }
    }

    /// Jumped men stay until the move ends: they cannot be jumped again, nor landed on.
    fn extend(&self, view: &View, so_far: Action, jumps: usize, visit: &mut impl FnMut(Action)) {
        for to in points(self.targets(view, so_far.to)) {
            let mut chain = Action { to, ..so_far };
            if jumps > 0 {
                chain.via[jumps - 1] = so_far.to;
                visit(chain);
            }
            if jumps + 1 < self.most {
                let enemy = view.enemy & !self.between(so_far.to, to);
                self.extend(&View { enemy, ..*view }, chain, jumps + 1, visit);
            }
        }
    }
}
