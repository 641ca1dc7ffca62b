//! The smaller network, whose first layer sees every positive sum of every symmetry.

use bytemuck::{Pod, Zeroable};

use super::{FIRST, SPAN, SYMMETRIES, Top, TopBiases, portable, scale};
use crate::container::{Payload, StoreError};
use crate::cpu::Cpu;
use crate::game::Score;
use crate::memory::ZeroedSlice;

/// The sums of one symmetry: a vector register of bytes.
pub const WIDTH: usize = 32;
/// The binary places of the first layer's weights.
pub const FIRST_SCALE: i32 = scale::TOTAL - scale::TABLE;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Row(pub [i8; WIDTH]);

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(32))]
pub struct Head {
    pub first: [[[i8; WIDTH]; SYMMETRIES]; FIRST],
    pub top: Top,
    /// While a pair of neighbouring sums adds up to no more over all symmetries, its products with `first` cannot
    /// saturate. Zero is always safe.
    #[cfg_attr(not(target_arch = "aarch64"), allow(dead_code))]
    pub safe_pair_sum: i16,
}

impl Head {
    pub fn new(first: [[[i8; WIDTH]; SYMMETRIES]; FIRST], top: Top) -> Self {
        let sizes = first.as_flattened().as_flattened().iter().map(|&weight| i16::from(weight).abs());
        Self { first, top, safe_pair_sum: i16::MAX / sizes.fold(1, i16::max) }
    }
}

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(32))]
pub struct Biases {
    pub sums: [i8; WIDTH],
    pub top: TopBiases,
}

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
        payload.copy_to(&mut self.table)?;
        for head in &mut self.heads {
            payload.copy_to(&mut head.first)?;
            head.top.decode(payload)?;
            *head = Head::new(head.first, head.top);
        }
        for biases in &mut self.biases {
            payload.copy_to(&mut biases.sums)?;
            biases.top.decode(payload)?;
        }
        Ok(())
    }

    pub fn encode(&self, bytes: &mut Vec<u8>) {
        bytes.extend(bytemuck::cast_slice::<_, u8>(&self.table));
        for head in &self.heads {
            bytes.extend(bytemuck::bytes_of(&head.first));
            head.top.encode(bytes);
        }
        for biases in &self.biases {
            bytes.extend(bytemuck::bytes_of(&biases.sums));
            biases.top.encode(bytes);
        }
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
    head.top.output(cpu, totals(cpu, table, rows, head, biases.sums), &biases.top)
}

#[inline(always)]
fn totals<C: Cpu>(
    cpu: C,
    table: &[Row],
    rows: &[[u32; SYMMETRIES]],
    head: &Head,
    start: [i8; WIDTH],
) -> [i32; FIRST] {
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = cpu.avx2() {
        return super::avx2::flat_totals(cpu, table, rows, head, start);
    }
    #[cfg(target_arch = "aarch64")]
    if let Some(cpu) = cpu.neon() {
        return super::neon::flat_totals(cpu, table, rows, head, start);
    }
    #[cfg(any(test, target_family = "wasm"))]
    if C::IS_SIMD128 {
        return super::simd128::flat_totals(table, rows, head, start);
    }
    let _ = cpu;
    portable::flat_totals(table, rows, head, start)
}
