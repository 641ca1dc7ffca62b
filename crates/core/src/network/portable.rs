//! The networks in plain integer arithmetic, which saturates and wraps exactly where the vector instructions do.
//!
//! The loops of the pooled network are those that a compiler turns into vector code by itself.

use super::pooled::{self, First, Rows, SQUARE_SHIFT, Sums};
use super::{FIRST, SECOND, SYMMETRIES, Top, TopBiases, flat, scale};

pub fn flat_totals(
    table: &[flat::Row],
    rows: &[[u32; SYMMETRIES]],
    head: &flat::Head,
    start: [i8; flat::WIDTH],
) -> [i32; FIRST] {
    let mut sums = [start; SYMMETRIES];
    for rows in rows {
        for (sums, &row) in sums.iter_mut().zip(rows) {
            add_saturating(sums, &table[row as usize].0);
        }
    }
    std::array::from_fn(|unit| {
        let mut pairs = [0i16; flat::WIDTH / 2];
        for (sums, weights) in sums.iter().zip(&head.first[unit]) {
            let product = |place: usize| i16::from(sums[place].max(0)) * i16::from(weights[place]);
            for (place, pair) in pairs.iter_mut().enumerate() {
                *pair = pair.saturating_add(product(2 * place) + product(2 * place + 1));
            }
        }
        pairs.into_iter().map(i32::from).sum()
    })
}

#[inline(always)]
fn add_saturating<const N: usize>(sums: &mut [i8; N], terms: &[i8; N]) {
    sums.iter_mut().zip(terms).for_each(|(sum, &term)| *sum = sum.saturating_add(term));
}

pub fn sums(table: &[pooled::Row], rows: &Rows, start: &pooled::Row) -> Sums {
    std::array::from_fn(|symmetry| {
        let mut sums = start.0;
        for offsets in rows.byte_offsets(table) {
            add_saturating(&mut sums, &table[offsets[symmetry] as usize / size_of::<pooled::Row>()].0);
        }
        pooled::Row(sums.map(|sum| sum.max(0)))
    })
}

pub fn add_to_totals(mut totals: [i32; FIRST], sums: &Sums, first: &First) -> [i32; FIRST] {
    let mut inputs = [0i16; pooled::WIDTH];
    for [one, other] in sums.as_chunks().0 {
        for (input, (&one, &other)) in inputs.iter_mut().zip(one.0.iter().zip(&other.0)) {
            *input += (i16::from(one).pow(2) + i16::from(other).pow(2)) >> SQUARE_SHIFT;
        }
    }
    for (&[even, odd], weights) in inputs.as_chunks().0.iter().zip(&first.0) {
        for (total, &[of_even, of_odd]) in totals.iter_mut().zip(weights) {
            *total =
                total.wrapping_add(i32::from(even) * i32::from(of_even) + i32::from(odd) * i32::from(of_odd));
        }
    }
    totals
}

pub fn logit(sums: &Sums, policy: &[pooled::Row], views: &[u16; SYMMETRIES]) -> i32 {
    let mut logit = 0;
    for (sums, &view) in sums.iter().zip(views) {
        for (&sum, &weight) in sums.0.iter().zip(&policy[usize::from(view)].0) {
            logit += i32::from(sum) * i32::from(weight);
        }
    }
    logit
}

pub fn top(totals: [i32; FIRST], top: &Top, biases: &TopBiases) -> i32 {
    let narrow = |wide: i32| wide.clamp(i16::MIN.into(), i16::MAX.into());
    let first: [i32; FIRST] = std::array::from_fn(|unit| {
        narrow(biases.first[unit].wrapping_add(totals[unit]) >> scale::FIRST_SHIFT)
    });
    let second: [i32; SECOND] = std::array::from_fn(|unit| {
        let terms =
            (0..FIRST).map(|input| first[input].max(0) * i32::from(top.second[input / 2][unit][input % 2]));
        narrow(terms.fold(biases.second[unit], i32::wrapping_add) >> scale::WEIGHT).max(0)
    });
    let terms =
        first.into_iter().chain(second).zip(top.output).map(|(unit, weight)| unit * i32::from(weight));
    terms.fold(biases.output, i32::wrapping_add) >> scale::OUTPUT_SHIFT
}
