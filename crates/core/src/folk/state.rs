//! Positions and moves in the compact form that searches use.

use super::keys::{MUST_PASS, Mark, WHITE_TO_MOVE, key_of};
use super::set::{NOWHERE, Set, bit, points};
use crate::game::{Key, MAX_PATH, Point, Position, Side};

pub const DETAIL_BITS: usize = 40;
/// The most jumps in one turn: each takes at least one bit of an action's detail.
pub const MAX_JUMPS: u8 = DETAIL_BITS as u8;

const _: () = assert!(MAX_PATH == MAX_JUMPS as usize + 1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(8))]
pub struct Action {
    /// `NOWHERE` for a placement or a pass.
    pub(super) from: Point,
    /// `NOWHERE` for a pass.
    pub(super) to: Point,
    /// The first man that the mover chose to take, or `NOWHERE`.
    pub(super) victim: Point,
    /// After a victim the further ones, a byte each and counted from 1; otherwise a chain of jumps.
    pub(super) detail: [u8; DETAIL_BITS / 8],
}

impl Action {
    pub(super) const PASS: Self = Self::new(NOWHERE, NOWHERE);

    #[inline(always)]
    pub(super) const fn new(from: Point, to: Point) -> Self {
        Self { from, to, victim: NOWHERE, detail: [0; DETAIL_BITS / 8] }
    }

    #[inline(always)]
    pub(super) fn with_detail(from: Point, to: Point, detail: u64) -> Self {
        Self { detail: std::array::from_fn(|index| (detail >> (8 * index)) as u8), ..Self::new(from, to) }
    }

    #[inline(always)]
    pub(super) fn taking(from: Point, to: Point, victims: Set) -> Self {
        let further = points(victims).skip(1).fold(0, |detail, victim| detail << 8 | u64::from(victim + 1));
        Self { victim: victims.trailing_zeros() as Point, ..Self::with_detail(from, to, further) }
    }

    #[inline(always)]
    pub(super) fn detail(self) -> u64 {
        let [a, b, c, d, e] = self.detail;
        u64::from_le_bytes([a, b, c, d, e, 0, 0, 0])
    }

    /// The men that the mover chose.
    #[inline(always)]
    pub(super) fn victims(self) -> Set {
        if self.victim == NOWHERE {
            return 0;
        }
        self.detail.into_iter().fold(bit(self.victim), |victims, next| victims | bit(next.wrapping_sub(1)))
    }
}

/// A position, seen from the side to move: each pair is `[own, enemy]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    /// Covers everything but `quiet_plies`.
    pub(super) key: Key,
    pub(super) men: [Set; 2],
    /// As in [`Position`].
    pub(super) stacked: [Set; 2],
    pub(super) closed: Set,
    pub(super) hands: [u8; 2],
    /// Men on the board and in hand together.
    pub(super) totals: [u8; 2],
    pub(super) quiet_plies: u16,
    pub(super) turn: Side,
    pub(super) must_pass: bool,
}

const _: () = assert!(size_of::<Action>() == 8 && size_of::<State>() == 64);

pub const OWN: usize = 0;
pub const ENEMY: usize = 1;

impl State {
    pub(super) fn new(position: &Position) -> Self {
        let sides = [position.turn, !position.turn];
        let men = sides.map(|side| position.men[side.index()] as Set);
        let hands = sides.map(|side| position.hands[side.index()]);
        let mut key = if position.turn == Side::White { WHITE_TO_MOVE } else { 0 };
        key ^= if position.must_pass { MUST_PASS } else { 0 };
        let mut mark = |mark, set| points(set).for_each(|point| key ^= key_of(mark, point));
        mark(Mark::Closed, position.closed as Set);
        for index in 0..2 {
            mark(Mark::Man(sides[index]), men[index]);
            mark(Mark::Held(sides[index]), bit(hands[index]).wrapping_sub(1));
            mark(Mark::Stacked(index), position.stacked[index]);
        }
        Self {
            key,
            men,
            stacked: position.stacked,
            closed: position.closed as Set,
            hands,
            totals: sides.map(|side| position.count(side) as u8 + position.hands[side.index()]),
            quiet_plies: position.quiet_plies,
            turn: position.turn,
            must_pass: position.must_pass,
        }
    }

