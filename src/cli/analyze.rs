use std::num::NonZeroUsize;

use serde_json::json;

use super::batch::{Answer, BatchFlags};
use crate::notation::{score_number, write_moves, write_score};
use crate::search::{Certainty, Goal, Line};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    batch: BatchFlags,
    /// Score the N best moves, each with its line
    #[arg(long, value_name = "N")]
    multi_pv: Option<NonZeroUsize>,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let multi_pv = arguments.multi_pv;
    arguments.batch.run(None, move |engine| {
        let count = multi_pv.map_or(1, usize::from);
        engine.prepare();
        let report = engine.search(Goal::Best, engine.limits(), count, &|| false, &mut |_| {});
        let moves = |line: &Line| write_moves(&engine.line().spec().layout, &line.moves);
        let mut fields = json!({
            "score": score_number(report.score()),
            "depth": report.depth,
            "exact": report.certainty == Certainty::Exact,
            "certainty": report.certainty.to_string(),
        });
        if multi_pv.is_some() {
            let entry = |line: &Line| json!({ "move": moves(line)[0], "score": score_number(line.score), "pv": moves(line) });
            fields["moves"] = report.lines.iter().filter(|line| !line.moves.is_empty()).map(entry).collect();
        }
        let mut text = format!(", depth {}, {}", report.depth, report.certainty);
        for line in &report.lines {
            let moves = if line.moves.is_empty() { "the game is over".to_owned() } else { moves(line).join(" ") };
            text += &format!("\n{:>9}  {moves}", write_score(line.score));
        }
        Answer::new(engine.line(), &report, &text, fields)
    })
}
