//! Five or six empty squares: moves are ordered by where they lie, without being tried first.

use std::hint::select_unpredictable;

use super::{NO_MOVE, Solver, stability_cutoff};
use crate::cpu::Cpu;
use crate::othello::bits::Bits;
use crate::othello::board::Board;

impl<B: Bits, C: Cpu, const MISERE: bool> Solver<'_, B, C, MISERE> {
    /// `odd` holds the quadrants with an odd number of empty squares.
    #[inline(always)]
    pub(super) fn by_parity(&mut self, board: Board<B>, alpha: i32, moves: B, odd: B) -> i32 {
        self.cpu.run(
            #[inline(always)]
            move || self.by_parity_body(board, alpha, moves, odd),
        )
    }

    #[inline(always)]
    fn by_parity_body(&mut self, board: Board<B>, alpha: i32, mut moves: B, odd: B) -> i32 {
        self.nodes += 1;
        if moves.is_empty() {
            return self.after_pass(board, alpha);
        }
        let empties = self.empties(board);
        if let Some(bound) = stability_cutoff(self.cpu, self.geometry, MISERE, board, empties, alpha) {
            return bound;
        }
        // A square with no empty neighbour gives nothing away; one beside an empty corner may.
        let (isolated, harmless) =
            (!self.geometry.adjacent(empties), !self.geometry.adjacent(self.geometry.corners & empties));
        let mut best = NO_MOVE;
        while !moves.is_empty() {
            let prefer =
                |moves: B, wanted: B| select_unpredictable(moves.meets(wanted), moves & wanted, moves);
            let square = prefer(prefer(prefer(moves, isolated), harmless), odd).lowest();
            let (child, empties) = (self.geometry.play(self.cpu, board, square), empties ^ B::square(square));
            let odd = odd ^ self.geometry.quadrant(square);
            best = best.max(-match empties.count() {
                4 => self.last_four(child, !alpha, empties),
                _ => self.by_parity(child, !alpha, self.geometry.moves(self.cpu, child, empties), odd),
            });
            moves = select_unpredictable(best > alpha, B::NONE, moves ^ B::square(square));
        }
        best
    }
}
