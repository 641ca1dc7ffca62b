//! The indices of an evaluation's patterns, as a search carries them from move to move.

use bytemuck::{Pod, Zeroable};

use super::network::pooled::Indices;
use crate::othello::bits::Lanes;

/// As many lanes as the widest design has. The others use the first of them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Accumulator(Indices);

impl Accumulator {
    #[inline(always)]
    pub(super) fn new<L: Lanes>(lanes: L) -> Self {
        let mut all = Self::zeroed();
        all.0[..lanes.as_ref().len()].copy_from_slice(lanes.as_ref());
        all
    }

    #[inline(always)]
    pub(super) fn lanes<L: Lanes>(&self) -> &L {
        bytemuck::from_bytes(&bytemuck::bytes_of(self)[..size_of::<L>()])
    }
}
