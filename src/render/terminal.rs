//! A board in colour, with the last move and the legal ones marked. The marks also show without colour.

use std::fmt::Write;

use anstyle::{Ansi256Color, Style};

use super::canvas::{Canvas, MARGIN, Spot};
use super::diagram;
use crate::game::{Cell, Family, Move, Point, Position, Side, Spec};

/// Room for a bracket on either side of a disc.
const SQUARES: Spot = (3, 1);
const FELT: Style = Style::new().bg_color(Some(colour(28)));
const WOOD: Style = Style::new().bg_color(Some(colour(137))).fg_color(Some(colour(237)));
const BLACK: anstyle::Color = colour(16);
const WHITE: anstyle::Color = colour(231);
const LAST: anstyle::Color = colour(226);
const TAKEN: anstyle::Color = colour(160);
const LEGAL: anstyle::Color = colour(51);

const fn colour(number: u8) -> anstyle::Color {
    anstyle::Color::Ansi256(Ansi256Color(number))
}

/// What to show besides the men.
pub struct Marks<'a> {
    /// The last move, and the position before it.
    pub last: Option<(&'a Move, &'a Position)>,
    pub legal: &'a [Move],
}

type Glyph = (char, Style);

impl Marks<'_> {
    /// A point's own character and those on either side, where they are marked.
    fn glyphs(&self, position: &Position, point: Point, ground: Style) -> [Option<Glyph>; 3] {
        let (cell, ink) = (position.cell(point), |ink| ground.fg_color(Some(ink)).bold());
        let is_target = self.legal.iter().any(|legal| legal.path().last() == Some(&point));
        let own = match cell.owner() {
            Some(Side::Black) => (cell.symbol(), ink(BLACK)),
            Some(Side::White) => (cell.symbol(), ink(WHITE)),
            None if is_target => ('*', ink(LEGAL)),
            None if cell == Cell::Closed => (cell.symbol(), ink(TAKEN)),
            None => ('.', ground),
        };
        let brackets = self.last.and_then(|(last, before)| match before.cell(point) {
            was if was.owner() == Some(!before.turn) && was != cell => Some((['(', ')'], ink(TAKEN))),
            _ => last.path().contains(&point).then(|| (['[', ']'], ink(LAST))),
        });
        let side = |which: usize| brackets.map(|(pair, style): ([char; 2], Style)| (pair[which], style));
        [side(0), Some(own), side(1)]
    }
}

/// The styles are ANSI escapes, which `anstream` leaves out where they are unwanted.
pub fn draw(spec: &Spec, position: &Position, marks: &Marks) -> String {
    let (canvas, ground) = match spec.family {
        Family::Othello => (Canvas::new(&spec.layout, SQUARES), FELT),
        Family::Folk => (diagram::lines_of(spec), WOOD),
    };
    // Othello's felt lies only under its squares.
    let glyph = |line: usize, (column, &drawn): (usize, &char)| {
        let is_board = spec.family == Family::Folk && line > 0 && column >= MARGIN - 1;
        (drawn, if is_board { ground } else { Style::new() })
    };
    let row = |(line, row): (usize, &Vec<char>)| row.iter().enumerate().map(|at| glyph(line, at)).collect();
    let mut rows: Vec<Vec<Glyph>> = canvas.rows.iter().enumerate().map(row).collect();
    for point in spec.layout.points() {
        let (column, line) = canvas.spot(spec.layout.place(point));
        for (drawn, glyph) in rows[line][column - 1..].iter_mut().zip(marks.glyphs(position, point, ground)) {
            *drawn = glyph.unwrap_or((drawn.0, ground));
        }
    }
    rows.iter().map(|row| styled(row)).chain(canvas.footnotes).collect::<Vec<_>>().join("\n")
}

fn styled(row: &[Glyph]) -> String {
    let mut text = String::new();
    for run in row.chunk_by(|one, other| one.1 == other.1) {
        let (style, characters) = (run[0].1, String::from_iter(run.iter().map(|glyph| glyph.0)));
        let _ = write!(text, "{style}{characters}{style:#}");
    }
    text
}
