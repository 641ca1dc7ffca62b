//! The last four empty squares, where trying each square is cheaper than generating moves.

use super::held::Held;
use super::{NO_MOVE, Solver};
use crate::cpu::Cpu;
use crate::othello::bits::Bits;

/// Defines the search of a fixed number of empty squares: `square => the others` in the order tried.
macro_rules! last_squares {
    ($name:ident, $next:ident, $count:literal, [$($empty:ident),*], $($square:ident => $others:expr),*) => {
        #[inline(always)]
        fn $name(&mut self, mut board: Held<B>, mut alpha: i32, [$($empty),*]: [u32; $count]) -> i32 {
            let mut sign = 1;
            loop {
                self.nodes += 1;
                let mut best = NO_MOVE;
                $(if let Some(child) = board.try_play(self.cpu, self.geometry, $square) {
                    let score = -self.$next(child, !alpha, $others);
                    if score > alpha {
                        return sign * score;
                    }
                    best = best.max(score);
                })*
                if best != NO_MOVE {
                    return sign * best;
                }
                if sign < 0 {
                    return -Self::result(board.board().margin($count));
                }
                (board, alpha, sign) = (board.passed(), !alpha, -1);
            }
        }
    };
}

impl<B: Bits, C: Cpu, const MISERE: bool> Solver<'_, B, C, MISERE> {
    #[inline(always)]
    fn last_one(&mut self, board: Held<B>, alpha: i32, square: u32) -> i32 {
        let board = board.board();
        self.nodes += 1;
        let if_filled = 2 * board.own.count() + 2 - self.geometry.square_count;
        let flipped = self.geometry.last_flip_count(self.cpu, board, square);
        if flipped > 0 {
            return Self::result(if_filled + 2 * flipped);
        }
        // On an odd number of squares the other discs can be shared equally, and then nobody gets this one.
        let if_left_empty = if_filled - 1 + (if_filled - 1).signum();
        // The opponent's move can only make it worse.
        if !MISERE && if_left_empty <= alpha {
            return if_left_empty;
        }
        match self.geometry.last_flip_count(self.cpu, board.passed(), square) {
            0 => Self::result(if_left_empty),
            lost => Self::result(if_filled - 2 - 2 * lost),
        }
    }

    last_squares!(last_two, last_one, 2, [a, b], a => b, b => a);
    last_squares!(last_three, last_two, 3, [a, b, c], a => [b, c], b => [a, c], c => [a, b]);
    last_squares!(four_in_order, last_three, 4, [a, b, c, d], a => [b, c, d], b => [a, c, d], c => [d, a, b], d => [c, a, b]);

    /// Squares with no empty neighbour are tried first: nobody can answer a move there in the same region.
    #[inline(always)]
    pub(super) fn last_four(&mut self, board: Held<B>, alpha: i32, empties: B) -> i32 {
        let touching = self.geometry.adjacent(empties);
        let (mut isolated, mut rest) = (empties & !touching, empties & touching);
        let mut next = || {
            let square = if isolated.is_empty() { rest } else { isolated }.lowest();
            isolated &= isolated.minus_one();
            rest &= !B::square(square);
            square
        };
        let squares = [next(), next(), next(), next()];
        self.four_in_order(board, alpha, squares)
    }
}
