//! Seven or more empty squares: the move that leaves the fewest replies goes first.

use arrayvec::ArrayVec;

use super::cache::Address;
use super::held::Held;
use super::{NO_MOVE, Node, REACH, SORTED_FROM, Solver};
use crate::cpu::Cpu;
use crate::memory::prefetch;
use crate::othello::bits::Bits;

/// With this many empty squares a subtree is large enough to repay a closer look at each move.
const CAREFUL_FROM: i32 = 11;

impl<B: Bits, C: Cpu, const MISERE: bool> Solver<'_, B, C, MISERE> {
    #[inline(always)]
    pub(super) fn sorted(&mut self, node: Node<B>, alpha: i32) -> i32 {
        self.cpu.run(
            #[inline(always)]
            move || self.sorted_body(node, alpha),
        )
    }

    #[inline(always)]
    fn sorted_body(&mut self, mut node: Node<B>, alpha: i32) -> i32 {
        let address = match self.enter(&mut node, alpha) {
            Ok(address) => address,
            Err(score) => return score,
        };
        let (cpu, geometry, empties) = (self.cpu, self.geometry, self.empties(node.board));
        let (board, count, isolated) =
            (Held::new(cpu, node.board), empties.count(), !geometry.adjacent(empties));

        // A rank is positive, and carries its child's place in the low four bits.
        let mut children = ArrayVec::<Node<B>, { REACH as usize }>::new();
        let (mut ranks, mut top) = ([0; 16], 0);
        for square in node.moves.squares() {
            let (held, rest) = (board.play(cpu, geometry, square), empties ^ B::square(square));
            let (child, replies) = (held.board(), held.moves(cpu, geometry, rest));
            if count > SORTED_FROM {
                prefetch(&self.cache[Address::of(child, count - 1, self.salt).slot]);
            }
            let is_in = |squares: B| i32::from(squares.meets(B::square(square)));
            let holdings = 6 * is_in(geometry.corners) - 16 * (replies & geometry.corners).count()
                + if MISERE { 0 } else { 3 * (child.other & geometry.edges).count() };
            let mut rank = 4096 - 16 * replies.count() - 6 * (replies & isolated).count()
                + 5 * is_in(node.odd)
                + 4 * is_in(isolated)
                + Self::result(holdings);
            if count >= CAREFUL_FROM {
                rank += self.prospects(held, rest, replies);
            }
            let place = children.len();
            ranks[place % 16] = rank << 4 | place as i32;
            top = top.max(ranks[place % 16]);
            children.push(Node {
                board: child,
                moves: replies,
                odd: node.odd ^ geometry.quadrant(square),
                ..node
            });
        }

        let mut best = NO_MOVE;
        while top > 0 {
            ranks[top as usize % 16] = 0;
            best = best.max(-self.search(children[top as usize % 16], !alpha, count - 1));
            if best > alpha {
                break;
            }
            top = ranks.into_iter().fold(0, i32::max);
        }
        self.cache[address.slot] = address.entry(best, alpha);
        best
    }

    /// What the mover keeps after a move: squares that only it can reach, and a small frontier.
    #[inline(always)]
    fn prospects(&self, child: Held<B>, empties: B, replies: B) -> i32 {
        let (moves, discs) = (child.passed().moves(self.cpu, self.geometry, empties), child.board().other);
        let exposure = (discs & self.geometry.adjacent(empties)).count()
            + (self.geometry.adjacent(discs) & empties).count();
        6 * (moves & !replies).count() + 4 * moves.count() - 3 * exposure
    }
}

const _: () = assert!(REACH <= 16, "a child's place fits in four bits");
