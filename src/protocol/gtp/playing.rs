//! The commands that set up and play a game.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use qiju_core::game::{Family, Move, Outcome, Reason, Side};
use qiju_core::notation::{excerpt, parse_move, parse_side, write_move, write_score};
use qiju_core::search::TimeControl;
use qiju_core::variant::{GameLine, othello_of_size};
use qiju_engine::{Choice, find_game, parse_seconds};
use qiju_records as record;

use super::{Call, Refusal, Reply, Then};

pub fn colour(call: &Call, word: &str) -> Result<Side, Refusal> {
    parse_side(word)
        .ok_or_else(|| call.misuse(format_args!("expected black or white, found {}", excerpt(word))))
}

fn duration(call: &Call, word: &str) -> Result<Duration, Refusal> {
    parse_seconds(word).map_err(|cause| call.misuse(format_args!("{cause}, found {}", excerpt(word))))
}

pub fn set_game(call: &mut Call) -> Reply {
    if call.arguments.is_empty() {
        return Err(call.misuse("expected a game"));
    }
    call.engine.new_game(Arc::new(find_game(call.arguments)?));
    Ok(String::new())
}

/// The present game's own size keeps it, so that variants survive clients that always send one.
pub fn boardsize(call: &mut Call) -> Reply {
    let [word] = call.words()?;
    let (size, spec) = (call.number::<u32>(word)?, call.engine.line().spec());
    if size == u32::from(spec.layout.size()) {
        return clear_board(call);
    }
    let variant = othello_of_size(size).filter(|_| spec.family == Family::Othello);
    call.engine.new_game(Arc::new(variant.ok_or(Refusal("unacceptable size".into()))?));
    Ok(String::new())
}

pub fn clear_board(call: &mut Call) -> Reply {
    call.engine.new_game(call.engine.line().variant().clone());
    Ok(String::new())
}

/// No game here has a komi, but GTP forbids refusing one.
pub fn komi(call: &mut Call) -> Reply {
    let [word] = call.words()?;
    call.number::<f64>(word).map(|_| String::new())
}

pub fn set_position(call: &mut Call) -> Reply {
    let variant = call.engine.line().variant().clone();
    let position = variant.parse_position(call.arguments)?;
    call.engine.set_line(GameLine::starting_at(variant, position));
    Ok(String::new())
}

/// Stops before the move with that number, if there is one. Passes have none, as in Othello's records.
pub fn loadsgf(call: &mut Call) -> Reply {
    let numbered = call.arguments.rsplit_once(' ').filter(|_| !Path::new(call.arguments).is_file());
    let (file, number) =
        match numbered.and_then(|(file, number)| Some((file.trim_end(), number.parse::<usize>().ok()?))) {
            _ if call.arguments.is_empty() => return Err(call.misuse("expected a file")),
            Some((file, number)) => (file, number),
            None => (call.arguments, usize::MAX),
        };
    let loaded = record::load(Path::new(file), 1, call.engine.line().variant().clone());
    let mut line = loaded.map_err(|cause| Refusal(format!("cannot load file: {cause}")))?.line;
    line.truncate(line.plies_before(number));
    call.engine.set_line(line);
    Ok(String::new())
}

pub fn play(call: &mut Call) -> Reply {
    let [side, text] = call.words()?;
    let side = colour(call, side)?;
    let line = call.engine.line_mut();
    let played = parse_move(&line.spec().layout, text)
        .map_err(|error| Refusal(format!("illegal move: {}", error.cause)))?;
    // Referees end a game with two passes.
    if !(played.is_pass() && line.outcome().is_some()) {
        line.play_as(side, played)?;
    }
    Ok(String::new())
}

fn generate(call: &mut Call, keep: bool) -> Reply {
    let [side] = call.words()?;
    let (side, since) = (colour(call, side)?, call.since);
    *call.last_choice = None;
    let line = call.engine.line_mut();
    if line.outcome().is_some() {
        return Ok("pass".into());
    }
    let before = line.moves().len();
    line.give_turn(side)?;
    let stop = &|| since.stop_arrived();
    *call.last_choice = if keep { call.engine.play_best(stop) } else { call.engine.choose_move(stop) };
    if keep {
        call.then = Then::Ponder;
    } else {
        call.engine.line_mut().truncate(before);
    }
    Ok(write_move(
        &call.engine.line().spec().layout,
        &call.last_choice.map_or(Move::PASS, |choice| choice.chosen),
    ))
}

pub fn genmove(call: &mut Call) -> Reply {
    generate(call, true)
}

pub fn reg_genmove(call: &mut Call) -> Reply {
    generate(call, false)
}

pub fn last_search(call: &mut Call) -> Reply {
    Ok(match *call.last_choice {
        Some(Choice { score: Some(score), is_from_book: true, .. }) => {
            format!("score {} book", write_score(score))
        }
        Some(Choice { score: Some(score), depth, nodes, .. }) => {
            format!("score {} depth {depth} nodes {nodes}", write_score(score))
        }
        _ => String::new(),
    })
}

pub fn undo(call: &mut Call) -> Reply {
    let line = call.engine.line_mut();
    line.truncate(line.moves().len().checked_sub(1).ok_or(Refusal("cannot undo".into()))?);
    Ok(String::new())
}

pub fn final_score(call: &mut Call) -> Reply {
    let Outcome { winner, reason } =
        call.engine.line().outcome().ok_or(Refusal("cannot score: the game is not over".into()))?;
    let Some(winner) = winner else { return Ok("0".into()) };
    let margin = if let Reason::Discs { margin, .. } = reason { margin } else { 1 };
    Ok(format!("{}+{margin}", winner.initial()))
}

pub fn time_settings(call: &mut Call) -> Reply {
    let [main, period, stones] = call.words()?;
    let (main, period, stones) = (duration(call, main)?, duration(call, period)?, call.number(stones)?);
    let control = TimeControl { main, period, stones, ..TimeControl::default() };
    // GTP says "no limit" with a period of no stones; some clients say it with all zeros.
    let has_no_stones = stones == 0 && !period.is_zero();
    call.engine.set_time_control((!has_no_stones && !control.is_unlimited()).then_some(control));
    *call.implied_control = has_no_stones.then(|| match main {
        Duration::ZERO => TimeControl::per_move(Duration::ZERO, period),
        _ => TimeControl { main, increment: period, ..TimeControl::default() },
    });
    Ok(String::new())
}

pub fn time_left(call: &mut Call) -> Reply {
    let [side, left, stones] = call.words()?;
    let (side, left, stones) = (colour(call, side)?, duration(call, left)?, call.number(stones)?);
    if let Some(control) = call.implied_control.take() {
        call.engine.set_time_control(Some(control));
    }
    call.engine.set_time_left(side, left, stones);
    Ok(String::new())
}
