use crate::othello::{Bits, Board};

/// A board and what the model thinks it is worth to the side to move.
#[derive(Clone, Copy)]
pub struct Sample<B> {
    pub board: Board<B>,
    pub discs: f32,
}

impl<B: Bits> Sample<B> {
    const BOARD_BYTES: usize = size_of::<B>();

    pub fn encode(samples: &[Self]) -> Vec<u8> {
        let mut bytes = Vec::new();
        for Self { board, discs } in samples {
            bytes.extend(&board.own.widen().to_le_bytes()[..Self::BOARD_BYTES]);
            bytes.extend(&board.other.widen().to_le_bytes()[..Self::BOARD_BYTES]);
            bytes.extend(((discs * 128.0).round() as i16).to_le_bytes());
        }
        bytes
    }

    pub fn decode(bytes: &[u8]) -> impl ExactSizeIterator<Item = Self> {
        let bits =
            |bytes: &[u8]| B::narrow(bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte)));
        bytes.chunks_exact(2 * Self::BOARD_BYTES + 2).map(move |record| {
            let (own, rest) = record.split_at(Self::BOARD_BYTES);
            let (other, label) = rest.split_at(Self::BOARD_BYTES);
            let board = Board { own: bits(own), other: bits(other) & !bits(own) };
            Self { board, discs: f32::from(i16::from_le_bytes([label[0], label[1]])) / 128.0 }
        })
    }
}
