//! The exact solver for the last empty squares, below the shared search.
//!
//! Scores are in discs. Every window is null: a result above `alpha` is a lower bound on the final
//! score and any other an upper bound. The opponent's `alpha` is then `-alpha - 1`, written `!alpha`.

mod cache;
mod last;

pub use cache::Cache;
use cache::{Entries, Entry};

use super::Othello;
use super::bits::Bits;
use super::board::Board;
use super::geometry::Geometry;
use super::stability::stable;
use crate::game::Cpu;

/// The most empty squares that the solver takes on. Above, the evaluation orders moves better.
pub const REACH: i32 = 11;
/// With fewer empty squares, sorting and caching cost more than they save.
const SORTED_FROM: i32 = 7;
const NO_MOVE: i32 = -127;

/// The best score that the opponent's stable discs leave, if it is no more than `alpha`.
#[inline(always)]
pub fn ceiling<B: Bits>(
    geometry: &Geometry<B>,
    misere: bool,
    board: Board<B>,
    empties: B,
    alpha: i32,
) -> Option<i32> {
    let burden = if misere { board.own } else { board.other };
    // Counting stable discs pays only if most of those on the board need not be stable.
    if geometry.square_count - 2 * burden.count() + empties.count() > alpha {
        return None;
    }
    let ceiling = geometry.square_count - 2 * stable(geometry, burden, empties).count();
    (ceiling <= alpha).then_some(ceiling)
}

#[inline(always)]
pub fn solve<B: Bits, C: Cpu>(
    cpu: C,
    game: &Othello<B>,
    board: Board<B>,
    alpha: i32,
    cache: &mut Cache<B>,
    nodes: &mut u64,
) -> i32 {
    let (geometry, cache) = (&game.geometry, cache.entries());
    match game.misere {
        false => Solver::<B, C, false> { cpu, geometry, cache, nodes: 0 }.start(board, alpha, nodes),
        true => Solver::<B, C, true> { cpu, geometry, cache, nodes: 0 }.start(board, alpha, nodes),
    }
}

struct Solver<'a, B, C, const MISERE: bool> {
    cpu: C,
    geometry: &'a Geometry<B>,
    cache: &'a mut Entries<B>,
    nodes: u64,
}

/// A move whose consequences are worked out, waiting for its turn.
#[derive(Clone, Copy, Default)]
struct Candidate<B> {
    child: Board<B>,
    replies: B,
}

