//! Time controls.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::engine::parse_seconds;
use crate::notation::excerpt;
use crate::search::TimeControl;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pace {
    /// No clock: the engine stops by its depth, its nodes or its own habit.
    #[default]
    Free,
    /// A move that comes before `least` is held back until then.
    Move { least: Duration, most: Duration },
    /// The increment is added as each move begins.
    Increment { main: Duration, increment: Duration },
    /// After the main time, `moves` moves in each period.
    ByoYomi { main: Duration, period: Duration, moves: u32 },
}

/// The shortest time that an engine can be told.
const TICK: Duration = Duration::from_millis(1);

fn move_time(text: &str) -> Option<Pace> {
    let (least, most) = text.split_once("..").unwrap_or(("0", text));
    let (least, most) = (seconds(least)?, seconds(most)?);
    (least <= most && most >= TICK).then_some(Pace::Move { least, most })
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

fn seconds(text: &str) -> Option<Duration> {
    parse_seconds(text.trim()).ok()
}

impl Pace {
    pub fn parse(time: Option<&str>, clock: Option<&str>, byo_yomi: Option<&str>) -> Result<Self, String> {
        let bad = |name, form, text| format!("{name}: expected {form}, found {}", excerpt(text));
        if let Some(text) = time {
            if clock.or(byo_yomi).is_some() {
                return Err("time is for each move, and cannot go with clock or byo-yomi".into());
            }
            return move_time(text).ok_or_else(|| bad("time", "seconds such as 0.1 or 5..25", text));
        }
        let bad_clock = |text| bad("clock", "seconds such as 60 or 10+0.1", text);
        let (main, increment) =
            clock.map(|text| main_time(text).ok_or_else(|| bad_clock(text))).transpose()?.unwrap_or_default();
        match (clock, byo_yomi) {
            (None, None) => Ok(Self::Free),
            (Some(text), None) if main + increment < TICK => Err(bad_clock(text)),
            (Some(_), None) => Ok(Self::Increment { main, increment }),
            (_, Some(_)) if !increment.is_zero() => {
                Err("a clock has an increment or byo-yomi, not both".into())
            }
            (_, Some(text)) => overtime(text)
                .map(|(period, moves)| Self::ByoYomi { main, period, moves })
                .ok_or_else(|| bad("byo-yomi", "seconds and moves such as 30 or 60/5", text)),
        }
    }

    /// Rounded up for an engine that cannot be told fractions. An increment reaches it in `time_left`.
    pub fn in_whole_seconds(self) -> Self {
        let up = |time: Duration| Duration::from_secs(time.as_secs() + u64::from(time.subsec_nanos() > 0));
        match self {
            Self::Free => self,
            Self::Move { least, most } => Self::Move { least, most: up(most) },
            Self::Increment { main, increment } => Self::Increment { main: up(main.max(TICK)), increment },
            Self::ByoYomi { main, period, moves } => {
                Self::ByoYomi { main: up(main), period: up(period), moves }
            }
        }
    }

    /// In the only terms that GTP has. An engine that keeps to them keeps to this pace.
    pub fn as_byo_yomi(self) -> Option<TimeControl> {
        match self {
            Self::Free => None,
            Self::Move { most, .. } => Some(TimeControl { main: Duration::ZERO, period: most, stones: 1 }),
            Self::Increment { main, increment } => Some(TimeControl { main, period: increment, stones: 1 }),
            Self::ByoYomi { main, period, moves } => Some(TimeControl { main, period, stones: moves }),
        }
    }

    pub fn least(self) -> Duration {
        if let Self::Move { least, .. } = self { least } else { Duration::ZERO }
    }
}

impl fmt::Display for Pace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Free => f.write_str("no clock"),
            Self::Move { least: Duration::ZERO, most } => write!(f, "{most:?} a move"),
            Self::Move { least, most } => write!(f, "{least:?} to {most:?} a move"),
            Self::Increment { main, increment: Duration::ZERO } => write!(f, "{main:?} a game"),
            Self::Increment { main, increment } => write!(f, "{main:?} a game and {increment:?} a move"),
            Self::ByoYomi { main, period, moves } => write!(f, "{main:?}, then {moves} moves in {period:?}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_is_read() {
        let read = |time, clock, byo_yomi| Pace::parse(time, clock, byo_yomi).unwrap().to_string();
        assert_eq!(read(None, None, None), "no clock");
        assert_eq!(read(Some("0.1"), None, None), "100ms a move");
        assert_eq!(read(Some("5..25"), None, None), "5s to 25s a move");
        assert_eq!(read(None, Some("10+0.5"), None), "10s a game and 500ms a move");
        assert_eq!(read(None, Some("60"), Some("30/5")), "60s, then 5 moves in 30s");
    }

    #[test]
    fn senseless_controls_are_refused() {
        for time in ["0", "-1", "nan", "25..5", "1e99", ""] {
            assert!(Pace::parse(Some(time), None, None).is_err(), "{time}");
        }
        assert!(Pace::parse(Some("1"), Some("1"), None).is_err());
        assert!(Pace::parse(None, Some("0+0"), None).is_err());
        assert!(Pace::parse(None, Some("1+1"), Some("1")).is_err());
        assert!(Pace::parse(None, None, Some("1/0")).is_err());
    }
}
