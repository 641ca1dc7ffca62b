use super::Point;

/// The most points that one move visits: its start and a chain of jumps.
pub const MAX_PATH: usize = 21;

/// A move of any game, as it is read and written. Searches use the game's own `Action`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    path: [Point; MAX_PATH],
    length: u8,
    victim: Option<Point>,
}

impl Move {
    pub const PASS: Move = Move { path: [0; MAX_PATH], length: 0, victim: None };

    /// One point places a man; two to [`MAX_PATH`] move one. The victim is one that the player chose.
    pub fn new(points: &[Point], victim: Option<Point>) -> Self {
        let mut path = [0; MAX_PATH];
        path[..points.len()].copy_from_slice(points);
        Self { path, length: points.len() as u8, victim }
    }

    pub fn path(&self) -> &[Point] {
        &self.path[..usize::from(self.length)]
    }

    pub fn victim(&self) -> Option<Point> {
        self.victim
    }

    pub fn is_placement(&self) -> bool {
        self.length == 1
    }

    pub fn is_pass(&self) -> bool {
        self.length == 0
    }
}
