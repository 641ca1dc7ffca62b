//! How an engine is told its time. GTP has words for little of it, and engines read those differently.

use std::time::Duration;

use qiju_core::game::Side;
use qiju_core::search::{Clock, TimeControl};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// As GTP has it, in whole seconds.
    Standard,
    /// The same with fractions. Asking is no use, since many engines would accept 0.5 and read 0.
    Fractions,
    /// Only the first number of `time_settings` counts: it is for each move if there are stones, and
    /// for the game if not. Any `time_left` lifts the limit on its depth, which is 21 plies or the user's.
    Edax { has_own_level: bool },
    /// A period of no stones is an increment, or without main time the time for each move.
    NeuralReversi,
}

impl Timing {
    /// For the engine that answers `name` so, and was started with `command`.
    pub fn of(name: &str, command: &[String], takes_fractions: bool) -> Self {
        let is_level = |word: &String| matches!(word.as_str(), "-l" | "-level" | "--level");
        match name {
            "Edax" => Self::Edax { has_own_level: command.iter().any(is_level) },
            "Neural Reversi" => Self::NeuralReversi,
            _ if takes_fractions => Self::Fractions,
            _ => Self::Standard,
        }
    }

    /// The nearest to `control` that the engine can be told.
    pub fn rounded(self, control: TimeControl) -> TimeControl {
        if self == Self::Fractions { control } else { control.in_whole_seconds() }
    }

    /// Rounds down, so that an engine never believes that it has more time than it does.
    fn seconds(self, time: Duration) -> f64 {
        if self == Self::Fractions { to_the_millisecond(time) } else { time.as_secs() as f64 }
    }

    /// The `time_settings` for `control`, which has a limit.
    pub fn announcement(self, control: TimeControl) -> String {
        let main = self.seconds(control.main);
        let period = self.seconds(control.period + control.increment);
        match self {
            Self::Edax { .. } if control.has_byo_yomi() => edax_move_time(&Clock::new(control)),
            Self::Edax { .. } => format!("time_settings {main} 0 0"),
            Self::NeuralReversi if control.move_time().is_some() => format!("time_settings 0 {period} 0"),
            Self::NeuralReversi => format!("time_settings {main} {period} {}", control.stones),
            _ if period == 0.0 => format!("time_settings {main} 0 0"),
            // GTP has no increment. An engine that takes it for byo-yomi keeps within it.
            _ => format!("time_settings {main} {period} {}", control.stones.max(1)),
        }
    }

    /// The commands that go before a move of `side`.
    pub fn reminders(self, side: Side, clock: &Clock) -> Vec<String> {
        let time_left = |seconds: f64, stones: u32| format!("time_left {side} {seconds} {stones}");
        let Self::Edax { has_own_level } = self else {
            return Vec::from_iter(
                clock.time_left().map(|(left, stones)| time_left(self.seconds(left), stones)),
            );
        };
        let (settings, left) = match clock.time_left() {
            _ if clock.control.has_byo_yomi() => {
                (Some(edax_move_time(clock)), Some(time_left(self.seconds(clock.share_of_next_move()), 1)))
            }
            Some((left, _)) => (None, Some(time_left(to_the_millisecond(left + clock.control.increment), 0))),
            None => (None, None),
        };
        settings.into_iter().chain(left.filter(|_| !has_own_level)).collect()
    }
}

fn to_the_millisecond(time: Duration) -> f64 {
    time.as_millis() as f64 / 1e3
}

fn edax_move_time(clock: &Clock) -> String {
    format!("time_settings {0} {0} 1", clock.share_of_next_move().as_secs())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// All that an engine hears of its time until its first move.
    fn told(name: &str, flag: &str, [time, clock, byo_yomi]: [&str; 3]) -> String {
        let [time, clock, byo_yomi] =
            [time, clock, byo_yomi].map(|text| Some(text).filter(|text| !text.is_empty()));
        let timing = Timing::of(name, &[flag.to_owned()], name == "qiju");
        let control = timing.rounded(TimeControl::parse(time, clock, byo_yomi).unwrap());
        let mut commands =
            [vec![timing.announcement(control)], timing.reminders(Side::Black, &Clock::new(control))]
                .concat();
        commands.dedup();
        commands.join("; ").replace("time_", "")
    }

    #[test]
    fn each_engine_hears_its_own_words() {
        for (name, flag, control, words) in [
            ("qiju", "", ["", "5.5+0.5", ""], "settings 5.5 0.5 1; left black 5.5 0"),
            ("GTP GRhino", "", ["0.1", "", ""], "settings 0 1 1"),
            ("GTP GRhino", "", ["", "5+0.5", ""], "settings 5 0 0; left black 5 0"),
            ("GTP GRhino", "", ["", "40", "6/2"], "settings 40 6 2; left black 40 0"),
            ("Edax", "", ["2", "", ""], "settings 2 2 1; left black 2 1"),
            ("Edax", "", ["", "5+1.5", ""], "settings 5 0 0; left black 6.5 0"),
            ("Edax", "", ["", "40", "6/2"], "settings 5 5 1; left black 5 1"),
            ("Edax", "", ["", "", "6/2"], "settings 3 3 1; left black 3 1"),
            ("Edax", "-l", ["2", "", ""], "settings 2 2 1"),
            ("Edax", "-level", ["", "5+1", ""], "settings 5 0 0"),
            ("Neural Reversi", "", ["2", "", ""], "settings 0 2 0"),
            ("Neural Reversi", "", ["", "5+1", ""], "settings 5 1 0; left black 5 0"),
            ("Neural Reversi", "", ["", "40", "6/2"], "settings 40 6 2; left black 40 0"),
        ] {
            assert_eq!(told(name, flag, control), words, "{name} {control:?}");
        }
    }
}
