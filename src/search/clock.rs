//! A player's clock, and how much of it one move may use.

use std::time::Duration;

use super::Limits;

/// Kept back for the way between the engine and whoever holds the real clock.
const LAG: Duration = Duration::from_millis(30);

fn usable(time: Duration) -> Duration {
    time - (LAG + time / 50).min(time / 2)
}

/// Main time, then Canadian byo-yomi: `stones` moves in each `period`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TimeControl {
    pub main: Duration,
    pub period: Duration,
    pub stones: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    pub control: TimeControl,
    left: Duration,
    /// The moves still to make in `left`; zero during main time.
    stones_left: u32,
}

impl Clock {
    pub fn new(control: TimeControl) -> Self {
        Self::reading(control, control.main, 0)
    }

    pub fn reading(control: TimeControl, left: Duration, stones_left: u32) -> Self {
        let mut clock = Self { control, left, stones_left };
        clock.start_period_if_due();
        clock
    }

    fn has_byo_yomi(&self) -> bool {
        self.control.stones > 0 && !self.control.period.is_zero()
    }

    fn start_period_if_due(&mut self) {
        if self.left.is_zero() && self.stones_left == 0 && self.has_byo_yomi() {
            (self.left, self.stones_left) = (self.control.period, self.control.stones);
        }
    }

    /// Charges one move, for clients that do not send the time left before each.
    pub fn spend(&mut self, mut used: Duration) {
        if self.stones_left == 0 {
            (self.left, used) = (self.left.saturating_sub(used), used.saturating_sub(self.left));
            self.start_period_if_due();
        }
        if self.stones_left > 0 && !used.is_zero() {
            self.stones_left -= 1;
            self.left = if self.stones_left == 0 { Duration::ZERO } else { self.left.saturating_sub(used) };
            self.start_period_if_due();
        }
    }

    /// Time limits on a clock that gains `increment` after each move.
    pub fn fischer_limits(left: Duration, increment: Duration, moves_to_go: u32) -> Limits {
        let main = left + increment * moves_to_go.saturating_sub(1);
        let at_most = Limits { time: Some(usable(left) * 2 / 3), ..Limits::default() };
        Self::new(TimeControl { main, ..TimeControl::default() }).limits(moves_to_go).tightest(at_most)
    }

    /// Time limits for a move that is due within `time`.
    pub fn move_limits(time: Duration) -> Limits {
        Limits { time: Some(usable(time)), ..Limits::default() }
    }

    /// Time limits for the next move, of about `moves_to_go` that still need thought.
    pub fn limits(&self, moves_to_go: u32) -> Limits {
        let (soft, hard) = if self.stones_left > 0 {
            // Time saved in a period is lost, so all of it may go.
            let share = usable(self.left) / self.stones_left;
            (share, share)
        } else {
            let overtime = if self.has_byo_yomi() {
                usable(self.control.period) / self.control.stones
            } else {
                Duration::ZERO
            };
            let share = usable(self.left) / moves_to_go.max(1);
            // A pass that starts just before the soft limit takes about as long again.
            (share * 2 / 3 + overtime, (share * 3).min(usable(self.left) / 2) + overtime)
        };
        Limits { time: Some(hard), soft_time: Some(soft), ..Limits::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn control(main: f64, period: f64, stones: u32) -> TimeControl {
        TimeControl { main: Duration::from_secs_f64(main), period: Duration::from_secs_f64(period), stones }
    }

    #[test]
    fn using_every_hard_limit_in_full_never_empties_the_main_time() {
        let mut clock = Clock::new(control(2.0, 0.0, 0));
        for moves_to_go in (1..=20).rev() {
            clock.spend(clock.limits(moves_to_go).time.unwrap());
            assert!(!clock.left.is_zero());
        }
    }

    #[test]
    fn an_increment_is_not_spent_before_it_is_given() {
        let [left, increment] = [100, 5000].map(Duration::from_millis);
        assert!(Clock::fischer_limits(left, increment, 30).time.unwrap() < left / 2);
    }

    #[test]
    fn main_time_runs_over_into_periods_that_renew() {
        let mut clock = Clock::new(control(1.0, 10.0, 2));
        clock.spend(Duration::from_secs(3));
        assert_eq!((clock.left, clock.stones_left), (Duration::from_secs(8), 1));
        assert!((7.5..8.0).contains(&clock.limits(30).time.unwrap().as_secs_f64()));
        clock.spend(Duration::from_secs(7));
        assert_eq!((clock.left, clock.stones_left), (Duration::from_secs(10), 2));
    }
}
