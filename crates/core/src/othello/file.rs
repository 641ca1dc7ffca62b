//! The keys of an Othello game's file. `docs/othello-files.md` describes them.

use std::ops::Range;

use serde::Deserialize;

use super::shape::{MAX_SQUARES, Standard};
use crate::container::stable_hash;
use crate::game::{Cell, MAX_GRID, Place, Side};
use crate::game_file::{Checked, Fault, GameFile, Text, require};
use crate::language::message;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a game")]
struct GameTable {
    board: Text,
    first: Option<Colour>,
    winner: Option<Winner>,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Colour {
    Black,
    White,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Winner {
    More,
    Fewer,
}

/// All that a file says about how its game is played.
pub struct Setup {
    /// In reading order, with what stands on each at the start.
    pub squares: Vec<(Place, Cell)>,
    pub first: Side,
    /// The side with fewer discs wins.
    pub misere: bool,
    /// Where the board is drawn.
    pub span: Range<usize>,
}

impl Setup {
    /// `text` is what `file` was parsed from.
    pub fn read(file: &GameFile, text: &str) -> Checked<Self> {
        let GameTable { board, first, winner } = file.body()?;
        Ok(Self {
            squares: squares(&rows(text, &board)?, board.span())?,
            first: if first == Some(Colour::White) { Side::White } else { Side::Black },
            misere: winner == Some(Winner::Fewer),
            span: board.span(),
        })
    }

    pub fn places(&self) -> Vec<Place> {
        self.squares.iter().map(|&(place, _)| place).collect()
    }

    /// `standard` is the built-in board that these squares make, if any.
    pub(super) fn hash(&self, standard: Option<Standard>) -> u64 {
        let is_usual = |standard: &Standard| {
            self.first == Side::Black
                && self.squares.iter().all(|&(place, cell)| cell == standard.start(place))
        };
        if let Some(standard) = standard.filter(is_usual) {
            return standard.rules_hash(self.misere);
        }
        let squares: String =
            self.squares.iter().map(|(place, cell)| format!("{place}{}", cell.symbol())).collect();
        stable_hash(
            format!("othello {squares} first {} misere {}", self.first.symbol(), self.misere).as_bytes(),
        )
    }
}

/// A hole is [`Cell::Closed`].
fn cell(symbol: char) -> Option<Cell> {
    match symbol {
        '-' | '.' | '_' => Some(Cell::Empty),
        'X' | 'x' | 'B' | 'b' | '*' => Some(Cell::Man(Side::Black)),
        'O' | 'o' | 'W' | 'w' | '0' => Some(Cell::Man(Side::White)),
        '#' | '+' => Some(Cell::Closed),
        _ => None,
    }
}

/// The rows of `board`, which is a value in `text`. Space never stands for a hole, so rows that differ in
/// length or in indentation are refused.
fn rows(text: &str, board: &Text) -> Checked<Vec<Vec<Cell>>> {
    let (mut rows, mut rest, mut indentation) = (Vec::<Vec<Cell>>::new(), board.span(), None);
    for row in board.get_ref().split(['\n', '/']).filter(|row| !row.trim().is_empty()) {
        let (number, drawn) = (rows.len() + 1, row.trim());
        // A row that is written with escapes is not found, and is blamed on the end of the one before.
        let start = text[rest.clone()].find(drawn).map(|offset| rest.start + offset);
        let span = start.map_or(rest.clone(), |start| start..start + drawn.len());
        rest.start = start.map_or(rest.start, |_| span.end);

        let read = |symbol: char| {
            let cause = || message!("file-square", number, symbol);
            cell(symbol).ok_or_else(|| Fault::new(span.clone(), cause()))
        };
        let cells = drawn.split_whitespace().flat_map(str::chars).map(read).collect::<Checked<Vec<_>>>()?;
        let (found, width) = (cells.len(), rows.first().map_or(cells.len(), Vec::len));
        require(found == width, span.clone(), || message!("file-row-width", number, found, width))?;
        let before = text[..span.start].rsplit('\n').next().unwrap_or_default();
        if start.is_some() && before.trim().is_empty() {
            require(*indentation.get_or_insert(before) == before, span, || {
                message!("file-indentation", number)
            })?;
        }
        rows.push(cells);
    }
    Ok(rows)
}

/// Columns and rows are counted from the first that have a square.
fn squares(rows: &[Vec<Cell>], span: Range<usize>) -> Checked<Vec<(Place, Cell)>> {
    let of_row = |(row, cells): (usize, &Vec<Cell>)| {
        Vec::from_iter(cells.iter().enumerate().map(|(column, &cell)| ([column, row], cell)))
    };
    let squares: Vec<_> =
        rows.iter().enumerate().flat_map(of_row).filter(|&(_, cell)| cell != Cell::Closed).collect();
    let count = squares.len();
    require((1..=MAX_SQUARES).contains(&count), span.clone(), || {
        message!("file-square-count", max_squares = MAX_SQUARES, count)
    })?;
    let [(left, width), (top, height)] = [0, 1].map(|axis| {
        let along = || squares.iter().map(|(at, _)| at[axis]);
        let first = along().min().unwrap_or(0);
        (first, along().max().unwrap_or(0) + 1 - first)
    });
    require(width.max(height) <= MAX_GRID.into(), span, || {
        message!("file-extent", max_grid = MAX_GRID, width, height)
    })?;
    let place = |[column, row]: [usize; 2]| Place { column: (column - left) as u8, row: (row - top) as u8 };
    Ok(squares.iter().map(|&(at, cell)| (place(at), cell)).collect())
}
