//! Boards drawn for people.

mod canvas;
mod diagram;
mod grid;
pub mod prose;
pub mod svg;
pub mod terminal;

use crate::game::{Family, Position, Spec};

/// The board as plain text, with coordinates and without empty lines.
pub fn draw(spec: &Spec, position: &Position) -> String {
    match spec.family {
        Family::Othello => grid::draw(&spec.layout, position),
        Family::Folk => diagram::draw(spec, position),
    }
}
