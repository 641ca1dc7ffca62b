//! Reviews as one self-contained web page. Its script draws the games from the data written here.

use std::collections::HashSet;
use std::io;
use std::path::Path;

use serde_json::{Value, json};

use super::{Review, Verdict, for_black};
use crate::game::{Cell, Move, Position, Side, Spec};
use crate::notation::write_score;
use crate::record::Record;
use crate::render::svg;
use crate::store::Output;

const HEAD: &str = include_str!("page.html");
const SCRIPT: &str = include_str!("page.js");

pub struct Page {
    output: Output,
    /// The games whose boards have been written.
    boards: HashSet<String>,
}

impl Page {
    pub fn create(path: &Path) -> io::Result<Self> {
        let mut output = Output::create(path)?;
        output.write(HEAD)?;
        Ok(Self { output, boards: HashSet::new() })
    }

    pub fn add(&mut self, record: &Record, review: &Review) -> io::Result<()> {
        let spec = record.line.spec();
        if self.boards.insert(spec.id.clone()) {
            self.write("board", &board(spec))?;
        }
        self.write("game", &game(record, review))
    }

    /// With no `<` in it, no text can end the element or start another.
    fn write(&mut self, class: &str, data: &Value) -> io::Result<()> {
        let data = data.to_string().replace('<', "\\u003c");
        self.output.write(&format!("<script type=\"application/json\" class=\"{class}\">{data}</script>\n"))
    }

    pub fn finish(mut self) -> io::Result<()> {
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

fn game(record: &Record, review: &Review) -> Value {
    let layout = &record.line.spec().layout;
    let cells =
        |position: &Position| layout.points().map(|point| position.cell(point).symbol()).collect::<String>();
    let path = |shown: &Move| {
        shown
            .path()
            .iter()
            .map(|&visited| layout.points().position(|point| point == visited))
            .collect::<Vec<_>>()
    };
    let drawn = |verdict: &Verdict| {
        json!({
            "paths": [path(&verdict.played), path(&verdict.best)],
            "scores": [write_score(verdict.played_score), write_score(verdict.best_score)],
        })
    };
    let scores = review.verdicts.iter().map(|verdict| for_black(verdict.side, verdict.best_score));
    let mut data = review.json(record);
    data["players"] = json!(Side::BOTH.map(|side| record.player(side)));
    data["event"] = json!([&record.about.event, &record.about.place, &record.about.date]);
    data["boards"] = record.line.positions().iter().map(cells).collect();
    data["graph"] = scores.chain([review.last_score]).map(|score| review.worth(score)).collect();
    data["drawn"] = review.verdicts.iter().map(drawn).collect();
    data
}
