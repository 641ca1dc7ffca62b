//! Time controls as users write and read them, and as a match stores them.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::excerpt;
use crate::search::{Clock, TimeControl};

#[derive(Debug, thiserror::Error)]
pub enum TimeControlError {
    #[error("{name}: expected {form}, found {}", excerpt(.found))]
    Malformed { name: &'static str, form: &'static str, found: String },
    #[error("time is for each move, and cannot go with clock or byo-yomi")]
    MoveTimeWithClock,
    #[error("a clock has an increment or byo-yomi, not both")]
    IncrementWithByoYomi,
}

/// Longer than any search, and short enough to add to any other time.
pub const MAX_SECONDS: f64 = 1e9;
/// The shortest time that an engine can be told.
const TICK: Duration = Duration::from_millis(1);
/// Main time that is told as a time for each move is spread over this many.
const MOVES_TO_GO: u32 = 20;

fn move_time(text: &str) -> Option<TimeControl> {
    let (least, most) = text.split_once("..").unwrap_or(("0", text));
    let (least, most) = (seconds(least)?, seconds(most)?);
    (least <= most && most >= TICK).then_some(TimeControl::per_move(least, most))
}

fn main_time(text: &str) -> Option<(Duration, Duration)> {
    let (main, increment) = text.split_once('+').unwrap_or((text, "0"));
    Some((seconds(main)?, seconds(increment)?))
}

fn overtime(text: &str) -> Option<(Duration, u32)> {
    let (period, moves) = text.split_once('/').unwrap_or((text, "1"));
    Some((seconds(period)?, moves.trim().parse().ok()?))
        .filter(|&(period, moves)| period >= TICK && moves > 0)
}

pub fn seconds(text: &str) -> Option<Duration> {
    let seconds = text.trim().parse().ok().filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
    seconds.map(|seconds: f64| Duration::from_secs_f64(seconds.abs()))
}

impl TimeControl {
    pub fn parse(
        time: Option<&str>,
        clock: Option<&str>,
        byo_yomi: Option<&str>,
    ) -> Result<Self, TimeControlError> {
        let bad = |name, form, text: &str| TimeControlError::Malformed { name, form, found: text.to_owned() };
        if let Some(text) = time {
            if clock.or(byo_yomi).is_some() {
                return Err(TimeControlError::MoveTimeWithClock);
            }
            return move_time(text).ok_or_else(|| bad("time", "seconds such as 0.1 or 5..25", text));
        }
        let bad_clock = |text| bad("clock", "seconds such as 60 or 10+0.1", text);
        let (main, increment) =
            clock.map(|text| main_time(text).ok_or_else(|| bad_clock(text))).transpose()?.unwrap_or_default();
        match (clock, byo_yomi) {
            (None, None) => Ok(Self::default()),
            (Some(text), None) if main + increment < TICK => Err(bad_clock(text)),
            (Some(_), None) => Ok(Self { main, increment, ..Self::default() }),
            (_, Some(_)) if !increment.is_zero() => Err(TimeControlError::IncrementWithByoYomi),
            (_, Some(text)) => overtime(text)
                .map(|(period, stones)| Self { main, period, stones, ..Self::default() })
                .ok_or_else(|| bad("byo-yomi", "seconds and moves such as 30 or 60/5", text)),
        }
    }

    /// The seconds that one side has for a game in which it makes that many `moves`.
    pub fn seconds_for(self, moves: f64) -> f64 {
        let each = self.increment + self.period / self.stones.max(1);
        self.main.as_secs_f64() + moves * each.as_secs_f64()
    }

    /// Rounded up for an engine that cannot be told fractions. An increment reaches it in `time_left`.
    pub fn in_whole_seconds(self) -> Self {
        let up = |time: Duration| Duration::from_secs(time.as_secs() + u64::from(time.subsec_nanos() > 0));
        let main = if self.increment.is_zero() { self.main } else { self.main.max(TICK) };
        Self { main: up(main), period: up(self.period), ..self }
    }
}

