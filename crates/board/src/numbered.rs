//! A game as one picture, with its moves numbered on the board and listed beneath it.

use std::collections::HashMap;
use std::fmt::Write;

use qiju_core::game::{Cell, Move, Position, Side};
use qiju_core::notation::write_move;
use qiju_core::render::svg::{self, Sheet};
use qiju_core::variant::GameLine;

/// More arrows than this would hide the board.
const MOST_ARROWS: usize = 8;
const ROW_HEIGHT: f32 = 17.0;
const LETTER_WIDTH: f32 = 7.3;
const PADDING: f32 = 12.0;

struct Numbered {
    number: usize,
    side: Side,
    played: Move,
}

fn number_at([x, y]: [f32; 2], size: u8, Numbered { number, side, .. }: &Numbered) -> String {
    let ([fill, ink], radius) = (svg::colours(*side), f32::from(size) * 0.8);
    format!(
        r#"<g transform="translate({x} {y})"><circle r="{radius}" fill="{fill}"/><text y="{}" font-size="{size}" font-weight="bold" fill="{ink}">{number}</text></g>"#,
        f32::from(size) * 0.35
    )
}

/// As on a score sheet: the start, and each man in the colour that he was placed in.
fn placements(line: &GameLine, sheet: &Sheet, moves: &[Numbered]) -> String {
    let (spec, mut position, mut numbers) = (line.spec(), Position::default(), String::new());
    let last_on: HashMap<_, _> = moves.iter().map(|placed| (placed.played.path()[0], placed)).collect();
    for point in spec.layout.points() {
        let placed = last_on.get(&point);
        position.put(point, placed.map_or(line.start().cell(point), |placed| Cell::Man(placed.side)));
        numbers.extend(placed.map(|placed| number_at(sheet.at(point), 17, placed)));
    }
    svg::men(spec, sheet, &position) + &numbers
}

/// The last position, and the ways by which the last men came there.
fn journeys(line: &GameLine, sheet: &Sheet, moves: &[Numbered]) -> String {
    let (mut ways, mut numbers) = (String::new(), String::new());
    for moved in &moves[moves.len().saturating_sub(MOST_ARROWS)..] {
        let spots: Vec<_> = moved.played.path().iter().map(|&point| sheet.at(point)).collect();
        let ([x, y], [from_x, from_y]) = (spots[spots.len() - 1], spots[spots.len().saturating_sub(2)]);
        if spots.len() > 1 {
            let points: String = spots.iter().map(|[x, y]| format!("{x},{y} ")).collect();
            let angle = (y - from_y).atan2(x - from_x).to_degrees();
            let _ = write!(
                ways,
                r##"<polyline points="{points}" fill="none" stroke="#d9480f" stroke-width="4"/><path transform="translate({x} {y}) rotate({angle:.1})" d="M-16-8L0 0L-16 8z" fill="#d9480f"/>"##
            );
        }
        // Off the middle, so that a step and its return do not share a spot.
        numbers += &number_at([x + (from_x - x) * 0.42, y + (from_y - y) * 0.42], 11, moved);
    }
    ways + &svg::men(line.spec(), sheet, line.position()) + &numbers
}

/// A whole SVG document.
pub fn draw(line: &GameLine, quarter_turns: u8) -> String {
    let (spec, sheet) = (line.spec(), Sheet::turned(line.spec(), quarter_turns));
    let played = line.moves().iter().zip(line.positions()).filter(|(played, _)| !played.is_pass());
    let moves: Vec<_> = (1..)
        .zip(played)
        .map(|(number, (&played, before))| Numbered { number, side: before.turn, played })
        .collect();
    let draw_moves =
        if moves.iter().all(|moved| moved.played.is_placement()) { placements } else { journeys };
    let texts: Vec<_> = moves
        .iter()
        .map(|moved| format!("{}. {}", moved.number, write_move(&spec.layout, &moved.played)))
        .collect();
    let column_width = LETTER_WIDTH * (texts.iter().map(String::len).max().unwrap_or(0) + 1) as f32;
    let width = sheet.size[0].max(column_width + 2.0 * PADDING);
    let across = (((width - 2.0 * PADDING) / column_width) as usize).max(1);
    let (mut list, mut y) = (String::new(), sheet.size[1]);
    for row in texts.chunks(across) {
        y += ROW_HEIGHT;
        for (column, text) in row.iter().enumerate() {
            let _ = write!(
                list,
                r#"<text x="{}" y="{}">{text}</text>"#,
                PADDING + column as f32 * column_width,
                y + 4.0
            );
        }
    }
    let height = if texts.is_empty() { y } else { y + PADDING };
    let body = format!(
        r##"<rect width="{width}" height="{height}" rx="10" fill="#fbf6ea"/>{}{}<g font-family="monospace" font-size="12" text-anchor="start">{list}</g>"##,
        svg::empty_board(spec, &sheet),
        draw_moves(line, &sheet, &moves),
    );
    svg::document(spec, [width, height], &body)
}
