//! How the search orders Othello moves above the solver.
//!
//! The weights for solving were fitted to the sizes of the subtrees in self-play endgames.

use super::bits::Bits;
use super::board::Board;
use super::endgame::REACH;
use super::geometry::Geometry;
use crate::cpu::Cpu;
use crate::game::{Score, UNIT};
use crate::search::Tuning;

/// What it adds to a move's rank to seem `lead` above `alpha`. A lead that is safe gains less by growing.
#[inline(always)]
pub fn promise(lead: Score) -> i32 {
    lead / 2 + lead.min(16 * UNIT) * 3 / 4
}

/// How deeply the children of a search that ends in the evaluation are previewed.
#[inline(always)]
pub fn midgame_preview_depth(tuning: &Tuning, depth: i32) -> Option<i32> {
    (depth >= tuning.eval_order_from).then_some(((depth + 3 - tuning.preview_from) / 3).max(0))
}

/// The same when solving. `lead` is the evaluation less `alpha`.
#[inline(always)]
pub fn solving_preview_depth(empty_count: i32, lead: Score) -> Option<i32> {
    // Order matters little where every move must be searched, or where nearly any will do.
    let indifference = 4 * i32::from(lead < 0) + 2 * i32::from(lead > 16 * UNIT);
    // The solver asks for no static evals, so these would serve the order alone.
    let is_hopeless = empty_count == REACH + 1 && lead < -8 * UNIT;
    (!is_hopeless).then_some(2 * ((empty_count - indifference - 12) / 4).max(0))
}

#[inline(always)]
pub fn midgame_rank<B: Bits>(
    cpu: impl Cpu,
    tuning: &Tuning,
    geometry: &Geometry<B>,
    child: Board<B>,
    empties: B,
) -> i32 {
    let replies = geometry.moves(cpu, child, empties);
    -(replies.count() + (replies & geometry.corners).count()) * tuning.reply_cost * UNIT / 100
}

/// Higher for a child whose refutation by the solver promises to be small.
#[inline(always)]
pub fn solving_rank<B: Bits>(
    cpu: impl Cpu,
    geometry: &Geometry<B>,
    misere: bool,
    child: Board<B>,
    empties: B,
) -> i32 {
    /// The first few replies cost the most.
    const REPLY_COST: [i32; 16] =
        [0, 118, 194, 258, 310, 356, 402, 442, 482, 516, 550, 584, 618, 652, 686, 714];
    let (replies, moves) =
        (geometry.moves(cpu, child, empties), geometry.moves(cpu, child.passed(), empties));
    let exposure = (geometry.adjacent(child.other) & empties).count()
        + (child.other & geometry.adjacent(empties)).count()
        - (geometry.adjacent(child.own) & empties).count();
    let freedom = 10 * (moves.count() + 2 * (moves & !replies).count() - exposure);
    let holdings =
        10 * geometry.stable(cpu, child.other, empties).count() - 60 * (replies & geometry.corners).count();
    6 * (freedom + if misere { -holdings } else { holdings } - REPLY_COST[replies.count().min(15) as usize])
}
