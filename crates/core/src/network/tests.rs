use std::array::from_fn;

use bytemuck::Zeroable;
use proptest::prelude::{ProptestConfig, prop_assert_eq, proptest};
use proptest::test_runner::RngSeed;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::container::Payload;
use crate::cpu::{Portable, Simd128, with_cpu, with_widest_cpu};

const ROWS: usize = 40;

/// Random weights for any layers. Full-sized ones saturate and wrap everywhere.
fn weights(random: &mut impl RngExt, shrink: u32) -> Vec<u8> {
    (0..20_000).map(|_| (random.random::<i8>() >> shrink) as u8).collect()
}

/// Small bytes still make a wide bias large, and a unit that it saturates would hide the sums beneath.
fn shrink_biases(biases: &mut TopBiases, shrink: u32) {
    biases.first.iter_mut().chain(&mut biases.second).for_each(|bias| *bias >>= 3 * shrink);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_vector_flat_network_equals_the_portable_one(seed: u64, shrink in 0..6u32) {
        let (mut random, mut layers) = (rand_pcg::Pcg64::seed_from_u64(seed), flat::Layers::zeroed(ROWS, 1));
        layers.decode(&mut Payload(&weights(&mut random, shrink))).unwrap();
        shrink_biases(&mut layers.biases[0].top, shrink);
        let rows: [[u32; SYMMETRIES]; 8] = from_fn(|_| from_fn(|_| random.random_range(0..ROWS as u32)));
        let (table, head, biases) = (&layers.table, &layers.heads[0], &layers.biases[0]);
        let expected = flat::output(Portable, table, &rows, head, biases);
        prop_assert_eq!(with_cpu!(cpu => flat::output(cpu, table, &rows, head, biases)), expected);
        prop_assert_eq!(flat::output(Simd128, table, &rows, head, biases), expected);
    }

    #[test]
    fn the_vector_pooled_network_equals_the_portable_one(seed: u64, shrink in 0..6u32, patterns in 1..=16usize) {
        let mut random = rand_pcg::Pcg64::seed_from_u64(seed);
        let (mut layers, bytes) = (pooled::Layers::zeroed(128, ROWS, 10, 1), weights(&mut random, shrink));
        layers.decode(&mut Payload(&bytes)).unwrap();
        let mut stored = Vec::new();
        layers.encode(&mut stored);
        prop_assert_eq!(&stored[..], &bytes[..stored.len()]);

        shrink_biases(&mut layers.biases[0], shrink);
        let rows = pooled::Rows::new(from_fn(|_| from_fn(|_| random.random_range(0..2 * ROWS as u32))), patterns, ROWS);
        prop_assert_eq!(with_cpu!(cpu => layers.output(cpu, &rows, 0)), layers.output(Portable, &rows, 0));
        prop_assert_eq!(with_widest_cpu!(true, cpu => layers.output(cpu, &rows, 0)), layers.output(Portable, &rows, 0));
        prop_assert_eq!(layers.output(Simd128, &rows, 0), layers.output(Portable, &rows, 0));
        let (bank, views) = (&layers.banks[1], from_fn(|_| random.random_range(0..10)));
        let sums = rows.sums(Portable, &bank.table, &bank.biases[0]);
        let expected = pooled::logit(Portable, &sums, &bank.policy[0], &views);
        prop_assert_eq!(with_cpu!(cpu => pooled::logit(cpu, &sums, &bank.policy[0], &views)), expected);
        prop_assert_eq!(with_widest_cpu!(true, cpu => pooled::logit(cpu, &sums, &bank.policy[0], &views)), expected);
        prop_assert_eq!(pooled::logit(Simd128, &sums, &bank.policy[0], &views), expected);
    }
}

#[test]
fn every_flat_kernel_saturates_at_the_same_weight() {
    let (mut head, biases) = (flat::Head::zeroed(), flat::Biases::zeroed());
    head.top.output[0] = i16::MAX;
    for weight in i8::MIN..=i8::MAX {
        head.first[0].iter_mut().for_each(|weights| weights[flat::WIDTH - 2..].fill(weight));
        let head = flat::Head::new(head.first, head.top);
        for sum in [15, 16, 17, 64, 127] {
            let (table, rows) = ([flat::Row([sum; flat::WIDTH])], [[0; SYMMETRIES]]);
            let pair = (2 * SYMMETRIES as i32 * i32::from(sum) * i32::from(weight)).clamp(-32768, 32767);
            let expected = ((pair >> scale::FIRST_SHIFT) * 32767) >> scale::OUTPUT_SHIFT;
            assert_eq!(flat::output(Portable, &table, &rows, &head, &biases), expected);
            assert_eq!(flat::output(Simd128, &table, &rows, &head, &biases), expected);
            assert_eq!(with_cpu!(cpu => flat::output(cpu, &table, &rows, &head, &biases)), expected);
        }
    }
}
