//! The moves of many positions at once: those that differ only in where one side's lone men stand.
//!
//! Those men are hidden. Each move comes with the few points that must hold one, or none, for it to be
//! legal. A move may come more than once, under conditions that overlap.

use std::collections::BTreeSet;

use super::Folk;
use super::army::Army;
use super::capture::Figures;
use super::definition::Protection;
use super::retro::{position_of, unkeyed};
use super::set::{NOWHERE, Set, bit, only_if, points};
use super::state::{Action, ENEMY, OWN, State};
use crate::cpu::Portable;
use crate::game::{Point, Position, Rules, Side};

/// One move, legal wherever the hidden men on `tested` are those of `filled`.
pub struct Effect {
    pub tested: Set,
    pub filled: Set,
    /// Of the hidden men, it has only what became of `filled`.
    pub after: Position,
}

pub struct Effects<'a> {
    game: &'a Folk,
    mover: Side,
    /// `OWN` or `ENEMY`.
    hidden: usize,
    /// The mover's and the enemy's: all men, and those that stand alone on the board.
    totals: [u8; 2],
    lone: [u8; 2],
    /// The ways for all of a hidden enemy to stand in figures, which then protect nobody.
    all_in_figures: Vec<Set>,
}

#[derive(Clone, Copy, Default)]
struct Condition {
    tested: Set,
    filled: Set,
}

impl Condition {
    fn and(self, men: Set, gaps: Set) -> Option<Self> {
        let is_possible = men & self.tested & !self.filled | gaps & self.filled == 0;
        is_possible.then_some(Self { tested: self.tested | men | gaps, filled: self.filled | men })
    }

    /// Visits the ways to leave a gap in each of `sets`.
    fn breaking(self, mut sets: impl Iterator<Item = Set> + Clone, visit: &mut dyn FnMut(Self)) {
        let Some(set) = sets.find(|set| set & self.tested & !self.filled == 0) else { return visit(self) };
        for gap in points(set & !self.tested) {
            Self { tested: self.tested | bit(gap), ..self }.breaking(sets.clone(), visit);
        }
    }
}

/// What is known of the board, and who is told of the moves on it.
struct Scene<'a> {
    effects: &'a Effects<'a>,
    state: State,
    /// Empty, unless a hidden man stands there.
    unknown: Set,
    visit: &'a mut dyn FnMut(&Effect),
}

impl Folk {
    /// Whether [`Effects`] knows all the rules of this game.
    pub fn has_effects(&self) -> bool {
        let has_stacks = self.spec.start.stacked != [0; 2];
        let knows = |army: &Army| {
            army.is_simple
                && army.rules.goal == 0
                && !(army.takes_unasked[0] || army.rules.converts)
                && !(army.figures.is_some() && (has_stacks || army.hops()))
                && self.has_plain_jumps(army)
        };
        self.quiet_limit.is_none()
            && !(self.has_rare_endings || self.has_uneven_turns)
            && self.armies.iter().all(knows)
    }

    /// No chains, and nothing else goes where a jump does.
    fn has_plain_jumps(&self, army: &Army) -> bool {
        army.jumps.as_ref().is_none_or(|jumps| {
            let is_the_only_way = |from| {
                let ends = jumps.ways.ends(from, Set::MAX);
                ends & army.gait.steps.targets[from] == 0
                    && jumps.ways.starting_on(from).count() == ends.count_ones() as usize
            };
            army.rules.jumps == 1
                && army.rules.fly_at == 0
                && !army.rules.long_jumps
                && points(self.board.all).all(is_the_only_way)
        })
    }
}

/// The sets of that many men in which each stands in a figure.
fn unions(figures: &Figures, men: u8) -> Vec<Set> {
    let mut unions = BTreeSet::from([0]);
    for [figure] in figures.everywhere.iter() {
        let grown = unions.iter().map(|union| union | figure);
        unions.extend(grown.filter(|union| union.count_ones() <= u32::from(men)).collect::<Vec<_>>());
    }
    unions.into_iter().filter(|union| union.count_ones() == u32::from(men)).collect()
}

/// The figures whose men are spared while others are loose.
fn shelters(army: &Army) -> Option<&Figures> {
    army.figures.as_deref().filter(|_| army.rules.protection != Protection::Never)
}

impl<'a> Effects<'a> {
    /// `men` counts all of Black's and White's, and `lone` those that stand alone on the board.
    pub fn new(game: &'a Folk, mover: Side, hidden: Side, men: [u8; 2], lone: [u8; 2]) -> Self {
        let seen = |counts: [u8; 2]| [counts[mover.index()], counts[(!mover).index()]];
        let shelters = shelters(game.army(hidden)).filter(|_| hidden != mover);
        Self {
            game,
            mover,
            hidden: if hidden == mover { OWN } else { ENEMY },
            totals: seen(men),
            lone: seen(lone),
            all_in_figures: shelters.map_or(Vec::new(), |figures| unions(figures, lone[hidden.index()])),
        }
    }

