//! Two against one (二冲一): own, own, enemy side by side on a line that holds nothing else.

use crate::folk::board::Board;
use crate::folk::set::{Patterns, PerPoint, Set, bit, only_if};
use crate::folk::state::View;
use crate::game::Point;

#[derive(Clone, Debug, Default)]
pub struct TwoAgainstOne {
    /// For each point of arrival: the partner, the victim and the rest of their line.
    strikes: PerPoint<Patterns<3>>,
    /// Each pair of neighbours, with the point next to it on their line.
    everywhere: Patterns<2>,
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
                rule.everywhere.push([bit(back) | bit(front), bit(victim)]);
            }
        }
        rule
    }

    #[inline(always)]
    pub fn victims(&self, after: &View, to: Point) -> Set {
        self.strikes[to].union(|[partner, victim, rest]| {
            let others = rest & (after.own | after.enemy);
            // Subtracting one forgives the lowest of the others.
            let too_many = others & others.wrapping_sub(self.bystanders);
            only_if(partner & !after.own | too_many == 0, victim & after.enemy)
        })
    }

    #[inline(always)]
    pub fn chances(&self, view: &View) -> Set {
        let is_half_made = |pair: Set, victim: Set| (pair & view.own != 0) & (victim & view.enemy != 0);
        self.everywhere.union(|[pair, victim]| only_if(is_half_made(pair, victim), pair))
    }
}
