//! Playing a move, and the rest of what a search asks of the rules.

use arrayvec::ArrayVec;

use super::Folk;
use super::army::Army;
use super::keys::key_of_quiet_plies;
use super::set::{NOWHERE, Set, bit, points};
use super::state::{Action, ENEMY, OWN, State};
use crate::cpu::Cpu;
use crate::game::{
    ImpossiblePosition, Key, MAX_PATH, Move, Outcome, Permutation, Point, Position, Rules, Score, Side, Spec,
};

impl Folk {
    /// Whether the enemy must pass after a placement by `placer` that leaves these hands, its own first.
    pub fn keeps_turn(&self, placer: Side, [own, enemy]: [u8; 2], is_board_full: bool) -> bool {
        let army = self.army(placer);
        match own {
            0 => enemy == 0 && self.moves_first == Some(placer) && !is_board_full,
            _ => {
                !(army.hand - own).is_multiple_of(army.rules.places_per_turn)
                    || enemy == 0 && self.army(!placer).rules.waits
            }
        }
    }

    /// Whether the side to move has a capture that it must make.
    pub fn is_compelled(&self, state: &State) -> bool {
        self.must_capture(state) && self.moves(state, OWN).threats(1) != 0
    }

    pub fn chooses_one_capture(&self, side: Side) -> bool {
        self.army(side).rules.one_capture
    }

    /// Whether a move may have to name its victims.
    pub fn chooses_victims(&self) -> bool {
        self.armies.iter().any(|army| army.figures.is_some() || army.has_wide_choice)
    }

    /// Whether a man may jump more than once in a move.
    pub fn has_chains(&self) -> bool {
        self.armies.iter().any(|army| army.jumps.is_some() && army.rules.jumps > 1)
    }

    /// Whether a point may ever be closed.
    pub fn closes_points(&self) -> bool {
        self.armies.iter().any(|army| army.rules.pressing)
    }

    /// Every point that may follow `from` on a move's path, whoever moves.
    pub fn destinations(&self, from: Point) -> Set {
        let of_army = |army: &Army| {
            let hops =
                army.jumps.iter().map(|jumps| &jumps.ways).chain(army.leaps.iter().map(|leaps| &leaps.ways));
            hops.fold(army.gait.reach(from), |all, ways| all | ways.ends(from, Set::MAX))
        };
        (of_army(&self.armies[0]) | of_army(&self.armies[1])) & !bit(from)
    }

    #[cold]
    fn pass(&self, state: &State) -> State {
        let mut next = *state;
        next.set_must_pass(false);
        next.quiet_plies += u16::from(self.quiet_limit.is_some());
        next.turned_over()
    }
}

impl Rules for Folk {
    type State = State;
    type Action = Action;

    const REPEATS: bool = true;

    fn spec(&self) -> &Spec {
        &self.spec
    }

    fn check(&self, position: &Position) -> Result<(), ImpossiblePosition> {
        self.check_position(position)
    }

    fn state(&self, position: &Position) -> State {
        State::new(position)
    }

    fn position(&self, state: &State) -> Position {
        state.position()
    }

    fn describe(&self, state: &State, action: Action) -> Move {
        let mut path: ArrayVec<_, MAX_PATH> = points(bit(action.from)).collect();
        match &self.army(state.turn).jumps {
            Some(jumps) if action.detail() != 0 => {
                jumps.follow(&state.view(self.board.all, OWN), action, |landing| path.push(landing));
            }
            _ => path.extend(points(bit(action.to))),
        }
        Move::new(&path, points(action.victims()))
    }

    #[inline(always)]
    fn for_each_action(&self, _cpu: impl Cpu, state: &State, mut visit: impl FnMut(Action)) {
        if self.is_stopped(state) {
            return;
        }
        let mut has_move = false;
        if !state.must_pass {
            self.moves(state, OWN).for_each(
                #[inline(always)]
                |action| {
                    has_move = true;
                    visit(action);
                },
            );
        }
        if !has_move && self.ending_without_move(state).is_none() {
            visit(Action::PASS);
        }
    }

    #[inline(always)]
    fn count_actions(&self, _cpu: impl Cpu, state: &State) -> u64 {
        if self.is_stopped(state) {
            return 0;
        }
        match self.moves(state, OWN).count() {
            count if count > 0 && !state.must_pass => count.into(),
            _ => self.ending_without_move(state).is_none().into(),
        }
    }

    #[inline(always)]
    fn play(&self, _cpu: impl Cpu, state: &State, action: Action) -> State {
        let army = self.army(state.turn);
        let is_placement = action.from == NOWHERE;
        let mut next = *state;
        if !is_placement {
            next.lift(OWN, action.from);
            next.quiet_plies += u16::from(self.quiet_limit.is_some());
        } else if action.to == NOWHERE {
            return self.pass(state);
        } else {
            next.lift_from_hand();
        }
        if army.hops() {
            next.take(army.hop_victims(&state.view(self.board.all, OWN), action));
        }
        next.put(action.to);
        if army.can_capture {
            let mut victims = if army.has_wide_choice { action.victims() } else { bit(action.victim) };
            if army.takes_unasked[usize::from(is_placement)] {
                victims |= army.arrival_victims(&self.board, &next.view(self.board.all, OWN), action.to);
            }
            next.take(victims);
            if army.rules.converts {
                next.enlist(state.men[ENEMY] ^ next.men[ENEMY]);
            }
        }
        if is_placement {
            let pressed = if army.rules.pressing { state.men[ENEMY] ^ next.men[ENEMY] } else { 0 };
            next.set_closed(if next.hands == [0; 2] { 0 } else { next.closed | pressed });
            next.quiet_plies = 0;
            if self.has_uneven_turns {
                let is_full = next.men[OWN] | next.men[ENEMY] == self.board.all;
                next.set_must_pass(self.keeps_turn(state.turn, next.hands, is_full));
            }
        }
        next.turned_over()
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        self.find_outcome(state)
    }

    #[inline(always)]
    fn final_score(&self, state: &State) -> Score {
        self.score_at_end(state)
    }

    fn symmetries(&self) -> &[Permutation] {
        self.symmetries.get_or_init(|| self.find_symmetries())
    }

    #[inline(always)]
    fn captured(&self, before: &State, after: &State) -> bool {
        after.totals[OWN] < before.totals[ENEMY]
    }

    #[inline(always)]
    fn for_each_capture(&self, _cpu: impl Cpu, state: &State, visit: impl FnMut(Action)) {
        if !self.is_stopped(state) && !state.must_pass {
            self.moves(state, OWN).for_each_capture(visit);
        }
    }

    #[inline(always)]
    fn must_capture(&self, state: &State) -> bool {
        self.army(state.turn).rules.must_capture
    }

    #[inline(always)]
    fn key(&self, state: &State) -> Key {
        state.key ^ key_of_quiet_plies(state.quiet_plies)
    }
}
