//! Reviews as one self-contained web page. Its script draws the games from the data written here.

use std::collections::HashSet;

use qiju_core::game::{Cell, Layout, Move, Position, Side, Spec, UNIT, plies_to_end};
use qiju_core::language::{Language, Message, message};
use qiju_core::notation::{in_units, write_move};
use qiju_core::render::svg;
use qiju_records::Record;
use serde_json::{Value, json};

use super::scale::Grade;
use super::survey::walk;
use super::{Review, ScoredMove, Summary, Verdict, Words, for_black};

const HEAD: &str = include_str!("page.html");
const SCRIPT: &str = include_str!("page.js");

/// The page's own words, by the names that its markup and script use.
fn labels() -> [(&'static str, Message); 15] {
    [
        ("game", message!("page-game")),
        ("index", message!("page-index")),
        ("players", message!("page-players")),
        ("habits", message!("page-habits")),
        ("first", message!("page-first")),
        ("back", message!("page-back")),
        ("forward", message!("page-forward")),
        ("last", message!("page-last")),
        ("turn", message!("page-turn")),
        ("mistake", message!("page-mistake")),
        ("scores", message!("page-scores")),
        ("graph", message!("page-graph")),
        ("blackLeads", message!("page-black-leads")),
        ("whiteLeads", message!("page-white-leads")),
        ("start", message!("page-start")),
    ]
}

pub struct Page {
    words: Words,
    /// The games whose boards have been written.
    boards: HashSet<String>,
}

impl Page {
    /// Whether a file that begins with `start` is such a page.
    pub fn is_start(start: &str) -> bool {
        start.starts_with("<!doctype html>") && start.contains("<title>qiju review</title>")
    }

    /// A page, and the start of its text. Each of its other methods returns the text that comes next.
    pub fn new(language: Language) -> (Self, String) {
        let start = format!("<!doctype html>\n<html lang=\"{}\">\n{HEAD}", language.code());
        (Self { words: Words(language), boards: HashSet::new() }, start)
    }

    pub fn add(&mut self, record: &Record, review: &Review) -> String {
        let spec = record.line.spec();
        let board = self.boards.insert(spec.id.clone()).then(|| element("board", &board(spec)));
        board.unwrap_or_default()
            + &element("game", &Drawn { record, review, layout: &spec.layout, words: self.words }.game())
    }

    /// `summary` is of the games that were added, in their order.
    pub fn finish(self, summary: &Summary) -> String {
        let words = self.words;
        let habits = summary.habits(words).into_iter();
        let habits = habits.map(|(habit, lines)| json!({ "lines": lines, "occasions": habit.occasions }));
        let run = json!({
            "labels": Value::from_iter(labels().map(|(name, label)| (name, words.say(label)))),
            "grades": Grade::ALL.map(|grade| json!([grade.name(), grade.mark(), words.grade(grade)])),
            "heading": words.row(message!("review-game-columns")),
            "players": summary.player_rows(words),
            "habits": habits.collect::<Value>(),
        });
        format!("{}<script>\n{SCRIPT}</script>\n</html>\n", element("run", &run))
    }
}

/// With no `<` in it, no text can end the element or start another.
fn element(class: &str, data: &Value) -> String {
    let data = data.to_string().replace('<', "\\u003c");
    format!("<script type=\"application/json\" class=\"{class}\">{data}</script>\n")
}

fn board(spec: &Spec) -> Value {
    let sheet = svg::Sheet::new(spec);
    let cells = Side::BOTH.map(Cell::Man).into_iter().chain((2..=4).map(Cell::Stack)).chain([Cell::Closed]);
    json!({
        "game": spec.id,
        "empty": svg::draw(spec, &Position::default(), None, &[]),
        "points": spec.layout.points().map(|point| sheet.at(point)).collect::<Vec<_>>(),
        "cells": cells.map(|cell| (cell.symbol().to_string(), svg::cell(cell))).collect::<Value>(),
    })
}

/// One game as the script needs it. Points are numbered in reading order.
struct Drawn<'a> {
    record: &'a Record,
    review: &'a Review,
    layout: &'a Layout,
    words: Words,
}

