//! Zobrist keys, shared by all games.

use super::set::MAX_POINTS;
use crate::game::{Key, Point, Side};

/// What a point can contribute to a key.
#[derive(Clone, Copy)]
pub enum Mark {
    Man(Side),
    /// A binary digit of a stack's height.
    Stacked(usize),
    Closed,
    /// The n-th man in a hand counts as standing on point n.
    Held(Side),
}

const MARKS: usize = 7;

pub const WHITE_TO_MOVE: Key = random_key(MARKS * MAX_POINTS);
pub const MUST_PASS: Key = random_key(MARKS * MAX_POINTS + 1);

static KEYS: [Key; MARKS * MAX_POINTS] = {
    let mut keys = [0; MARKS * MAX_POINTS];
    let mut index = 0;
    while index < keys.len() {
        keys[index] = random_key(index);
        index += 1;
    }
    keys
};

#[inline(always)]
pub fn key_of(mark: Mark, point: Point) -> Key {
    let row = match mark {
        Mark::Man(side) => side.index(),
        Mark::Stacked(digit) => 2 + digit,
        Mark::Closed => 4,
        Mark::Held(side) => 5 + side.index(),
    };
    KEYS[row * MAX_POINTS + usize::from(point) % MAX_POINTS]
}

/// Touches only the high half, so that the low half still tells a repeated position.
#[inline(always)]
pub fn key_of_quiet_plies(plies: u16) -> Key {
    Key::from(u64::from(plies).wrapping_mul(GOLDEN_RATIO)) << 64
}

const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

const fn random_key(index: usize) -> Key {
    (split_mix(2 * index as u64 + 1) as Key) << 64 | split_mix(2 * index as u64 + 2) as Key
}

const fn split_mix(step: u64) -> u64 {
    let mut bits = step.wrapping_mul(GOLDEN_RATIO);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
