use std::sync::Arc;

use qiju_core::game::{Cell, Family, Layout, Move, Place, Point, Position, Side};
use qiju_core::notation::{Clicks, excerpt, parse_move, parse_side};
use qiju_core::variant::{GameLine, Variant};

use super::syntax::{Node, Property, main_line, unescape};
use super::{MARGIN, POSITION, RULES, SECONDS};
use crate::games::{Games, check_rules};
use crate::{Error, Extra, Flaw, Format, Record, finite, one_line};

const SETUP: [(&str, Cell); 3] =
    [("AB", Cell::Man(Side::Black)), ("AW", Cell::Man(Side::White)), ("AE", Cell::Empty)];

fn value<'a>(nodes: &[Node<'a>], name: &str) -> Option<&'a str> {
    nodes.iter().flatten().find(|property| property.name == name).map(|property| property.values[0])
}

fn mover(property: &Property) -> Option<Side> {
    match &*property.name {
        "B" => Some(Side::Black),
        "W" => Some(Side::White),
        _ => None,
    }
}

pub fn read<'a>(tree: &'a str, games: &mut Games) -> Result<Record, Flaw<'a>> {
    let (nodes, has_variations) = main_line(tree)?;
    let first_move = nodes.iter().position(|node| node.iter().any(|property| mover(property).is_some()));
    // The root may hold the first move too.
    let head = &nodes[..first_move.unwrap_or(nodes.len()).max(1)];
    let is_gogui = value(head, "AP").is_some_and(|name| name.to_lowercase().starts_with("gogui"));
    let variant = variant(head, is_gogui, games).map_err(|cause| Flaw::at(tree, cause))?;
    let start = start(&variant, head, nodes.iter().flatten().find_map(mover))?;
    let mut record = Record::new(GameLine::starting_at(variant, start));
    let mut clicks = is_gogui.then(Clicks::default);
    record.about.unread.extend(has_variations.then(|| "variations".to_owned()));
    for (index, node) in nodes.iter().enumerate() {
        for (side, text) in node.iter().filter_map(|property| Some((mover(property)?, property.values[0]))) {
            play(&mut record, clicks.as_mut(), side, text.trim()).map_err(|cause| Flaw::at(text, cause))?;
        }
        for property in node.iter().filter(|property| mover(property).is_none()) {
            if index < head.len() {
                describe(&mut record, property);
            } else if SETUP.iter().any(|(name, _)| *name == property.name) {
                return Err(Flaw::at(property.values[0], Error::LateSetUp));
            } else {
                annotate(&mut record, property);
            }
        }
    }
    if let Some(result) = &mut record.about.result {
        result.margin = result.margin.or(value(head, MARGIN).and_then(finite));
    }
    if value(&nodes, "RE").is_some_and(|result| !result.contains('+')) {
        record.complete_result();
    }
    Ok(record)
}

fn variant(head: &[Node], is_gogui: bool, games: &mut Games) -> Result<Arc<Variant>, Error> {
    let size = value(head, "SZ").map(str::trim);
    let has_own_rules = value(head, RULES).is_some();
    let variant = match value(head, "GM").map(|name| name.trim().to_lowercase()).as_deref() {
        Some("2") if has_own_rules => games.named("othello")?,
        Some("reversi") if has_own_rules => games.named("reversi")?,
        Some("2" | "othello" | "reversi") => return games.othello(size.unwrap_or("8"), false),
        // GoGui calls every game Go.
        Some("1") if is_gogui => games.chosen().clone(),
        None => games.chosen().clone(),
        Some(number) if number.parse::<u32>().is_ok() => {
            return Err(Error::ForeignGame(format!("GM[{number}]")));
        }
        Some(_) => games.named(&unescape(value(head, "GM").unwrap_or_default()))?,
    };
    let spec = variant.spec();
    if size.is_some_and(|size| size != spec.layout.size().to_string()) {
        return Err(Error::OtherBoard(spec.id.clone()));
    }
    check_rules(spec, value(head, RULES))?;
    Ok(variant)
}

/// SGF's own name for a place: its column and its row as letters.
fn place(text: &str) -> Option<Place> {
    match *text.as_bytes() {
        [column @ b'a'..=b'z', row @ b'a'..=b'z'] => Some(Place { column: column - b'a', row: row - b'a' }),
        _ => None,
    }
}

/// One point, a rectangle such as `dd:ee`, or a square such as `d4`, as Edax writes it.
fn points(layout: &Layout, text: &str) -> Option<Vec<Point>> {
    if text.ends_with(|c: char| c.is_ascii_digit()) {
        return parse_move(layout, text).ok().filter(Move::is_placement).map(|square| square.path().to_vec());
    }
    let (first, last) = text.split_once(':').unwrap_or((text, text));
    let (first, last) = (place(first)?, place(last)?);
    let row = |row| (first.column..=last.column).map(move |column| layout.point_at(Place { column, row }));
    (first.row..=last.row).flat_map(row).collect()
}

