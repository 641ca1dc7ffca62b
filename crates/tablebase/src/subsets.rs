//! Numbering the sets of a given size, in the order of their bits read as numbers.

use qiju_core::folk::{Set, points};

/// Up to this many points, a rank is two look-ups.
const MAX_TABULATED: u8 = 32;

static BINOMIALS: [[u64; 66]; 65] = {
    let mut table = [[0; 66]; 65];
    let mut n = 0;
    while n <= 64 {
        table[n][0] = 1;
        let mut k = 1;
        while k <= n {
            table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    table
};

/// The ways to choose `size` of at most 64 points.
#[inline(always)]
pub fn binomial(point_count: u8, size: u8) -> u64 {
    BINOMIALS[usize::from(point_count)][usize::from(size).min(65)]
}

/// How many smaller sets have the size of `set`.
#[inline(always)]
pub fn rank(set: Set) -> usize {
    rank_above(set, 0)
}

/// Undoes [`rank`].
pub fn unrank(rank: usize, size: u8) -> Set {
    let (mut set, mut rank) = (0, rank as u64);
    for place in (1..=usize::from(size)).rev() {
        let point = BINOMIALS.partition_point(|ways| ways[place] <= rank) - 1;
        (set, rank) = (set | 1 << point, rank - BINOMIALS[point][place]);
    }
    set
}

/// What `set` adds to the rank of a set that has `lower` more points, all below it.
#[inline(always)]
fn rank_above(set: Set, lower: usize) -> usize {
    let mut rank = 0;
    for (point, place) in points(set).zip(lower + 1..) {
        rank += BINOMIALS[usize::from(point)][place];
    }
    rank as usize
}

/// Every set of `size` among the first `point_count` points, by rank.
pub fn subsets(point_count: u8, size: u8) -> impl Iterator<Item = Set> {
    let mut next = Set::unbounded_shl(1, size.into()).wrapping_sub(1);
    (0..binomial(point_count, size)).map(move |_| {
        let set = next;
        let carried = set.wrapping_add(set & set.wrapping_neg());
        next = carried | (set ^ carried).unbounded_shr(set.trailing_zeros() + 2);
        set
    })
}

/// [`rank`] for sets of one size, by halves.
pub struct Ranker {
    low_points: u8,
    /// Both empty on a wide board.
    low: Vec<u32>,
    high: Vec<u32>,
}

impl Ranker {
    pub fn new(point_count: u8, size: u8) -> Self {
        let low_points = point_count / 2;
        if point_count > MAX_TABULATED {
            return Self { low_points, low: Vec::new(), high: Vec::new() };
        }
        let high_part = |high: Set| {
            let lower = u32::from(size).checked_sub(high.count_ones());
            lower.map_or(0, |lower| rank_above(high << low_points, lower as usize) as u32)
        };
        Self {
            low_points,
            low: (0..1 << low_points).map(|low| rank(low) as u32).collect(),
            high: (0..1 << (point_count - low_points)).map(high_part).collect(),
        }
    }

    #[inline(always)]
    pub fn halves(&self) -> Halves<'_> {
        Halves { low_points: self.low_points, low: &self.low, high: &self.high }
    }
}

/// A [`Ranker`] in a form that a loop can keep in registers.
#[derive(Clone, Copy)]
pub struct Halves<'a> {
    low_points: u8,
    low: &'a [u32],
    high: &'a [u32],
}

impl Halves<'_> {
    /// A set of another size gets some number too.
    #[inline(always)]
    pub fn rank(self, set: Set) -> usize {
        let low = self.low.get(set as usize & self.low.len().wrapping_sub(1));
        match (self.high.get((set >> self.low_points) as usize), low) {
            (Some(&high), Some(&low)) => high as usize + low as usize,
            _ => rank(set),
        }
    }
}
