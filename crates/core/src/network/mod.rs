//! A small network in integers, for any game that can name rows of its table.
//!
//! Each of the board's eight symmetries sums some rows of one table. The sums that are positive pass through
//! two small layers, whose biases belong to a phase of the game and whose weights to a stretch of phases.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod head;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;

pub use head::{Biases, FIRST, Head, Row, SECOND, SPAN, SYMMETRIES, WIDTH, scale};

use crate::container::{Payload, StoreError};
use crate::cpu::Cpu;
use crate::game::Score;
use crate::memory::ZeroedSlice;

#[derive(Clone)]
pub struct Layers {
    pub table: ZeroedSlice<Row>,
    /// For each [`SPAN`] of phases.
    pub heads: Vec<Head>,
    /// For each phase.
    pub biases: Vec<Biases>,
}

impl Layers {
    pub fn zeroed(rows: usize, phases: usize) -> Self {
        Self {
            table: ZeroedSlice::small(rows),
            heads: bytemuck::zeroed_vec(phases.div_ceil(SPAN)),
            biases: bytemuck::zeroed_vec(phases),
        }
    }

    pub fn decode(&mut self, payload: &mut Payload) -> Result<(), StoreError> {
        let table = bytemuck::cast_slice_mut::<_, u8>(&mut self.table);
        table.copy_from_slice(payload.bytes(table.len())?);
        self.heads.iter_mut().try_for_each(|head| head.decode(payload))?;
        self.biases.iter_mut().try_for_each(|biases| biases.decode(payload))
    }

    pub fn encode(&self, bytes: &mut Vec<u8>) {
        bytes.extend(bytemuck::cast_slice::<_, u8>(&self.table));
        self.heads.iter().for_each(|head| head.encode(bytes));
        self.biases.iter().for_each(|biases| biases.encode(bytes));
    }
}

/// The network's score, given each pattern's row of `table` in each symmetry of the board.
#[inline(always)]
pub fn output(
    cpu: impl Cpu,
    table: &[Row],
    rows: &[[u32; SYMMETRIES]],
    head: &Head,
    biases: &Biases,
) -> Score {
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = cpu.avx2() {
        return avx2::output(cpu, table, rows, head, biases);
    }
    #[cfg(target_arch = "aarch64")]
    if let Some(cpu) = cpu.neon() {
        return neon::output(cpu, table, rows, head, biases);
    }
    let _ = cpu;
    portable::output(table, rows, head, biases)
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use proptest::prelude::{ProptestConfig, prop_assert_eq, proptest};
    use proptest::test_runner::RngSeed;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::cpu::{Portable, with_cpu};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        /// Full-sized weights saturate and wrap everywhere, and the smallest nowhere.
        #[test]
        fn the_vector_network_equals_the_portable_one(seed: u64, shrink in 0..6i32) {
            let mut random = rand_pcg::Pcg64::seed_from_u64(seed);
            let mut number = |bits: i32| -> i32 { random.random::<i32>() >> (32 - bits + shrink * (bits / 8)) };
            let table: Vec<_> = (0..40).map(|_| Row(from_fn(|_| number(8) as i8))).collect();
            let rows: [[u32; SYMMETRIES]; 8] = from_fn(|_| from_fn(|_| number(20).rem_euclid(40) as u32));
            let mut head = Head {
                first: from_fn(|_| from_fn(|_| from_fn(|_| number(8) as i8))),
                second: from_fn(|_| from_fn(|_| from_fn(|_| number(16) as i16))),
                output: from_fn(|_| number(16) as i16),
                safe_pair_sum: 0,
            };
            head.find_safe_pair_sum();
            let biases = Biases {
                sums: from_fn(|_| number(8) as i8),
                first: from_fn(|_| number(32)),
                second: from_fn(|_| number(32)),
                output: number(32),
            };
            let expected = output(Portable, &table, &rows, &head, &biases);
            prop_assert_eq!(with_cpu!(cpu => output(cpu, &table, &rows, &head, &biases)), expected);
        }
    }

    #[test]
    fn every_kernel_saturates_at_the_same_weight() {
        let (mut head, biases): (Head, Biases) = (bytemuck::Zeroable::zeroed(), bytemuck::Zeroable::zeroed());
        head.output[0] = i16::MAX;
        for weight in i8::MIN..=i8::MAX {
            head.first[0].iter_mut().for_each(|weights| weights[WIDTH - 2..].fill(weight));
            head.find_safe_pair_sum();
            for sum in [15, 16, 17, 64, 127] {
                let (table, rows) = ([Row([sum; WIDTH])], [[0; SYMMETRIES]]);
                let pair = (2 * SYMMETRIES as i32 * i32::from(sum) * i32::from(weight)).clamp(-32768, 32767);
                let expected = ((pair >> scale::FIRST_SHIFT) * 32767) >> scale::OUTPUT_SHIFT;
                assert_eq!(output(Portable, &table, &rows, &head, &biases), expected);
                assert_eq!(with_cpu!(cpu => output(cpu, &table, &rows, &head, &biases)), expected);
            }
        }
    }
}
