//! A board in colour, with the last move and the legal ones marked. The marks also show without colour.

use std::fmt::Write;

use anstyle::{Ansi256Color, Style};

use super::canvas::{Canvas, MARGIN, Spot};
use super::diagram;
use crate::game::{Cell, Family, Move, Point, Position, Score, Side, Spec, UNIT, plies_to_end};
use crate::notation::in_units;

/// Room for a bracket on either side of a disc.
const SQUARES: Spot = (3, 1);
/// Room for a score on each square, and on each point.
const WIDE_SQUARES: Spot = (5, 1);
const WIDE_POINTS: Spot = (6, 2);
const FELT: Style = Style::new().bg_color(Some(colour(28)));
const WOOD: Style = Style::new().bg_color(Some(colour(137))).fg_color(Some(colour(237)));
const BLACK: anstyle::Color = colour(16);
const WHITE: anstyle::Color = colour(231);
const LAST: anstyle::Color = colour(226);
const TAKEN: anstyle::Color = colour(160);
const LEGAL: anstyle::Color = colour(51);
const WORSE: anstyle::Color = colour(254);

const fn colour(number: u8) -> anstyle::Color {
    anstyle::Color::Ansi256(Ansi256Color(number))
}

/// What to show besides the men.
pub struct Marks<'a> {
    /// The last move, and the position before it.
    pub last: Option<(&'a Move, &'a Position)>,
    pub legal: &'a [Move],
    /// The best first. An empty point shows the best score of the moves that end on it.
    pub scores: &'a [(Move, Score)],
}

type Glyph = (char, Style);

/// A score in four characters at most, or five for a very long win.
fn brief(score: Score) -> String {
    match plies_to_end(score) {
        Some(plies) => format!("{}{plies}", if score > 0 { 'W' } else { 'L' }),
        None if in_units(score).abs() < 0.05 => " 0".to_owned(),
        None if score % UNIT != 0 && in_units(score).abs() < 9.95 => format!("{:+.1}", in_units(score)),
        None => format!("{:+.0}", in_units(score)),
    }
}

impl Marks<'_> {
    /// The glyphs that stand in place of an empty point, if a move to it has a score.
    fn score(&self, position: &Position, point: Point, ground: Style) -> Option<Vec<Glyph>> {
        let &(_, score) = self.scores.iter().find(|(scored, _)| scored.path().last() == Some(&point))?;
        let is_best = score == self.scores[0].1;
        let style = if is_best { ground.fg_color(Some(LEGAL)).bold() } else { ground.fg_color(Some(WORSE)) };
        position
            .cell(point)
            .owner()
            .is_none()
            .then(|| brief(score).chars().map(|drawn| (drawn, style)).collect())
    }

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
    let is_wide = !marks.scores.is_empty();
    let (canvas, ground) = match spec.family {
        Family::Othello => (Canvas::new(&spec.layout, if is_wide { WIDE_SQUARES } else { SQUARES }), FELT),
        Family::Folk => (diagram::lines_of(spec, if is_wide { WIDE_POINTS } else { diagram::STEP }), WOOD),
    };
    let room = canvas.room();
    // Othello's felt lies only under its squares.
    let glyph = |line: usize, (column, &drawn): (usize, &char)| {
        let is_board = spec.family == Family::Folk && line > 0 && column >= MARGIN - room;
        (drawn, if is_board { ground } else { Style::new() })
    };
    let row = |(line, row): (usize, &Vec<char>)| row.iter().enumerate().map(|at| glyph(line, at)).collect();
    let mut rows: Vec<Vec<Glyph>> = canvas.rows.iter().enumerate().map(row).collect();
    for point in spec.layout.points() {
        let (column, line) = canvas.spot(spec.layout.place(point));
        let around = &mut rows[line][column - room..=column + room];
        around.iter_mut().for_each(|drawn| drawn.1 = ground);
        let glyphs = match marks.score(position, point, ground) {
            Some(score) => {
                // A line of the board would read as a minus.
                around.fill((' ', ground));
                score.into_iter().map(Some).collect()
            }
            None => marks.glyphs(position, point, ground).to_vec(),
        };
        for (drawn, glyph) in
            around[room.saturating_sub((glyphs.len() - 1).max(2) / 2)..].iter_mut().zip(glyphs)
        {
            *drawn = glyph.unwrap_or(*drawn);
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
