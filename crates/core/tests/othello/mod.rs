//! Boards of many shapes, and positions on them.

mod files;
mod plain;
mod properties;
mod search;

use plain::Plain;
use qiju_core::game::{Cell, Place, Position, Side, Spec};
use qiju_core::variant::Variant;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

fn file(board: &str, keys: &str) -> String {
    format!("id = \"shape\"\nfamily = \"othello\"\nboard = \"\"\"\n{board}\n\"\"\"\n{keys}")
}

fn draw(width: usize, height: usize, mut is_square: impl FnMut(usize, usize) -> bool) -> Vec<Vec<char>> {
    (0..height)
        .map(|row| (0..width).map(|column| if is_square(row, column) { '-' } else { '#' }).collect())
        .collect()
}

fn rectangle(width: usize, height: usize) -> Vec<Vec<char>> {
    draw(width, height, |_, _| true)
}

fn diamond() -> Vec<Vec<char>> {
    draw(15, 15, |row, column| row.abs_diff(7) + column.abs_diff(7) <= 7)
}

fn cross() -> Vec<Vec<char>> {
    draw(11, 13, |row, column| row.abs_diff(6) <= 2 || column.abs_diff(5) <= 3)
}

/// The game on these squares, from the first start that has a move.
fn game_on(rows: &[Vec<char>], fewer_win: bool) -> Option<(Variant, Plain)> {
    let empty = Plain { rows: rows.to_vec(), turn: 'X', fewer_win };
    let mut starts =
        empty.all("-").into_iter().flat_map(|at| [(at, (at.0, at.1 + 1)), (at, (at.0 + 1, at.1))]);
    let start = starts.find_map(|(black, white)| {
        let mut start = empty.clone();
        start.rows[black.0][black.1] = 'X';
        *start.rows.get_mut(white.0)?.get_mut(white.1).filter(|square| **square == '-')? = 'O';
        (!start.moves().is_empty()).then_some(start)
    })?;
    let board: Vec<String> = start.rows.iter().map(String::from_iter).collect();
    let text = file(&board.join("\n"), if fewer_win { "winner = \"fewer\"" } else { "" });
    Some((Variant::from_toml(&text).unwrap(), start))
}

/// Games for each kernel: shapes that stretch a limit, then random ones with holes.
fn games() -> Vec<(Variant, Plain)> {
    let random = &mut Pcg64::seed_from_u64(1);
    let sizes =
        [(3, 1), (3, 3), (7, 7), (8, 8), (9, 9), (10, 10), (12, 10), (26, 4), (4, 26), (16, 8), (1, 26)];
    let mut shapes: Vec<_> = sizes.map(|(width, height)| rectangle(width, height)).into();
    shapes.extend([diamond(), cross(), draw(8, 8, |row, column| (row, column) != (2, 5))]);
    shapes.push(draw(13, 5, |row, column| row != 2 && column != 6));
    for most in [8, 8, 10, 10, 16].into_iter().cycle().take(25) {
        let (width, height) = (random.random_range(most - 4..=most), random.random_range(3..=most));
        let (share, mut left) = (random.random_range(0.7..1.0f64).min(128.0 / (width * height) as f64), 126);
        // Two corners fix the bounding box.
        shapes.push(draw(width, height, |row, column| {
            let is_chosen = left > 0 && random.random_bool(share);
            left -= usize::from(is_chosen);
            is_chosen || (row, column) == (0, 0) || (row + 1, column + 1) == (height, width)
        }));
    }
    shapes.iter().enumerate().filter_map(|(number, rows)| game_on(rows, number % 4 == 3)).collect()
}

/// Discs on all squares but a few empty ones, and often a few blocked.
fn random_position(game: &Plain, empties: usize, random: &mut Pcg64) -> Plain {
    let (mut plain, squares) = (game.clone(), game.all("-XO"));
    let black_share = *[0.5, 0.5, 0.5, 0.1, 0.9].choose(random).unwrap();
    let blocked = *[0, 0, 1, 2, 5].choose(random).unwrap();
    for &(row, column) in &squares {
        plain.rows[row][column] = if random.random_bool(black_share) { 'X' } else { 'O' };
    }
    for (number, &(row, column)) in squares.sample(random, empties + blocked).enumerate() {
        plain.rows[row][column] = if number < empties { '-' } else { '+' };
    }
    plain
}

fn position(spec: &Spec, plain: &Plain) -> Position {
    let side = |symbol| if symbol == 'X' { Side::Black } else { Side::White };
    let mut position = Position { turn: side(plain.turn), ..Position::default() };
    for (row, column) in plain.all("XO+") {
        let point = spec.layout.point_at(Place { column: column as u8, row: row as u8 }).unwrap();
        let symbol = plain.rows[row][column];
        position.put(point, if symbol == '+' { Cell::Closed } else { Cell::Man(side(symbol)) });
    }
    position
}
