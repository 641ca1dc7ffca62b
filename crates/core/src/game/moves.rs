use super::Point;

/// The most points that one move visits: its start and a chain of jumps.
pub const MAX_PATH: usize = 41;
/// The most men that a player chooses to take in one move.
pub const MAX_VICTIMS: usize = 4;
const NOBODY: Point = Point::MAX;

/// A move of any game, as it is read and written. Searches use the game's own `Action`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    path: [Point; MAX_PATH],
    length: u8,
    /// In reading order, then `NOBODY`.
    victims: [Point; MAX_VICTIMS],
}

impl Move {
    pub const PASS: Move = Move { path: [0; MAX_PATH], length: 0, victims: [NOBODY; MAX_VICTIMS] };

    /// One point places a man; two to [`MAX_PATH`] move one. The victims are those that the player chose.
    pub fn new(points: &[Point], victims: impl IntoIterator<Item = Point>) -> Self {
        let mut made = Self { length: points.len() as u8, ..Self::PASS };
        made.path[..points.len()].copy_from_slice(points);
        for (index, victim) in victims.into_iter().enumerate() {
            made.victims[index] = victim;
            made.victims[..=index].sort_unstable();
        }
        made
    }

    pub fn path(&self) -> &[Point] {
        &self.path[..usize::from(self.length)]
    }

    pub fn victims(&self) -> &[Point] {
        &self.victims[..self.victims.partition_point(|&victim| victim != NOBODY)]
    }

    pub fn is_placement(&self) -> bool {
        self.length == 1
    }

    pub fn is_pass(&self) -> bool {
        self.length == 0
    }
}
