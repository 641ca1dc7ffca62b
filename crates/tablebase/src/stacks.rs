//! The ways that stacks can stand: only where they start, and no higher.

use qiju_core::folk::{Set, points};
use qiju_core::game::{Point, Position};

/// The men above the first on each point, as in [`Position::stacked`].
pub type Stacked = [Set; 2];

fn first_stacks(start: &Position) -> impl Iterator<Item = (Point, u8)> {
    let [ones, twos] = start.stacked;
    points(ones | twos).map(move |point| (point, (ones >> point & 1) as u8 + 2 * (twos >> point & 1) as u8))
}

/// Every way to have that many stacks with that many men above their first ones, in order.
pub fn arrangements(start: &Position, stacks: u8, above: u8) -> Vec<Stacked> {
    let mut found = Vec::new();
    arrange(&first_stacks(start).collect::<Vec<_>>(), [0; 2], stacks, above, &mut found);
    found.sort_unstable();
    found
}

fn arrange(rest: &[(Point, u8)], so_far: Stacked, stacks: u8, above: u8, found: &mut Vec<Stacked>) {
    if usize::from(stacks) > rest.len() || !(stacks..=3 * stacks).contains(&above) {
        return;
    }
    let Some((&(point, most), rest)) = rest.split_first().filter(|_| stacks > 0) else {
        return found.push(so_far);
    };
    for men in 0..=most.min(above) {
        let stacked = [so_far[0] | Set::from(men & 1) << point, so_far[1] | Set::from(men >> 1) << point];
        arrange(rest, stacked, stacks - men.min(1), above - men, found);
    }
}
