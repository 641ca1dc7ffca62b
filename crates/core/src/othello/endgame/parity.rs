//! Five or six empty squares: moves are ordered by where they lie, without being tried first.

use std::hint::select_unpredictable;

use super::held::Held;
use super::{NO_MOVE, Node, Solver};
use crate::cpu::Cpu;
use crate::othello::bits::Bits;

impl<B: Bits, C: Cpu, const MISERE: bool> Solver<'_, B, C, MISERE> {
    #[inline(always)]
    pub(super) fn by_parity(&mut self, node: Node<B>, alpha: i32) -> i32 {
        self.cpu.run(
            #[inline(always)]
            move || self.by_parity_body(node, alpha),
        )
    }

    #[inline(always)]
    fn by_parity_body(&mut self, mut node: Node<B>, alpha: i32) -> i32 {
        let address = match self.enter(&mut node, alpha) {
            Ok(address) => address,
            Err(score) => return score,
        };
        let (cpu, geometry, empties) = (self.cpu, self.geometry, self.empties(node.board));
        // A square with no empty neighbour gives nothing away; one beside an empty corner may.
        let isolated = !geometry.adjacent(empties);
        // Where the fewest discs win, it is the corner itself that hurts.
        let [first, second] = match MISERE {
            false => [isolated, !geometry.adjacent(geometry.corners & empties)],
            true => [!geometry.corners, isolated],
        };
        let (board, mut moves, mut best) = (Held::new(cpu, node.board), node.moves, NO_MOVE);
        while !moves.is_empty() {
            let prefer =
                |moves: B, wanted: B| select_unpredictable(moves.meets(wanted), moves & wanted, moves);
            let square = prefer(prefer(prefer(moves, first), second), node.odd).lowest();
            let (child, rest) = (board.play(cpu, geometry, square), empties ^ B::square(square));
            best = best.max(-if rest.count() == 4 {
                self.last_four(child, !alpha, rest)
            } else {
                let (moves, odd) = (child.moves(cpu, geometry, rest), node.odd ^ geometry.quadrant(square));
                self.by_parity(Node { board: child.board(), moves, odd, ..node }, !alpha)
            });
            moves = select_unpredictable(best > alpha, B::NONE, moves ^ B::square(square));
        }
        self.cache[address.slot] = address.entry(best, alpha);
        best
    }
}