impl<B: Bits, C: Cpu, const MISERE: bool> Solver<'_, B, C, MISERE> {
    #[inline(always)]
    fn result(margin: i32) -> i32 {
        if MISERE { -margin } else { margin }
    }

    #[inline(always)]
    fn start(&mut self, board: Board<B>, alpha: i32, nodes: &mut u64) -> i32 {
        let empties = self.geometry.squares & !board.occupied();
        let (moves, odd) = (board.moves(self.cpu, empties), self.geometry.odd_quadrants(empties));
        let score = match empties.count() {
            SORTED_FROM.. => self.sorted(board, alpha, moves, odd),
            _ => self.by_parity(board, alpha, moves, odd),
        };
        *nodes += self.nodes;
        score
    }

    #[inline(always)]
    fn by_parity(&mut self, board: Board<B>, alpha: i32, moves: B, odd: B) -> i32 {
        self.cpu.run(
            #[inline(always)]
            move || self.by_parity_body(board, alpha, moves, odd),
        )
    }

    #[inline(always)]
    fn sorted(&mut self, board: Board<B>, alpha: i32, moves: B, odd: B) -> i32 {
        self.cpu.run(
            #[inline(always)]
            move || self.sorted_body(board, alpha, moves, odd),
        )
    }

    /// Tries the moves in odd quadrants first, and keeps no record.
    #[inline(always)]
    fn by_parity_body(&mut self, board: Board<B>, alpha: i32, mut moves: B, odd: B) -> i32 {
        self.nodes += 1;
        let empties = self.geometry.squares & !board.occupied();
        if moves.is_empty() {
            let replies = board.passed().moves(self.cpu, empties);
            if replies.is_empty() {
                return Self::result(board.margin(empties.count()));
            }
            return -self.by_parity(board.passed(), !alpha, replies, odd);
        }
        if let Some(ceiling) = ceiling(self.geometry, MISERE, board, empties, alpha) {
            return ceiling;
        }
        let mut best = NO_MOVE;
        while !moves.is_empty() {
            let prefer = |moves: B, wanted: B| if moves.meets(wanted) { moves & wanted } else { moves };
            let square = prefer(prefer(moves, odd), !self.geometry.beside_corners).lowest();
            moves ^= B::square(square);
            let (child, empties) = (board.play(self.cpu, square), empties ^ B::square(square));
            let odd = odd ^ self.geometry.quadrant(square);
            let score = -match empties.count() {
                4 => self.last_four(child, !alpha, empties, odd),
                _ => self.by_parity(child, !alpha, child.moves(self.cpu, empties), odd),
            };
            if score > alpha {
                return score;
            }
            best = best.max(score);
        }
        best
    }

    /// Tries first the moves that leave the fewest replies, and caches the result.
    #[inline(always)]
    fn sorted_body(&mut self, board: Board<B>, alpha: i32, moves: B, odd: B) -> i32 {
        self.nodes += 1;
        let empties = self.geometry.squares & !board.occupied();
        if moves.is_empty() {
            let replies = board.passed().moves(self.cpu, empties);
            if replies.is_empty() {
                return Self::result(board.margin(empties.count()));
            }
            return -self.sorted(board.passed(), !alpha, replies, odd);
        }
        if let Some(ceiling) = ceiling(self.geometry, MISERE, board, empties, alpha) {
            return ceiling;
        }
        let slot = cache::slot(board);
        let mut entry = self.cache[slot];
        if entry.board != board {
            entry = Entry { board, lower: -i8::MAX, upper: i8::MAX, best: u8::MAX };
        } else if i32::from(entry.lower) > alpha {
            return entry.lower.into();
        } else if i32::from(entry.upper) <= alpha {
            return entry.upper.into();
        }

        // A rank carries the candidate's index and square in its low bits.
        let mut candidates = [Candidate::default(); 16];
        let mut ranks = [0; 16];
        for (index, square) in moves.squares().enumerate() {
            let child = board.play(self.cpu, square);
            let empties = empties ^ B::square(square);
            let replies = child.moves(self.cpu, empties);
            let rank = self.rank(child, empties, replies, square, odd)
                + 1024 * i32::from(square as u8 == entry.best);
            candidates[index % 16] = Candidate { child, replies };
            ranks[index % 16] = rank << 11 | (square as i32) << 4 | index as i32;
        }
        let mut best = NO_MOVE;
        for _ in 0..moves.count() {
            let top = ranks.into_iter().fold(0, i32::max) as u32;
            let (index, square) = (top as usize % 16, top >> 4 & 127);
            ranks[index] = 0;
            let Candidate { child, replies } = candidates[index];
            let odd = odd ^ self.geometry.quadrant(square);
            let score = -match empties.count() {
                SORTED_FROM => self.by_parity(child, !alpha, replies, odd),
                _ => self.sorted(child, !alpha, replies, odd),
            };
            if score > alpha {
                self.cache[slot] = Entry { lower: score as i8, best: square as u8, ..entry };
                return score;
            }
            best = best.max(score);
        }
        self.cache[slot] = Entry { upper: best as i8, ..entry };
        best
    }

    /// Positive, and higher for a move that promises a quick cut-off.
    #[inline(always)]
    fn rank(&self, child: Board<B>, empties: B, replies: B, square: u32, odd: B) -> i32 {
        let is_in = |squares: B| i32::from(squares.meets(B::square(square)));
        let corners = self.geometry.corners;
        let exposed = (child.other.grown() & empties).count();
        let worth =
            8 * is_in(corners) - 2 * is_in(self.geometry.beside_corners) - 16 * (replies & corners).count();
        1024 - 16 * replies.count() - 2 * exposed + 6 * is_in(odd) + Self::result(worth)
    }
}

const _: () = assert!(REACH <= 16, "a position's moves fit the candidate list");
