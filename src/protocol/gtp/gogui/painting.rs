//! Analysis that GoGui paints on its board.

use std::time::Duration;

use qiju_core::game::{Layout, Move, Score, Side, UNIT, WON, plies_to_end};
use qiju_core::notation::show_score;
use qiju_core::search::{Certainty, Goal, Limits, Report};

use super::{vertex, vertices};
use crate::protocol::gtp::{Call, Refusal, Reply};

pub const MENU: &str = "gfx/Move scores/qiju-scores\n\
                        gfx/Best line/qiju-line\n\
                        gfx/Table or solver values/qiju-values\n\
                        string/Rules/qiju-rules\n\
                        string/Position/get_position";

const BEST: &str = "#64b5f6";
/// How long a proof may take before it is given up.
const PATIENCE: Duration = Duration::from_secs(10);
const SHOWN_PLIES: usize = 10;

/// Short enough for a point: `W5` wins in five plies and `L6` loses in six.
fn label(score: Score) -> String {
    match plies_to_end(score) {
        Some(plies) => format!("{}{plies}", if score > 0 { 'W' } else { 'L' }),
        None if score.abs() == WON => if score > 0 { "W" } else { "L" }.to_owned(),
        None if score % UNIT == 0 => show_score(score),
        None => format!("{:+.1}", f64::from(score) / f64::from(UNIT)),
    }
}

/// Labels each point that can be clicked with the best score that it leads to.
fn paint(call: &mut Call, report: &Report) -> Reply {
    let (clicks, line) = (call.clicking().clicks.clone(), call.engine.line());
    let (layout, mut labelled) = (&line.spec().layout, Vec::new());
    for (whole, score) in report.first_moves() {
        let click = clicks.next_of(&whole).filter(|&click| labelled.iter().all(|&(known, _)| known != click));
        labelled.extend(click.map(|click| (click, score)));
    }
    let mut gfx: Vec<_> = labelled
        .iter()
        .map(|&(click, score)| format!("LABEL {} {}", vertex(layout, click), label(score)))
        .collect();
    if let Some(&(_, most)) = labelled.first() {
        let best = labelled.iter().filter(|&&(_, score)| score == most).map(|&(click, _)| click);
        gfx.push(format!("COLOR {BEST} {}", vertices(layout, best)));
    }
    gfx.push(format!("TEXT {}", summary(layout, report)));
    Ok(gfx.join("\n"))
}

fn summary(layout: &Layout, report: &Report) -> String {
    let name = |shown: &Move| match vertices(layout, shown.path().iter().copied()).replace(' ', "-") {
        _ if shown.is_pass() => "pass".to_owned(),
        path => shown.victims().iter().fold(path, |name, &victim| name + "x" + &vertex(layout, victim)),
    };
    let moves: Vec<_> = report.lines[0].moves.iter().take(SHOWN_PLIES).map(name).collect();
    format!(
        "{} ({}, depth {}) {}",
        show_score(report.score()),
        report.certainty,
        report.depth,
        moves.join(" ")
    )
}

pub fn scores(call: &mut Call) -> Reply {
    let since = call.since;
    let report = call.engine.score_moves(&|| since.stop_arrived());
    paint(call, &report)
}

pub fn proven_values(call: &mut Call) -> Reply {
    let (since, limits) = (call.since, Limits { time: Some(PATIENCE), ..Limits::default() });
    let report = call.engine.search(Goal::Solve, limits, usize::MAX, &|| since.stop_arrived(), &mut |_| {});
    if report.certainty != Certainty::Exact {
        return Err(Refusal(format!("no table holds this position, and it was not solved in {PATIENCE:?}")));
    }
    paint(call, &report)
}

/// Numbers the points on which the line's moves end.
pub fn best_line(call: &mut Call) -> Reply {
    let since = call.since;
    let report =
        call.engine.search(Goal::Best, call.engine.limits(), 1, &|| since.stop_arrived(), &mut |_| {});
    let (layout, first) = (&call.engine.line().spec().layout, call.engine.line().position().turn);
    let stone = |(shown, side): (&Move, &Side)| {
        format!(
            " {} {}",
            side.initial(),
            shown.path().last().map_or("pass".into(), |&point| vertex(layout, point))
        )
    };
    let stones: String = report.lines[0]
        .moves
        .iter()
        .zip([first, !first].iter().cycle())
        .take(SHOWN_PLIES)
        .map(stone)
        .collect();
    Ok(format!("VAR{stones}\nTEXT {}", summary(layout, &report)))
}
