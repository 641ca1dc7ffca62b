//! The network in plain integer arithmetic, for any processor.

use super::{Biases, FIRST, Head, Row, SECOND, SYMMETRIES, WIDTH, scale};

/// Saturates and wraps exactly where the vector instructions do.
pub fn output(table: &[Row], rows: &[[u32; SYMMETRIES]], head: &Head, biases: &Biases) -> i32 {
    let mut sums = [biases.sums; SYMMETRIES];
    for rows in rows {
        for (sums, &row) in sums.iter_mut().zip(rows) {
            sums.iter_mut()
                .zip(table[row as usize].0)
                .for_each(|(sum, term)| *sum = sum.saturating_add(term));
        }
    }
    let narrow = |wide: i32| wide.clamp(i16::MIN.into(), i16::MAX.into());
    let first: [i32; FIRST] = std::array::from_fn(|unit| {
        let mut pairs = [0i16; WIDTH / 2];
        for (sums, weights) in sums.iter().zip(&head.first[unit]) {
            let product = |place: usize| i16::from(sums[place].max(0)) * i16::from(weights[place]);
            for (place, pair) in pairs.iter_mut().enumerate() {
                *pair = pair.saturating_add(product(2 * place) + product(2 * place + 1));
            }
        }
        narrow(biases.first[unit].wrapping_add(pairs.into_iter().map(i32::from).sum()) >> scale::FIRST_SHIFT)
    });
    let second: [i32; SECOND] = std::array::from_fn(|unit| {
        let terms =
            (0..FIRST).map(|input| first[input].max(0) * i32::from(head.second[input / 2][unit][input % 2]));
        narrow(terms.fold(biases.second[unit], i32::wrapping_add) >> scale::WEIGHT).max(0)
    });
    let terms =
        first.into_iter().chain(second).zip(head.output).map(|(unit, weight)| unit * i32::from(weight));
    terms.fold(biases.output, i32::wrapping_add) >> scale::OUTPUT_SHIFT
}
