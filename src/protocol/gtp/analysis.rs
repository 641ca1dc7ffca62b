//! The commands that examine a position without changing it.

use qiju_core::language::Language;
use std::num::NonZeroUsize;

use qiju_core::game::Layout;
use qiju_core::notation::{excerpt, write_moves, write_score};
use qiju_core::search::{Goal, Limits, MAX_DEPTH, Perft, Report};
use qiju_engine::Options;
use qiju_review::Words;

use super::{Call, Refusal, Reply};
use crate::batch::write_proof;

pub fn perft(call: &mut Call) -> Reply {
    let [word] = call.words()?;
    let (depth, line, since) = (call.number(word)?, call.engine.line(), call.since);
    if depth > MAX_DEPTH {
        return Err(call.misuse(format_args!("the depth is at most {MAX_DEPTH}")));
    }
    let perft = Perft { count_finished: false, stop: &|| since.stop_arrived() };
    let count = line.variant().perft(line.position(), depth, perft);
    count.map(|count| count.to_string()).ok_or(Refusal("stopped".into()))
}

#[derive(Default)]
struct Wishes {
    limits: Limits,
    lines: Option<NonZeroUsize>,
    only_result: bool,
}

/// Reads the keywords that the command's usage lists.
fn wishes(call: &Call) -> Result<Wishes, Refusal> {
    let (mut wishes, mut options) =
        (Wishes::default(), Options { limits: Limits::default(), ..*call.engine.options() });
    let lowered = call.arguments.to_ascii_lowercase();
    let mut words = lowered.split_whitespace();
    while let Some(keyword) = words.next() {
        if !call.usage.split('[').skip(1).any(|part| part.split([' ', ']']).next() == Some(keyword)) {
            return Err(call.misuse(format_args!("unexpected {}", excerpt(keyword))));
        }
        let mut value = || words.next().ok_or_else(|| call.misuse(format_args!("{keyword} needs a value")));
        match keyword {
            "wld" => wishes.only_result = true,
            "multipv" => wishes.lines = Some(call.number(value()?)?),
            _ => options.set(keyword, value()?)?,
        }
    }
    Ok(Wishes { limits: options.limits, ..wishes })
}

pub fn solve(call: &mut Call) -> Reply {
    let (wishes, since) = (wishes(call)?, call.since);
    let goal = if wishes.only_result { Goal::Result } else { Goal::Solve };
    let report = call.engine.search(goal, wishes.limits, 1, &|| since.stop_arrived(), &mut |_| {});
    let spec = call.engine.line().spec();
    Ok(write_proof(spec.family, &report, Words(Language::ENGLISH)) + &variation(&spec.layout, &report, 0))
}

fn variation(layout: &Layout, report: &Report, line: usize) -> String {
    let moves = write_moves(layout, &report.lines[line].moves);
    if moves.is_empty() { String::new() } else { format!(" pv {}", moves.join(" ")) }
}

fn info(layout: &Layout, report: &Report) -> String {
    let Report { depth, certainty, nodes, elapsed, .. } = report;
    let row = |line: usize| {
        let (score, seconds) = (write_score(report.lines[line].score), elapsed.as_secs_f64());
        let variation = variation(layout, report, line);
        format!(
            "info depth {depth} multipv {} score {score} {certainty} nodes {nodes} time {seconds:.3}{variation}",
            line + 1
        )
    };
    (0..report.lines.len()).map(row).collect::<Vec<_>>().join("\n")
}

pub fn analyze(call: &mut Call) -> Reply {
    let (Wishes { limits, lines, .. }, since) = (wishes(call)?, call.since);
    let variant = call.engine.line().variant().clone();
    let output = call.output;
    call.is_streaming = true;
    output.say(format_args!("={} ", call.id));
    let is_endless = limits == Limits::default();
    let stop = || since.stop_arrived() || (is_endless && since.anything_arrived()) || output.is_closed();
    let mut told = Vec::new();
    let last = call.engine.search(Goal::Best, limits, lines.map_or(1, usize::from), &stop, &mut |report| {
        output.say(info(&variant.spec().layout, report));
        told.clone_from(&report.lines);
    });
    if last.lines != told {
        output.say(info(&variant.spec().layout, &last));
    }
    Ok(String::new())
}
