//! What retrograde analysis needs from the rules: moves that can be taken back, and those that cannot.

use super::Folk;
use super::army::Army;
use super::definition::NoMove;
use super::set::{Set, points};
use super::state::{Action, ENEMY, OWN, State, View};
use crate::cpu::Cpu;
use crate::game::{Outcome, Point, Position, Rules, Side};

/// A move to an empty point. It takes nothing on its way unless an enemy stands in `over`.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub from: Point,
    pub to: Point,
    pub over: Set,
}

/// Room for a list of moves, kept from one position to the next.
#[derive(Default)]
pub struct Actions(Vec<Action>);

/// Turns Black's and White's into own and enemy, and back. An index would force the pair into memory.
#[inline(always)]
fn seen_by<T>(side: Side, [first, second]: [T; 2]) -> [T; 2] {
    if side == Side::Black { [first, second] } else { [second, first] }
}

/// Without its key, which costs more than everything else that a table does with a state.
#[inline(always)]
pub(super) fn unkeyed(position: &Position) -> State {
    let Position { men, stacked, closed, hands, quiet_plies, turn, must_pass } = *position;
    let men = [men[0] as Set, men[1] as Set];
    let above = stacked[0].count_ones() + 2 * stacked[1].count_ones();
    let totals = [men[0].count_ones() as u8 + hands[0], (men[1].count_ones() + above) as u8 + hands[1]];
    let (men, hands, totals) = (seen_by(turn, men), seen_by(turn, hands), seen_by(turn, totals));
    State { key: 0, men, stacked, closed: closed as Set, hands, totals, quiet_plies, turn, must_pass }
}

#[inline(always)]
pub(super) fn position_of(state: &State) -> Position {
    let State { men, stacked, closed, hands, quiet_plies, turn, must_pass, .. } = *state;
    let (men, hands) = (seen_by(turn, men), seen_by(turn, hands));
    Position {
        men: [men[0].into(), men[1].into()],
        stacked,
        closed: closed.into(),
        hands,
        quiet_plies,
        turn,
        must_pass,
    }
}

#[inline(always)]
fn takes_on_arrival(army: &Army) -> bool {
    army.between.is_some()
        | army.sandwich.is_some()
        | army.two_against_one.is_some()
        | army.surrounds
        | army.figures.is_some()
}

impl Folk {
    pub fn point_count(&self) -> u8 {
        self.board.all.count_ones() as u8
    }

    pub fn quiet_limit(&self) -> Option<u16> {
        self.quiet_limit
    }

    /// Whether a position keeps its value when the colours are exchanged.
    pub fn treats_sides_alike(&self) -> bool {
        self.treats_sides_alike
    }

    /// In how many ways that many stacks can stand with `above` men above their first ones: only where
    /// stacks start, and no higher.
    pub fn stack_arrangements(&self, stacks: u8, above: u8) -> f64 {
        let ways = self.stack_arrangements.get_or_init(|| {
            let [ones, twos] = self.spec.start.stacked;
            let count = (ones | twos).count_ones() as usize;
            let mut ways = vec![vec![0.0; 3 * count + 1]; count + 1];
            ways[0][0] = 1.0;
            for most in points(ones | twos).map(|point| (ones >> point & 1) + 2 * (twos >> point & 1)) {
                for used in (1..=count).rev() {
                    for men in used..=3 * used {
                        let fewer: f64 = ways[used - 1][men.saturating_sub(most as usize)..men].iter().sum();
                        ways[used][men] += fewer;
                    }
                }
            }
            ways
        });
        ways.get(usize::from(stacks)).and_then(|ways| ways.get(usize::from(above))).copied().unwrap_or(0.0)
    }

    pub fn least(&self, side: Side) -> u8 {
        self.army(side).rules.least
    }

    pub fn goal(&self, side: Side) -> Set {
        self.army(side).rules.goal
    }

    pub fn presses(&self, side: Side) -> bool {
        self.army(side).rules.pressing
    }

    pub fn converts(&self, side: Side) -> bool {
        self.army(side).rules.converts
    }

    pub fn captures_while_placing(&self, side: Side) -> bool {
        self.army(side).rules.captures_while_placing
    }

    /// Whether `side` may move the men on the board while it has that many in hand.
    pub fn moves_men(&self, side: Side, hand: u8) -> bool {
        hand == 0 || self.army(side).rules.moves_while_placing
    }

    /// False only if `side` never passes for lack of a move with that many in hand and that many empty points.
    pub fn may_pass(&self, side: Side, hand: u8, empty: u8) -> bool {
        let rules = &self.army(side).rules;
        let barred = (rules.no_placing | rules.no_first_placing).count_ones() as u8;
        rules.no_move == NoMove::Passes && (hand == 0 || empty <= barred || !rules.figures_while_placing)
    }

