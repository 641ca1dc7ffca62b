//! The flat network and the top in NEON: a row of the table is two registers.

use std::arch::aarch64::*;

use bytemuck::cast;

use super::flat::{Head, Row, WIDTH};
use super::{FIRST, SECOND, SYMMETRIES, Top, TopBiases, portable, scale};
use crate::cpu::Neon;

#[inline(always)]
pub fn flat_totals(
    _: Neon,
    table: &[Row],
    rows: &[[u32; SYMMETRIES]],
    head: &Head,
    start: [i8; WIDTH],
) -> [i32; FIRST] {
    assert!((1..1 << 26).contains(&table.len()));
    // SAFETY: every AArch64 has NEON. Every row is clamped to the table's last; no valid one is beyond.
    unsafe {
        let last = vdupq_n_u32(table.len() as u32 - 1);
        let mut sums: [[int8x16_t; 2]; SYMMETRIES] = [cast(start); SYMMETRIES];
        for &rows in rows {
            let rows: [uint32x4_t; SYMMETRIES / 4] = cast(rows);
            let offsets: [u32; SYMMETRIES] = cast(rows.map(|rows| vshlq_n_u32::<5>(vminq_u32(rows, last))));
            for (sum, offset) in sums.iter_mut().zip(offsets) {
                let row: [int8x16_t; 2] = cast(*table.as_ptr().byte_add(offset as usize));
                *sum = [vqaddq_s8(sum[0], row[0]), vqaddq_s8(sum[1], row[1])];
            }
        }
        let mut pair_sums = [vdupq_n_s16(0); 2];
        for sum in &mut sums {
            for (half, pair_sums) in sum.iter_mut().zip(&mut pair_sums) {
                *half = vmaxq_s8(*half, vdupq_n_s8(0));
                *pair_sums = vpadalq_s8(*pair_sums, *half);
            }
        }
        // NEON cannot add a product and saturate in one step, but trained weights are too small to need it.
        if vmaxvq_s16(vmaxq_s16(pair_sums[0], pair_sums[1])) > head.safe_pair_sum {
            return portable::flat_totals(table, rows, head, start);
        }

        let mut totals = [0; FIRST];
        for (total, weights) in totals.iter_mut().zip(&head.first) {
            let mut products = [[vdupq_n_s16(0); 2]; 2];
            for (sum, &weights) in sums.iter().zip(weights) {
                let weights: [int8x16_t; 2] = cast(weights);
                for (([low, high], &half), weights) in products.iter_mut().zip(sum).zip(weights) {
                    *low = vmlal_s8(*low, vget_low_s8(half), vget_low_s8(weights));
                    *high = vmlal_high_s8(*high, half, weights);
                }
            }
            let [[a, b], [c, d]] = products;
            *total = vaddvq_s32(vpadalq_s16(vpaddlq_s16(vpaddq_s16(a, b)), vpaddq_s16(c, d)));
        }
        totals
    }
}

#[inline(always)]
pub fn top(_: Neon, mut totals: [i32; FIRST], top: &Top, biases: &TopBiases) -> i32 {
    totals.iter_mut().zip(biases.first).for_each(|(total, bias)| *total = total.wrapping_add(bias));
    // SAFETY: every AArch64 has NEON. Each load reads exactly the array that it is given.
    unsafe {
        let first = cast::<_, [int32x4_t; FIRST / 4]>(totals)
            .map(|four| vqshrn_n_s32::<{ scale::FIRST_SHIFT }>(four));

        let pairs: [[i16; 2]; FIRST / 2] = cast(first.map(|four| vmax_s16(four, vdup_n_s16(0))));
        let mut second: [[int32x4_t; 2]; SECOND / 8] = cast(biases.second);
        for (&[even, odd], weights) in pairs.iter().zip(&top.second) {
            for ([low, high], weights) in second.iter_mut().zip(weights.as_chunks::<8>().0) {
                let int16x8x2_t(of_even, of_odd) = vld2q_s16(weights.as_ptr().cast());
                *low = vmlal_n_s16(vmlal_n_s16(*low, vget_low_s16(of_even), even), vget_low_s16(of_odd), odd);
                *high = vmlal_high_n_s16(vmlal_high_n_s16(*high, of_even, even), of_odd, odd);
            }
        }
        let second = cast::<_, [int32x4_t; SECOND / 4]>(second)
            .map(|four| vmax_s16(vqshrn_n_s32::<{ scale::WEIGHT }>(four), vdup_n_s16(0)));

        let weights: [int16x4_t; (FIRST + SECOND) / 4] = cast(top.output);
        let mut output = vdupq_n_s32(0);
        for (units, weights) in [(&first[..], &weights[..]), (&second[..], &weights[FIRST / 4..])] {
            for (&units, &weights) in units.iter().zip(weights) {
                output = vmlal_s16(output, units, weights);
            }
        }
        biases.output.wrapping_add(vaddvq_s32(output)) >> scale::OUTPUT_SHIFT
    }
}
