//! The messages to the player that take some choosing.

use std::cmp::Ordering::{Equal, Greater, Less};

use qiju_core::game::{Family, Score, Side, Spec, UNIT, WON, plies_to_end};
use qiju_core::language::{Argument, Message, ToArgument, message};
use qiju_core::notation::write_score;
use qiju_core::search::{Certainty, TimeControl};
use qiju_records::{Cause, GameResult};

/// How the best move compares with the others.
pub enum Standing {
    Forced,
    /// So many moves, itself included, have its result.
    Among(usize),
    /// The others are not proven.
    Unknown,
}

pub fn welcome(spec: &Spec, is_human: [bool; 2], level: usize, control: TimeControl) -> Message {
    let players = match is_human {
        [true, true] => message!("play-two-people"),
        _ => message!("play-against-engine", side = Side::BOTH[usize::from(!is_human[0])].title(), level),
    };
    let [main, increment, least] =
        [control.main, control.increment, control.least].map(|time| time.as_secs_f32());
    let clock = match (control.move_time(), control.to_string()) {
        _ if control.is_unlimited() => "".to_argument(),
        (Some(most), control) => {
            message!("play-move-time", control, least, most = most.as_secs_f32()).to_argument()
        }
        (None, control) => message!("play-clock", control, main, increment).to_argument(),
    };
    let names = format!("{} {}", spec.name, spec.chinese);
    message!("play-welcome", names = names.trim(), chinese = spec.chinese_name(), players, clock)
}

pub fn verdict(winner: Option<Side>, why: Message) -> Message {
    match winner {
        Some(winner) => message!("play-win", winner = winner.title(), why),
        None => message!("play-draw", why),
    }
}

pub fn result(result: GameResult) -> Message {
    let why = match result.cause {
        Cause::Resignation => message!("ending-resignation"),
        Cause::Time => message!("ending-time"),
        Cause::Forfeit => message!("ending-forfeit"),
        Cause::Play => message!("ending-recorded"),
    };
    verdict(result.winner, why)
}

pub fn failed(cause: impl ToString) -> Message {
    message!("play-failed", cause = cause.to_string())
}

pub fn score(score: Score) -> Argument {
    match plies_to_end(score) {
        Some(plies) if score > 0 => message!("play-win-in", plies).to_argument(),
        Some(plies) => message!("play-loss-in", plies).to_argument(),
        None if score >= WON => message!("result-win").to_argument(),
        None if score <= -WON => message!("result-loss").to_argument(),
        None => Argument::Text(write_score(score)),
    }
}

/// An estimate says that it is one.
pub fn claim(value: Score, certainty: Certainty) -> Argument {
    if certainty.is_proof() {
        score(value)
    } else {
        message!("play-estimate", score = score(value)).to_argument()
    }
}

/// `score` is proven, and for `side`.
pub fn proven(family: Family, side: Side, score: Score) -> Message {
    let winner = if score > 0 { side } else { !side }.title();
    match family {
        _ if score == 0 => message!("why-drawn"),
        Family::Othello => message!("why-won-by", winner, discs = score.abs() / UNIT),
        Family::Folk => plies_to_end(score).map_or(message!("why-won", winner = winner.clone()), |plies| {
            message!("why-won-in", winner, plies)
        }),
    }
}

/// Why `best`, with its exact `score`, is the move.
pub fn reason(side: Side, best: &str, score: Score, standing: &Standing) -> Message {
    let reason = match (standing, score.cmp(&0)) {
        (Standing::Forced, _) => message!("why-forced"),
        (_, Less) => message!("why-best-defence"),
        (Standing::Among(1), Greater) => message!("why-only-win"),
        (Standing::Among(1), Equal) => message!("why-only-draw"),
        (Standing::Among(count), Greater) => message!("why-wins", count),
        (Standing::Among(count), Equal) => message!("why-draws", count),
        (Standing::Unknown, Greater) => message!("why-keeps-win"),
        (Standing::Unknown, Equal) => message!("why-holds-draw"),
    };
    message!("why-next", side = side.title(), best, reason)
}