impl Clock {
    /// For an engine that can be told byo-yomi only as a time for each move.
    pub fn share_of_next_move(&self) -> Duration {
        let overtime = self.control.period / self.control.stones;
        match self.time_left() {
            Some((main, 0)) => main / MOVES_TO_GO + overtime,
            Some((period, stones)) => period / stones,
            None => overtime,
        }
    }
}

/// The kinds of time control, under their names in `match.json`.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Free,
    Move { least: Duration, most: Duration },
    Increment { main: Duration, increment: Duration },
    ByoYomi { main: Duration, period: Duration, moves: u32 },
}

impl From<TimeControl> for Kind {
    fn from(control: TimeControl) -> Self {
        let TimeControl { main, increment, period, stones, least } = control;
        match control.move_time() {
            Some(most) => Self::Move { least, most },
            None if control.is_unlimited() => Self::Free,
            None if control.has_byo_yomi() => Self::ByoYomi { main, period, moves: stones },
            None => Self::Increment { main, increment },
        }
    }
}

impl From<Kind> for TimeControl {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Free => Self::default(),
            Kind::Move { least, most } => Self::per_move(least, most),
            Kind::Increment { main, increment } => Self { main, increment, ..Self::default() },
            Kind::ByoYomi { main, period, moves } => Self { main, period, stones: moves, ..Self::default() },
        }
    }
}

impl Serialize for TimeControl {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Kind::from(*self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for TimeControl {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Kind::deserialize(deserializer).map(Self::from)
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Kind::from(*self) {
            Kind::Free => f.write_str("no clock"),
            Kind::Move { least: Duration::ZERO, most } => write!(f, "{most:?} a move"),
            Kind::Move { least, most } => write!(f, "{least:?} to {most:?} a move"),
            Kind::Increment { main, increment: Duration::ZERO } => write!(f, "{main:?} a game"),
            Kind::Increment { main, increment } => write!(f, "{main:?} a game and {increment:?} a move"),
            Kind::ByoYomi { main, period, moves } => write!(f, "{main:?}, then {moves} moves in {period:?}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_is_read() {
        let read = |time, clock, byo_yomi| TimeControl::parse(time, clock, byo_yomi).unwrap().to_string();
        assert_eq!(read(None, None, None), "no clock");
        assert_eq!(read(Some("0.1"), None, None), "100ms a move");
        assert_eq!(read(Some("5..25"), None, None), "5s to 25s a move");
        assert_eq!(read(None, Some("10+0.5"), None), "10s a game and 500ms a move");
        assert_eq!(read(None, Some("60"), Some("30/5")), "60s, then 5 moves in 30s");
    }

    #[test]
    fn stored_controls_keep_their_form() {
        let [two, five] = [2, 5].map(|seconds| format!(r#"{{"secs":{seconds},"nanos":0}}"#));
        for ([time, clock, byo_yomi], stored) in [
            ([None, None, None], r#""free""#.to_owned()),
            ([Some("2..5"), None, None], format!(r#"{{"move":{{"least":{two},"most":{five}}}}}"#)),
            ([None, Some("5+2"), None], format!(r#"{{"increment":{{"main":{five},"increment":{two}}}}}"#)),
            (
                [None, Some("5"), Some("2/3")],
                format!(r#"{{"byo_yomi":{{"main":{five},"period":{two},"moves":3}}}}"#),
            ),
        ] {
            let control = TimeControl::parse(time, clock, byo_yomi).unwrap();
            assert_eq!(serde_json::to_string(&control).unwrap(), stored);
            assert_eq!(serde_json::from_str::<TimeControl>(&stored).unwrap(), control);
        }
    }

    #[test]
    fn senseless_controls_are_refused() {
        for time in ["0", "-1", "nan", "25..5", "1e99", ""] {
            assert!(TimeControl::parse(Some(time), None, None).is_err(), "{time}");
        }
        assert!(TimeControl::parse(Some("1"), Some("1"), None).is_err());
        assert!(TimeControl::parse(None, Some("0+0"), None).is_err());
        assert!(TimeControl::parse(None, Some("1+1"), Some("1")).is_err());
        assert!(TimeControl::parse(None, None, Some("1/0")).is_err());
    }
}
