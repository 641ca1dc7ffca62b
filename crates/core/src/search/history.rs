//! Which actions have caused cut-offs lately: killers for each ply, and a history for each side.

use super::MAX_PLY;
use crate::search::HISTORY_SLOTS;

const MOST: i32 = 1 << 14;

pub struct History<A> {
    killers: [[Option<A>; 2]; MAX_PLY],
    records: Box<[[i16; HISTORY_SLOTS]; 2]>,
}

impl<A: Copy + Eq> History<A> {
    pub fn new() -> Self {
        Self { killers: [[None; 2]; MAX_PLY], records: bytemuck::zeroed_box() }
    }

    /// Within ±1024.
    #[inline(always)]
    pub fn bonus(&self, ply: usize, action: A, slot: usize) -> i32 {
        let [first, second] = self.killers[ply % MAX_PLY];
        let record = i32::from(self.records[ply % 2][slot % HISTORY_SLOTS]) * 512 / MOST;
        record + if first == Some(action) { 512 } else { 384 * i32::from(second == Some(action)) }
    }

    #[inline(always)]
    pub fn reward(&mut self, ply: usize, action: A, slot: usize, depth: i32) {
        let killers = &mut self.killers[ply % MAX_PLY];
        if killers[0] != Some(action) {
            *killers = [Some(action), killers[0]];
        }
        self.adjust(ply, slot, Self::weight(depth));
    }

    /// For an action that was tried in vain before another caused the cut-off.
    #[inline(always)]
    pub fn punish(&mut self, ply: usize, slot: usize, depth: i32) {
        self.adjust(ply, slot, -Self::weight(depth));
    }

    #[inline(always)]
    fn weight(depth: i32) -> i32 {
        (32 * depth * depth).min(MOST / 8)
    }

    /// The nearer a record is to its limit the less it moves, so old news fades.
    #[inline(always)]
    fn adjust(&mut self, ply: usize, slot: usize, change: i32) {
        let record = &mut self.records[ply % 2][slot % HISTORY_SLOTS];
        *record += (change - i32::from(*record) * change.abs() / MOST) as i16;
    }
}
