//! Two against one (二冲一): own, own, enemy side by side on a line that holds nothing else.

use crate::folk::board::Board;
use crate::folk::set::{Patterns, PerPoint, Set, bit, only_if};
use crate::folk::state::View;
use crate::game::Point;

#[derive(Clone, Debug, Default)]
pub struct TwoAgainstOne {
    /// For each point of arrival: the partner, the victim and the rest of their line.
    strikes: PerPoint<Patterns<3>>,
    /// Each pair of neighbours, with the victim and the rest of their line.
    everywhere: Patterns<3>,
    /// How many men the rest of the line may hold: none or one.
    bystanders: Set,
}

impl TwoAgainstOne {
    pub fn new(board: &Board, line_of_four: bool) -> Self {
        let mut rule = Self { bystanders: line_of_four.into(), ..Self::default() };
        for line in board.lines() {
            for [back, front, victim] in line.triples() {
                let rest = line.set() ^ bit(back) ^ bit(front) ^ bit(victim);
                rule.strikes[back].push([bit(front), bit(victim), rest]);
                rule.strikes[front].push([bit(back), bit(victim), rest]);
                rule.everywhere.push([bit(back) | bit(front), bit(victim), rest]);
            }
        }
        rule
    }

    #[inline(always)]
    pub fn victims(&self, after: &View, to: Point) -> Set {
        let men = after.own | after.enemy;
        let struck = |[partner, victim, rest]: [Set; 3]| {
            only_if(partner & !after.own | self.excess(rest & men) == 0, victim)
        };
        self.strikes[to].union(struck) & after.enemy
    }

    #[inline(always)]
    pub fn chances(&self, view: &View) -> Set {
        self.everywhere.union(|[pair, victim, rest]| {
            let is_open = victim & !view.enemy | self.excess(rest & view.enemy) == 0;
            only_if(is_open & (pair & view.own != 0), pair)
        })
    }

    /// Those of `others` that spoil a line. Subtracting one forgives the lowest.
    #[inline(always)]
    fn excess(&self, others: Set) -> Set {
        others & others.wrapping_sub(self.bystanders)
    }
}
