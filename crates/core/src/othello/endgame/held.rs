//! A board in the registers in which moves are made fastest.
//!
//! Taking a board into vector registers and its flips out again lengthens the wait for a move. So where the
//! processor allows, a board stays there from one move to the next.

use crate::cpu::Cpu;
use crate::othello::bits::Bits;
use crate::othello::board::Board;
use crate::othello::geometry::Geometry;
#[cfg(target_arch = "x86_64")]
use crate::othello::kernel::VectorBoard;

/// Which it is depends only on types, so once it is inlined nothing is left of the other.
#[derive(Clone, Copy)]
pub enum Held<B> {
    Scalar(Board<B>),
    #[cfg(target_arch = "x86_64")]
    Vector(VectorBoard),
}

impl<B: Bits> Held<B> {
    #[inline(always)]
    pub fn new(_cpu: impl Cpu, board: Board<B>) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = _cpu.avx2().filter(|_| B::BITS == 64) {
            return Self::Vector(VectorBoard::new(cpu, board.own.widen() as u64, board.other.widen() as u64));
        }
        Self::Scalar(board)
    }

    #[inline(always)]
    pub fn board(self) -> Board<B> {
        match self {
            Self::Scalar(board) => board,
            #[cfg(target_arch = "x86_64")]
            Self::Vector(board) => {
                let [own, other] = board.discs();
                Board { own: B::narrow(own.into()), other: B::narrow(other.into()) }
            }
        }
    }

    #[inline(always)]
    pub fn passed(self) -> Self {
        match self {
            Self::Scalar(board) => Self::Scalar(board.passed()),
            #[cfg(target_arch = "x86_64")]
            Self::Vector(board) => Self::Vector(board.passed()),
        }
    }

    #[inline(always)]
    pub fn moves(self, cpu: impl Cpu, geometry: &Geometry<B>, empties: B) -> B {
        match self {
            Self::Scalar(board) => geometry.moves(cpu, board, empties),
            #[cfg(target_arch = "x86_64")]
            Self::Vector(board) => B::narrow(board.move_targets().into()) & empties,
        }
    }

    #[inline(always)]
    pub fn play(self, cpu: impl Cpu, geometry: &Geometry<B>, square: u32) -> Self {
        match self {
            Self::Scalar(board) => Self::Scalar(geometry.play(cpu, board, square)),
            #[cfg(target_arch = "x86_64")]
            Self::Vector(board) => Self::Vector(board.play(square).0),
        }
    }

    /// `None` if the move is illegal.
    #[inline(always)]
    pub fn try_play(self, cpu: impl Cpu, geometry: &Geometry<B>, square: u32) -> Option<Self> {
        match self {
            Self::Scalar(board) if !board.other.meets(geometry.neighbours(square)) => None,
            Self::Scalar(board) => {
                let flips = geometry.flips(cpu, board, square);
                (!flips.is_empty()).then_some(Self::Scalar(board.turned(square, flips)))
            }
            #[cfg(target_arch = "x86_64")]
            Self::Vector(board) => match board.play(square) {
                (child, true) => Some(Self::Vector(child)),
                (_, false) => None,
            },
        }
    }
}