    /// Visits the moves that take a man, or those that take none. `known` has none of the hidden men.
    pub fn for_each(&self, known: &Position, takes: bool, visit: &mut dyn FnMut(&Effect)) {
        let (all, army) = (self.game.board.all, self.game.army(self.mover));
        let state = State { totals: self.totals, ..unkeyed(known) };
        let view = state.view(all, OWN);
        let mut scene = Scene { effects: self, state, unknown: view.empty, visit };
        if view.is_placing {
            return points(view.empty).for_each(|to| scene.arrive(NOWHERE, to, takes));
        }
        for from in points(scene.may_hold(OWN)) {
            for to in points(army.gait.routes(&view).targets[from] & view.empty & !bit(from)) {
                scene.arrive(from, to, takes);
            }
            if takes {
                scene.hop(from);
            }
        }
    }
}

impl Scene<'_> {
    fn may_hold(&self, whose: usize) -> Set {
        self.state.men[whose] | only_if(whose == self.effects.hidden, self.unknown)
    }

    /// That the mover's men, the enemy's and nobody stand on these points.
    fn condition(&self, own: Set, enemy: Set, empty: Set) -> Option<Condition> {
        let is_possible =
            own & !self.may_hold(OWN) | enemy & !self.may_hold(ENEMY) | empty & !self.unknown == 0;
        let filled = (own | enemy) & self.unknown;
        is_possible.then_some(Condition { tested: filled | empty, filled })
    }

    fn play(&mut self, action: Action, condition: Option<Condition>) {
        let Effects { game, hidden, lone, .. } = *self.effects;
        let Some(Condition { tested, filled }) = condition else { return };
        if filled.count_ones() <= u32::from(lone[hidden]) {
            let mut state = self.state;
            state.men[hidden] |= filled;
            (self.visit)(&Effect {
                tested,
                filled,
                after: position_of(&game.play(Portable, &state, action)),
            });
        }
    }

    fn hop(&mut self, from: Point) {
        let (army, man) = (self.effects.game.army(self.effects.mover), bit(from));
        let action = |to: Set| Action::new(from, to.trailing_zeros() as Point);
        for [over, to] in army.jumps.iter().flat_map(|jumps| jumps.ways.starting_on(from)) {
            self.play(action(to), self.condition(man, over, to));
        }
        let (Some(leaps), stacks) = (&army.leaps, self.state.stacks()) else { return };
        for [over, to] in leaps.ways.starting_on(from).filter(|[_, to]| to & stacks == 0) {
            self.play(action(to), self.condition(man, to, over).filter(|_| leaps.over_empty));
            self.play(action(to), self.condition(man | over, to, 0).filter(|_| leaps.over_friend));
        }
    }

    /// A step or a placement, which takes a man if it completes a figure.
    fn arrive(&mut self, from: Point, to: Point, takes: bool) {
        let Effects { game, mover, lone, .. } = *self.effects;
        let (Some(step), action) = (self.condition(bit(from), 0, bit(to)), Action::new(from, to)) else {
            return;
        };
        let Some(figures) = game.army(mover).figures.as_deref().filter(|_| lone[ENEMY] > 0) else {
            return self.play(action, Some(step).filter(|_| !takes));
        };
        let (friends, unknown) = (self.may_hold(OWN) & !bit(from) | bit(to), self.unknown & !bit(to));
        let lacking =
            figures.through(to).filter(|figure| figure & !friends == 0).map(|figure| figure & unknown);
        if takes {
            lacking.filter_map(|men| step.and(men, 0)).for_each(|completed| self.take(action, completed));
        } else {
            step.breaking(lacking, &mut |condition| self.play(action, Some(condition)));
        }
    }

    /// Every choice of a victim.
    fn take(&mut self, action: Action, completed: Condition) {
        let Effects { game, mover, hidden, ref all_in_figures, .. } = *self.effects;
        let (opponent, unknown) = (game.army(!mover), self.unknown);
        let taking = |victim| Action::taking(action.from, action.to, bit(victim));
        if hidden == OWN {
            let victims = points(opponent.exposed(self.state.men[ENEMY]));
            return victims.for_each(|victim| self.play(taking(victim), Some(completed)));
        }
        for victim in points(unknown) {
            let (Some(present), action) = (completed.and(bit(victim), 0), taking(victim)) else {
                continue;
            };
            let shelters = shelters(opponent).into_iter().flat_map(|figures| figures.through(victim));
            let possible = shelters.filter(|figure| figure & !unknown == 0);
            present.breaking(possible, &mut |condition| self.play(action, Some(condition)));
        }
        for &men in all_in_figures.iter().filter(|&men| men & !unknown == 0) {
            points(men).for_each(|victim| self.play(taking(victim), completed.and(men, 0)));
        }
    }
}
