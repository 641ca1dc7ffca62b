//! How sure a search is of its best move, which decides how much of the clock the move gets.

use std::time::Duration;

/// The root's best action so far.
pub struct Favourite<A> {
    action: Option<A>,
    /// The passes that have kept it.
    steady_passes: u32,
    /// What its own line has taken since it took the lead.
    time: Duration,
}

/// What a [`Favourite`] says about the need for more time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contest {
    pub steady_passes: u32,
    /// The percentage of the search's time that went to other actions. Far worse ones are pruned at once, so
    /// it is high only where one comes close.
    pub rivalry: u32,
}

impl<A: Copy + PartialEq> Favourite<A> {
    pub fn new() -> Self {
        Self { action: None, steady_passes: 0, time: Duration::ZERO }
    }

    /// A search of the root found `action` the best, that long after it began.
    pub fn credit(&mut self, action: A, time: Duration) {
        if self.action == Some(action) {
            self.time += time;
        } else {
            *self = Self { action: Some(action), ..Self::new() };
        }
    }

    /// Ends a pass, when the whole search has taken `elapsed`.
    pub fn finish_pass(&mut self, elapsed: Duration) -> Contest {
        let own = 100 * self.time.as_nanos() / elapsed.as_nanos().max(1);
        let contest = Contest { steady_passes: self.steady_passes, rivalry: 100 - own.min(100) as u32 };
        self.steady_passes += 1;
        contest
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_favourite_starts_with_no_steadiness_and_no_time() {
        let (mut favourite, mut elapsed) = (Favourite::new(), Duration::ZERO);
        let passes = [('a', 1, 2), ('a', 6, 8), ('a', 10, 10), ('b', 15, 20)].map(|(best, own, whole)| {
            favourite.credit(best, Duration::from_millis(own));
            elapsed += Duration::from_millis(whole);
            let Contest { steady_passes, rivalry } = favourite.finish_pass(elapsed);
            (steady_passes, rivalry)
        });
        assert_eq!(passes, [(0, 100), (1, 40), (2, 20), (0, 100)]);
    }
}
