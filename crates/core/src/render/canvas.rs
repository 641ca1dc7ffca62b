//! A rectangle of characters with a board's coordinates along its top and left.

use crate::game::{Layout, Place};

/// Room for the row numbers.
pub const MARGIN: usize = 4;

/// A column and a line of the canvas.
pub type Spot = (usize, usize);

pub struct Canvas {
    pub rows: Vec<Vec<char>>,
    pub footnotes: Vec<String>,
    /// From one place of the grid to the next.
    pub step: Spot,
}

impl Canvas {
    /// Blank but for the coordinates. Every place has its [`Canvas::room`].
    pub fn new(layout: &Layout, step: Spot) -> Self {
        let mut canvas = Self { rows: Vec::new(), footnotes: Vec::new(), step };
        let (right, bottom) = canvas.spot(Place { column: layout.width() - 1, row: layout.height() - 1 });
        canvas.rows = vec![vec![' '; right + 1 + canvas.room()]; bottom + 1];
        for place in (0..layout.width()).map(|column| Place { column, row: 0 }) {
            *canvas.at((canvas.spot(place).0, 0)) = place.letter();
        }
        for row in 0..layout.height() {
            for (column, digit) in format!("{:2}", row + 1).chars().enumerate() {
                *canvas.at((column, canvas.spot(Place { column: 0, row }).1)) = digit;
            }
        }
        canvas
    }

    /// The free columns on either side of a place.
    pub fn room(&self) -> usize {
        (self.step.0 - 1) / 2
    }

    pub fn spot(&self, place: Place) -> Spot {
        (MARGIN + self.step.0 * usize::from(place.column), 1 + self.step.1 * usize::from(place.row))
    }

    pub fn at(&mut self, (column, line): Spot) -> &mut char {
        &mut self.rows[line][column]
    }
}
