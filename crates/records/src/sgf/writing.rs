use std::fmt::Write;

use qiju_core::game::{Layout, Point, Side};
use qiju_core::notation::{write_move, write_position};

use super::syntax::escape;
use super::{MARGIN, POSITION, RULES, SECONDS};
use crate::date::Date;
use crate::games::{board_of, is_built_in_othello, rules_of};
use crate::lost::Lost;
use crate::{About, Cause, Format, Note, Record};

const MOVES_PER_LINE: usize = 10;

fn put(text: &mut String, name: &str, value: &str) {
    if !value.is_empty() {
        let _ = write!(text, "{name}[{}]", escape(value));
    }
}

fn put_number(text: &mut String, name: &str, number: Option<f64>) {
    if let Some(number) = number {
        let _ = write!(text, "{name}[{number}]");
    }
}

fn letters(layout: &Layout, point: Point) -> String {
    let place = layout.place(point);
    String::from_iter([place.letter(), char::from(b'a' + place.row)])
}

pub fn write(record: &Record, lost: &mut Lost) -> String {
    let (line, layout) = (&record.line, &record.line.spec().layout);
    let is_plain = is_built_in_othello(line.variant())
        && board_of(line.variant()).is_some_and(|board| board.shape.cut == 0 && !board.is_anti);
    let mut text = root(record, is_plain, lost);
    for (index, (side, played, note)) in record.moves().enumerate() {
        // Quarry has no passes: the same colour moves again.
        if is_plain && played.is_pass() && index + 1 < line.moves().len() {
            lost.note_if(*note != Note::default(), "notes on passes");
            continue;
        }
        let played = match played.path() {
            [] => String::new(),
            &[point] if is_plain => letters(layout, point),
            _ => write_move(layout, played),
        };
        let starts_line = index % MOVES_PER_LINE == 0 || !note.comment.is_empty();
        let _ = write!(text, "{};{}[{played}]", if starts_line { "\n" } else { "" }, side.initial());
        put_number(
            &mut text,
            "V",
            note.score.map(|score| if side == Side::Black { score } else { 0.0 - score }),
        );
        put_number(&mut text, SECONDS, note.seconds);
        put(&mut text, "C", &note.comment);
    }
    text + ")\n"
}

/// SGF has dates of one form only, and lists of them such as `1996-05-06,07`.
fn date(about: &About, lost: &mut Lost) -> String {
    let is_list = about.date.split_once(',').is_some_and(|(first, rest)| {
        Date::parse(first).is_some_and(|date| date.to_string() == first)
            && rest.bytes().all(|byte| byte.is_ascii_digit() || b"-,".contains(&byte))
    });
    if is_list {
        about.date.clone()
    } else {
        lost.date_of(about).map(|date| date.to_string()).unwrap_or_default()
    }
}

fn root(record: &Record, is_plain: bool, lost: &mut Lost) -> String {
    let (about, spec, start) = (&record.about, record.line.spec(), record.line.start());
    // `GM[Othello]` would make it GGF.
    let game = if is_plain || spec.id.eq_ignore_ascii_case("othello") { "2" } else { &spec.id };
    let mut text = format!("(;GM[{game}]FF[4]CA[UTF-8]AP[qiju:{}]", env!("CARGO_PKG_VERSION"));
    if is_plain {
        let _ = write!(text, "SZ[{}]", spec.layout.size());
        for side in Side::BOTH.into_iter().filter(|&side| start.count(side) > 0) {
            let discs = spec.layout.points().filter(|&point| start.cell(point).owner() == Some(side));
            let discs: Vec<_> = discs.map(|point| letters(&spec.layout, point)).collect();
            let _ = write!(text, "A{}[{}]", side.initial(), discs.join("]["));
        }
        let _ = write!(text, "PL[{}]", start.turn.initial());
    }
    put(&mut text, RULES, &rules_of(record.line.variant()));
    if *start != spec.start && (!is_plain || start.filled() == 0 || start.closed != 0) {
        put(&mut text, POSITION, &write_position(spec, start));
    }
    let names = ["PB", "PW", "BR", "WR", "EV", "PC", "DT"];
    let date = date(about, lost);
    let values = about.players.iter().chain(&about.ratings).chain([&about.event, &about.place, &date]);
    names.iter().zip(values).for_each(|(name, value)| put(&mut text, name, value));
    put_number(&mut text, "KM", about.komi);
    let extras = lost.extras_for(Format::Sgf, about);
    if let Some(result) = record.result().filter(|_| extras.iter().all(|extra| extra.name != "RE")) {
        put(&mut text, "RE", &result.to_string());
        put_number(&mut text, MARGIN, result.margin.filter(|_| result.cause != Cause::Play));
    }
    for extra in extras {
        let values: Vec<_> = extra.values.iter().map(|value| escape(value)).collect();
        let _ = write!(text, "{}[{}]", extra.name, values.join("]["));
    }
    put(&mut text, "C", &about.comment);
    text
}