    pub(super) fn position(&self) -> Position {
        let by_colour = Side::BOTH.map(|side| if side == self.turn { OWN } else { ENEMY });
        Position {
            men: by_colour.map(|whose| self.men[whose].into()),
            stacked: self.stacked,
            closed: self.closed.into(),
            hands: by_colour.map(|whose| self.hands[whose]),
            quiet_plies: self.quiet_plies,
            turn: self.turn,
            must_pass: self.must_pass,
        }
    }

    #[inline(always)]
    pub(super) fn side(&self, whose: usize) -> Side {
        if whose == OWN { self.turn } else { !self.turn }
    }

    #[inline(always)]
    pub(super) fn stacks(&self) -> Set {
        self.stacked[0] | self.stacked[1]
    }

    /// Picks up the top man of a point.
    #[inline(always)]
    pub(super) fn lift(&mut self, whose: usize, point: Point) {
        let place = 1 << point;
        if self.stacks() & place == 0 {
            self.men[whose] ^= place;
            self.key ^= key_of(Mark::Man(self.side(whose)), point);
            return;
        }
        if self.stacked[0] & place == 0 {
            self.stacked[1] ^= place;
            self.key ^= key_of(Mark::Stacked(1), point);
        }
        self.stacked[0] ^= place;
        self.key ^= key_of(Mark::Stacked(0), point);
    }

    #[inline(always)]
    pub(super) fn lift_from_hand(&mut self) {
        self.hands[OWN] -= 1;
        self.key ^= key_of(Mark::Held(self.turn), self.hands[OWN]);
    }

    #[inline(always)]
    pub(super) fn put(&mut self, point: Point) {
        self.men[OWN] |= 1 << point;
        self.key ^= key_of(Mark::Man(self.turn), point);
    }

    /// Takes one enemy man from each point of `victims`.
    #[inline(always)]
    pub(super) fn take(&mut self, victims: Set) {
        for point in points(victims) {
            self.lift(ENEMY, point);
            self.totals[ENEMY] -= 1;
            self.quiet_plies = 0;
        }
    }

    /// Puts men who have just been taken back on the board, on the mover's side.
    #[inline(always)]
    pub(super) fn enlist(&mut self, men: Set) {
        for point in points(men) {
            self.put(point);
            self.totals[OWN] += 1;
        }
    }

    #[inline(always)]
    pub(super) fn set_must_pass(&mut self, must_pass: bool) {
        self.key ^= if self.must_pass == must_pass { 0 } else { MUST_PASS };
        self.must_pass = must_pass;
    }

    #[inline(always)]
    pub(super) fn set_closed(&mut self, closed: Set) {
        for point in points(self.closed ^ closed) {
            self.key ^= key_of(Mark::Closed, point);
        }
        self.closed = closed;
    }

    #[inline(always)]
    pub(super) fn turned_over(self) -> Self {
        Self {
            key: self.key ^ WHITE_TO_MOVE,
            men: [self.men[ENEMY], self.men[OWN]],
            hands: [self.hands[ENEMY], self.hands[OWN]],
            totals: [self.totals[ENEMY], self.totals[OWN]],
            turn: !self.turn,
            ..self
        }
    }

    /// The board as it is for `whose` men, whether or not it is their turn.
    #[inline(always)]
    pub(super) fn view(&self, all: Set, whose: usize) -> View {
        View {
            own: self.men[whose],
            enemy: self.men[1 - whose],
            empty: all ^ self.men[OWN] ^ self.men[ENEMY] ^ self.closed,
            stacks: self.stacks(),
            total: self.totals[whose],
            is_placing: self.hands[whose] > 0,
        }
    }
}

/// What the rules of moving and capturing look at.
#[derive(Clone, Copy)]
pub struct View {
    pub own: Set,
    pub enemy: Set,
    pub empty: Set,
    pub stacks: Set,
    /// Own men on the board and in hand.
    pub total: u8,
    pub is_placing: bool,
}

impl View {
    /// The board once a man has gone to an empty point, before anything is taken.
    #[inline(always)]
    pub fn after(&self, from: Point, to: Point) -> Self {
        let changed = (bit(from) & !self.stacks) ^ 1 << to;
        Self { own: self.own ^ changed, empty: self.empty ^ changed, ..*self }
    }
}
