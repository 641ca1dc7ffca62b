//! The exact solver for the last empty squares, below the shared search.
//!
//! Scores are in discs. Every window is null: a result above `alpha` is a lower bound on the final
//! score and any other an upper bound. The opponent's `alpha` is then `-alpha - 1`, written `!alpha`.

mod cache;
mod held;
mod last;
mod parity;
mod sorted;

pub use cache::Cache;
use cache::{Address, Entries};

use super::Othello;
use super::bits::Bits;
use super::board::Board;
use super::geometry::Geometry;
use crate::cpu::Cpu;

/// The most empty squares that the solver takes on. Above, the evaluation orders moves better.
pub const REACH: i32 = 12;
/// With fewer empty squares, sorting costs more than it saves.
const SORTED_FROM: i32 = 7;
/// With fewer, so does the cache.
const CACHED_FROM: i32 = 5;
/// Below any score.
const NO_MOVE: i32 = -255;

/// The best score that the opponent's stable discs leave, if it is no more than `alpha`. `stable` finds them.
#[inline(always)]
pub fn stability_cutoff<B: Bits>(
    geometry: &Geometry<B>,
    misere: bool,
    board: Board<B>,
    alpha: i32,
    stable: impl FnOnce(B) -> B,
) -> Option<i32> {
    let burden = if misere { board.own } else { board.other };
    // Counting pays only if the discs that must be stable are a small share, or the board nearly full.
    let (needed, count) = ((geometry.square_count - alpha) / 2, burden.count());
    if needed > (count - (geometry.squares & !board.occupied()).count()).max(count / 4) {
        return None;
    }
    let bound = geometry.square_count - 2 * stable(burden).count();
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

/// A board, with what the search knows of it already.
#[derive(Clone, Copy)]
struct Node<B> {
    board: Board<B>,
    moves: B,
    /// The quadrants with an odd number of empty squares.
    odd: B,
    /// Stable discs of both sides. They stay so, and each node adds a few.
    stable: B,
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
        let (cpu, geometry, empties) = (self.cpu, self.geometry, self.empties(board));
        let stable = geometry.stable(cpu, board.own, empties) | geometry.stable(cpu, board.other, empties);
        let (moves, odd) = (geometry.moves(cpu, board, empties), geometry.odd_quadrants(empties));
        self.search(Node { board, moves, odd, stable }, alpha, empties.count())
    }

    #[inline(always)]
    fn search(&mut self, node: Node<B>, alpha: i32, empty_count: i32) -> i32 {
        if empty_count >= SORTED_FROM { self.sorted(node, alpha) } else { self.by_parity(node, alpha) }
    }

    /// What every node does before it tries a move. Returns its place in the cache, or else its score.
    #[inline(always)]
    fn enter(&mut self, node: &mut Node<B>, alpha: i32) -> Result<Address, i32> {
        self.nodes += 1;
        let (cpu, geometry, board, empties) = (self.cpu, self.geometry, node.board, self.empties(node.board));
        if node.moves.is_empty() {
            let passed =
                Node { board: board.passed(), moves: geometry.moves(cpu, board.passed(), empties), ..*node };
            return Err(match passed.moves.is_empty() {
                true => Self::result(board.margin(empties.count())),
                false => -self.search(passed, !alpha, empties.count()),
            });
        }
        let cutoff = stability_cutoff(
            geometry,
            MISERE,
            board,
            alpha,
            #[inline(always)]
            |discs| {
                let stable = geometry.more_stable(cpu, discs, empties, node.stable);
                node.stable |= stable;
                stable
            },
        );
        if let Some(bound) = cutoff {
            return Err(bound);
        }
        let address = Address::of(board, empties.count(), self.salt);
        address.settle(self.cache[address.slot], alpha).map_or(Ok(address), Err)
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
            stability_cutoff(&geometry, false, board, alpha, |discs| {
                geometry.stable(crate::cpu::Portable, discs, !board.occupied())
            })
        };
        let (row, corner) = (0x7e << 24, 1);
        assert_eq!(refute(row, 64), Some(64));
        assert_eq!(refute(row, 62), None);
        assert_eq!(refute(row | corner, 62), Some(62));
    }
}