impl Drawn<'_> {
    fn game(&self) -> Value {
        let Self { record, review, layout, words } = *self;
        let (about, spec, turn) = (&record.about, record.line.spec(), review.turning_point());
        let [black, white] = Side::BOTH.map(|side| words.player(record, side));
        let (result, opening) = (words.result(record), words.opening(record));
        let means = Side::BOTH.map(|side| words.mean(review.mean_loss(side))).join(" – ");
        let scores = review.verdicts.iter().map(|verdict| for_black(verdict.side, verdict.best_score));
        let moves = review.verdicts.iter().enumerate();
        json!({
            "game": spec.id,
            "title": format!("{black} – {white}"),
            "about": words.list([&words.game(spec)[..], &about.event, &about.place, &about.date, &result, opening]),
            "listed": [black, white, result, opening, means],
            "conclusions": words.clauses(&review.conclusions(layout, words)),
            "turn": turn.map(|index| index + 1),
            "rows": review.rows(record, words),
            "graph": scores.chain([review.last_score]).map(|score| review.scale.worth(score)).collect::<Value>(),
            "boards": record.line.positions().iter().map(|position| self.cells(position)).collect::<Value>(),
            "choices": review.choices.iter().map(|choices| self.choices(choices)).collect::<Value>(),
            "moves": moves.map(|(index, verdict)| self.played(index, verdict, turn == Some(index))).collect::<Value>(),
        })
    }

    fn cells(&self, position: &Position) -> String {
        self.layout.points().map(|point| position.cell(point).symbol()).collect()
    }

    fn path(&self, shown: &Move) -> Value {
        shown.path().iter().map(|&visited| self.layout.points().position(|point| point == visited)).collect()
    }

    /// Lists, since objects would double the size of the page.
    fn choices(&self, choices: &[ScoredMove]) -> Value {
        let scale = self.review.scale;
        let choice = |&ScoredMove { legal, score, is_exact }: &ScoredMove| {
            let loss = scale.loss(choices[0].score, score);
            let kind = scale.grade(loss).map_or(if loss == 0.0 { "best" } else { "fair" }, Grade::name);
            let is_short = score % UNIT == 0 || plies_to_end(score).is_some();
            let text = if is_short { self.words.score(score) } else { format!("{:+.1}", in_units(score)) };
            json!([write_move(self.layout, &legal), self.path(&legal), text, kind, u8::from(is_exact)])
        };
        choices.iter().map(choice).collect()
    }

    fn played(&self, index: usize, verdict: &Verdict, is_turn: bool) -> Value {
        let Self { review, layout, words, .. } = *self;
        let text = write_move(layout, &verdict.played);
        let played = format!("{} ({})", words.numbered(verdict, &text), words.score(verdict.played_score));
        let remark = match verdict.best == verdict.played {
            true => words.say(message!("review-best-move")),
            false => review.remark(index, is_turn, layout, words),
        };
        // The better line leaves the game before the move, and the refutation after it.
        let lines = review
            .lines(index, words)
            .zip(index..)
            .map(|((name, moves), from)| self.line(&name, from, moves));
        json!({
            "move": text,
            "said": words.labelled(&played, &remark),
            "grade": review.grade(verdict).map(Grade::name),
            "paths": [self.path(&verdict.played), self.path(&verdict.best)],
            "lines": lines.collect::<Value>(),
        })
    }

    fn line(&self, name: &str, from: usize, moves: &[Move]) -> Value {
        let game = &self.record.line;
        let steps = moves.iter().zip(walk(game.variant(), game.positions()[from], moves));
        let steps = steps
            .map(|(next, after)| json!([write_move(self.layout, next), self.path(next), self.cells(&after)]));
        json!({ "name": name, "from": from, "steps": steps.collect::<Value>() })
    }
}
