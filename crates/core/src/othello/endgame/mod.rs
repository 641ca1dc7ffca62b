//! The exact solver for the last empty squares, below the shared search.
//!
//! Scores are in discs. Every window is null: a result above `alpha` is a lower bound on the final
//! score and any other an upper bound. The opponent's `alpha` is then `-alpha - 1`, written `!alpha`.

mod cache;
mod last;
mod parity;
mod sorted;

pub use cache::Cache;
use cache::Entries;

use super::Othello;
use super::bits::Bits;
use super::board::Board;
use super::geometry::Geometry;
use crate::cpu::Cpu;

/// The most empty squares that the solver takes on. Above, the evaluation orders moves better.
pub const REACH: i32 = 12;
/// With fewer empty squares, sorting and caching cost more than they save.
const SORTED_FROM: i32 = 7;
/// Below any score.
const NO_MOVE: i32 = -255;

/// The best score that the opponent's stable discs leave, if it is no more than `alpha`.
#[inline(always)]
pub fn stability_cutoff<B: Bits>(
    cpu: impl Cpu,
    geometry: &Geometry<B>,
    misere: bool,
    board: Board<B>,
    empties: B,
    alpha: i32,
) -> Option<i32> {
    let burden = if misere { board.own } else { board.other };
    // Counting pays only if the discs that must be stable are a small share, or the board nearly full.
    let (needed, count) = ((geometry.square_count - alpha) / 2, burden.count());
    if needed > (count - empties.count()).max(count / 4) {
        return None;
    }
    let bound = geometry.square_count - 2 * geometry.stable(cpu, burden, empties).count();
    (bound <= alpha).then_some(bound)
}

#[inline(always)]
pub fn solve<B: Bits, C: Cpu>(
    cpu: C,
    game: &Othello<B>,
    board: Board<B>,
    alpha: i32,
    cache: &mut Cache,
    nodes: &mut u64,
) -> i32 {
    let (geometry, salt, cache) = (&game.geometry, cache.salt(), cache.entries());
    let (score, visited) = if game.misere {
        let mut solver = Solver::<B, C, true> { cpu, geometry, cache, salt, nodes: 0 };
        (solver.start(board, alpha), solver.nodes)
    } else {
        let mut solver = Solver::<B, C, false> { cpu, geometry, cache, salt, nodes: 0 };
        (solver.start(board, alpha), solver.nodes)
    };
    *nodes += visited;
    score
}

struct Solver<'a, B, C, const MISERE: bool> {
    cpu: C,
    geometry: &'a Geometry<B>,
    cache: &'a mut Entries,
    salt: u64,
    nodes: u64,
}

impl<B: Bits, C: Cpu, const MISERE: bool> Solver<'_, B, C, MISERE> {
    #[inline(always)]
    fn result(margin: i32) -> i32 {
        if MISERE { -margin } else { margin }
    }

    #[inline(always)]
    fn empties(&self, board: Board<B>) -> B {
        self.geometry.squares & !board.occupied()
    }

    #[inline(always)]
    fn start(&mut self, board: Board<B>, alpha: i32) -> i32 {
        let empties = self.empties(board);
        let (moves, odd) =
            (self.geometry.moves(self.cpu, board, empties), self.geometry.odd_quadrants(empties));
        match empties.count() {
            SORTED_FROM.. => self.sorted(board, alpha, moves, odd),
            _ => self.by_parity(board, alpha, moves, odd),
        }
    }

    /// The score of a board on which the side to move has no move.
    #[inline(always)]
    fn after_pass(&mut self, board: Board<B>, alpha: i32) -> i32 {
        let empties = self.empties(board);
        if self.geometry.moves(self.cpu, board.passed(), empties).is_empty() {
            return Self::result(board.margin(empties.count()));
        }
        -self.start(board.passed(), !alpha)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::othello::shape::Standard;

    #[test]
    fn a_score_near_the_maximum_is_refuted_however_empty_the_board() {
        let geometry = Geometry::<u64>::from(Standard::plain(8));
        let refute = |other: u64, alpha| {
            let board = Board { own: 0xff << 32, other };
            stability_cutoff(crate::cpu::Portable, &geometry, false, board, !board.occupied(), alpha)
        };
        let (row, corner) = (0x7e << 24, 1);
        assert_eq!(refute(row, 64), Some(64));
        assert_eq!(refute(row, 62), None);
        assert_eq!(refute(row | corner, 62), Some(62));
    }
}
