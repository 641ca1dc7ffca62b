//! The networks in AVX2: a row of the flat one is one register, and a row of the pooled one is two.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::pooled::{self, First, Rows, SQUARE_SHIFT, Sums};
use super::{FIRST, SECOND, SYMMETRIES, Top, TopBiases, flat, scale};
use crate::cpu::Avx2;

#[inline(always)]
pub fn flat_totals(
    _: Avx2,
    table: &[flat::Row],
    rows: &[[u32; SYMMETRIES]],
    head: &flat::Head,
    start: [i8; flat::WIDTH],
) -> [i32; FIRST] {
    assert!((1..1 << 26).contains(&table.len()));
    // SAFETY: the token proves AVX2, and every row is clamped to the table's last; no valid one is beyond.
    unsafe {
        let (zero, last) = (_mm256_setzero_si256(), _mm256_set1_epi32(table.len() as i32 - 1));
        let mut sums: [__m256i; SYMMETRIES] = [cast(start); SYMMETRIES];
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
        let mut halves = [zero; 2];
        for (half, &[a, b, c, d, e, f, g, h]) in halves.iter_mut().zip(units.as_chunks().0) {
            let low = _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d));
            let high = _mm256_hadd_epi32(_mm256_hadd_epi32(e, f), _mm256_hadd_epi32(g, h));
            *half = _mm256_add_epi32(
                _mm256_blend_epi32::<0xf0>(low, high),
                _mm256_permute2x128_si256::<0x21>(low, high),
            );
        }
        cast(halves)
    }
}

#[inline(always)]
pub fn sums(_: Avx2, table: &[pooled::Row], rows: &Rows, start: &pooled::Row) -> Sums {
    /// The sums of so many symmetries stay in registers.
    const AT_ONCE: usize = 4;
    // SAFETY: the token proves AVX2, and each offset is that of a row of the table.
    unsafe {
        let mut all = [[cast::<_, [__m256i; 2]>(*start); AT_ONCE]; SYMMETRIES / AT_ONCE];
        for (part, sums) in all.iter_mut().enumerate() {
            for offsets in rows.byte_offsets(table) {
                for ([low, high], &offset) in sums.iter_mut().zip(&offsets[part * AT_ONCE..]) {
                    let row: *const __m256i = table.as_ptr().byte_add(offset as usize).cast();
                    (*low, *high) = (_mm256_adds_epi8(*low, *row), _mm256_adds_epi8(*high, *row.add(1)));
                }
            }
            for sum in sums.as_flattened_mut() {
                *sum = _mm256_max_epi8(*sum, _mm256_setzero_si256());
            }
        }
        cast(all)
    }
}

#[inline(always)]
pub fn add_to_totals(_: Avx2, totals: [i32; FIRST], sums: &Sums, first: &First) -> [i32; FIRST] {
    // SAFETY: the token proves AVX2.
    unsafe {
        let sums: &[[[__m256i; 2]; 2]; SYMMETRIES / 2] = bytemuck::cast_ref(sums);
        let mut inputs = [[_mm256_setzero_si256(); 2]; 2];
        for (half, inputs) in inputs.iter_mut().enumerate() {
            for [one, other] in sums {
                // With the sums of two symmetries side by side, one instruction squares and adds them.
                let both = [
                    _mm256_unpacklo_epi8(one[half], other[half]),
                    _mm256_unpackhi_epi8(one[half], other[half]),
                ];
                for (input, both) in inputs.iter_mut().zip(both) {
                    *input = _mm256_add_epi16(
                        *input,
                        _mm256_srli_epi16::<SQUARE_SHIFT>(_mm256_maddubs_epi16(both, both)),
                    );
                }
            }
        }
        let pairs: [[i32; 4]; pooled::WIDTH / 8] = cast(inputs);
        let mut totals: [__m256i; 2] = cast(totals);
        // Unpacking works within each half of a register, which has swapped the middle quarters.
        for (quarter, weights) in first.0.as_chunks::<4>().0.iter().enumerate() {
            for (pair, &weights) in
                pairs[quarter & 4 | quarter >> 1 & 1 | (quarter & 1) << 1].iter().zip(weights)
            {
                let pair = _mm256_set1_epi32(std::ptr::read_volatile(pair));
                for (total, weights) in totals.iter_mut().zip(cast::<_, [__m256i; 2]>(weights)) {
                    *total = _mm256_add_epi32(*total, _mm256_madd_epi16(pair, weights));
                }
            }
        }
        cast(totals)
    }
}

#[inline(always)]
pub fn logit(_: Avx2, sums: &Sums, policy: &[pooled::Row], views: &[u16; SYMMETRIES]) -> i32 {
    // SAFETY: the token proves AVX2.
    unsafe {
        let mut logit = _mm256_setzero_si256();
        for (&sums, &view) in sums.iter().zip(views) {
            let [sums, weights]: [[__m256i; 2]; 2] = [cast(sums), cast(policy[usize::from(view)])];
            for (sums, weights) in sums.into_iter().zip(weights) {
                let products = _mm256_maddubs_epi16(sums, weights);
                logit = _mm256_add_epi32(logit, _mm256_madd_epi16(products, _mm256_set1_epi16(1)));
            }
        }
        cast::<_, [i32; 8]>(logit).into_iter().sum()
    }
}

#[inline(always)]
pub fn top(_: Avx2, totals: [i32; FIRST], top: &Top, biases: &TopBiases) -> i32 {
    // SAFETY: the token proves AVX2.
    unsafe {
        let (zero, mut halves) = (_mm256_setzero_si256(), cast::<_, [__m256i; 2]>(totals));
        for (half, biases) in halves.iter_mut().zip(cast::<_, [__m256i; 2]>(biases.first)) {
            *half = _mm256_srai_epi32::<{ scale::FIRST_SHIFT }>(_mm256_add_epi32(*half, biases));
        }
        let first = narrow(halves[0], halves[1]);

        let pairs: [i32; FIRST / 2] = cast(_mm256_max_epi16(first, zero));
        let mut second: [__m256i; SECOND / 8] = cast(biases.second);
        for (pair, weights) in pairs.iter().zip(&top.second) {
            let pair = _mm256_set1_epi32(std::ptr::read_volatile(pair));
            for (sum, weights) in second.iter_mut().zip(cast::<_, [__m256i; SECOND / 8]>(*weights)) {
                *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pair, weights));
            }
        }

        let [direct, weights @ ..]: [__m256i; 1 + SECOND / 16] = cast(top.output);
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
