//! How files that follow a game's moves name them.

use qiju_core::cpu::Portable;
use qiju_core::folk::{Folk, State};
use qiju_core::game::{Position, Rules};

pub type Action = <Folk as Rules>::Action;

/// Every move with its result, in an order that does not depend on the move generator.
pub fn successors(rules: &Folk, state: &State) -> Vec<(Action, Position)> {
    let mut found = Vec::with_capacity(32);
    rules.for_each_action(Portable, state, |action| {
        found.push((action, rules.position(&rules.play(Portable, state, action))));
    });
    found.sort_by_key(|(_, after)| (after.men, after.stacked, after.closed));
    found
}

/// A number is the sum of its bytes, all but the last of which are 255.
pub fn write_number(bytes: &mut Vec<u8>, number: usize) {
    bytes.extend(std::iter::repeat_n(u8::MAX, number / 255).chain([(number % 255) as u8]));
}

pub fn read_number(bytes: &mut &[u8]) -> Option<usize> {
    let full = bytes.iter().position(|&byte| byte != u8::MAX)?;
    let number = 255 * full + usize::from(bytes[full]);
    *bytes = &bytes[full + 1..];
    Some(number)
}
