//! One thread's memory of small endgames. It stays in the processor's cache and holds whole boards.

use crate::othello::bits::Bits;
use crate::othello::board::Board;

const INDEX_BITS: u32 = 13;

#[derive(Clone, Copy, Default)]
pub struct Entry<B> {
    pub board: Board<B>,
    /// Bounds on the final score in discs.
    pub lower: i8,
    pub upper: i8,
    pub best: u8,
}

#[derive(Default)]
pub struct Cache<B>(Vec<Entry<B>>);

pub type Entries<B> = [Entry<B>; 1 << INDEX_BITS];

impl<B: Bits> Cache<B> {
    /// Allocated on first use, since many searches never reach the endgame.
    #[inline(always)]
    pub fn entries(&mut self) -> &mut Entries<B> {
        if self.0.is_empty() {
            self.0.resize(1 << INDEX_BITS, Entry::default());
        }
        self.0.first_chunk_mut().expect("just sized")
    }
}

#[inline(always)]
pub fn slot<B: Bits>(board: Board<B>) -> usize {
    let fold = |bits: B| bits.widen() as u64 ^ ((bits.widen() >> 64) as u64).rotate_left(13);
    let mixed = fold(board.own).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        ^ fold(board.other).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    (mixed >> (64 - INDEX_BITS)) as usize
}
