//! The commands by which GoGui learns a game that is not Go.

use qiju_core::game::{Cell, Family, Place, Point, Side};
use qiju_core::language::Language;

use super::{COLUMNS, vertex, vertex_at, vertices};
use crate::protocol::gtp::{Call, Refusal, Reply};

const CHOSEN: &str = "#ffd54f";
const CHOICE: &str = "#9ccc65";
const NO_POINT: &str = "#000000";

/// GoGui wants a capital letter and then small ones.
pub fn game_id(call: &mut Call) -> Reply {
    let mut letters = call.engine.line().spec().id.chars();
    Ok(letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters.flat_map(char::to_lowercase))
        .collect())
}

/// Every board is padded to a square, the only shape that all of GoGui handles.
pub fn board_size(call: &mut Call) -> Reply {
    match call.engine.line().spec().layout.size() {
        size if usize::from(size) > COLUMNS.len() => {
            Err(Refusal(format!("GoGui has at most {} columns", COLUMNS.len())))
        }
        size => Ok(size.to_string()),
    }
}

/// What each point shows. While a victim or a further jump is awaited, the man has already arrived.
fn shown(call: &mut Call) -> impl Fn(Point) -> Cell + use<> {
    let (clicked, position) = (call.clicking().clicks.points().to_vec(), *call.engine.line().position());
    let (legal, clicks) = (call.engine.line().legal_moves(), &call.clicking().clicks);
    let begun = legal.iter().find(|whole| clicks.next_of(whole).is_some());
    let path = &clicked[..begun.map_or(0, |whole| whole.path().len().min(clicked.len()))];
    let has_moved = path.len() > 1 || begun.is_some_and(|whole| whole.is_placement());
    let [from, to] = [path.first(), path.last()].map(|end| end.copied().filter(|_| has_moved));
    move |point| match position.cell(point) {
        _ if to == Some(point) => Cell::Man(position.turn),
        Cell::Man(_) if from == Some(point) => Cell::Empty,
        cell => cell,
    }
}

pub fn board(call: &mut Call) -> Reply {
    let shown = shown(call);
    let layout = &call.engine.line().spec().layout;
    let symbol =
        |place| layout.point_at(place).map_or('?', |point| shown(point).owner().map_or('.', Side::symbol));
    let row = |row| {
        (0..layout.size())
            .map(|column| symbol(Place { column, row }).to_string())
            .collect::<Vec<_>>()
            .join(" ")
    };
    Ok((0..layout.size()).rev().map(row).collect::<Vec<_>>().join("\n"))
}

/// Stacks, closed points, places that are no points, and the clicks that are made and those that can follow.
pub fn board_gfx(call: &mut Call) -> Reply {
    let clicks = call.clicking().clicks.clone();
    let (line, mut gfx) = (call.engine.line(), Vec::new());
    let (layout, position) = (&line.spec().layout, line.position());
    for point in layout.points() {
        match position.cell(point) {
            Cell::Stack(height) => gfx.push(format!("LABEL {} {height}", vertex(layout, point))),
            Cell::Closed => gfx.push(format!("MARK {}", vertex(layout, point))),
            _ => {}
        }
    }
    let places =
        (0..layout.size()).flat_map(|row| (0..layout.size()).map(move |column| Place { column, row }));
    let gaps: Vec<_> = places.filter(|&place| layout.point_at(place).is_none()).map(vertex_at).collect();
    gfx.extend((!gaps.is_empty()).then(|| format!("COLOR {NO_POINT} {}", gaps.join(" "))));
    for (colour, points) in [(CHOSEN, clicks.points()), (CHOICE, &clicks.choices(&line.legal_moves()))] {
        gfx.extend(
            (!points.is_empty())
                .then(|| format!("COLOR {colour} {}", vertices(layout, points.iter().copied()))),
        );
    }
    if position.hands != [0; 2] {
        gfx.push(format!("TEXT In hand: Black {}, White {}", position.hands[0], position.hands[1]));
    }
    Ok(gfx.join("\n"))
}

/// The men that Black has taken, and those that White has.
pub fn captured_count(call: &mut Call) -> Reply {
    let line = call.engine.line();
    let lost = |side: Side| {
        let [first, now] = [&line.spec().start, line.position()]
            .map(|at| at.count(side) + u32::from(at.hands[side.index()]));
        if line.spec().family == Family::Folk { first.saturating_sub(now) } else { 0 }
    };
    Ok(format!("{} {}", lost(Side::White), lost(Side::Black)))
}

pub fn legal_moves(call: &mut Call) -> Reply {
    let legal = call.engine.line().legal_moves();
    let choices = call.clicking().clicks.choices(&legal);
    Ok(if choices.is_empty() && !legal.is_empty() {
        "pass".into()
    } else {
        vertices(&call.engine.line().spec().layout, choices)
    })
}

pub fn final_result(call: &mut Call) -> Reply {
    let Some(outcome) = call.engine.line().outcome() else { return Ok("The game is not over.".into()) };
    let verdict = match outcome.winner {
        Some(Side::Black) => "Black wins",
        Some(Side::White) => "White wins",
        None => "Draw",
    };
    Ok(format!("{verdict}: {}.", outcome.reason))
}

/// An empty line would end the reply.
pub fn in_words(call: &mut Call) -> Reply {
    let rules = call.engine.line().spec().rules_in(Language::ENGLISH);
    Ok(textwrap::refill(rules, 80)
        .lines()
        .filter(|line| !line.trim().is_empty())
        .collect::<Vec<_>>()
        .join("\n"))
}
