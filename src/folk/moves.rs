//! Move generation: listing, counting and picking out captures. None of it asks if the game is over.

use super::Folk;
use super::army::Army;
use super::board::Board;
use super::set::{NOWHERE, Set, contains, only_if, points};
use super::state::{Action, State, View};
use crate::game::Point;

/// The moves of one side in one position.
pub struct Moves<'a> {
    board: &'a Board,
    pub army: &'a Army,
    opponent: &'a Army,
    pub view: View,
}

impl Folk {
    #[inline(always)]
    pub(super) fn moves(&self, state: &State, whose: usize) -> Moves<'_> {
        let side = state.side(whose);
        let view = state.view(self.board.all, whose);
        Moves { board: &self.board, army: self.army(side), opponent: self.army(!side), view }
    }
}

impl Moves<'_> {
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(Action)) {
        let Self { army, view, .. } = self;
        let gaps = self.figure_gaps();
        let exposed = if gaps == 0 { 0 } else { self.opponent.exposed(view.enemy) };
        if view.is_placing {
            return self.for_each_from(NOWHERE, view.empty, gaps, exposed, &mut visit);
        }
        let routes = army.routes(view);
        for from in points(view.own) {
            let targets = routes.targets[from] & view.empty | army.hop_targets(view, from);
            self.for_each_from(from, targets, gaps, exposed, &mut visit);
        }
        if let Some(jumps) = &army.jumps {
            jumps.for_each_chain(view, &mut visit);
        }
    }

    #[inline(always)]
    fn for_each_from(
        &self,
        from: Point,
        mut targets: Set,
        gaps: Set,
        exposed: Set,
        visit: &mut impl FnMut(Action),
    ) {
        for to in points(targets & gaps) {
            if self.army.completes_figure(&self.view.after(from, to), to) {
                targets ^= 1 << to;
                for victim in points(exposed) {
                    visit(Action { victim, ..Action::new(from, to) });
                }
            }
        }
        for to in points(targets) {
            visit(Action::new(from, to));
        }
    }

    #[inline(always)]
    pub fn count(&self) -> u32 {
        let Self { army, view, .. } = self;
        let routes = army.routes(view);
        let mut count = 0;
        if view.is_placing {
            count = view.empty.count_ones();
        } else if army.hops() {
            for from in points(view.own) {
                count += (routes.targets[from] & view.empty | army.hop_targets(view, from)).count_ones();
            }
            if let Some(jumps) = &army.jumps {
                jumps.for_each_chain(view, &mut |_| count += 1);
            }
        } else {
            for from in points(view.own) {
                count += (routes.targets[from] & view.empty).count_ones();
            }
        }
        let mut completions = 0;
        for to in points(self.figure_gaps()) {
            for from in self.sources(to) {
                completions += u32::from(army.completes_figure(&view.after(from, to), to));
            }
        }
        if completions > 0 {
            count += completions * (self.opponent.exposed(view.enemy).count_ones() - 1);
        }
        count
    }

    #[inline(always)]
    pub fn for_each_capture(&self, mut visit: impl FnMut(Action)) {
        let Self { board, army, view, .. } = self;
        let hops = army.hops() && !view.is_placing;
        if hops {
            for from in points(view.own) {
                for to in points(army.hop_targets(view, from)) {
                    visit(Action::new(from, to));
                }
            }
            if let Some(jumps) = &army.jumps {
                jumps.for_each_chain(view, &mut visit);
            }
        }
        for to in points(only_if(view.enemy != 0, army.chances(board, view))) {
            for from in self.sources(to) {
                let after = view.after(from, to);
                if army.completes_figure(&after, to) {
                    for victim in points(self.opponent.exposed(view.enemy)) {
                        visit(Action { victim, ..Action::new(from, to) });
                    }
                } else if army.arrival_victims(board, &after, to) != 0
                    && !(hops && contains(army.hop_targets(view, from), to))
                {
                    visit(Action::new(from, to));
                }
            }
        }
    }

    /// The points where a man can arrive with a capture, chains aside.
    #[inline(always)]
    pub fn threats(&self) -> Set {
        let Self { board, army, view, .. } = self;
        let mut threats = 0;
        if army.hops() && !view.is_placing {
            for from in points(view.own) {
                threats |= army.hop_targets(view, from);
            }
        }
        for to in points(army.chances(board, view)) {
            for from in self.sources(to) {
                let after = view.after(from, to);
                let takes =
                    army.completes_figure(&after, to) | (army.arrival_victims(board, &after, to) != 0);
                threats |= only_if(takes, 1 << to);
            }
        }
        threats
    }

    /// The men that `action` takes with no choice in it; of a jump or a leap, only its own.
    #[inline(always)]
    pub fn victims(&self, action: Action) -> Set {
        let Self { board, army, view, .. } = self;
        match army.hop_victims(view, action) {
            0 => army.arrival_victims(board, &view.after(action.from, action.to), action.to),
            victims => victims,
        }
    }

    /// The empty points that might complete a figure, while there is a man to take for it.
    #[inline(always)]
    fn figure_gaps(&self) -> Set {
        match &self.army.figures {
            Some(figures) if self.view.enemy != 0 => figures.gaps(self.view.own) & self.view.empty,
            _ => 0,
        }
    }

    /// From where a man comes to the empty point `to`, other than by a jump.
    #[inline(always)]
    fn sources(&self, to: Point) -> Sources {
        let Self { army, view, .. } = self;
        if view.is_placing { Sources::Hand } else { Sources::Men(army.routes(view).sources[to] & view.own) }
    }
}

enum Sources {
    Hand,
    Men(Set),
}

impl Iterator for Sources {
    type Item = Point;

    #[inline(always)]
    fn next(&mut self) -> Option<Point> {
        let (from, rest) = match *self {
            Sources::Hand => (NOWHERE, 0),
            Sources::Men(men) => (points(men).next()?, men & (men - 1)),
        };
        *self = Sources::Men(rest);
        Some(from)
    }
}
