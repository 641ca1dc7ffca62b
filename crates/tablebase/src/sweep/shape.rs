//! A row of a slice as bits, one for each set of men on the row's free points.
//!
//! The bits keep the order of the columns, but fall into blocks that each start on a word. The men on
//! the high points choose the block, and those on the low points the bit within it.

use std::sync::LazyLock;

use qiju_core::folk::points;

use crate::bits::lowest;
use crate::subsets::{binomial, subsets};

pub const LOW_POINTS: u8 = 12;
pub const LOW: u64 = (1 << LOW_POINTS) - 1;
/// The free points of a row. A bit's number then fits 32 bits.
pub const MAX_POINTS: u8 = 32;
/// Holds the largest block, of 924 bits.
pub type Window = [u64; 16];
/// Room for the numbers of the words of all sizes of block.
const WORD_BITS: u32 = 7;

/// The sets of low points.
pub struct LowSets {
    /// Each set's place among those of its size.
    pub ranks: Box<[u16; 1 << LOW_POINTS]>,
    /// By size, in order.
    pub by_size: Vec<Vec<u16>>,
    /// For each size and point, the sets that hold it.
    holding: Vec<[Window; LOW_POINTS as usize]>,
    /// The sets of each word of each size of block, and each size's first word there.
    words: Box<[[u16; 64]; 1 << WORD_BITS]>,
    first_words: Vec<usize>,
}

pub static LOW_SETS: LazyLock<LowSets> = LazyLock::new(|| {
    let mut low = LowSets {
        ranks: bytemuck::zeroed_box(),
        by_size: Vec::new(),
        holding: Vec::new(),
        words: bytemuck::zeroed_box(),
        first_words: Vec::new(),
    };
    let mut first_word = 0;
    for size in 0..=LOW_POINTS {
        let sets: Vec<_> = subsets(LOW_POINTS, size).map(|set| set as u16).collect();
        let mut holding = [Window::default(); LOW_POINTS as usize];
        for (rank, &set) in sets.iter().enumerate() {
            low.ranks[usize::from(set)] = rank as u16;
            low.words[first_word + rank / 64][rank % 64] = set;
            points(set.into()).for_each(|point| holding[usize::from(point)][rank / 64] |= 1 << (rank % 64));
        }
        low.first_words.push(first_word);
        first_word += sets.len().div_ceil(64);
        low.by_size.push(sets);
        low.holding.push(holding);
    }
    low
});

/// Some points, and those of them that hold a man.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pattern {
    pub points: u64,
    pub men: u64,
}

pub struct Shape {
    pub points: u8,
    pub men: u8,
    pub low_sets: &'static LowSets,
    /// The first word of the block of each set of high points.
    starts: Vec<u32>,
    /// For each word, its set of high points and its number in [`LowSets::words`].
    heads: Vec<u32>,
    /// The bits in use, by the number of low men.
    used: Vec<Window>,
    /// How many there are in each word of [`LowSets::words`].
    lengths: [u8; 1 << WORD_BITS],
}

impl Shape {
    pub fn new(points: u8, men: u8) -> Self {
        let (low_points, low_sets) = (points.min(LOW_POINTS), &*LOW_SETS);
        let (mut used, mut lengths) = (Vec::new(), [0; 1 << WORD_BITS]);
        for size in 0..=LOW_POINTS {
            let bits = binomial(low_points, size) as usize;
            let length = |word: usize| bits.saturating_sub(64 * word).min(64);
            used.push(std::array::from_fn(|word| lowest(length(word))));
            for word in 0..bits.div_ceil(64) {
                lengths[low_sets.first_words[usize::from(size)] + word] = length(word) as u8;
            }
        }
        let (mut starts, mut heads) = (Vec::new(), Vec::new());
        for high in 0..1u32 << (points - low_points) {
            starts.push(heads.len() as u32);
            if let Some(size) = men.checked_sub(high.count_ones() as u8).filter(|&size| size <= low_points) {
                let first = high << WORD_BITS | low_sets.first_words[usize::from(size)] as u32;
                heads.extend(first..first + binomial(low_points, size).div_ceil(64) as u32);
            }
        }
        Self { points, men, low_sets, starts, heads, used, lengths }
    }

    /// What [`Self::words`] will be.
    pub fn words_of(points: u8, men: u8) -> f64 {
        let low_points = points.min(LOW_POINTS);
        let words =
            |size| binomial(points - low_points, men - size) * binomial(low_points, size).div_ceil(64);
        (0..=men.min(low_points)).map(words).sum::<u64>() as f64
    }

    #[inline(always)]
    pub fn words(&self) -> usize {
        self.heads.len()
    }

    /// The words of a row, with room for a whole window on its last block.
    #[inline(always)]
    pub fn span(&self) -> usize {
        self.words() + size_of::<Window>() / size_of::<u64>()
    }

    #[inline(always)]
    pub fn start(&self, high: u64) -> usize {
        self.starts[high as usize] as usize
    }

    #[inline(always)]
    pub fn bit(&self, men: u64) -> usize {
        64 * self.start(men >> LOW_POINTS) + usize::from(self.low_sets.ranks[(men & LOW) as usize])
    }

    /// The men of each bit of a word.
    #[inline(always)]
    pub fn men_of(&self, word: usize) -> impl Fn(u8) -> u64 + use<> {
        let head = self.heads[word];
        let (high, sets) =
            (u64::from(head >> WORD_BITS), &self.low_sets.words[head as usize % (1 << WORD_BITS)]);
        #[inline(always)]
        move |place| high << LOW_POINTS | u64::from(sets[usize::from(place % 64)])
    }

    /// How many bits of a word are in use: the lowest.
    #[inline(always)]
    pub fn length(&self, word: usize) -> usize {
        self.lengths[self.heads[word] as usize % (1 << WORD_BITS)].into()
    }

    /// The bits of a block with `size` low men that fit a pattern of low points.
    #[inline(always)]
    pub fn fitting(&self, size: usize, pattern: Pattern) -> Window {
        let mut window = self.used[size];
        for point in points(pattern.points) {
            let unless_held = (pattern.men >> point & 1).wrapping_sub(1);
            let holding = &self.low_sets.holding[size][usize::from(point)];
            for word in 0..window.len() {
                window[word] &= holding[word] ^ unless_held;
            }
        }
        window
    }
}
