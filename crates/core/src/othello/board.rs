use super::bits::Bits;

/// The discs of the side to move and of its opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board<B> {
    pub own: B,
    pub other: B,
}

impl<B: Bits> Board<B> {
    /// The size of a board in a file.
    pub const BYTES: usize = 2 * size_of::<B>();

    pub fn write_bytes(self, bytes: &mut Vec<u8>) {
        for discs in [self.own, self.other] {
            bytes.extend(&discs.widen().to_le_bytes()[..size_of::<B>()]);
        }
    }

    /// Reads the board that `bytes` start with.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let read =
            |bytes: &[u8]| B::narrow(bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte)));
        let (own, other) = bytes[..Self::BYTES].split_at(size_of::<B>());
        Self { own: read(own), other: read(other) & !read(own) }
    }

    #[inline(always)]
    pub fn occupied(self) -> B {
        self.own | self.other
    }

    /// The board after a move on `square` that turns `flips`.
    #[inline(always)]
    pub fn turned(self, square: u32, flips: B) -> Self {
        Self { own: self.other ^ flips, other: self.own ^ flips ^ B::square(square) }
    }

    #[inline(always)]
    pub fn passed(self) -> Self {
        Self { own: self.other, other: self.own }
    }

    /// The disc difference with the empty squares given to the side that has more.
    #[inline(always)]
    pub fn margin(self, empty_count: i32) -> i32 {
        let difference = self.own.count() - self.other.count();
        difference + difference.signum() * empty_count
    }

    /// Two well-mixed halves. Up to 8x8 they determine the board: each round can be undone.
    #[inline(always)]
    pub fn hash(self) -> [u64; 2] {
        #[inline(always)]
        fn mix(bits: u64, multiplier: u64) -> u64 {
            let product = u128::from(bits) * u128::from(multiplier);
            product as u64 ^ (product >> 64) as u64
        }
        let (own, other) = (self.own.widen(), self.other.widen());
        let (mut first, mut second) = (own as u64, other as u64);
        if B::BITS > 64 {
            // `mix` maps all ones to all ones, which would give a board of 128 discs of one colour the
            // key of an unused entry. Boards that fit the grid have no such high bits, and are not changed.
            let high = |discs: u128| (discs >> 64) as u64 ^ (discs >> 100) as u64;
            first ^= mix(high(other), 0xd6e8_feb8_6659_fd93);
            second ^= mix(high(own), 0xa076_1d64_78bd_642f);
        }
        first ^= mix(second, 0x9e37_79b9_7f4a_7c15);
        second ^= mix(first, 0xbf58_476d_1ce4_e5b9);
        [first, second]
    }
}
