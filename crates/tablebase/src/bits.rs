//! Moving the bits of a set of points about.

use qiju_core::cpu::Cpu;
use qiju_core::folk::{Set, points};
use qiju_core::game::{Permutation, Point};

/// `set` with the points of `taken` cut out, and the higher ones moved down to close the gaps.
#[inline(always)]
pub fn squeeze_out(_cpu: impl Cpu, set: Set, taken: Set) -> Set {
    #[cfg(target_arch = "x86_64")]
    if _cpu.avx2().is_some() {
        // SAFETY: an `Avx2` is proof of BMI2.
        return unsafe { std::arch::x86_64::_pext_u64(set, !taken) };
    }
    points(taken).zip(0..).fold(set, |set, (point, cut)| {
        let below = (1 << (point - cut)) - 1;
        set & below | set >> 1 & !below
    })
}

/// Undoes [`squeeze_out`].
#[inline(always)]
pub fn spread_around(_cpu: impl Cpu, set: Set, taken: Set) -> Set {
    #[cfg(target_arch = "x86_64")]
    if _cpu.avx2().is_some() {
        // SAFETY: an `Avx2` is proof of BMI2.
        return unsafe { std::arch::x86_64::_pdep_u64(set, !taken) };
    }
    points(taken).fold(set, |set, point| {
        let below = (1 << point) - 1;
        set & below | (set & !below) << 1
    })
}

/// A set for each point, and their union for any set of points, looked up a byte at a time.
pub struct PointMap {
    bytes: Box<[[Set; 256]; 8]>,
    is_wide: bool,
}

impl PointMap {
    pub fn new(point_count: u8, image: impl Fn(Point) -> Set) -> Self {
        let mut bytes: Box<[[Set; 256]; 8]> = bytemuck::zeroed_box();
        for point in 0..point_count {
            let (table, bit, image) = (&mut bytes[usize::from(point / 8)], 1 << (point % 8), image(point));
            (0..bit).for_each(|lower| table[bit | lower] = table[lower] | image);
        }
        Self { bytes, is_wide: point_count > 32 }
    }

    #[inline(always)]
    pub fn of(&self, set: Set) -> Set {
        let byte = |index: usize| self.bytes[index][usize::from((set >> (8 * index)) as u8)];
        let low = byte(0) | byte(1) | byte(2) | byte(3);
        if self.is_wide { low | byte(4) | byte(5) | byte(6) | byte(7) } else { low }
    }
}

/// A symmetry of the board, and its inverse.
pub struct Symmetry {
    pub permutation: Permutation,
    pub forth: PointMap,
    pub back: PointMap,
}

impl Symmetry {
    pub fn new(permutation: Permutation) -> Self {
        let count = permutation.len() as u8;
        let source =
            |image| permutation.iter().position(|&other| other == image).map_or(0, |point| 1 << point);
        Self {
            forth: PointMap::new(count, |point| 1 << permutation[usize::from(point)]),
            back: PointMap::new(count, source),
            permutation,
        }
    }
}

/// The bits of `word` under `mask`, side by side. Unlike [`squeeze_out`], it is quick where `mask` has few.
#[inline(always)]
pub fn gather(_cpu: impl Cpu, word: u64, mask: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if _cpu.avx2().is_some() {
        return squeeze_out(_cpu, word, !mask);
    }
    points(word & mask).fold(0, |bits, place| bits | 1 << (mask & ((1 << place) - 1)).count_ones())
}

/// Undoes [`gather`].
#[inline(always)]
pub fn scatter(_cpu: impl Cpu, mut bits: u64, mut mask: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if _cpu.avx2().is_some() {
        return spread_around(_cpu, bits, !mask);
    }
    let mut word = 0;
    while bits != 0 {
        word |= mask & mask.wrapping_neg() & (bits & 1).wrapping_neg();
        (bits, mask) = (bits >> 1, mask & mask.wrapping_sub(1));
    }
    word
}

/// The lowest `count` bits, of 64 at most.
#[inline(always)]
pub fn lowest(count: usize) -> u64 {
    !u64::MAX.unbounded_shl(count as u32)
}
