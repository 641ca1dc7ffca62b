//! Reviews as one self-contained web page. Its script draws the games from the data written here.

use std::collections::HashSet;
use std::io;
use std::path::Path;

use serde_json::{Value, json};

use super::scale::Grade;
use super::survey::walk;
use super::{Review, ScoredMove, Summary, Verdict, Words, for_black};
use crate::game::{Cell, Language, Layout, Move, Position, Side, Spec, UNIT, plies_to_end};
use crate::notation::{in_units, write_move};
use crate::record::Record;
use crate::render::svg;
use crate::store::{Existing, Output};

const HEAD: &str = include_str!("page.html");
const SCRIPT: &str = include_str!("page.js");

/// The page's own words, by the names that its markup and script use.
const LABELS: [(&str, [&str; 2]); 15] = [
    ("game", ["game", "对局"]),
    ("index", ["Games", "对局目录"]),
    ("players", ["Players", "棋手"]),
    ("habits", ["Mistakes made again and again", "一再出错的局面"]),
    ("first", ["first position", "起始局面"]),
    ("back", ["one move back", "后退一步"]),
    ("forward", ["one move forward", "前进一步"]),
    ("last", ["last position", "最后局面"]),
    ("turn", ["turning point", "转折点"]),
    ("mistake", ["next mistake", "下一处失误"]),
    ("scores", ["scores", "分数"]),
    ("graph", ["Black's score after each move", "每步之后黑方的分数"]),
    ("blackLeads", ["Black leads", "黑方领先"]),
    ("whiteLeads", ["White leads", "白方领先"]),
    (
        "start",
        [
            "The start. Scores are for the side to move, and in italics are estimates. The next move is framed. \
             A red dot marks the last one, and a blue ring a better one.",
            "起始局面。分数属于行棋方，斜体为估计值。带框的是实战的下一步；红点是上一步，蓝圈是更好的走法。",
        ],
    ),
];

pub struct Page {
    output: Output,
    words: Words,
    /// The games whose boards have been written.
    boards: HashSet<String>,
}

impl Page {
    /// Whether a file that begins with `start` is such a page.
    pub fn is_start(start: &str) -> bool {
        start.starts_with("<!doctype html>") && start.contains("<title>qiju review</title>")
    }

    pub fn create(path: &Path, language: Language) -> io::Result<Self> {
        let (mut output, words) = (Output::create(path, Existing::Replace)?, Words(language));
        output.write(&format!("<!doctype html>\n<html lang=\"{}\">\n{HEAD}", words.pick("en", "zh")))?;
        Ok(Self { output, words, boards: HashSet::new() })
    }

    pub fn add(&mut self, record: &Record, review: &Review) -> io::Result<()> {
        let spec = record.line.spec();
        if self.boards.insert(spec.id.clone()) {
            self.write("board", &board(spec))?;
        }
        self.write("game", &Drawn { record, review, layout: &spec.layout, words: self.words }.game())
    }

    /// With no `<` in it, no text can end the element or start another.
    fn write(&mut self, class: &str, data: &Value) -> io::Result<()> {
        let data = data.to_string().replace('<', "\\u003c");
        self.output.write(&format!("<script type=\"application/json\" class=\"{class}\">{data}</script>\n"))
    }

    /// `summary` is of the games that were added, in their order.
    pub fn finish(mut self, summary: &Summary) -> io::Result<()> {
        let words = self.words;
        let habits = summary.habits(words).into_iter();
        let habits = habits.map(|(habit, lines)| json!({ "lines": lines, "occasions": habit.occasions }));
        let run = json!({
            "labels": Value::from_iter(LABELS.map(|(name, [english, chinese])| (name, words.pick(english, chinese)))),
            "grades": Grade::ALL.map(|grade| [grade.name(), grade.mark(), words.grade(grade)]),
            "heading": words.row(
                ["", "black", "white", "result", "opening", "losses"],
                ["", "黑方", "白方", "结果", "开局", "平均损失"],
            ),
            "players": summary.player_rows(words),
            "habits": habits.collect::<Value>(),
        });
        self.write("run", &run)?;
        self.output.write(&format!("<script>\n{SCRIPT}</script>\n</html>\n"))?;
        self.output.finish()
    }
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
            "about": words.list([words.game(spec), &about.event, &about.place, &about.date, &result, opening]),
            "listed": [black, white, &result, opening, &means],
            "conclusions": review.conclusions(layout, words).join(words.pick("; ", "；")),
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
            true => words.pick("the best move", "最佳走法").to_owned(),
            false => review.remark(index, is_turn, layout, words),
        };
        // The better line leaves the game before the move, and the refutation after it.
        let lines =
            review.lines(index, words).zip(index..).map(|((name, moves), from)| self.line(name, from, moves));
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
