//! Moves entered one point at a time: from, to, victims.

use crate::game::{Move, Point};

/// The points entered so far of the next move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clicks(Vec<Point>);

fn points_of(whole: &Move) -> impl Iterator<Item = Point> {
    whole.path().iter().chain(whole.victims()).copied()
}

impl Clicks {
    pub fn points(&self) -> &[Point] {
        &self.0
    }

    /// The click that takes `whole` further, if these lead to it. A move that could go on, as a chain
    /// can, is ended on the last point but one, which cannot come next.
    pub fn next_of(&self, whole: &Move) -> Option<Point> {
        let mut points = points_of(whole);
        let leads_there = points.by_ref().take(self.0.len()).eq(self.0.iter().copied());
        points.next().or(self.0.iter().copied().nth_back(1)).filter(|_| leads_there)
    }

    /// Every point that may be clicked now.
    pub fn choices(&self, legal: &[Move]) -> Vec<Point> {
        let mut choices: Vec<_> = legal.iter().filter_map(|whole| self.next_of(whole)).collect();
        choices.sort_unstable();
        choices.dedup();
        choices
    }

    /// Adds one of the [`Clicks::choices`]. If that completes a move, returns it and starts afresh.
    pub fn add(&mut self, point: Point, legal: &[Move]) -> Option<Move> {
        let chosen: Vec<_> =
            legal.iter().filter(|whole| self.next_of(whole) == Some(point)).take(2).collect();
        self.0.push(point);
        let [&whole] = chosen[..] else { return None };
        (points_of(&whole).count() <= self.0.len()).then(|| {
            self.0.clear();
            whole
        })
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
            Move::new(&[1, 3], [8, 9]),
            Move::new(&[4, 5], None),
            Move::new(&[4, 5, 6], None),
        ];
        assert_eq!(Clicks::default().choices(&legal), [1, 4]);
        assert_eq!(Clicks(vec![4, 5]).choices(&legal), [4, 6]);
        let expected: [&[Point]; 6] =
            [&[1, 2], &[1, 3, 8, 3], &[1, 3, 9], &[1, 3, 8, 9], &[4, 5, 4], &[4, 5, 6]];
        for (whole, points) in legal.into_iter().zip(expected) {
            let mut clicks = Clicks::default();
            for (number, &point) in (1..).zip(points) {
                assert_eq!(clicks.next_of(&whole), Some(point));
                assert_eq!(clicks.add(point, &legal), (number == points.len()).then_some(whole));
            }
            assert_eq!(clicks, Clicks::default());
        }
    }
}
