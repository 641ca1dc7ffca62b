//! The network in AVX2: a row of the table is one register.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Biases, FIRST, Head, Row, SECOND, SYMMETRIES, scale};
use crate::cpu::Avx2;

#[inline(always)]
pub fn output(_: Avx2, table: &[Row], rows: &[[u32; SYMMETRIES]], head: &Head, biases: &Biases) -> i32 {
    assert!((1..1 << 26).contains(&table.len()));
    // SAFETY: the token proves AVX2, and every row is clamped to the table's last; no valid one is beyond.
    unsafe {
        let (zero, last) = (_mm256_setzero_si256(), _mm256_set1_epi32(table.len() as i32 - 1));
        let mut sums: [__m256i; SYMMETRIES] = [cast(biases.sums); SYMMETRIES];
        for &rows in rows {
            let offsets: [u32; SYMMETRIES] = cast(_mm256_slli_epi32::<5>(_mm256_min_epu32(cast(rows), last)));
            for (sum, offset) in sums.iter_mut().zip(&offsets) {
                // Reading an offset back from memory is cheaper than taking it out of a register.
                let row = table.as_ptr().byte_add(std::ptr::read_volatile(offset) as usize);
                *sum = _mm256_adds_epi8(*sum, *row.cast());
            }
        }
        for sum in &mut sums {
            *sum = _mm256_max_epi8(*sum, zero);
        }

        let mut units = [zero; FIRST];
        for (unit, weights) in units.iter_mut().zip(&head.first) {
            let mut products = _mm256_maddubs_epi16(sums[0], cast(weights[0]));
            for symmetry in 1..SYMMETRIES {
                products = _mm256_adds_epi16(
                    products,
                    _mm256_maddubs_epi16(sums[symmetry], cast(weights[symmetry])),
                );
            }
            *unit = _mm256_madd_epi16(products, _mm256_set1_epi16(1));
        }
        let mut halves: [__m256i; 2] = cast(biases.first);
        for (half, &[a, b, c, d, e, f, g, h]) in halves.iter_mut().zip(units.as_chunks().0) {
            let low = _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d));
            let high = _mm256_hadd_epi32(_mm256_hadd_epi32(e, f), _mm256_hadd_epi32(g, h));
            let totals = _mm256_add_epi32(
                _mm256_blend_epi32::<0xf0>(low, high),
                _mm256_permute2x128_si256::<0x21>(low, high),
            );
            *half = _mm256_srai_epi32::<{ scale::FIRST_SHIFT }>(_mm256_add_epi32(*half, totals));
        }
        let first = narrow(halves[0], halves[1]);

        let pairs: [i32; FIRST / 2] = cast(_mm256_max_epi16(first, zero));
        let mut second: [__m256i; SECOND / 8] = cast(biases.second);
        for (pair, weights) in pairs.iter().zip(&head.second) {
            let pair = _mm256_set1_epi32(std::ptr::read_volatile(pair));
            for (sum, weights) in second.iter_mut().zip(cast::<_, [__m256i; SECOND / 8]>(*weights)) {
                *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pair, weights));
            }
        }

        let [direct, weights @ ..]: [__m256i; 1 + SECOND / 16] = cast(head.output);
        let mut output = _mm256_madd_epi16(first, direct);
        for (&[low, high], weights) in second.as_chunks().0.iter().zip(weights) {
            let units = narrow(
                _mm256_srai_epi32::<{ scale::WEIGHT }>(low),
                _mm256_srai_epi32::<{ scale::WEIGHT }>(high),
            );
            output = _mm256_add_epi32(output, _mm256_madd_epi16(_mm256_max_epi16(units, zero), weights));
        }
        cast::<_, [i32; 8]>(output).into_iter().fold(biases.output, i32::wrapping_add) >> scale::OUTPUT_SHIFT
    }
}

/// Sixteen numbers in order, saturated to 16 bits.
///
/// # Safety
///
/// AVX2 is present.
#[inline(always)]
unsafe fn narrow(low: __m256i, high: __m256i) -> __m256i {
    // SAFETY: the caller says so.
    unsafe { _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi32(low, high)) }
}
