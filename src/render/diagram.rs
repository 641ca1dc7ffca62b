//! A folk game's board as text: points, the lines between them, and coordinates.

use crate::folk::{Folk, Line};
use crate::game::{Cell, Layout, Place, Point, Position, Rules};

/// The characters and text lines from one place of the grid to the next.
const ACROSS: usize = 4;
const DOWN: usize = 2;
/// Room for the row numbers.
const MARGIN: usize = 4;
const CROSSING: char = '*';
const JOINS_PER_LINE: usize = 8;

/// Ends without a newline, and has no empty line. Neighbours that no straight stroke can join are
/// listed under the board.
pub fn draw(game: &Folk, position: &Position) -> String {
    let layout = &game.spec().layout;
    let mut canvas = Canvas::new(layout);
    let mut undrawn = Vec::new();
    for [one, other] in game.board().lines().iter().flat_map(Line::runs) {
        match stroke(layout, one, other) {
            Some(stroke) => canvas.draw(&stroke),
            None => undrawn.push(format!("{}-{}", layout.place(one), layout.place(other))),
        }
    }
    for point in layout.points() {
        let cell = position.cell(point);
        *canvas.at(spot(layout.place(point))) = if cell == Cell::Empty { '.' } else { cell.symbol() };
    }
    let joins = undrawn.chunks(JOINS_PER_LINE).map(|joins| format!("also joined: {}", joins.join(" ")));
    canvas.lines().chain(joins).collect::<Vec<_>>().join("\n")
}

/// A column and a line of the canvas.
type Spot = (usize, usize);

fn spot(place: Place) -> Spot {
    (MARGIN + ACROSS * usize::from(place.column), 1 + DOWN * usize::from(place.row))
}

struct Stroke {
    symbol: char,
    spots: Vec<Spot>,
}

/// The stroke between two points, if one runs along the grid without touching a third.
fn stroke(layout: &Layout, one: Point, other: Point) -> Option<Stroke> {
    let (from, to) = (spot(layout.place(one.min(other))), spot(layout.place(one.max(other))));
    let (across, down) = (to.0 as isize - from.0 as isize, to.1 - from.1);
    let slant = (ACROSS / DOWN) as isize;
    let (symbol, steps, (right, lower)) = match across {
        _ if down == 0 => ('-', across.unsigned_abs(), (1, 0)),
        0 => ('|', down, (0, 1)),
        _ if across == slant * down as isize => ('\\', down, (slant, 1)),
        _ if across == -slant * down as isize => ('/', down, (-slant, 1)),
        _ => return None,
    };
    let spot_at = |step| (from.0.wrapping_add_signed(right * step as isize), from.1 + lower * step);
    let spots: Vec<Spot> = (1..steps).map(spot_at).collect();
    let is_clear = !layout.points().any(|point| spots.contains(&spot(layout.place(point))));
    is_clear.then_some(Stroke { symbol, spots })
}

struct Canvas(Vec<Vec<char>>);

impl Canvas {
    /// Blank but for the coordinates.
    fn new(layout: &Layout) -> Self {
        let (right, bottom) = spot(Place { column: layout.width() - 1, row: layout.height() - 1 });
        let mut canvas = Self(vec![vec![' '; right + 1]; bottom + 1]);
        for column in 0..layout.width() {
            *canvas.at((spot(Place { column, row: 0 }).0, 0)) = char::from(b'a' + column);
        }
        for row in 0..layout.height() {
            for (column, digit) in format!("{:2}", row + 1).chars().enumerate() {
                *canvas.at((column, spot(Place { column: 0, row }).1)) = digit;
            }
        }
        canvas
    }

    fn at(&mut self, (column, line): Spot) -> &mut char {
        &mut self.0[line][column]
    }

    fn draw(&mut self, stroke: &Stroke) {
        for &spot in &stroke.spots {
            let drawn = self.at(spot);
            *drawn = if *drawn == ' ' { stroke.symbol } else { CROSSING };
        }
    }

    fn lines(&self) -> impl Iterator<Item = String> {
        self.0
            .iter()
            .map(|line| String::from_iter(line).trim_end().to_owned())
            .filter(|line| !line.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::all_games;
    use crate::folk::built_in;
    use crate::notation::parse_position;

    #[test]
    fn a_users_board_shows_crossings_and_lists_what_it_cannot_draw() {
        let text = r#"
            id = "odd"
            board.lines = ["a1..c1", "a1 b2", "b1 a2", "a1 c1", "a2 c3"]
            both = { hand = 2, captures = ["between"], pressing = true }"#;
        let game = Folk::from_toml(text).unwrap();
        let position = parse_position(game.spec(), "X+-/-O/- O 1 0").unwrap();
        let expected = [
            "    a   b   c",
            " 1  X---+---.",
            "      *",
            " 2  .   O",
            " 3          .",
            "also joined: a1-c1 a2-c3",
        ];
        assert_eq!(draw(&game, &position), expected.join("\n"));
    }

    #[test]
    fn the_manual_shows_every_game_as_it_is() {
        let manual = include_str!("../../docs/games.md").replace('\r', "");
        for game in all_games() {
            assert!(manual.contains(&game.draw(&game.spec().start)), "{}", game.spec().id);
        }
        for game in built_in() {
            let spec = game.spec();
            let board = draw(&game, &spec.start);
            assert!(!board.contains("also joined"), "{}", spec.id);
            let entry = format!(
                "### `{}`: {}, {}\n\nFooting: {}.\n\n```\n{board}\n```\n\n{}\n",
                spec.id,
                spec.name,
                spec.chinese,
                spec.footing.name(),
                spec.rules
            );
            assert!(manual.contains(&entry), "docs/games.md should say:\n{entry}");
        }
    }
}
