//! Surrounding (围死): every enemy group without an empty neighbour is taken.

use crate::folk::board::Board;
use crate::folk::set::{Set, at_most_one, only_if, points};
use crate::folk::state::View;

#[inline(always)]
pub fn victims(board: &Board, after: &View) -> Set {
    cut_off(board, after.enemy, board.around(after.empty))
}

#[inline(always)]
pub fn chances(board: &Board, view: &View) -> Set {
    // A move fills one point, so a man with two empty neighbours saves his whole group.
    let mut safe = 0;
    for man in points(view.enemy) {
        safe |= only_if(!at_most_one(board.neighbours[man] & view.empty), 1 << man);
    }
    match cut_off(board, view.enemy, safe) {
        0 => 0,
        // A man who was placed or flew into a dead end falls to any move.
        _ if victims(board, view) != 0 => board.all,
        weak => board.around(weak),
    }
}

/// Those of `men` whose group has no man in `safe`.
#[inline(always)]
fn cut_off(board: &Board, men: Set, safe: Set) -> Set {
    let mut doubtful = men & !safe;
    while doubtful != 0 {
        let saved = doubtful & board.around(men ^ doubtful);
        if saved == 0 {
            break;
        }
        doubtful ^= saved;
    }
    doubtful
}
