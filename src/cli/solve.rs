use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use anyhow::ensure;
use parking_lot::Mutex;
use qiju_core::game::{Family, Spec, plies_to_end};
use qiju_core::language::{Language, Message, message};
use qiju_core::notation::{score_number, write_move, write_moves};
use qiju_core::search::{Goal, Limits, Report};
use qiju_core::variant::GameLine;
use qiju_review::{Words, write_line};
use serde_json::json;

use super::batch::{Answer, BatchFlags};
use super::output::say;
use super::solve_bar::with_bar;
use crate::batch::{AnswerKey, MoveValue, Value, proven, solve_moves, write_proof};

/// With more empty squares, threads gain as much on one position as on several, and none is left idle at the end.
const SMALL_EMPTIES: u32 = 22;
const VALUE_COLUMNS: usize = 9;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    batch: BatchFlags,
    /// Prove only win, draw or loss, which is faster in Othello
    #[arg(long)]
    wld: bool,
    /// Prove the value of every legal move
    #[arg(long)]
    all_moves: bool,
    /// Compare with the answers after each position's ; and print totals. The status is 1 unless all agree
    #[arg(long, requires = "file")]
    check: bool,
}

/// A folk position may need tables, which are built once and on all threads.
fn is_large(line: &GameLine) -> bool {
    line.empties().is_none_or(|empties| empties > SMALL_EMPTIES)
}

fn value_fields(family: Family, value: Option<Value>) -> serde_json::Value {
    let (result, score) = (value.map_or("unknown", Value::result), value.and_then(Value::exact));
    match family {
        Family::Othello => json!({ "result": result, "score": score.map(score_number) }),
        Family::Folk => json!({ "result": result, "plies": score.and_then(plies_to_end) }),
    }
}

fn move_fields(spec: &Spec, found: &MoveValue) -> serde_json::Value {
    let mut fields = json!({ "move": write_move(&spec.layout, &found.played) });
    for (name, value) in value_fields(spec.family, found.value).as_object().into_iter().flatten() {
        fields[name] = value.clone();
    }
    fields["pv"] = write_moves(&spec.layout, &found.line).into();
    fields
}

/// A line of the answer, whose first column is aligned whatever its script.
fn row(first: &str, rest: &str) -> String {
    let padding = " ".repeat(VALUE_COLUMNS.saturating_sub(textwrap::core::display_width(first)));
    format!("\n{padding}{first}  {rest}").trim_end().to_owned()
}

fn move_row(spec: &Spec, found: &MoveValue, words: Words) -> String {
    let value = found
        .value
        .map_or_else(|| words.say(message!("result-unknown")), |value| value.write(spec.family, words));
    row(&value, &write_line(&spec.layout, &found.line))
}

#[derive(Default)]
struct Totals {
    agree: u64,
    differ: u64,
    unproven: u64,
    unanswered: u64,
    nodes: u64,
    elapsed: Duration,
}

impl Totals {
    /// Counts a position, and gives the verdict on it and the differences.
    fn check(
        &mut self,
        key: Option<AnswerKey>,
        line: &GameLine,
        report: &Report,
        moves: &[MoveValue],
    ) -> (Message, Vec<String>) {
        let value = proven(report);
        let mut known: Vec<_> = moves.iter().filter_map(|found| Some((found.played, found.value?))).collect();
        let is_proven = value.is_some() && known.len() == moves.len();
        if moves.is_empty() {
            known.extend(report.best().zip(value));
        }
        let differences = key.as_ref().map(|key| key.differences(line, value, &known));
        let (verdict, count) = match differences.as_deref() {
            None => (message!("solve-no-answer"), &mut self.unanswered),
            Some([]) if is_proven => (message!("solve-agrees"), &mut self.agree),
            Some([]) => (message!("solve-unproven"), &mut self.unproven),
            Some(_) => (message!("solve-differs"), &mut self.differ),
        };
        *count += 1;
        (self.nodes, self.elapsed) = (self.nodes + report.nodes, self.elapsed + report.elapsed);
        (verdict, differences.unwrap_or_default())
    }

    fn judge(&self, is_shard: bool, language: Language) -> anyhow::Result<()> {
        let Self { agree, differ, unproven, unanswered, .. } = *self;
        let answered = agree + differ + unproven;
        ensure!(differ == 0, language.say(message!("solve-some-differ", differ, answered)));
        ensure!(unproven == 0, language.say(message!("solve-some-unproven", unproven, answered)));
        let is_empty_shard = is_shard && unanswered == 0;
        ensure!(agree > 0 || is_empty_shard, language.say(message!("solve-no-answers")));
        Ok(())
    }

    fn message(&self) -> Message {
        let Self { agree, differ, unproven, unanswered, nodes, elapsed } = self;
        let effort = message!("solve-effort", nodes, time = format!("{:.3}", elapsed.as_secs_f64()));
        message!("solve-totals", agree, differ, unproven, unanswered, effort)
    }
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let Arguments { batch, wld, all_moves, check } = arguments;
    let goal = if wld { Goal::Result } else { Goal::Solve };
    let is_unlimited = batch.spread.search.options()?.limits == Limits::default();
    let totals = Arc::new(Mutex::new(Totals::default()));
    let (counted, language) = (totals.clone(), batch.language.for_stdout());
    let done = batch.run(is_unlimited.then_some(is_large), move |engine, annotation, tell| {
        let key = if check { AnswerKey::read(engine.line(), annotation)? } else { None };
        // Only such a position is worked on alone.
        let is_long = is_unlimited && engine.line().empties().is_some() && is_large(engine.line());
        let mut report = if is_long {
            with_bar(language, |gauge| engine.solve(goal, gauge))
        } else {
            engine.solve(goal, None)
        };
        let moves = if all_moves { solve_moves(engine, goal, &mut report) } else { Vec::new() };
        let (line, spec) = (engine.line(), engine.line().spec());
        let mut fields = value_fields(spec.family, proven(&report));
        let mut text = match &moves[..] {
            [] => row(
                &write_proof(spec.family, &report, Words(language)),
                &write_line(&spec.layout, &report.lines[0].moves),
            ),
            moves => moves.iter().map(|found| move_row(spec, found, Words(language))).collect(),
        };
        if all_moves {
            fields["moves"] = moves.iter().map(|found| move_fields(spec, found)).collect();
        }
        if check {
            let (verdict, differences) = counted.lock().check(key, line, &report, &moves);
            text += &row(&verdict.text(language), &differences.join("; "));
            (fields["check"], fields["differences"]) = (verdict.to_string().into(), differences.into());
        }
        tell(Answer::new(line, &report, &text, fields, language));
        Ok(())
    });
    let totals = totals.lock();
    let has_checked = totals.agree + totals.differ + totals.unproven + totals.unanswered > 0;
    if !check || done.is_err() && !has_checked {
        return done;
    }
    // With --json, stdout holds the positions alone, so that `qiju merge` can join it.
    let said = totals.message().text(language);
    if batch.spread.json { writeln!(io::stderr(), "{said}") } else { say(said) }?;
    done.and_then(|()| totals.judge(batch.spread.shard.is_some(), language))
}
