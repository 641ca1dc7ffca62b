//! Rules of thumb for the order of Othello's moves.

use super::Othello;
use super::bits::Bits;
use super::board::Board;
use crate::cpu::Cpu;
use crate::game::{DOUBLING, Score, UNIT, Work};

/// What it adds to a move's rank to seem `lead` above `alpha`. A lead that is safe gains less by growing.
#[inline(always)]
pub fn promise(lead: Score) -> i32 {
    lead / 2 + lead.min(16 * UNIT) * 3 / 4
}

/// Twelve times the binary logarithm of one more than a number of moves.
#[inline(always)]
pub fn logarithm(moves: i32) -> i32 {
    [0, 12, 19, 24, 28, 31, 34, 36, 38, 40, 42, 43, 44, 46, 47, 48][moves.min(15) as usize]
}

impl<B: Bits> Othello<B> {
    /// The moves of the side to move.
    #[inline(always)]
    pub(super) fn weighted_replies(&self, cpu: impl Cpu, board: Board<B>, corners_twice: bool) -> i32 {
        let replies = self.geometry.moves(cpu, board, self.empties(board));
        replies.count() + i32::from(corners_twice) * (replies & self.geometry.corners).count()
    }

    /// The work of refuting `board`, for weights that have not learned it. The prover seems to have `lead` to spare.
    /// The factors were fitted to the sizes of the subtrees in self-play endgames.
    #[inline(always)]
    pub(super) fn rough_work(
        &self,
        cpu: impl Cpu,
        board: Board<B>,
        [replies, moves]: [B; 2],
        lead: Score,
    ) -> Work {
        /// The first few replies cost the most.
        const REPLY_COST: [i32; 16] =
            [0, 118, 194, 258, 310, 356, 402, 442, 482, 516, 550, 584, 618, 652, 686, 714];
        let (geometry, empties) = (&self.geometry, self.empties(board));
        let exposure = (geometry.adjacent(board.other) & empties).count()
            + (board.other & geometry.adjacent(empties)).count()
            - (geometry.adjacent(board.own) & empties).count();
        let freedom = 10 * (moves.count() + 2 * (moves & !replies).count() - exposure);
        let holdings = 10 * geometry.stable(cpu, board.other, empties).count()
            - 60 * (replies & geometry.corners).count();
        let shape = freedom + if self.misere { -holdings } else { holdings };
        (3 * empties.count() / 4 + 1) * DOUBLING + 3 * (REPLY_COST[replies.count().min(15) as usize] - shape)
            - (promise(lead) + lead / 4) / 2
    }
}
