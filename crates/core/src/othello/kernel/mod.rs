//! The innermost loops, once for each instruction set, behind the same functions.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod lines;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
mod rays;

#[cfg(target_arch = "x86_64")]
pub use avx2::VectorBoard;
pub use lines::Lines;
pub use portable::last_flip_count;

use super::bits::Bits;
use crate::cpu::Cpu;

macro_rules! best_kernel {
    ($cpu:ident, $name:ident($($argument:expr),*)) => {{
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = $cpu.avx2() {
            return avx2::$name(cpu, $($argument),*);
        }
        #[cfg(target_arch = "aarch64")]
        if let Some(cpu) = $cpu.neon() {
            return neon::$name(cpu, $($argument),*);
        }
        let _ = $cpu;
        portable::$name($($argument),*)
    }};
}

/// The squares just past a run of `other` that starts beside `own`. The empty ones are the moves.
#[inline(always)]
pub fn move_targets<B: Bits>(cpu: impl Cpu, own: B, other: B) -> B {
    best_kernel!(cpu, move_targets(own, other))
}

/// The discs that a move on `square` turns; none if the move is illegal.
#[inline(always)]
pub fn flips<B: Bits>(cpu: impl Cpu, own: B, other: B, square: u32) -> B {
    best_kernel!(cpu, flips(own, other, square))
}

/// The sum of `weights[centre + index]` over the lanes. The last weight is never addressed.
#[inline(always)]
pub fn weight_sum(cpu: impl Cpu, weights: &[i16], centres: &[i32], indices: &[i16]) -> i32 {
    best_kernel!(cpu, weight_sum(weights, centres, indices))
}

/// A fixed number, since a loop that ends when nothing is added is mispredicted. The large boards have no table of edges.
const fn stability_rounds<B: Bits>() -> usize {
    if B::BITS == 64 { 2 } else { 4 }
}

/// Some of the stable discs among `discs`: those that are `known` to be, and a few steps beyond. A disc is safe
/// along a line that is full, that ends at it, or that has a stable friend beside it.
#[inline(always)]
pub fn more_stable<B: Bits>(cpu: impl Cpu, line_ends: &[B; 4], discs: B, empties: B, known: B) -> B {
    let known = if B::BITS == 64 {
        known | B::narrow(portable::corner_runs(discs.widen() as u64).into())
    } else {
        known
    };
    best_kernel!(cpu, more_stable(line_ends, discs, empties, known))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::{ProptestConfig, TestCaseError, prop_assert_eq, proptest};
    use proptest::test_runner::RngSeed;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::cpu::{Portable, with_cpu};
    use crate::othello::geometry::Geometry;
    use crate::othello::shape::Standard;

    /// The rule itself, one square at a time.
    fn walked_flips<B: Bits>(own: B, other: B, square: u32) -> B {
        let width = B::WIDTH as i32;
        let mut flips = B::NONE;
        for (across, down) in (0..9).filter(|&way| way != 4).map(|way| (way % 3 - 1, way / 3 - 1)) {
            let line = (1..)
                .map(|step| (square as i32 % width + step * across, square as i32 / width + step * down))
                .take_while(|(column, row)| (0..width).contains(column) && (0..width).contains(row))
                .map(|(column, row)| B::square((row * width + column) as u32));
            if line.clone().find(|&disc| !other.meets(disc)).is_some_and(|end| own.meets(end)) {
                line.take_while(|&disc| other.meets(disc)).for_each(|disc| flips |= disc);
            }
        }
        flips
    }

    fn kernels_follow_the_rule<B: Bits>(cpu: impl Cpu) {
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        let grid = B::columns(0, B::WIDTH);
        for round in 0..4000 {
            let mut dense =
                |ors| B::narrow((0..=ors).fold(0, |bits, _| bits | random.random::<u128>())) & grid;
            let (occupied, others) = (dense(round % 4), dense(round / 4 % 4));
            let (own, other) = (occupied & !others, occupied & others);
            for square in (grid & !occupied).squares() {
                let expected = walked_flips(own, other, square);
                assert_eq!(flips(cpu, own, other, square), expected);
                assert_eq!(move_targets(cpu, own, other).meets(B::square(square)), !expected.is_empty());
                if B::BITS == 64 {
                    let last = walked_flips(own, grid & !own & !B::square(square), square);
                    assert_eq!(last_flip_count(own.widen() as u64, square), last.count());
                }
            }
        }
    }

    #[test]
    fn portable_and_vector_kernels_follow_the_rule() {
        kernels_follow_the_rule::<u64>(Portable);
        kernels_follow_the_rule::<u128>(Portable);
        with_cpu!(cpu => (kernels_follow_the_rule::<u64>(cpu), kernels_follow_the_rule::<u128>(cpu)));
    }

    fn stability_agrees<B: Bits>(shape: Standard, own: u128, occupied: u128) -> Result<(), TestCaseError> {
        let geometry = Geometry::<B>::from(shape);
        let (discs, empties) =
            (B::narrow(own & occupied) & geometry.squares, !B::narrow(occupied) & geometry.squares);
        let expected = geometry.stable(Portable, discs, empties);
        prop_assert_eq!(with_cpu!(cpu => geometry.stable(cpu, discs, empties)), expected);
        Ok(())
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn vector_stability_equals_the_portable_one(own: [u128; 2], occupied: [u128; 3]) {
            let (own, occupied) = (own[0] | own[1], occupied[0] | occupied[1] | occupied[2]);
            stability_agrees::<u64>(Standard { size: 8, cut: 0 }, own, occupied)?;
            stability_agrees::<u64>(Standard { size: 6, cut: 0 }, own, occupied)?;
            stability_agrees::<u128>(Standard { size: 10, cut: 0 }, own, occupied)?;
            stability_agrees::<u128>(Standard { size: 10, cut: 2 }, own, occupied)?;
        }
    }

    #[test]
    fn vector_weight_sum_equals_the_portable_one() {
        let mut random = rand_pcg::Pcg64::seed_from_u64(2);
        let weights: Vec<i16> = (0..202).map(|_| random.random()).collect();
        for _ in 0..100 {
            let indices: [i16; 48] = std::array::from_fn(|_| random.random_range(-100..=100));
            let expected = weight_sum(Portable, &weights, &[100; 48], &indices);
            assert_eq!(with_cpu!(cpu => weight_sum(cpu, &weights, &[100; 48], &indices)), expected);
        }
    }
}
