//! A board in parts, for a page that puts them together. It numbers the points in reading order.

use serde_json::{Value, json};

use super::{Sheet, cell, empty_board};
use crate::game::{Cell, Family, Layout, Point, Position, Side, Spec};

/// The empty board, the places and names of its points, and the picture of each symbol of [`symbols`].
pub fn parts(spec: &Spec, quarter_turns: u8) -> Value {
    let sheet = Sheet::turned(spec, quarter_turns);
    let cells = Side::BOTH.map(Cell::Man).into_iter().chain((2..=4).map(Cell::Stack)).chain([Cell::Closed]);
    json!({
        "size": sheet.size,
        "empty": empty_board(spec, &sheet),
        "hasSquares": spec.family == Family::Othello,
        "points": spec.layout.points().map(|point| sheet.at(point)).collect::<Vec<_>>(),
        "names": spec.layout.points().map(|point| spec.layout.place(point).to_string()).collect::<Value>(),
        "cells": cells.map(|drawn| (drawn.symbol().to_string(), cell(spec, drawn))).collect::<Value>(),
    })
}

/// What stands on each point.
pub fn symbols(layout: &Layout, position: &Position) -> String {
    layout.points().map(|point| position.cell(point).symbol()).collect()
}

pub fn numbers(layout: &Layout, points: &[Point]) -> Value {
    points.iter().map(|&wanted| layout.points().position(|point| point == wanted)).collect()
}
