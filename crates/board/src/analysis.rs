//! Every move's score, pass by pass.

use std::collections::HashMap;
use std::time::Duration;

use qiju_core::game::Move;
use qiju_core::notation::{write_move, write_moves};
use qiju_core::search::{Goal, Limits, Line, Report, Stop};
use qiju_core::variant::GameLine;
use qiju_engine::Engine;
use qiju_review::{Scale, ScoredMove, Words, for_black};
use serde_json::{Value, json};

/// A board that is left open must not keep a processor busy for ever.
const LONGEST: Duration = Duration::from_secs(60);
/// Earlier passes are over before anybody could read them.
const FIRST_REPORT: Duration = Duration::from_millis(15);
/// More than any built-in game has.
const MOST_MOVES: usize = 512;

/// The lines of `report`, where a move has the score of the best of its mirror images. A selective search may
/// give them different ones.
fn evened(line: &GameLine, report: &Report) -> Vec<Line> {
    let (variant, mut lines, mut scores) = (line.variant(), report.lines.clone(), HashMap::new());
    for found in &mut lines {
        if let Some(after) = found.moves.first().and_then(|&first| variant.play(line.position(), first)) {
            found.score = *scores.entry(variant.canonical(&after)).or_insert(found.score);
        }
    }
    lines.sort_by_key(|found| -found.score);
    lines
}

fn json(line: &GameLine, report: &Report, book: &Value, words: Words) -> Value {
    let (spec, is_proven) = (line.spec(), report.certainty.is_proof());
    let row = |found: &Line| {
        let &legal: &Move = found.moves.first()?;
        Some(json!({
            "mark": ScoredMove { legal, score: found.score, is_exact: is_proven }.mark(spec, report.score(), words),
            "line": write_moves(&spec.layout, &found.moves),
            "throwsAway": is_proven && found.score.signum() < report.score().signum(),
        }))
    };
    json!({
        "depth": report.depth,
        "result": is_proven.then(|| for_black(line.position().turn, report.score()).signum()),
        "worth": Scale(spec.family).worth(for_black(line.position().turn, report.score())),
        "rows": evened(line, report).iter().filter_map(row).collect::<Value>(),
        "book": book,
    })
}

pub fn analyse(engine: &mut Engine, words: Words, stop: Stop, progress: &mut dyn FnMut(Value)) -> Value {
    let (line, given) = (engine.line().clone(), engine.options().limits);
    let spec = line.spec();
    let entry = |(legal, score)| {
        json!([write_move(&spec.layout, &legal), words.brief_score(spec.family, score, false)])
    };
    let book = engine.book_moves().into_iter().map(entry).collect();
    let limits = if given == Limits::default() { Limits { time: Some(LONGEST), ..given } } else { given };
    let report = engine.search(Goal::Best, limits, MOST_MOVES, stop, &mut |report| {
        if report.elapsed >= FIRST_REPORT {
            progress(json(&line, report, &book, words));
        }
    });
    json(&line, &report, &book, words)
}
