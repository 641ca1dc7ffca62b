//! The `[board]` table.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

use toml::Spanned;

use super::schema::BoardTable;
use crate::folk::board::{Board, Line};
use crate::folk::set::MAX_POINTS;
use crate::game::{Layout, MAX_GRID, Place};
use crate::game_file::places::places;
use crate::game_file::{Checked, Fault, number, require};
use crate::language::message;

pub fn read(table: &Spanned<BoardTable>) -> Checked<Board> {
    let mut sketch = Sketch::default();
    sketch.add_grid(table.get_ref())?;
    for line in &table.get_ref().lines {
        sketch.add_line(places(line)?, line.span())?;
    }
    require(!sketch.lines.is_empty(), table.span(), || message!("file-no-lines"))?;
    let layout = Layout::new((0..).zip(sketch.places.into_values()));
    let line = |line: Vec<Place>| Line::new(line.into_iter().filter_map(|at| layout.point_at(at)).collect());
    let lines = sketch.lines.into_iter().map(line).collect();
    Ok(Board::new(layout, lines))
}

/// A board whose points are not numbered yet.
#[derive(Default)]
struct Sketch {
    /// Keyed in reading order.
    places: BTreeMap<(u8, u8), Place>,
    segments: BTreeSet<[(u8, u8); 2]>,
    lines: Vec<Vec<Place>>,
}

fn reading_order(place: Place) -> (u8, u8) {
    (place.row, place.column)
}

impl Sketch {
    fn add_grid(&mut self, table: &BoardTable) -> Checked<()> {
        let Some(span) = table.width.as_ref().or(table.height.as_ref()).map(Spanned::span) else {
            return Ok(());
        };
        let width = number("width", table.width.as_ref(), 1..=MAX_GRID)?;
        let height = number("height", table.height.as_ref(), 1..=MAX_GRID)?;
        let Some((width, height)) = width.zip(height) else {
            return Err(Fault::new(span, message!("file-half-a-grid")));
        };
        let points = usize::from(width) * usize::from(height);
        require(points <= MAX_POINTS, span.clone(), || {
            message!("file-large-grid", width, height, points, max_points = MAX_POINTS)
        })?;
        for row in (0..height).filter(|_| width > 1) {
            self.add_line((0..width).map(|column| Place { column, row }).collect(), span.clone())?;
        }
        for column in (0..width).filter(|_| height > 1) {
            self.add_line((0..height).map(|row| Place { column, row }).collect(), span.clone())?;
        }
        Ok(())
    }

    fn add_line(&mut self, line: Vec<Place>, span: Range<usize>) -> Checked<()> {
        require(line.len() >= 2, span.clone(), || message!("file-short-line"))?;
        let is_ring = line.len() > 3 && line.first() == line.last();
        let mut seen = HashSet::new();
        for &place in &line[usize::from(is_ring)..] {
            require(seen.insert(place), span.clone(), || message!("file-point-twice", place))?;
            self.places.insert(reading_order(place), place);
            require(self.places.len() <= MAX_POINTS, span.clone(), || {
                message!("file-too-many-points", place, max_points = MAX_POINTS)
            })?;
        }
        for pair in line.windows(2) {
            let mut segment = [pair[0], pair[1]].map(reading_order);
            segment.sort();
            require(self.segments.insert(segment), span.clone(), || {
                let [one, other] = [pair[0], pair[1]];
                message!("file-neighbours-twice", one, other)
            })?;
        }
        self.lines.push(line);
        Ok(())
    }
}
