//! One side's rules, compiled: where its men go and what they take.

use super::board::{Board, Line};
use super::capture::{Between, Figures, Jumps, Leaps, TwoAgainstOne, surround};
use super::definition::{Capture, Definition};
use super::set::{NOWHERE, PerPoint, Set, bit, contains, points, set_of};
use super::state::{Action, View};
use crate::game::{Point, Side};

/// Moves that need nothing but an empty point to go to, readable from either end.
#[derive(Clone, Debug)]
pub struct Routes {
    pub targets: PerPoint<Set>,
    pub sources: PerPoint<Set>,
}

impl Routes {
    fn new(targets: PerPoint<Set>) -> Self {
        let mut sources = PerPoint::<Set>::default();
        for from in points(Set::MAX) {
            points(targets[from]).for_each(|to| sources[to] |= bit(from));
        }
        Self { targets, sources }
    }
}

#[derive(Clone, Debug)]
pub struct Army {
    /// How many the side starts with, board and hand together.
    pub men: u8,
    pub least: u8,
    pub goal: Set,
    /// Steps, and flights between the ends of a line.
    pub steps: Routes,
    /// What replaces `steps` when the side is down to `fly_at` men.
    flying: Routes,
    fly_at: u8,
    pub jumps: Option<Box<Jumps>>,
    pub leaps: Option<Box<Leaps>>,
    pub between: Option<Box<Between>>,
    /// `between` applies when the side has at most this many men.
    between_at: u8,
    pub two_against_one: Option<Box<TwoAgainstOne>>,
    pub surrounds: bool,
    pub figures: Option<Box<Figures>>,
    pub pressing: bool,
    protection: bool,
    pub can_capture: bool,
}

impl Army {
    pub fn new(definition: &Definition, side: Side) -> Self {
        let (board, rules) = (&definition.board, &definition.sides[side.index()]);
        let has = |capture| rules.captures.contains(&capture);
        let place = |point| board.layout.place(point);
        let may_go = |from, to| !rules.never.iter().any(|way| way.is_taken(place(from), place(to)));
        let routes = |reach: &PerPoint<Set>| {
            Routes::new(PerPoint::new(|from| set_of(points(reach[from]).filter(|&to| may_go(from, to)))))
        };
        let triples = || board.triples().filter(|&[from, _, to]| may_go(from, to));

        let mut near = board.neighbours.clone();
        for [one, other] in board.lines().iter().filter(|_| rules.flights).filter_map(Line::ends) {
            near[one] |= bit(other);
            near[other] |= bit(one);
        }
        let steps = routes(&near);
        Self {
            men: definition.start.count(side) as u8 + definition.start.hands[side.index()],
            least: rules.least,
            goal: rules.goal,
            flying: if rules.fly_at > 0 { routes(&PerPoint::new(|_| board.all)) } else { steps.clone() },
            steps,
            fly_at: rules.fly_at,
            jumps: has(Capture::Jump).then(|| Jumps::new(triples(), rules.jumps).into()),
            leaps: has(Capture::Leap).then(|| Leaps::new(triples()).into()),
            between: (has(Capture::Between) || rules.last_man_carries).then(|| Between::new(board).into()),
            between_at: if has(Capture::Between) { u8::MAX } else { 1 },
            two_against_one: has(Capture::TwoAgainstOne)
                .then(|| TwoAgainstOne::new(board, rules.line_of_four).into()),
            surrounds: has(Capture::Surround),
            figures: has(Capture::Figure).then(|| Figures::new(&rules.figures).into()),
            pressing: rules.pressing,
            protection: rules.protection,
            can_capture: !rules.captures.is_empty() || rules.last_man_carries,
        }
    }

    #[inline(always)]
    pub fn flies(&self, view: &View) -> bool {
        view.total <= self.fly_at
    }

    #[inline(always)]
    pub fn routes(&self, view: &View) -> &Routes {
        if self.flies(view) { &self.flying } else { &self.steps }
    }

    /// Whether the men have jumps or leaps.
    #[inline(always)]
    pub fn hops(&self) -> bool {
        self.jumps.is_some() | self.leaps.is_some()
    }

    /// Where the man on `from` arrives by one jump or leap.
    #[inline(always)]
    pub fn hop_targets(&self, view: &View, from: Point) -> Set {
        let mut targets = 0;
        if let Some(jumps) = &self.jumps {
            targets |= jumps.targets(view, from);
        }
        if let Some(leaps) = &self.leaps {
            targets |= leaps.targets(view, from);
        }
        targets
    }

    /// The men that `action` jumps over or leaps on.
    #[inline(always)]
    pub fn hop_victims(&self, view: &View, action: Action) -> Set {
        match &self.jumps {
            Some(jumps) if action.from != NOWHERE && !contains(view.enemy, action.to) => {
                jumps.victims(view.enemy, action)
            }
            _ => view.enemy & 1 << action.to,
        }
    }

    /// The men that fall, with no choice in it, to the man who has arrived on `to`.
    #[inline(always)]
    pub fn arrival_victims(&self, board: &Board, after: &View, to: Point) -> Set {
        let mut victims = 0;
        if let Some(between) = self.between(after) {
            victims |= between.victims(after, to);
        }
        if let Some(two_against_one) = &self.two_against_one {
            victims |= two_against_one.victims(after, to);
        }
        if self.surrounds {
            victims |= surround::victims(board, after);
        }
        victims
    }

    /// The empty points outside which no arrival captures or completes a figure.
    #[inline(always)]
    pub fn chances(&self, board: &Board, view: &View) -> Set {
        let mut chances = 0;
        if let Some(between) = self.between(view) {
            chances |= between.chances(view);
        }
        if let Some(two_against_one) = &self.two_against_one {
            chances |= two_against_one.chances(view);
        }
        if self.surrounds {
            chances |= surround::chances(board, view);
        }
        if let Some(figures) = &self.figures {
            chances |= figures.gaps(view.own);
        }
        chances & view.empty
    }

    #[inline(always)]
    pub fn completes_figure(&self, after: &View, to: Point) -> bool {
        match &self.figures {
            Some(figures) => figures.is_completed(after, to),
            None => false,
        }
    }

    /// Those of this side's `men` that an enemy figure may take.
    #[inline(always)]
    pub fn exposed(&self, men: Set) -> Set {
        match &self.figures {
            Some(figures) if self.protection => figures.unprotected(men),
            _ => men,
        }
    }

    #[inline(always)]
    fn between(&self, view: &View) -> Option<&Between> {
        self.between.as_deref().filter(|_| view.total <= self.between_at)
    }
}
