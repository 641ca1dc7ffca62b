use super::Othello;
use super::bits::Bits;
use super::board::Board;
use crate::cpu::{Cpu, Portable};
use crate::game::{
    ImpossiblePosition, Key, Move, Outcome, Permutation, Position, Reason, Rules, Score, Side, Spec, UNIT,
    permuted,
};

/// The action that is not a square.
pub const PASS: u8 = 128;

#[derive(Clone, Copy, Debug)]
pub struct State<B> {
    pub board: Board<B>,
    pub turn: Side,
}

impl<B: Bits> Othello<B> {
    #[inline(always)]
    pub fn empties(&self, board: Board<B>) -> B {
        self.geometry.squares & !board.occupied()
    }

    /// The moves of the side to move and of its opponent.
    #[inline(always)]
    pub fn both_moves(&self, cpu: impl Cpu, board: Board<B>) -> [B; 2] {
        let empties = self.empties(board);
        [self.geometry.moves(cpu, board, empties), self.geometry.moves(cpu, board.passed(), empties)]
    }

    /// `board` under one of the [`Rules::symmetries`].
    pub fn transformed(board: Board<B>, symmetry: &Permutation) -> Board<B> {
        let mapped = |discs: B| B::narrow(permuted(symmetry, discs.widen()));
        Board { own: mapped(board.own), other: mapped(board.other) }
    }

    /// The result in discs, for the side to move, if the game ends here.
    #[inline(always)]
    pub fn final_discs(&self, board: Board<B>) -> i32 {
        let margin = board.margin(self.empties(board).count());
        if self.misere { -margin } else { margin }
    }
}

impl<B: Bits> Rules for Othello<B> {
    type State = State<B>;
    type Action = u8;

    const REPEATS: bool = false;

    fn spec(&self) -> &Spec {
        &self.spec
    }

    /// Problems are often composed, so any arrangement of discs is accepted.
    fn check(&self, _: &Position) -> Result<(), ImpossiblePosition> {
        Ok(())
    }

    fn state(&self, position: &Position) -> State<B> {
        debug_assert_eq!(position.closed, self.blocked, "it belongs to the game that `without` gives");
        let discs = |side: Side| B::narrow(position.men[side.index()]);
        State {
            board: Board { own: discs(position.turn), other: discs(!position.turn) },
            turn: position.turn,
        }
    }

    fn position(&self, state: &State<B>) -> Position {
        let board = if state.turn == Side::Black { state.board } else { state.board.passed() };
        let men = [board.own.widen(), board.other.widen()];
        Position { men, closed: self.blocked, turn: state.turn, ..Position::default() }
    }

    fn describe(&self, _: &State<B>, action: u8) -> Move {
        if action == PASS { Move::PASS } else { Move::new(&[action], None) }
    }

    #[inline(always)]
    fn for_each_action(&self, cpu: impl Cpu, state: &State<B>, mut visit: impl FnMut(u8)) {
        let empties = self.empties(state.board);
        let mut actions = self.geometry.moves(cpu, state.board, empties).squares();
        // One call of `visit`, so that it is inlined once.
        let mut next = actions.next();
        if next.is_none() && !self.geometry.moves(cpu, state.board.passed(), empties).is_empty() {
            next = Some(PASS.into());
        }
        while let Some(action) = next {
            visit(action as u8);
            next = actions.next();
        }
    }

    /// Reading records is mostly this, so it lists no moves.
    fn action_of(&self, state: &State<B>, played: Move) -> Option<u8> {
        match (played.path(), played.victims()) {
            ([], []) => (self.actions(state) == [PASS]).then_some(PASS),
            (&[square], []) => {
                let is_empty = self.empties(state.board).widen() >> square & 1 == 1;
                (is_empty && !self.geometry.flips(Portable, state.board, square.into()).is_empty())
                    .then_some(square)
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn count_actions(&self, cpu: impl Cpu, state: &State<B>) -> u64 {
        let empties = self.empties(state.board);
        match self.geometry.moves(cpu, state.board, empties).count() {
            0 => u64::from(!self.geometry.moves(cpu, state.board.passed(), empties).is_empty()),
            count => count as u64,
        }
    }

    #[inline(always)]
    fn play(&self, cpu: impl Cpu, state: &State<B>, action: u8) -> State<B> {
        let board = if action == PASS {
            state.board.passed()
        } else {
            self.geometry.play(cpu, state.board, action.into())
        };
        State { board, turn: !state.turn }
    }

    fn outcome(&self, state: &State<B>) -> Option<Outcome> {
        if self.count_actions(Portable, state) > 0 {
            return None;
        }
        let discs = self.final_discs(state.board);
        let winner = (discs != 0).then_some(if discs > 0 { state.turn } else { !state.turn });
        let [black, white] = self.position(state).men.map(u128::count_ones);
        Some(Outcome { winner, reason: Reason::Discs { black, white, margin: discs.unsigned_abs() } })
    }

    #[inline(always)]
    fn final_score(&self, state: &State<B>) -> Score {
        self.final_discs(state.board) * UNIT
    }

    fn symmetries(&self) -> &[Permutation] {
        &self.geometry.symmetries
    }

    #[inline(always)]
    fn is_pass(&self, action: u8) -> bool {
        action == PASS
    }

    #[inline(always)]
    fn moves_left(&self, state: &State<B>) -> Option<i32> {
        Some(self.empties(state.board).count())
    }

    /// Colours do not matter to a position's value, so the key leaves them out.
    #[inline(always)]
    fn key(&self, state: &State<B>) -> Key {
        let [low, high] = state.board.hash();
        u128::from(low) | u128::from(high) << 64
    }
}
