//! The larger network. It squares the positive sums and adds them up over the symmetries, so its first layer is
//! small however wide the sums are, and mirror images get the same score.
//!
//! Its policy is a linear function of the same sums: one logit for each move. So is the logarithm of its spread.

use bytemuck::{Pod, Zeroable};

use super::{FIRST, SPAN, SYMMETRIES, Top, TopBiases, portable, scale};
use crate::container::{Payload, StoreError};
use crate::cpu::Cpu;
use crate::game::{Estimate, LOG_SPREAD_SCALE};
use crate::memory::{ZeroedSlice, prefetch};

/// The sums of one symmetry in one [`Bank`]: a cache line.
pub const WIDTH: usize = 64;
pub const MAX_PATTERNS: usize = 16;
/// The bits that the squares of two sums lose, so that those of all symmetries fit in 15.
pub(super) const SQUARE_SHIFT: i32 = 2;
/// The binary places of the first layer's inputs, each of which is half a sum of squares.
const POOLED_SCALE: i32 = 2 * scale::TABLE - SQUARE_SHIFT + 1;
/// Of a logit. The policy's weights have the table's.
pub const LOGIT_SCALE: i32 = 2 * scale::TABLE;
/// Of the logarithm of the spread, whose weights are smaller.
pub const SPREAD_SCALE: i32 = LOGIT_SCALE + 3;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [i8; WIDTH]);

/// None is negative.
pub type Sums = [Row; SYMMETRIES];

/// For each pair of inputs, its two weights in each unit.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub struct First(pub [[[i16; 2]; FIRST]; WIDTH / 2]);

/// Each pattern's row in each symmetry, as a place in any table of `length` rows.
pub struct Rows {
    byte_offsets: [[u32; SYMMETRIES]; MAX_PATTERNS],
    patterns: usize,
    length: usize,
}

impl Rows {
    /// A row beyond the table is taken for its last; no valid one is.
    #[inline(always)]
    pub fn new(mut rows: [[u32; SYMMETRIES]; MAX_PATTERNS], patterns: usize, length: usize) -> Self {
        assert!((1..1 << 26).contains(&length));
        for row in rows.as_flattened_mut() {
            *row = (*row).min(length as u32 - 1) * size_of::<Row>() as u32;
        }
        Self { byte_offsets: rows, patterns, length }
    }

    /// Each is that of a row of `table`.
    #[inline(always)]
    pub(super) fn byte_offsets(&self, table: &[Row]) -> &[[u32; SYMMETRIES]] {
        assert!(self.length <= table.len());
        &self.byte_offsets[..self.patterns]
    }

    #[inline(always)]
    pub fn of_symmetry(&self, symmetry: usize) -> impl Iterator<Item = u32> {
        self.byte_offsets[..self.patterns]
            .iter()
            .map(move |offsets| offsets[symmetry] / size_of::<Row>() as u32)
    }

    #[inline(always)]
    pub fn prefetch(&self, table: &[Row]) {
        for &offset in self.byte_offsets(table).as_flattened() {
            prefetch(&table[offset as usize / size_of::<Row>()]);
        }
    }

    #[inline(always)]
    pub fn sums<C: Cpu>(&self, cpu: C, table: &[Row], start: &Row) -> Sums {
        #[cfg(avx512)]
        if let Some(cpu) = cpu.avx512() {
            return super::avx512::sums(cpu, table, self, start);
        }
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = cpu.avx2() {
            return super::avx2::sums(cpu, table, self, start);
        }
        #[cfg(any(test, target_family = "wasm"))]
        if C::IS_SIMD128 {
            return super::simd128::sums(table, self, start);
        }
        let _ = cpu;
        portable::sums(table, self, start)
    }
}

/// [`WIDTH`] of the network's sums, with all the weights that make or read them.
#[derive(Clone)]
pub struct Bank {
    pub table: ZeroedSlice<Row>,
    /// For each phase.
    pub biases: Vec<Row>,
    /// For each stretch.
    pub first: Vec<First>,
    /// For each stretch, a row for each way in which a symmetry can see a move.
    pub policy: Vec<Vec<Row>>,
    /// For each stretch.
    pub spread: Vec<Row>,
}

#[derive(Clone)]
pub struct Layers {
    pub banks: Vec<Bank>,
    /// For each stretch.
    pub tops: Vec<Top>,
    /// For each phase.
    pub biases: Vec<TopBiases>,
}

