use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use qiju_core::language::Language;
use qiju_core::notation::{score_number, show_score, write_move, write_moves, write_score};
use qiju_core::search::{Certainty, Goal, Line, Report};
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
    /// Answer after every finished pass, and not only at the end
    #[arg(long)]
    each_depth: bool,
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

/// What each answer has.
struct Form {
    multi_pv: Option<NonZeroUsize>,
    book: Option<Book>,
}

/// Which of a position's several answers one is.
struct Pass {
    /// From 1.
    number: u32,
    /// A limit cut it short, after it had found another move.
    is_partial: bool,
}

impl Form {
    fn answer(&self, game: &GameLine, report: &Report, pass: Option<Pass>) -> Answer {
        let moves = |line: &Line| write_moves(&game.spec().layout, &line.moves);
        let mut fields = json!({
            "score": score_number(report.score()),
            "depth": report.depth,
            "exact": report.certainty == Certainty::Exact,
            "certainty": report.certainty.to_string(),
        });
        let mut text = format!(", depth {}, {}", report.depth, report.certainty);
        if let Some(Pass { number, is_partial }) = pass {
            (fields["pass"], fields["partial"]) = (number.into(), is_partial.into());
            text += if is_partial { ", and part of the next pass" } else { "" };
        }
        if self.multi_pv.is_some() {
            let entry = |line: &Line| json!({ "move": moves(line)[0], "score": score_number(line.score), "pv": moves(line) });
            fields["moves"] = report.lines.iter().filter(|line| !line.moves.is_empty()).map(entry).collect();
        }
        for line in &report.lines {
            let moves =
                if line.moves.is_empty() { "the game is over".to_owned() } else { moves(line).join(" ") };
            text += &format!("\n{:>9}  {moves}", show_score(line.score));
        }
        if let Some((words, objects)) = self.book.as_ref().map(|book| book_moves(book, game)) {
            text += &words;
            fields["book"] = objects;
        }
        Answer::new(game, report, &text, fields, Language::ENGLISH)
    }
}

pub fn run(Arguments { batch, multi_pv, each_depth, book }: Arguments) -> anyhow::Result<()> {
    let read = |path: PathBuf| book::read(&batch.start.game.variant()?, &path);
    let form = Form { multi_pv, book: book.map(read).transpose()? };
    batch.run(None, move |engine, _, tell| {
        let (game, count) = (engine.line().clone(), multi_pv.map_or(1, usize::from));
        let (is_unread, mut passes, mut favourite) = (AtomicBool::new(false), 0, None);
        engine.prepare();
        let report =
            engine.search(Goal::Best, engine.limits(), count, &|| is_unread.load(Relaxed), &mut |report| {
                if each_depth {
                    (passes, favourite) = (passes + 1, report.best());
                    is_unread.store(
                        !tell(form.answer(&game, report, Some(Pass { number: passes, is_partial: false }))),
                        Relaxed,
                    );
                }
            });
        if passes == 0 || report.best() != favourite {
            tell(form.answer(
                &game,
                &report,
                each_depth.then_some(Pass { number: passes + 1, is_partial: passes > 0 }),
            ));
        }
        Ok(())
    })
}
