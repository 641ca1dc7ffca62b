//! What the search is told about Othello: values, move order and when the solver takes over.

use bytemuck::Zeroable;

use super::bits::Bits;
use super::endgame::{self, Cache};
use super::eval::heuristic;
use super::{Board, Othello, PASS, State, ordering};
use crate::game::{Cpu, Game, Score, UNIT};

impl<B: Bits> Othello<B> {
    /// The move counts of the side to move and of its opponent.
    #[inline(always)]
    pub fn mobility(&self, cpu: impl Cpu, board: Board<B>) -> [i32; 2] {
        let empties = self.empties(board);
        [board.moves(cpu, empties).count(), board.passed().moves(cpu, empties).count()]
    }
}

impl<B: Bits> Game for Othello<B> {
    type Features = B::Lanes;
    type Scratch = Cache;

    const TACTICAL: bool = false;
    /// Every board has an even number of squares, and the empty ones go to the winner.
    const GRAIN: Score = 2 * UNIT;
    const SOLVER_REACH: i32 = endgame::REACH;

    fn features(&self, state: &State<B>) -> B::Lanes {
        self.model().map_or(Zeroable::zeroed(), |model| model.patterns.indices(state.board))
    }

    #[inline(always)]
    fn advance(&self, _: impl Cpu, indices: &B::Lanes, before: &State<B>, after: &State<B>) -> B::Lanes {
        match self.model() {
            Some(model) => model.patterns.advance(indices, before.board, after.board),
            None => *indices,
        }
    }

    #[inline(always)]
    fn evaluate(&self, cpu: impl Cpu, state: &State<B>, indices: &B::Lanes) -> Score {
        let mobility = self.mobility(cpu, state.board);
        if mobility == [0, 0] {
            return self.final_score(state);
        }
        let guess = match self.model() {
            Some(model) => model.evaluate(cpu, indices, mobility, self.empties(state.board).count()),
            None => heuristic(&self.geometry, self.misere, state.board, mobility),
        };
        let most = (self.geometry.square_count - 1) * UNIT;
        guess.max(-most).min(most)
    }

    #[inline(always)]
    fn final_score(&self, state: &State<B>) -> Score {
        self.final_discs(state.board) * UNIT
    }

    #[inline(always)]
    fn history_slot(&self, action: u8) -> usize {
        action.into()
    }

    #[inline(always)]
    fn rank_action(&self, _: &State<B>, action: u8) -> i32 {
        let is_in = |squares: B| i32::from(squares.widen() >> action & 1 == 1);
        let worth = 600 * is_in(self.geometry.corners) - 300 * is_in(self.geometry.beside_corners);
        if self.misere { -worth } else { worth }
    }

    #[inline(always)]
    fn is_pass(&self, action: u8) -> bool {
        action == PASS
    }

    #[inline(always)]
    fn moves_left(&self, state: &State<B>) -> Option<i32> {
        Some(self.empties(state.board).count())
    }

    #[inline(always)]
    fn solve(
        &self,
        cpu: impl Cpu,
        state: &State<B>,
        alpha: Score,
        cache: &mut Cache,
        nodes: &mut u64,
    ) -> Option<Score> {
        Some(UNIT * endgame::solve(cpu, self, state.board, alpha.div_euclid(UNIT), cache, nodes))
    }

    #[inline(always)]
    fn ceiling(&self, _: impl Cpu, state: &State<B>, alpha: Score) -> Option<Score> {
        let (board, alpha) = (state.board, alpha.div_euclid(UNIT));
        endgame::ceiling(&self.geometry, self.misere, board, self.empties(board), alpha)
            .map(|discs| discs * UNIT)
    }

    #[inline(always)]
    fn preview_depth(
        &self,
        cpu: impl Cpu,
        state: &State<B>,
        indices: &B::Lanes,
        alpha: Score,
        depth: i32,
    ) -> Option<i32> {
        if depth < self.empties(state.board).count() {
            return ordering::midgame_preview_depth(depth);
        }
        Some(ordering::solving_preview_depth(depth, self.evaluate(cpu, state, indices) - alpha))
    }

    #[inline(always)]
    fn rank_child(&self, cpu: impl Cpu, child: &State<B>, depth: i32) -> i32 {
        let empties = self.empties(child.board);
        if depth <= empties.count() {
            ordering::midgame_rank(cpu, &self.geometry, child.board, empties)
        } else {
            ordering::solving_rank(cpu, &self.geometry, self.misere, child.board, empties)
        }
    }

    #[inline(always)]
    fn spread(&self, state: &State<B>, shallow: i32, deep: i32) -> Option<f32> {
        Some(self.model()?.spread.deviation(self.empties(state.board).count(), shallow, deep))
    }
}
