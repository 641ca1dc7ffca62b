use qiju_core::language::Language;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use qiju_core::notation::{score_number, write_move, write_moves, write_score};
use qiju_core::search::{Certainty, Goal, Line};
use qiju_core::variant::GameLine;
use qiju_engine::book::Book;
use serde_json::{Value, json};

use super::batch::{Answer, BatchFlags};
use super::book;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    batch: BatchFlags,
    /// Score the N best moves, each with its line
    #[arg(long, value_name = "N")]
    multi_pv: Option<NonZeroUsize>,
    /// Also show the moves of the built-in opening book, or of this one
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = book::BUILT_IN)]
    book: Option<PathBuf>,
}

/// The book's moves, best first, as a line of text and as JSON.
fn book_moves(book: &Book, line: &GameLine) -> (String, Value) {
    let is_its_game = book.spec().rules_hash == line.spec().rules_hash;
    let entry = is_its_game.then(|| book.entry(line.position())).flatten();
    let (mut words, mut objects) = (Vec::new(), Vec::new());
    for (played, score) in entry.into_iter().flat_map(|entry| entry.moves) {
        let played = write_move(&line.spec().layout, &played);
        words.push(format!("{played} {}", write_score(score)));
        objects.push(json!({ "move": played, "score": score_number(score) }));
    }
    let words = if words.is_empty() { "no moves".to_owned() } else { words.join(", ") };
    (format!("\n{:>9}  {words}", "book:"), objects.into())
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let multi_pv = arguments.multi_pv;
    let read = |path: PathBuf| book::read(&arguments.batch.start.game.variant()?, &path);
    let book = arguments.book.map(read).transpose()?;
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
        if let Some((words, objects)) = book.as_ref().map(|book| book_moves(book, engine.line())) {
            text += &words;
            fields["book"] = objects;
        }
        Answer::new(engine.line(), &report, &text, fields, Language::ENGLISH)
    })
}
