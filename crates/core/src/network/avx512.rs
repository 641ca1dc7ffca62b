//! The pooled network in AVX-512, where a row is one register and one instruction multiplies and adds.

#![expect(clippy::incompatible_msrv, reason = "an older Rust does not compile this file")]

use std::arch::x86_64::*;

use bytemuck::{Pod, cast};

use super::pooled::{self, First, Rows, SQUARE_SHIFT, Sums};
use super::{FIRST, SYMMETRIES, Top, TopBiases, scale};
use crate::cpu::Avx512;

/// Sums that are kept apart, so that no multiplication waits for the one before.
const CHAINS: usize = 4;

/// `bytemuck` knows these registers only in a newer Rust than the crate asks for.
#[inline(always)]
fn packed(numbers: impl Pod) -> __m512i {
    // SAFETY: any 64 bytes are a vector.
    unsafe { std::mem::transmute::<[u8; 64], _>(cast(numbers)) }
}

#[inline(always)]
fn unpacked<T: Pod>(vector: __m512i) -> T {
    // SAFETY: a vector is 64 bytes.
    cast(unsafe { std::mem::transmute::<__m512i, [u8; 64]>(vector) })
}

#[inline(always)]
pub fn sums(_: Avx512, table: &[pooled::Row], rows: &Rows, start: &pooled::Row) -> Sums {
    // SAFETY: the token proves AVX-512, and each offset is that of a row of the table.
    unsafe {
        let mut sums = [packed(*start); SYMMETRIES];
        for offsets in rows.byte_offsets(table) {
            for (sum, &offset) in sums.iter_mut().zip(offsets) {
                *sum = _mm512_adds_epi8(*sum, *table.as_ptr().byte_add(offset as usize).cast());
            }
        }
        let mut clipped = [*start; SYMMETRIES];
        for (clipped, sum) in clipped.iter_mut().zip(sums) {
            *clipped = unpacked(_mm512_max_epi8(sum, _mm512_setzero_si512()));
        }
        clipped
    }
}

#[inline(always)]
pub fn add_to_totals(_: Avx512, totals: [i32; FIRST], sums: &Sums, first: &First) -> [i32; FIRST] {
    // SAFETY: the token proves AVX-512.
    unsafe {
        let mut inputs = [_mm512_setzero_si512(); 2];
        for &[one, other] in sums.as_chunks().0 {
            let (one, other) = (packed(one), packed(other));
            let both = [_mm512_unpacklo_epi8(one, other), _mm512_unpackhi_epi8(one, other)];
            for (input, both) in inputs.iter_mut().zip(both) {
                let squares = _mm512_maddubs_epi16(both, both);
                *input = _mm512_add_epi16(*input, _mm512_srli_epi16::<{ SQUARE_SHIFT as u32 }>(squares));
            }
        }
        // Unpacking works within each quarter of a register, so the two take turns with four pairs each.
        let pairs: [[[i32; CHAINS]; 4]; 2] = [unpacked(inputs[0]), unpacked(inputs[1])];
        // A broadcast from memory is free, and one from a register is not.
        let pairs = std::hint::black_box(&pairs);
        let mut chains = [_mm512_setzero_si512(); CHAINS];
        chains[0] = packed(totals);
        for (turn, weights) in first.0.as_chunks::<CHAINS>().0.iter().enumerate() {
            for ((chain, pair), &weights) in chains.iter_mut().zip(&pairs[turn % 2][turn / 2]).zip(weights) {
                *chain = _mm512_dpwssd_epi32(*chain, packed(weights), _mm512_set1_epi32(*pair));
            }
        }
        let [a, b, c, d] = chains;
        unpacked(_mm512_add_epi32(_mm512_add_epi32(a, b), _mm512_add_epi32(c, d)))
    }
}

#[inline(always)]
pub fn logit(_: Avx512, sums: &Sums, policy: &[pooled::Row], views: &[u16; SYMMETRIES]) -> i32 {
    // SAFETY: the token proves AVX-512.
    unsafe {
        let mut chains = [_mm512_setzero_si512(); 2];
        for (symmetry, (&sums, &view)) in sums.iter().zip(views).enumerate() {
            let chain = &mut chains[symmetry % 2];
            *chain = _mm512_dpbusd_epi32(*chain, packed(sums), packed(policy[usize::from(view)]));
        }
        _mm512_reduce_add_epi32(_mm512_add_epi32(chains[0], chains[1]))
    }
}

#[inline(always)]
pub fn top(_: Avx512, totals: [i32; FIRST], top: &Top, biases: &TopBiases) -> i32 {
    // SAFETY: the token proves AVX-512.
    unsafe {
        let (zero, totals) = (_mm256_setzero_si256(), _mm512_add_epi32(packed(totals), packed(biases.first)));
        let first = _mm512_cvtsepi32_epi16(_mm512_srai_epi32::<{ scale::FIRST_SHIFT as u32 }>(totals));

        let pairs: [i32; FIRST / 2] = cast(_mm256_max_epi16(first, zero));
        let [low, high]: [[i32; 16]; 2] = cast(biases.second);
        let mut second = [packed(low), packed(high)];
        for (&pair, weights) in std::hint::black_box(&pairs).iter().zip(&top.second) {
            for (sum, &weights) in second.iter_mut().zip(weights.as_chunks::<16>().0) {
                *sum = _mm512_add_epi32(*sum, _mm512_madd_epi16(_mm512_set1_epi32(pair), packed(weights)));
            }
        }

        let [direct, weights @ ..]: [__m256i; 3] = cast(top.output);
        let mut output = _mm256_madd_epi16(first, direct);
        for (sum, weights) in second.into_iter().zip(weights) {
            let units = _mm512_cvtsepi32_epi16(_mm512_srai_epi32::<{ scale::WEIGHT as u32 }>(sum));
            output = _mm256_add_epi32(output, _mm256_madd_epi16(_mm256_max_epi16(units, zero), weights));
        }
        cast::<_, [i32; 8]>(output).into_iter().fold(biases.output, i32::wrapping_add) >> scale::OUTPUT_SHIFT
    }
}
