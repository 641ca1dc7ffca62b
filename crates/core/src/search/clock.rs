//! Time controls, a player's clock, and how much of it one move may use.

use std::time::Duration;

use super::Limits;

/// Kept back for the way between the engine and whoever holds the real clock.
const LAG: Duration = Duration::from_millis(30);

fn usable(time: Duration) -> Duration {
    time - (LAG + time / 50).min(time / 2)
}

/// Main time, with a Fischer increment or followed by Canadian byo-yomi. The default is no clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TimeControl {
    pub main: Duration,
    /// Added as each move begins.
    pub increment: Duration,
    /// After the main time, `stones` moves are due in each period.
    pub period: Duration,
    pub stones: u32,
    /// A move that comes sooner is held back until then.
    pub least: Duration,
}

impl TimeControl {
    pub fn per_move(least: Duration, most: Duration) -> Self {
        Self { period: most, stones: 1, least, ..Self::default() }
    }

    pub fn is_unlimited(&self) -> bool {
        self.main.is_zero() && self.increment.is_zero() && self.period.is_zero()
    }

    pub fn has_byo_yomi(&self) -> bool {
        self.stones > 0 && !self.period.is_zero()
    }

    /// The time for each move, if that is all there is.
    pub fn move_time(&self) -> Option<Duration> {
        (self.main.is_zero() && self.has_byo_yomi() && self.stones == 1).then_some(self.period)
    }
}

/// One side's clock, as a referee keeps it and as an engine follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    pub control: TimeControl,
    /// What is left of the main time or of the period.
    left: Duration,
    /// The moves still to make in `left`; zero during main time.
    stones_left: u32,
    /// How far the time was overstepped. It is a loan, or an empty clock would grant a margin at every move.
    debt: Duration,
}

impl Clock {
    pub fn new(control: TimeControl) -> Self {
        Self::reading(control, control.main, 0)
    }

    pub fn reading(control: TimeControl, left: Duration, stones_left: u32) -> Self {
        let mut clock = Self { control, left, stones_left, debt: Duration::ZERO };
        // Where there is no main time, some clients still report a period as if it were that.
        if stones_left == 0 && control.has_byo_yomi() && (left.is_zero() || control.main.is_zero()) {
            clock.start_period();
        }
        clock
    }

    /// The time and moves left, as GTP's `time_left` gives them, if they change during a game.
    pub fn time_left(&self) -> Option<(Duration, u32)> {
        let is_constant = self.control.is_unlimited() || self.control.move_time().is_some();
        (!is_constant).then_some((self.left, self.stones_left))
    }

    /// The longest that the next move may take, where a clock may be overstepped by `margin`.
    pub fn allowance(&self, margin: Duration) -> Option<Duration> {
        let overtime = if self.stones_left == 0 { self.control.period } else { Duration::ZERO };
        let time = self.left + self.control.increment + overtime + margin;
        (!self.control.is_unlimited()).then(|| time.saturating_sub(self.debt))
    }

    /// Charges one move.
    pub fn spend(&mut self, mut used: Duration) {
        self.left += self.control.increment;
        if self.stones_left == 0 && self.control.has_byo_yomi() && used >= self.left {
            used -= self.left;
            self.start_period();
        }
        let due = used + self.debt;
        (self.left, self.debt) = (self.left.saturating_sub(due), due.saturating_sub(self.left));
        match self.stones_left {
            0 => {}
            1 => self.start_period(),
            _ => self.stones_left -= 1,
        }
    }

    fn start_period(&mut self) {
        (self.left, self.stones_left, self.debt) = (self.control.period, self.control.stones, Duration::ZERO);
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
        if !self.control.increment.is_zero() {
            return Self::fischer_limits(self.left, self.control.increment, moves_to_go);
        }
        let (soft, hard) = if self.stones_left > 0 {
            // Time saved in a period is lost, so all of it may go.
            let share = usable(self.left) / self.stones_left;
            (share, share)
        } else {
            let overtime = if self.control.has_byo_yomi() {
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
        let [main, period] = [main, period].map(Duration::from_secs_f64);
        TimeControl { main, period, stones, ..TimeControl::default() }
    }

    /// The allowance before the first move and after each, with a margin of one second.
    fn allowances(control: TimeControl, moves: &[u64]) -> Vec<u64> {
        let allowance = |clock: &Clock| clock.allowance(Duration::from_secs(1)).unwrap().as_secs();
        let mut clock = Clock::new(control);
        let mut seen = vec![allowance(&clock)];
        for &used in moves {
            clock.spend(Duration::from_secs(used));
            seen.push(allowance(&clock));
        }
        seen
    }

    #[test]
    fn a_fixed_time_is_granted_afresh() {
        assert_eq!(allowances(control(0.0, 25.0, 1), &[26, 0]), [26, 26, 26]);
    }

    #[test]
    fn the_margin_of_a_main_time_is_granted_once() {
        assert_eq!(allowances(control(10.0, 0.0, 0), &[4, 7]), [11, 7, 0]);
    }

    #[test]
    fn increments_add_up_and_repay_the_margin() {
        let fischer = TimeControl { increment: Duration::from_secs(2), ..control(10.0, 0.0, 0) };
        assert_eq!(allowances(fischer, &[0, 15, 0]), [13, 15, 2, 4]);
    }

    #[test]
    fn a_period_that_is_reported_as_main_time_is_for_one_move() {
        let limits = Clock::reading(control(0.0, 5.0, 1), Duration::from_secs(5), 0).limits(30);
        assert!((4.5..5.0).contains(&limits.soft_time.unwrap().as_secs_f64()));
        assert_eq!(limits.time, limits.soft_time);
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
        assert_eq!(allowances(control(10.0, 6.0, 2), &[4, 8, 5, 1]), [17, 13, 5, 7, 6]);
    }
}
