//! Playing click by click.
//!
//! GoGui lets one colour click until its move is whole. Its tools alternate colours instead, so the
//! side that is not to move may always pass, which changes nothing.

use qiju_core::game::{Move, Point, Side};
use qiju_core::notation::{Clicks, excerpt};
use qiju_core::variant::GameLine;

use super::vertex;
use crate::protocol::gtp::playing::colour;
use crate::protocol::gtp::{Call, Refusal, Reply, Then};

#[derive(Default)]
pub struct Clicking {
    pub(super) clicks: Clicks,
    /// The move that the engine has begun to click.
    plan: Option<Move>,
    /// The number of moves and the clicks before each command that `undo` can take back.
    history: Vec<(usize, Clicks)>,
}

impl Call<'_> {
    pub(super) fn clicking(&mut self) -> &mut Clicking {
        self.clicking.get_or_insert_default()
    }
}

/// GoGui clears the board and replays the game for every move, so nothing heavy is done here.
pub fn clear_board(call: &mut Call) -> Reply {
    call.engine.set_line(GameLine::new(call.engine.line().variant().clone()));
    Ok(String::new())
}

/// `None` is a pass.
fn enter(call: &mut Call, side: Side, click: Option<Point>) -> Result<(), Refusal> {
    let (before, mut clicks) = (call.engine.line().moves().len(), call.clicking().clicks.clone());
    let (earlier, line) = (clicks.clone(), call.engine.line_mut());
    match click {
        None if side != line.position().turn || line.outcome().is_some() => {}
        None => line.play(Move::PASS)?,
        Some(point) => {
            line.give_turn(side)?;
            let legal = line.legal_moves();
            if !clicks.choices(&legal).contains(&point) {
                line.truncate(before);
                return Err(Refusal(format!(
                    "illegal move: {side} cannot choose {}",
                    vertex(&line.spec().layout, point)
                )));
            }
            clicks.add(point, &legal).map_or(Ok(()), |whole| line.play(whole))?;
        }
    }
    let clicking = call.clicking();
    clicking.history.push((before, earlier));
    clicking.plan = clicking.plan.filter(|_| !clicks.points().is_empty());
    clicking.clicks = clicks;
    Ok(())
}

pub fn play(call: &mut Call) -> Reply {
    let [side, text] = call.words()?;
    let (side, layout) = (colour(call, side)?, &call.engine.line().spec().layout);
    let click = layout.points().find(|&point| vertex(layout, point).eq_ignore_ascii_case(text));
    if click.is_none() && !text.eq_ignore_ascii_case("pass") {
        return Err(Refusal(format!("illegal move: {} is not on the board", excerpt(text))));
    }
    enter(call, side, click).map(|()| String::new())
}

/// The engine's next click. It also finishes a move that somebody else has begun.
fn next_click(call: &mut Call, side: Side) -> Option<Point> {
    let (clicks, plan) = (call.clicking().clicks.clone(), call.clicking().plan);
    let since = call.since;
    let (next_of, stop) = (|whole: &Move| clicks.next_of(whole), &|| since.stop_arrived());
    let plan = match plan.filter(|plan| next_of(plan).is_some()) {
        _ if side != call.engine.line().position().turn => return None,
        Some(plan) => plan,
        None if clicks.points().is_empty() => call.engine.choose_on_clock(stop)?.chosen,
        None => call
            .engine
            .score_moves(stop)
            .first_moves()
            .map(|(whole, _)| whole)
            .find(|whole| next_of(whole).is_some())?,
    };
    call.clicking().plan = Some(plan);
    next_of(&plan)
}

fn answer(call: &Call, click: Option<Point>) -> Reply {
    Ok(click.map_or("pass".into(), |point| vertex(&call.engine.line().spec().layout, point)))
}

pub fn genmove(call: &mut Call) -> Reply {
    let [side] = call.words()?;
    let side = colour(call, side)?;
    let click = next_click(call, side);
    enter(call, side, click)?;
    call.then = if call.engine.line().position().turn == side { Then::Wait } else { Then::Ponder };
    answer(call, click)
}

pub fn reg_genmove(call: &mut Call) -> Reply {
    let [side] = call.words()?;
    let side = colour(call, side)?;
    let click = next_click(call, side);
    call.clicking().plan = None;
    answer(call, click)
}

pub fn undo(call: &mut Call) -> Reply {
    let clicking = call.clicking();
    let (moves, clicks) = clicking.history.pop().ok_or(Refusal("cannot undo".into()))?;
    (clicking.clicks, clicking.plan) = (clicks, None);
    call.engine.line_mut().truncate(moves);
    Ok(String::new())
}
