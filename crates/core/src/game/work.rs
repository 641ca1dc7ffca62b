//! What a proof is expected to cost.

/// The binary logarithm of the nodes that are spent for each success: an attempt that works half of the time
/// counts double. Of several ways to one end, the one with the least is best tried first (Smith's rule).
pub type Work = i32;

/// Twice the nodes.
pub const DOUBLING: Work = 512;
/// The most [`Work`], which still fits an `i16`.
pub const HOPELESS: Work = 60 * DOUBLING;

/// The bits of a float are its logarithm to within 6%, and unlike `exp2` they are the same on every machine.
const STEP: i32 = (1 << (f32::MANTISSA_DIGITS - 1)) / DOUBLING;
const ONE: i32 = 1f32.to_bits() as i32;

#[inline(always)]
pub fn nodes_of(work: Work) -> f32 {
    f32::from_bits((ONE + work * STEP) as u32)
}

#[inline(always)]
pub fn work_of(nodes: f32) -> Work {
    ((nodes.to_bits() as i32 - ONE) / STEP).clamp(0, HOPELESS)
}
