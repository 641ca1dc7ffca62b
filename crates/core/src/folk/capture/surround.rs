//! Surrounding (围死): every enemy group without an empty neighbour is taken.

use crate::folk::board::Board;
use crate::folk::set::{Set, at_most_one, only_if, points};
use crate::folk::state::View;
use crate::game::Point;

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
        weak => last_liberties(board, weak, view.empty),
    }
}

/// The empty neighbours of those groups of `men` that have only one.
#[inline(always)]
fn last_liberties(board: &Board, mut men: Set, empty: Set) -> Set {
    let mut last = 0;
    while men != 0 {
        let mut group = men & men.wrapping_neg();
        let mut around = board.neighbours[group.trailing_zeros() as Point];
        while around & men & !group != 0 {
            group |= around & men;
            around = board.around(group);
        }
        last |= only_if(at_most_one(around & empty), around & empty);
        men ^= group;
    }
    last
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
