//! Seven or more empty squares: the move that leaves the fewest replies goes first, and results are cached.

use arrayvec::ArrayVec;

use super::cache::Address;
use super::{NO_MOVE, REACH, SORTED_FROM, Solver, stability_cutoff};
use crate::cpu::Cpu;
use crate::memory::prefetch;
use crate::othello::bits::Bits;
use crate::othello::board::Board;

/// With this many empty squares a subtree is large enough to repay a closer look at each move.
const CAREFUL_FROM: i32 = 11;

/// A move whose consequences are worked out, waiting for its turn.
#[derive(Clone, Copy)]
struct Candidate<B> {
    child: Board<B>,
    replies: B,
    odd: B,
}

impl<B: Bits, C: Cpu, const MISERE: bool> Solver<'_, B, C, MISERE> {
    #[inline(always)]
    pub(super) fn sorted(&mut self, board: Board<B>, alpha: i32, moves: B, odd: B) -> i32 {
        self.cpu.run(
            #[inline(always)]
            move || self.sorted_body(board, alpha, moves, odd),
        )
    }

    #[inline(always)]
    fn sorted_body(&mut self, board: Board<B>, alpha: i32, moves: B, odd: B) -> i32 {
        self.nodes += 1;
        if moves.is_empty() {
            return self.after_pass(board, alpha);
        }
        let empties = self.empties(board);
        let count = empties.count();
        if let Some(bound) = stability_cutoff(self.cpu, self.geometry, MISERE, board, empties, alpha) {
            return bound;
        }
        let address = Address::of(board, count, self.salt);
        if let Some(score) = address.settle(self.cache[address.slot], alpha) {
            return score;
        }

        // A rank is positive, and carries its candidate's place in the low four bits.
        let mut candidates = ArrayVec::<Candidate<B>, { REACH as usize }>::new();
        let (mut ranks, mut top) = ([0; 16], 0);
        let isolated = !self.geometry.adjacent(empties);
        for square in moves.squares() {
            let (child, rest) = (self.geometry.play(self.cpu, board, square), empties ^ B::square(square));
            if count > SORTED_FROM {
                prefetch(&self.cache[Address::of(child, count - 1, self.salt).slot]);
            }
            let replies = self.geometry.moves(self.cpu, child, rest);
            let is_in = |squares: B| i32::from(squares.meets(B::square(square)));
            let mut rank = 4096 - 16 * replies.count()
                + 5 * is_in(odd)
                + 7 * is_in(isolated)
                + Self::result(
                    6 * is_in(self.geometry.corners) - 16 * (replies & self.geometry.corners).count(),
                );
            if count >= CAREFUL_FROM {
                rank += self.prospects(child, rest, replies);
            }
            let place = candidates.len();
            ranks[place % 16] = rank << 4 | place as i32;
            top = top.max(ranks[place % 16]);
            candidates.push(Candidate { child, replies, odd: odd ^ self.geometry.quadrant(square) });
        }

        let mut best = NO_MOVE;
        while top > 0 {
            let Candidate { child, replies, odd } = candidates[top as usize % 16];
            ranks[top as usize % 16] = 0;
            best = best.max(-match count {
                SORTED_FROM => self.by_parity(child, !alpha, replies, odd),
                _ => self.sorted(child, !alpha, replies, odd),
            });
            if best > alpha {
                break;
            }
            top = ranks.into_iter().fold(0, i32::max);
        }
        self.cache[address.slot] = address.entry(best, alpha);
        best
    }

    /// What the mover keeps after a move: squares that only it can reach, a small frontier, stable discs.
    #[inline(always)]
    fn prospects(&self, child: Board<B>, empties: B, replies: B) -> i32 {
        let moves = self.geometry.moves(self.cpu, child.passed(), empties);
        let exposure = (child.other & self.geometry.adjacent(empties)).count()
            + (self.geometry.adjacent(child.other) & empties).count();
        6 * (moves & !replies).count() + 4 * moves.count() - 3 * exposure
            + Self::result(3 * self.geometry.stable(self.cpu, child.other, empties).count())
    }
}

const _: () = assert!(REACH <= 16, "a candidate's place fits in four bits");