    /// Whether the side to move has nothing to do but pass, unless the game is over.
    pub fn is_stuck(&self, position: &Position) -> bool {
        !self.has_move(&unkeyed(position), false)
    }

    /// False only if no move of `side` takes exactly that many men.
    pub fn may_take(&self, side: Side, victims: u8) -> bool {
        let army = self.army(side);
        let takes_any_number = army.jumps.is_some()
            || army.sandwich.is_some()
            || army.two_against_one.is_some()
            || army.surrounds
            || army.rules.victim_per_figure;
        let takes_one = army.leaps.is_some() || army.figures.is_some();
        let takes_pairs = army.between.is_some();
        takes_any_number
            || victims == 0
            || takes_one && (victims == 1 || takes_pairs)
            || takes_pairs && victims.is_multiple_of(2)
    }

    /// How many men one move can take from one stack: a jump, and then the arrival.
    pub fn capture_rounds(&self, side: Side) -> u8 {
        1 + u8::from(self.army(side).jumps.is_some() && takes_on_arrival(self.army(side)))
    }

    /// Every step of `side` while it has that many men. Unless [`Folk::has_plain_steps`], some positions
    /// allow fewer.
    pub fn steps(&self, side: Side, men: u8) -> Vec<Step> {
        let (army, all) = (self.army(side), self.board.all);
        let view = View { own: 0, enemy: all, empty: all, stacks: 0, total: men, is_placing: false };
        let short_jumps = army.jumps.as_ref().filter(|_| !army.rules.long_jumps);
        let step = |from, to: Point| Step {
            from,
            to,
            over: short_jumps.map_or(0, |jumps| jumps.ways.crossed(from, all, 1 << to)),
        };
        let targets = |from: Point| points(army.gait.targets(&self.board, &view, from) & !(1 << from));
        points(all).flat_map(|from| targets(from).map(move |to| step(from, to))).collect()
    }

    pub fn has_plain_steps(&self, side: Side) -> bool {
        let Army { gait, rules, .. } = self.army(side);
        // Without conversions, a position that must capture is settled by its captures, and no step reopens it.
        gait.is_plain() && !rules.long_jumps && !(rules.must_capture && rules.converts)
    }

    /// Whether the man who has just arrived on `to` can have come from the empty point `from` by a step.
    pub fn can_have_stepped(&self, after: &Position, from: Point, to: Point) -> bool {
        let mut before = unkeyed(after).turned_over();
        before.men[OWN] ^= 1 << from | 1 << to;
        self.moves(&before, OWN).is_step(from, to) && !self.is_compelled(&before)
    }

    /// The men of the side that has just moved who can have arrived without taking anything.
    #[inline(always)]
    pub fn quiet_arrivals(&self, after: &Position) -> Set {
        let moves = self.moves(&unkeyed(after), ENEMY);
        let (army, view) = (moves.army, moves.view);
        let mut quiet = view.own & !view.stacks;
        if takes_on_arrival(army) && view.enemy != 0 {
            for to in points(quiet) {
                quiet ^= Set::from(moves.arrival_takes(&view, to)) << to;
            }
        }
        quiet
    }

    pub fn ending(&self, position: &Position) -> Option<Outcome> {
        self.outcome(&unkeyed(position))
    }

    /// Visits the position after each move that leaves the slice for good, and counts the other moves.
    /// With `every_move`, all do; otherwise only captures, placements and unstacking do.
    #[inline(always)]
    pub fn for_each_exit(
        &self,
        cpu: impl Cpu,
        position: &Position,
        every_move: bool,
        room: &mut Actions,
        mut visit: impl FnMut(&Position),
    ) -> u32 {
        let state = unkeyed(position);
        if self.is_stopped(&state) {
            return 0;
        }
        let (moves, Actions(actions)) = (self.moves(&state, OWN), room);
        actions.clear();
        if every_move || state.stacks() & state.men[OWN] != 0 || moves.view.is_placing {
            self.for_each_action(cpu, &state, |action| actions.push(action));
        } else if moves.army.can_capture {
            moves.for_each_capture(|action| actions.push(action));
        }
        let mut exits = 0;
        for &action in &*actions {
            let next = self.play(cpu, &state, action);
            let has_placed = next.hands[ENEMY] != state.hands[OWN];
            if every_move || has_placed || self.captured(&state, &next) || next.stacked != state.stacked {
                exits += 1;
                visit(&position_of(&next));
            }
        }
        if every_move { 0 } else { self.count_actions(cpu, &state) as u32 - exits }
    }
}
