//! Recognising the rotations and reflections of a position.

use super::geometry::SYMMETRIES;
use super::{Bits, Board, Othello};
use crate::game::{Position, Rules};

impl<B: Bits> Othello<B> {
    /// The one of a board's mirror images that stands for all of them.
    pub fn canonical(&self, board: Board<B>) -> Board<B> {
        let image = |discs: B, symmetry| {
            discs
                .squares()
                .fold(B::NONE, |set, square| set | B::square(self.geometry.image(square, symmetry)))
        };
        let images = (1..SYMMETRIES)
            .map(|symmetry| Board { own: image(board.own, symmetry), other: image(board.other, symmetry) });
        images.fold(board, Board::min)
    }

    pub fn are_images(&self, one: &Position, other: &Position) -> bool {
        let canonical = |position| self.canonical(self.state(position).board);
        one.turn == other.turn && canonical(one) == canonical(other)
    }
}
