//! A folk game's board as text: points, the lines between them, and coordinates.

use super::canvas::{Canvas, Spot};
use crate::game::{Cell, Layout, Point, Position, Spec};

/// The characters and text lines from one place of the grid to the next.
pub const STEP: Spot = (4, 2);
const CROSSING: char = '*';
const JOINS_PER_LINE: usize = 8;

/// Ends without a newline, and has no empty line.
pub fn draw(spec: &Spec, position: &Position) -> String {
    let mut canvas = lines_of(spec, STEP);
    for point in spec.layout.points() {
        let (cell, spot) = (position.cell(point), canvas.spot(spec.layout.place(point)));
        *canvas.at(spot) = if cell == Cell::Empty { '.' } else { cell.symbol() };
    }
    let lines = canvas.rows.iter().map(|row| String::from_iter(row).trim_end().to_owned());
    lines.filter(|line| !line.is_empty()).chain(canvas.footnotes).collect::<Vec<_>>().join("\n")
}

/// The board without its points. Neighbours that no straight stroke can join are listed under it.
pub fn lines_of(spec: &Spec, step: Spot) -> Canvas {
    let layout = &spec.layout;
    let (mut canvas, mut undrawn) = (Canvas::new(layout, step), Vec::new());
    for &[one, other] in &spec.drawing.joins {
        let Some(Stroke { symbol, spots }) = stroke(&canvas, layout, one, other) else {
            undrawn.push(format!("{}-{}", layout.place(one), layout.place(other)));
            continue;
        };
        for spot in spots {
            let drawn = canvas.at(spot);
            *drawn = if *drawn == ' ' { symbol } else { CROSSING };
        }
    }
    canvas.footnotes =
        undrawn.chunks(JOINS_PER_LINE).map(|joins| format!("also joined: {}", joins.join(" "))).collect();
    canvas
}

struct Stroke {
    symbol: char,
    spots: Vec<Spot>,
}

/// The stroke between two points, if one runs along the grid without touching a third.
fn stroke(canvas: &Canvas, layout: &Layout, one: Point, other: Point) -> Option<Stroke> {
    let spot = |point| canvas.spot(layout.place(point));
    let (from, to) = (spot(one.min(other)), spot(one.max(other)));
    let (across, down) = (to.0 as isize - from.0 as isize, to.1 - from.1);
    let slant = (canvas.step.0 / canvas.step.1) as isize;
    let (symbol, steps, (right, lower)) = match across {
        _ if down == 0 => ('-', across.unsigned_abs(), (1, 0)),
        0 => ('|', down, (0, 1)),
        _ if across == slant * down as isize => ('\\', down, (slant, 1)),
        _ if across == -slant * down as isize => ('/', down, (-slant, 1)),
        _ => return None,
    };
    let spot_at = |step| (from.0.wrapping_add_signed(right * step as isize), from.1 + lower * step);
    let spots: Vec<Spot> = (1..steps).map(spot_at).collect();
    let is_clear = !layout.points().any(|point| spots.contains(&spot(point)));
    is_clear.then_some(Stroke { symbol, spots })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::folk::{Folk, built_in};
    use crate::game::Rules;
    use crate::language::Language;
    use crate::notation::parse_position;
    use crate::variant::all_games;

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
        assert_eq!(draw(game.spec(), &position), expected.join("\n"));
    }

    #[test]
    fn the_manual_shows_every_game_as_it_is() {
        let manual = include_str!("../../../../docs/games.md").replace('\r', "");
        for game in all_games() {
            assert!(
                manual.contains(&crate::render::draw(game.spec(), &game.spec().start)),
                "{}",
                game.spec().id
            );
        }
        for game in built_in() {
            let spec = game.spec();
            let board = draw(spec, &spec.start);
            assert!(!board.contains("also joined"), "{}", spec.id);
            let entry = format!(
                "### `{}`: {}, {}\n\nFooting: {}.\n\n```\n{board}\n```\n\n{}\n",
                spec.id,
                spec.name,
                spec.chinese,
                spec.footing.name(),
                spec.rules_in(Language::ENGLISH)
            );
            assert!(manual.contains(&entry), "docs/games.md should say:\n{entry}");
        }
    }
}
