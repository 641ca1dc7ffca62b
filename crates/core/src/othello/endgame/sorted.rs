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

/// What each thing adds to a move's rank, where a reply takes away 16. These were fitted to self-play.
struct Worth {
    corner_reply: i32,
    isolated_reply: i32,
    /// Of the square that is played.
    corner: i32,
    odd: i32,
    isolated: i32,
    /// Of the mover's discs afterwards.
    edge_disc: i32,
    disc: i32,
}

const FOR_MOST: Worth =
    Worth { corner_reply: -16, isolated_reply: -6, corner: 6, odd: 5, isolated: 4, edge_disc: 3, disc: -1 };
const FOR_FEWEST: Worth =
    Worth { corner_reply: 4, isolated_reply: 2, corner: -20, odd: -2, isolated: -6, edge_disc: -4, disc: -3 };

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

        let worth = if MISERE { FOR_FEWEST } else { FOR_MOST };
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
            let mut rank = 4096 - 16 * replies.count()
                + worth.corner_reply * (replies & geometry.corners).count()
                + worth.isolated_reply * (replies & isolated).count()
                + worth.corner * is_in(geometry.corners)
                + worth.odd * is_in(node.odd)
                + worth.isolated * is_in(isolated)
                + worth.edge_disc * (child.other & geometry.edges).count()
                + worth.disc * child.other.count();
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
