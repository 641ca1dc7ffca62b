//! The networks in WebAssembly's vectors. These cannot multiply bytes, so the even and the odd ones are taken
//! apart into words.

use bytemuck::{cast, cast_ref};
use wide::{i8x16, i16x8, i32x4, u32x4};

use super::pooled::{self, First, Rows, SQUARE_SHIFT, Sums};
use super::{FIRST, SECOND, SYMMETRIES, Top, TopBiases, flat, scale};

/// The even bytes and the odd ones, none of which is negative.
#[inline(always)]
fn split(bytes: i16x8) -> [i16x8; 2] {
    [bytes & i16x8::splat(0xff), bytes >> 8]
}

/// Adds `row` to `sums`, and saturates.
#[inline(always)]
fn add_row<const N: usize>(sums: &mut [i8x16; N], row: &[i8x16; N]) {
    for (sum, &terms) in sums.iter_mut().zip(row) {
        *sum = sum.saturating_add(terms);
    }
}

/// Adds to each of `totals` its two `weights` times the two words of `pair`.
#[inline(always)]
fn add_products<const N: usize>(totals: &mut [i32x4; N], pair: i32, weights: [i16x8; N]) {
    let pair: i16x8 = cast(i32x4::splat(pair));
    for (total, weights) in totals.iter_mut().zip(weights) {
        *total += pair.dot(weights);
    }
}

pub fn flat_totals(
    table: &[flat::Row],
    rows: &[[u32; SYMMETRIES]],
    head: &flat::Head,
    start: [i8; flat::WIDTH],
) -> [i32; FIRST] {
    let mut inputs = [[[i16x8::ZERO; 2]; 2]; SYMMETRIES];
    for (symmetry, inputs) in inputs.iter_mut().enumerate() {
        let mut sums: [i8x16; 2] = cast(start);
        for rows in rows {
            add_row(&mut sums, cast_ref(&table[rows[symmetry] as usize]));
        }
        for (inputs, sum) in inputs.iter_mut().zip(sums) {
            *inputs = split(cast(sum.max(i8x16::ZERO)));
        }
    }
    let mut totals = [0; FIRST];
    for (total, weights) in totals.iter_mut().zip(&head.first) {
        let mut pairs = [i16x8::ZERO; 2];
        for (inputs, &weights) in inputs.iter().zip(weights) {
            for ((pair, &[even, odd]), weights) in
                pairs.iter_mut().zip(inputs).zip(cast::<_, [i16x8; 2]>(weights))
            {
                *pair = pair.saturating_add(even * ((weights << 8) >> 8) + odd * (weights >> 8));
            }
        }
        *total = (pairs[0].dot(i16x8::ONE) + pairs[1].dot(i16x8::ONE)).reduce_add();
    }
    totals
}

pub fn sums(table: &[pooled::Row], rows: &Rows, start: &pooled::Row) -> Sums {
    let mut all = [cast::<_, [i8x16; 4]>(*start); SYMMETRIES];
    // The sums of two symmetries stay in registers.
    for (part, pair) in all.as_chunks_mut::<2>().0.iter_mut().enumerate() {
        let mut sums = *pair;
        for offsets in rows.byte_offsets(table) {
            for (sums, &offset) in sums.iter_mut().zip(&offsets[2 * part..]) {
                // SAFETY: each offset is that of a row of the table.
                add_row(sums, cast_ref(unsafe { &*table.as_ptr().byte_add(offset as usize) }));
            }
        }
        for (positive, sum) in pair.as_flattened_mut().iter_mut().zip(sums.as_flattened()) {
            *positive = sum.max(i8x16::ZERO);
        }
    }
    cast(all)
}

pub fn add_to_totals(totals: [i32; FIRST], sums: &Sums, first: &First) -> [i32; FIRST] {
    let sums: &[[[i16x8; 4]; 2]; SYMMETRIES / 2] = cast_ref(sums);
    let mut totals: [i32x4; FIRST / 4] = cast(totals);
    for (quarter, weights) in first.0.as_chunks::<8>().0.iter().enumerate() {
        let mut inputs = [i16x8::ZERO; 2];
        for [one, other] in sums {
            for ((input, one), other) in inputs.iter_mut().zip(split(one[quarter])).zip(split(other[quarter]))
            {
                *input += (one * one + other * other) >> SQUARE_SHIFT;
            }
        }
        // Each even input goes back beside its odd one.
        let ([even, odd], low) = (cast::<_, [u32x4; 2]>(inputs), u32x4::splat(0xffff));
        let [firsts, seconds]: [[i32; 4]; 2] = cast([even & low | odd << 16, even >> 16 | odd & !low]);
        for (lane, &[of_first, of_second]) in weights.as_chunks().0.iter().enumerate() {
            add_products(&mut totals, firsts[lane], cast(of_first));
            add_products(&mut totals, seconds[lane], cast(of_second));
        }
    }
    cast(totals)
}

pub fn logit(sums: &Sums, policy: &[pooled::Row], views: &[u16; SYMMETRIES]) -> i32 {
    // A weight keeps its sign in the high byte of a word, where it counts 256 times.
    let mut logit = i32x4::ZERO;
    for (sums, &view) in sums.iter().zip(views) {
        let [sums, weights]: [&[i16x8; 4]; 2] = [cast_ref(sums), cast_ref(&policy[usize::from(view)])];
        for (&sums, &weights) in sums.iter().zip(weights) {
            let [even, odd] = split(sums);
            logit += even.dot(weights << 8) + odd.dot(weights & i16x8::splat(!0xff));
        }
    }
    (logit >> 8_i32).reduce_add()
}

pub fn top(totals: [i32; FIRST], top: &Top, biases: &TopBiases) -> i32 {
    let narrow = |wide: i32| wide.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
    let mut units = [0; FIRST + SECOND];
    for ((unit, total), bias) in units.iter_mut().zip(totals).zip(biases.first) {
        *unit = narrow(bias.wrapping_add(total) >> scale::FIRST_SHIFT);
    }
    let [low, high, ..]: [i16x8; (FIRST + SECOND) / 8] = cast(units);
    let pairs: [i32; FIRST / 2] = cast([low.max(i16x8::ZERO), high.max(i16x8::ZERO)]);
    let mut second: [i32x4; SECOND / 4] = cast(biases.second);
    for (pair, &weights) in pairs.into_iter().zip(&top.second) {
        add_products(&mut second, pair, cast(weights));
    }
    for (unit, total) in units[FIRST..].iter_mut().zip(cast::<_, [i32; SECOND]>(second)) {
        *unit = narrow(total >> scale::WEIGHT).max(0);
    }
    let [units, weights]: [[i16x8; (FIRST + SECOND) / 8]; 2] = cast([units, top.output]);
    let output =
        units.into_iter().zip(weights).fold(i32x4::ZERO, |sum, (units, weights)| sum + units.dot(weights));
    output.to_array().into_iter().fold(biases.output, i32::wrapping_add) >> scale::OUTPUT_SHIFT
}
