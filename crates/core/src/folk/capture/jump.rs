//! Jumps: along a line over a neighbouring enemy to the empty point behind, alone or in a chain.
//!
//! A chain is a number in mixed radix, first jump lowest. Each digit counts, from 1, through the
//! landings that are open at that moment, so a chain of any likely length fits an [`Action`].

use crate::folk::set::{PerPoint, Set, bit, contains, points};
use crate::folk::state::{Action, DETAIL_BITS, View};
use crate::folk::ways::Ways;
use crate::game::Point;

/// No chain of up to this many jumps has a number that does not fit.
pub const SHORT_CHAIN: u8 = 6;
/// A man with more chains than this, far beyond any real game, keeps to the short ones.
pub const MAX_CHAINS: u32 = 200_000;

#[derive(Clone, Debug)]
pub struct Jumps {
    pub ways: Ways,
    landings: PerPoint<Set>,
    /// The most jumps in one turn.
    most: u8,
    /// A chain may not stop while it can go on.
    are_finished: bool,
}

/// A chain so far. Jumped men stay until the move ends: they cannot be jumped again, nor landed on.
#[derive(Clone, Copy)]
struct Trail {
    at: Point,
    jumps: u8,
    /// The most that it may have.
    most: u8,
    /// The enemies that are not jumped yet.
    enemy: Set,
    number: u64,
    /// What the next digit is worth.
    scale: u64,
}

impl Trail {
    #[inline(always)]
    fn new(from: Point, most: u8, enemy: Set) -> Self {
        Self { at: from, jumps: 0, most, enemy, number: 0, scale: 1 }
    }
}

/// The points that the man from `from` can land on, the one that he leaves among them.
#[inline(always)]
fn vacant(view: &View, from: Point) -> Set {
    view.empty | bit(from) & !view.stacks
}

impl Jumps {
    pub fn new(ways: Ways, most: u8, are_finished: bool) -> Self {
        Self { landings: PerPoint::new(|from| ways.ends(from, Set::MAX)), ways, most, are_finished }
    }

    #[inline(always)]
    pub fn targets(&self, view: &View, from: Point) -> Set {
        self.ways.ends(from, view.enemy) & view.empty
    }

    /// The enemies that a man passes over on his way to an empty point.
    #[inline(always)]
    pub fn victims(&self, view: &View, action: Action) -> Set {
        if action.detail() != 0 {
            self.follow(view, action, |_| {})
        } else if contains(self.landings[action.from], action.to) {
            self.ways.crossed(action.from, view.enemy, 1 << action.to)
        } else {
            0
        }
    }

    /// Tells `land` each landing of a chain, and returns the enemies that it passes over.
    #[inline(always)]
    pub fn follow(&self, view: &View, chain: Action, mut land: impl FnMut(Point)) -> Set {
        let (mut at, mut enemy, mut number) = (chain.from, view.enemy, chain.detail());
        while number != 0 {
            let open = self.ways.ends(at, enemy) & vacant(view, chain.from);
            let radix = u64::from(open.count_ones()) + 1;
            let to = points(open).nth((number % radix - 1) as usize).expect("the chain is legal here");
            enemy &= !self.ways.crossed(at, enemy, 1 << to);
            (at, number) = (to, number / radix);
            land(to);
        }
        view.enemy ^ enemy
    }

    /// Visits every move of two jumps or more; where chains must be finished, those of one jump too.
    #[inline(always)]
    pub fn for_each_chain(&self, view: &View, visit: &mut impl FnMut(Action)) {
        if self.most > 1 {
            for from in points(view.own) {
                if self.targets(view, from) != 0 {
                    let most = if self.has_too_many_chains(view, from) { SHORT_CHAIN } else { self.most };
                    self.extend(from, vacant(view, from), Trail::new(from, most, view.enemy), visit);
                }
            }
        }
    }

    fn extend(&self, from: Point, vacant: Set, trail: Trail, visit: &mut impl FnMut(Action)) {
        let open = self.open(trail, vacant);
        if if self.are_finished { open == 0 } else { trail.jumps > 1 } {
            visit(Action::with_detail(from, trail.at, trail.number));
        }
        for next in self.continuations(trail, open) {
            self.extend(from, vacant, next, visit);
        }
    }

    fn open(&self, trail: Trail, vacant: Set) -> Set {
        if trail.jumps < trail.most { self.ways.ends(trail.at, trail.enemy) & vacant } else { 0 }
    }

    fn continuations(&self, trail: Trail, open: Set) -> impl Iterator<Item = Trail> {
        points(open).zip(1..).map(move |(to, digit)| Trail {
            at: to,
            jumps: trail.jumps + 1,
            most: trail.most,
            enemy: trail.enemy & !self.ways.crossed(trail.at, trail.enemy, 1 << to),
            number: trail.number + digit * trail.scale,
            scale: trail.scale * (u64::from(open.count_ones()) + 1),
        })
    }

    /// Whether the man on `from` has more chains than [`MAX_CHAINS`], or one whose number does not fit.
    #[inline(always)]
    pub fn has_too_many_chains(&self, view: &View, from: Point) -> bool {
        let trail = Trail::new(from, self.most, view.enemy);
        self.most.min(view.enemy.count_ones() as u8) > SHORT_CHAIN
            && self.count_down(vacant(view, from), trail, MAX_CHAINS).is_none()
    }

    /// What is left of `allowed` after the chains that go on from `trail`.
    fn count_down(&self, vacant: Set, trail: Trail, allowed: u32) -> Option<u32> {
        self.continuations(trail, self.open(trail, vacant)).try_fold(allowed, |allowed, next| {
            let fits = next.scale <= 1 << DETAIL_BITS;
            self.count_down(vacant, next, allowed.checked_sub(1).filter(|_| fits)?)
        })
    }
}
