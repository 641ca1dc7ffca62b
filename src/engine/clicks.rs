//! Moves entered one point at a time: from, to, victim.

use crate::game::{Move, Point};

/// The points entered so far of the next move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clicks(Vec<Point>);

impl Clicks {
    /// The clicks that make up `whole`, one of the `legal` moves.
    pub fn of(whole: &Move, legal: &[Move]) -> Vec<Point> {
        let path = whole.path();
        let could_go_on =
            legal.iter().any(|other| other.path().len() > path.len() && other.path().starts_with(path));
        // A chain is ended early on the point that it has just left, to which it cannot jump back.
        let end = path.iter().rev().nth(1).filter(|_| could_go_on);
        path.iter().chain(end).copied().chain(whole.victim()).collect()
    }

    pub fn points(&self) -> &[Point] {
        &self.0
    }

    /// The click that takes `whole` further, if these lead to it.
    pub fn next_of(&self, whole: &Move, legal: &[Move]) -> Option<Point> {
        Self::of(whole, legal).strip_prefix(self.points())?.first().copied()
    }

    /// Every point that may be clicked now.
    pub fn choices(&self, legal: &[Move]) -> Vec<Point> {
        let mut choices: Vec<_> = legal.iter().filter_map(|whole| self.next_of(whole, legal)).collect();
        choices.sort_unstable();
        choices.dedup();
        choices
    }

    /// Adds one of the [`Clicks::choices`]. If that completes a move, returns it and starts afresh.
    pub fn add(&mut self, point: Point, legal: &[Move]) -> Option<Move> {
        self.0.push(point);
        let whole = legal.iter().find(|whole| Self::of(whole, legal) == self.0)?;
        self.0.clear();
        Some(*whole)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_move_has_clicks_of_its_own_even_a_chain_that_stops_early() {
        let legal = [
            Move::new(&[1, 2], None),
            Move::new(&[1, 3], Some(8)),
            Move::new(&[1, 3], Some(9)),
            Move::new(&[4, 5], None),
            Move::new(&[4, 5, 6], None),
        ];
        assert_eq!(Clicks::default().choices(&legal), [1, 4]);
        assert_eq!(Clicks(vec![4, 5]).choices(&legal), [4, 6]);
        for whole in legal {
            let mut clicks = Clicks::default();
            let done: Vec<_> =
                Clicks::of(&whole, &legal).iter().map(|&point| clicks.add(point, &legal)).collect();
            assert_eq!(done.iter().flatten().count(), 1);
            assert_eq!((done.last(), clicks), (Some(&Some(whole)), Clicks::default()));
        }
    }
}
