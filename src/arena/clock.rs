//! The referee's clock for one side.

use std::time::Duration;

use super::pace::Pace;

pub struct Clock {
    pace: Pace,
    /// What is left of the main time or of the period.
    left: Duration,
    /// The moves still due in this period; zero during main time.
    moves_due: u32,
    margin: Duration,
    /// How much of the margin is used up. It is a loan, or an empty clock would grant it at every move.
    debt: Duration,
}

impl Clock {
    pub fn new(pace: Pace, margin: Duration) -> Self {
        let left = pace.as_byo_yomi().map_or(Duration::ZERO, |control| control.main);
        let mut clock = Self { pace, left, moves_due: 0, margin, debt: Duration::ZERO };
        if left.is_zero() {
            clock.start_period();
        }
        clock
    }

    /// The time and moves left, as `time_left` gives them, if they change during a game.
    pub fn reading(&self) -> Option<(Duration, u32)> {
        matches!(self.pace, Pace::Increment { .. } | Pace::ByoYomi { .. })
            .then_some((self.left, self.moves_due))
    }

    /// The longest that the next move may take.
    pub fn allowance(&self) -> Option<Duration> {
        let time = match self.pace {
            Pace::Free => return None,
            Pace::Move { most, .. } => most,
            Pace::Increment { increment, .. } => self.left + increment,
            Pace::ByoYomi { period, .. } if self.moves_due == 0 => self.left + period,
            Pace::ByoYomi { .. } => self.left,
        };
        Some((time + self.margin).saturating_sub(self.debt))
    }

    /// Charges a move that kept to its allowance.
    pub fn spend(&mut self, mut used: Duration) {
        match self.pace {
            Pace::Free | Pace::Move { .. } => {}
            Pace::Increment { increment, .. } => {
                self.left += increment;
                self.deduct(used);
            }
            Pace::ByoYomi { .. } if self.moves_due == 0 && used < self.left => self.deduct(used),
            Pace::ByoYomi { .. } => {
                if self.moves_due == 0 {
                    used -= self.left;
                    self.start_period();
                }
                self.deduct(used);
                self.moves_due -= 1;
                if self.moves_due == 0 {
                    self.start_period();
                }
            }
        }
    }

    fn deduct(&mut self, used: Duration) {
        let due = used + self.debt;
        (self.left, self.debt) = (self.left.saturating_sub(due), due.saturating_sub(self.left));
    }

    fn start_period(&mut self) {
        if let Pace::ByoYomi { period, moves, .. } = self.pace {
            (self.left, self.moves_due, self.debt) = (period, moves, Duration::ZERO);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The allowance before the first move and after each, with a margin of one second.
    fn allowances(pace: Result<Pace, String>, moves: &[u64]) -> Vec<u64> {
        let mut clock = Clock::new(pace.unwrap(), Duration::from_secs(1));
        let mut seen = vec![clock.allowance().unwrap().as_secs()];
        for &used in moves {
            clock.spend(Duration::from_secs(used));
            seen.push(clock.allowance().unwrap().as_secs());
        }
        seen
    }

    #[test]
    fn a_fixed_time_is_granted_afresh() {
        assert_eq!(allowances(Pace::parse(Some("5..25"), None, None), &[26, 0]), [26, 26, 26]);
    }

    #[test]
    fn the_margin_of_a_main_time_is_granted_once() {
        assert_eq!(allowances(Pace::parse(None, Some("10"), None), &[4, 7]), [11, 7, 0]);
    }

    #[test]
    fn increments_add_up_and_repay_the_margin() {
        assert_eq!(allowances(Pace::parse(None, Some("10+2"), None), &[0, 15, 0]), [13, 15, 2, 4]);
    }

    #[test]
    fn main_time_runs_over_into_periods_that_renew() {
        assert_eq!(allowances(Pace::parse(None, Some("10"), Some("6/2")), &[4, 8, 5, 1]), [17, 13, 5, 7, 6]);
        assert_eq!(allowances(Pace::parse(None, None, Some("6")), &[7, 0]), [7, 7, 7]);
    }
}