fn start<'a>(variant: &Variant, head: &[Node<'a>], first_mover: Option<Side>) -> Result<Position, Flaw<'a>> {
    let spec = variant.spec();
    if let Some(text) = value(head, POSITION) {
        return variant
            .parse_position(&unescape(text))
            .map_err(|error| Flaw::at(text, Error::from(error).at(POSITION)));
    }
    // A set-up includes the four first discs, so it starts from an empty board.
    let is_set_up = value(head, "AB").or(value(head, "AW")).is_some();
    let mut start = if is_set_up { Position::default() } else { spec.start };
    for property in head.iter().flatten() {
        let Some((name, cell)) = SETUP.into_iter().find(|(name, _)| *name == property.name) else { continue };
        for &text in &property.values {
            let listed = points(&spec.layout, text.trim()).filter(|_| spec.family == Family::Othello);
            for point in
                listed.ok_or_else(|| Flaw::at(text, Error::expected("an Othello square", text).at(name)))?
            {
                start.men = start.men.map(|men| men & !(1 << point));
                start.put(point, cell);
            }
        }
    }
    let named =
        value(head, "PL").and_then(|side| parse_side(side.trim())).filter(|_| spec.family == Family::Othello);
    Ok(Position { turn: named.or(first_mover.filter(|_| is_set_up)).unwrap_or(spec.start.turn), ..start })
}

/// With `clicks`, the record is GoGui's: its rows count from the bottom, and each node is one click.
fn play(record: &mut Record, clicks: Option<&mut Clicks>, side: Side, text: &str) -> Result<(), Error> {
    let variant = record.line.variant().clone();
    let (layout, number) = (&variant.spec().layout, record.line.next_number());
    let off_board = || Error::OffBoard(text.to_owned()).in_move(number);
    let played = match (text, place(text)) {
        ("" | "tt" | "pa" | "--", _) => Move::PASS,
        (_, Some(Place { column, row })) => {
            let row = if clicks.is_some() {
                layout.size().checked_sub(row + 1).ok_or_else(off_board)?
            } else {
                row
            };
            Move::new(&[layout.point_at(Place { column, row }).ok_or_else(off_board)?], None)
        }
        _ => parse_move(layout, text).map_err(|error| Error::from(error).in_move(number))?,
    };
    match (clicks, played.path()) {
        (Some(_), []) if side != record.line.position().turn => Ok(()),
        (Some(clicks), &[point]) if side == record.line.position().turn => {
            let legal = record.line.legal_moves();
            if !clicks.choices(&legal).contains(&point) {
                return Err(Error::IllegalClick(side, layout.place(point)).in_move(number));
            }
            clicks.add(point, &legal).map_or(Ok(()), |whole| record.play(side, whole))
        }
        _ => record.play(side, played),
    }
}

fn describe(record: &mut Record, Property { name, values }: &Property) {
    let text = unescape(values[0]);
    if name == "RE" {
        record.set_result(&text);
    }
    let about = &mut record.about;
    match &**name {
        "GM" | "FF" | "CA" | "AP" | "ST" | "SZ" | "AB" | "AW" | "AE" | "PL" | POSITION | RULES | MARGIN => {}
        "PB" => about.players[0] = one_line(&text),
        "PW" => about.players[1] = one_line(&text),
        "BR" => about.ratings[0] = one_line(&text),
        "WR" => about.ratings[1] = one_line(&text),
        "EV" => about.event = one_line(&text),
        "PC" => about.place = one_line(&text),
        "DT" => about.date = one_line(&text),
        "C" => about.comment += &text,
        "KM" if finite(&text).is_some() => about.komi = finite(&text).filter(|&komi| komi != 0.0),
        "RE" if about.result.is_some() || matches!(text.trim(), "?" | "") => {}
        _ => about.extras.push(Extra {
            format: Format::Sgf,
            name: name.to_string(),
            values: values.iter().map(|value| unescape(value)).collect(),
        }),
    }
}

/// A property that comes with a move, or after it.
fn annotate(record: &mut Record, property: &Property) {
    let (text, is_blacks) = (property.values[0], record.line.position().turn == Side::White);
    match (&*property.name, record.last_note()) {
        ("C", Some(note)) => note.comment += &unescape(text),
        ("V", Some(note)) => {
            note.score = finite(text).map(|black| if is_blacks { black } else { 0.0 - black })
        }
        (SECONDS, Some(note)) => note.seconds = finite(text).filter(|&seconds| seconds >= 0.0),
        ("RE", _) => describe(record, property),
        ("PL", _) => {}
        (name, _) => drop(record.about.unread.insert(format!("SGF's {} on moves", excerpt(name)))),
    }
}