impl Layers {
    pub fn zeroed(width: usize, rows: usize, policy_rows: usize, phases: usize) -> Self {
        let stretches = phases.div_ceil(SPAN);
        let bank = |_| Bank {
            table: ZeroedSlice::small(rows),
            biases: bytemuck::zeroed_vec(phases),
            first: bytemuck::zeroed_vec(stretches),
            policy: vec![bytemuck::zeroed_vec(policy_rows); stretches],
            spread: bytemuck::zeroed_vec(stretches),
        };
        Self {
            banks: (0..width / WIDTH).map(bank).collect(),
            tops: bytemuck::zeroed_vec(stretches),
            biases: bytemuck::zeroed_vec(phases),
        }
    }

    pub fn decode(&mut self, payload: &mut Payload) -> Result<(), StoreError> {
        for bank in &mut self.banks {
            payload.copy_to(&mut bank.table)?;
            payload.copy_to(&mut bank.biases)?;
            for (First(first), policy) in bank.first.iter_mut().zip(&mut bank.policy) {
                payload.fill(first.as_flattened_mut().as_flattened_mut(), i16::from_le_bytes)?;
                payload.copy_to(policy)?;
            }
            payload.copy_to(&mut bank.spread)?;
        }
        self.tops.iter_mut().try_for_each(|top| top.decode(payload))?;
        self.biases.iter_mut().try_for_each(|biases| biases.decode(payload))
    }

    pub fn encode(&self, bytes: &mut Vec<u8>) {
        for bank in &self.banks {
            bytes.extend(bytemuck::cast_slice::<_, u8>(&bank.table));
            bytes.extend(bytemuck::cast_slice::<_, u8>(&bank.biases));
            for (First(first), policy) in bank.first.iter().zip(&bank.policy) {
                bytes.extend(
                    first.as_flattened().as_flattened().iter().flat_map(|weight| weight.to_le_bytes()),
                );
                bytes.extend(bytemuck::cast_slice::<_, u8>(policy));
            }
            bytes.extend(bytemuck::cast_slice::<_, u8>(&bank.spread));
        }
        self.tops.iter().for_each(|top| top.encode(bytes));
        self.biases.iter().for_each(|biases| biases.encode(bytes));
    }

    #[inline(always)]
    pub fn output(&self, cpu: impl Cpu, rows: &Rows, phase: usize) -> Estimate {
        let (mut totals, mut spread) = ([0; FIRST], 0);
        for bank in &self.banks {
            let sums = rows.sums(cpu, &bank.table, &bank.biases[phase]);
            totals = add_to_totals(cpu, totals, &sums, &bank.first[phase / SPAN]);
            spread += log_spread(cpu, &sums, &bank.spread[phase / SPAN]);
        }
        for total in &mut totals {
            *total >>= POOLED_SCALE + scale::WEIGHT - scale::TOTAL;
        }
        let score = self.tops[phase / SPAN].output(cpu, totals, &self.biases[phase]);
        Estimate::with_log_spread(score, spread >> (SPREAD_SCALE - LOG_SPREAD_SCALE))
    }
}

#[inline(always)]
fn add_to_totals<C: Cpu>(cpu: C, totals: [i32; FIRST], sums: &Sums, first: &First) -> [i32; FIRST] {
    #[cfg(avx512)]
    if let Some(cpu) = cpu.avx512() {
        return super::avx512::add_to_totals(cpu, totals, sums, first);
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = cpu.avx2() {
        return super::avx2::add_to_totals(cpu, totals, sums, first);
    }
    #[cfg(any(test, target_family = "wasm"))]
    if C::IS_SIMD128 {
        return super::simd128::add_to_totals(totals, sums, first);
    }
    let _ = cpu;
    portable::add_to_totals(totals, sums, first)
}

/// One bank's part of the logit of a move, which each symmetry sees by its `views` of `policy`.
#[inline(always)]
pub fn logit<C: Cpu>(cpu: C, sums: &Sums, policy: &[Row], views: &[u16; SYMMETRIES]) -> i32 {
    #[cfg(avx512)]
    if let Some(cpu) = cpu.avx512() {
        return super::avx512::logit(cpu, sums, policy, views);
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = cpu.avx2() {
        return super::avx2::logit(cpu, sums, policy, views);
    }
    #[cfg(any(test, target_family = "wasm"))]
    if C::IS_SIMD128 {
        return super::simd128::logit(sums, policy, views);
    }
    let _ = cpu;
    portable::logit(sums, policy, views)
}

/// One bank's part of the logarithm of the spread, which every symmetry sees by the same `weights`.
#[inline(always)]
pub fn log_spread(cpu: impl Cpu, sums: &Sums, weights: &Row) -> i32 {
    logit(cpu, sums, std::slice::from_ref(weights), &[0; SYMMETRIES])
}
