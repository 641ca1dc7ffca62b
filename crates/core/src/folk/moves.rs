//! Move generation: listing, counting and picking out captures. None of it asks if the game is over,
//! or knows of passes.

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
    pub opponent: &'a Army,
    pub view: View,
    hand: u8,
}

impl Folk {
    #[inline(always)]
    pub(super) fn moves(&self, state: &State, whose: usize) -> Moves<'_> {
        let (side, hand) = (state.side(whose), state.hands[whose]);
        let view = state.view(self.board.all, whose);
        Moves { board: &self.board, army: self.army(side), opponent: self.army(!side), view, hand }
    }
}

impl Moves<'_> {
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(Action)) {
        let Self { board, army, view, .. } = self;
        if army.rules.must_capture && self.threats(1) != 0 {
            return self.for_each_capture(visit);
        }
        let choosing = self.choice_points();
        if view.is_placing {
            let choosing = only_if(army.rules.captures_while_placing, choosing);
            self.for_each_from(NOWHERE, self.placements(), choosing, &mut visit);
        }
        if !self.moves_men() {
            return;
        }
        // Most positions of most games have nothing but steps.
        if choosing == 0 && army.gait.is_plain() && !army.hops() {
            let (steps, empty) = (&army.gait.routes(view).targets, view.empty);
            for from in points(view.own) {
                for to in points(steps[from] & empty) {
                    visit(Action::new(from, to));
                }
            }
            return;
        }
        for from in points(view.own) {
            let mut targets = army.gait.targets(board, view, from);
            if army.hops() {
                let hops = army.hop_targets(view, from);
                targets = targets & !hops | self.unchained(hops);
            }
            self.for_each_from(from, targets, choosing, &mut visit);
        }
        if let Some(jumps) = &army.jumps {
            jumps.for_each_chain(view, &mut visit);
        }
    }

    #[inline(always)]
    fn for_each_from(&self, from: Point, mut targets: Set, choosing: Set, visit: &mut impl FnMut(Action)) {
        for to in points(targets & choosing) {
            targets ^= Set::from(self.for_each_choice(from, to, visit)) << to;
        }
        for to in points(targets) {
            visit(Action::new(from, to));
        }
    }

    /// Visits the move once for each choice of victims, and says whether it has any.
    #[inline(always)]
    fn for_each_choice(&self, from: Point, to: Point, visit: &mut impl FnMut(Action)) -> bool {
        let after = self.view.after(from, to);
        if self.army.has_wide_choice {
            let choices = self.wide_choices(&after, to);
            choices.iter().for_each(|&victims| visit(Action::taking(from, to, victims)));
            return !choices.is_empty();
        }
        let victims = self.figure_victims(&after, to);
        for victim in points(victims) {
            visit(Action { victim, ..Action::new(from, to) });
        }
        victims != 0
    }

    #[inline(always)]
    pub fn count(&self) -> u32 {
        let Self { army, view, .. } = self;
        if !army.is_simple {
            return self.count_listed();
        }
        let routes = army.gait.routes(view);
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
        for to in points(only_if(view.enemy != 0, self.choice_points())) {
            for from in self.attackers(to) {
                completions += u32::from(army.completes_figure(&view.after(from, to), to));
            }
        }
        if completions > 0 {
            count += completions * (self.opponent.exposed(view.enemy).count_ones() - 1);
        }
        count
    }

    #[inline(never)]
    fn count_listed(&self) -> u32 {
        let mut count = 0;
        self.for_each(|_| count += 1);
        count
    }

    #[inline(always)]
    pub fn for_each_capture(&self, mut visit: impl FnMut(Action)) {
        let Self { board, army, view, .. } = self;
        let hops = army.hops() && self.moves_men();
        if hops {
            for from in points(view.own) {
                for to in points(self.unchained(army.hop_targets(view, from))) {
                    visit(Action::new(from, to));
                }
            }
            if let Some(jumps) = &army.jumps {
                jumps.for_each_chain(view, &mut visit);
            }
        }
        for to in points(only_if(view.enemy != 0, army.chances(board, view))) {
            for from in self.attackers(to) {
                if !self.for_each_choice(from, to, &mut visit)
                    && army.arrival_victims(board, &view.after(from, to), to) != 0
                    && !(hops && from != NOWHERE && contains(army.hop_targets(view, from), to))
                {
                    visit(Action::new(from, to));
                }
            }
        }
    }

    /// On how many points a man can arrive with a capture, chains aside, counted up to `most`.
    #[inline(always)]
    pub fn threats(&self, most: u32) -> u32 {
        let Self { army, view, .. } = self;
        let mut hops = 0;
        if army.hops() && self.moves_men() {
            for from in points(view.own) {
                hops |= army.hop_targets(view, from);
            }
        }
        let mut count = hops.count_ones();
        for to in points(army.chances(self.board, view) & !hops) {
            if count >= most {
                break;
            }
            for from in self.attackers(to) {
                if self.arrival_takes(&view.after(from, to), to) {
                    count += 1;
                    break;
                }
            }
        }
        count.min(most)
    }

    /// Whether the man who has arrived on `to` takes anything there.
    #[inline(always)]
    pub fn arrival_takes(&self, after: &View, to: Point) -> bool {
        let Self { board, army, .. } = self;
        let figure_takes = if army.is_simple {
            army.completes_figure(after, to)
        } else {
            self.figure_victims(after, to) != 0
        };
        figure_takes | (army.arrival_victims(board, after, to) != 0)
    }

    /// The men that `action` takes with no choice in it; of a jump or a leap, only its own.
    #[inline(always)]
    pub fn victims(&self, action: Action) -> Set {
        let Self { board, army, view, .. } = self;
        match army.hop_victims(view, action) {
            0 if army.takes_unasked[usize::from(action.from == NOWHERE)] => {
                army.arrival_victims(board, &view.after(action.from, action.to), action.to)
            }
            victims => victims,
        }
    }

    /// Whether the man on `from` may go to `to`, and jumps nobody on the way.
    pub fn is_step(&self, from: Point, to: Point) -> bool {
        let Self { board, army, view, .. } = self;
        contains(army.gait.targets(board, view, from) & !army.hop_targets(view, from), to)
    }

    #[inline(always)]
    fn moves_men(&self) -> bool {
        !self.view.is_placing | self.army.rules.moves_while_placing
    }

    #[inline(always)]
    pub fn placements(&self) -> Set {
        let Self { army, view, .. } = self;
        if army.is_simple {
            return view.empty;
        }
        let mut barred = army.rules.no_placing | only_if(self.hand == army.hand, army.rules.no_first_placing);
        if !army.rules.figures_while_placing {
            for figures in [&army.figures, &army.win_figures].into_iter().flatten() {
                barred |= figures.gaps(view.own);
            }
        }
        view.empty & !barred
    }

    /// Those of a man's `hops` that are not listed with the chains.
    #[inline(always)]
    fn unchained(&self, hops: Set) -> Set {
        hops & !only_if(self.army.rules.full_chains, self.view.empty)
    }

    /// The men of whom a figure completed on `to` takes one.
    #[inline(always)]
    fn figure_victims(&self, after: &View, to: Point) -> Set {
        if self.army.completes_figure(after, to) { self.opponent.exposed(after.enemy) } else { 0 }
    }

    /// The empty points outside which no arrival has a choice of victims.
    #[inline(always)]
    fn choice_points(&self) -> Set {
        let Self { board, army, view, .. } = self;
        match &army.figures {
            _ if army.rules.one_capture => army.chances(board, view),
            Some(figures) => figures.gaps(view.own) & view.empty,
            None => 0,
        }
    }

    /// From where a man who may capture comes to the empty point `to`, other than by a jump.
    #[inline(always)]
    fn attackers(&self, to: Point) -> Origins {
        let Self { board, army, view, .. } = self;
        Origins {
            hand: view.is_placing && army.rules.captures_while_placing && contains(self.placements(), to),
            men: if self.moves_men() { army.gait.sources(board, view, to) } else { 0 },
        }
    }
}

struct Origins {
    hand: bool,
    men: Set,
}

impl Iterator for Origins {
    type Item = Point;

    #[inline(always)]
    fn next(&mut self) -> Option<Point> {
        if std::mem::take(&mut self.hand) {
            return Some(NOWHERE);
        }
        let from = points(self.men).next()?;
        self.men &= self.men - 1;
        Some(from)
    }
}
