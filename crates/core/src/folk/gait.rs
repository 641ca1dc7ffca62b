//! Where one side's men go without taking anything on the way: steps, slides and flights.

use super::board::{Board, Line};
use super::definition::SideRules;
use super::set::{PerPoint, Set, bit, contains, only_if, permuted, points, set_of};
use super::state::View;
use super::ways::Ways;
use crate::game::Point;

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

    fn is_kept_by(&self, symmetry: &[Point]) -> bool {
        let mut pairs = points(Set::MAX).zip(symmetry);
        pairs.all(|(from, &mapped)| permuted(symmetry, self.targets[from]) == self.targets[mapped])
    }
}

#[derive(Clone, Debug)]
pub struct Gait {
    /// Steps, and flights between the ends of a line.
    pub steps: Routes,
    /// What replaces `steps` when the side is down to `fly_at` men.
    flying: Routes,
    fly_at: u8,
    /// Slides of two points or more, from their starts and from their ends.
    slides: Option<Box<[Ways; 2]>>,
    /// The points that only a man beside an enemy may move to.
    guarded: Set,
}

impl Gait {
    pub fn new(board: &Board, rules: &SideRules) -> Self {
        let routes = |reach: &PerPoint<Set>| {
            let allowed = |from| points(reach[from]).filter(move |&to| rules.may_head(board, from, to));
            Routes::new(PerPoint::new(|from| set_of(allowed(from))))
        };
        let mut near = PerPoint::<Set>::default();
        rules.ways(board, 2..=2).for_each(|step| near[step[0]] |= bit(step[1]));
        for [one, other] in board.lines().iter().filter(|_| rules.flights).filter_map(Line::ends) {
            near[one] |= bit(other);
            near[other] |= bit(one);
        }
        let steps = routes(&near);
        let slides = || rules.ways(board, 3..=usize::MAX);
        let backwards = |slide: Vec<Point>| slide.into_iter().rev().collect();
        Self {
            flying: if rules.fly_at > 0 { routes(&PerPoint::new(|_| board.all)) } else { steps.clone() },
            steps,
            fly_at: rules.fly_at,
            slides: rules.slides.then(|| [Ways::new(slides()), Ways::new(slides().map(backwards))].into()),
            guarded: rules.entry_beside_enemy,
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

    /// Whether the [`Gait::routes`] are all that there is to it.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        self.slides.is_none() & (self.guarded == 0)
    }

    /// The empty points that the man on `from` may move to.
    #[inline(always)]
    pub fn targets(&self, board: &Board, view: &View, from: Point) -> Set {
        let mut targets = self.routes(view).targets[from];
        if !self.is_plain() {
            if let Some([forth, _]) = self.slides.as_deref() {
                targets |= forth.ends(from, view.empty);
            }
            targets &= !only_if(board.neighbours[from] & view.enemy == 0, self.guarded);
        }
        targets & view.empty
    }

    /// Where a man on `from` may move to in any position.
    pub fn reach(&self, from: Point) -> Set {
        let slides = self.slides.as_deref().map_or(0, |[forth, _]| forth.ends(from, Set::MAX));
        self.steps.targets[from] | self.flying.targets[from] | slides
    }

    /// The men that may move to the empty point `to`.
    #[inline(always)]
    pub fn sources(&self, board: &Board, view: &View, to: Point) -> Set {
        let mut sources = self.routes(view).sources[to];
        if !self.is_plain() {
            if let Some([_, back]) = self.slides.as_deref() {
                sources |= back.ends(to, view.empty);
            }
            if contains(self.guarded, to) {
                sources &= board.around(view.enemy);
            }
        }
        sources & view.own
    }

    pub fn is_kept_by(&self, symmetry: &[Point]) -> bool {
        self.steps.is_kept_by(symmetry)
            && self.flying.is_kept_by(symmetry)
            && self.slides.as_deref().is_none_or(|[forth, _]| forth.is_kept_by(symmetry))
    }
}
