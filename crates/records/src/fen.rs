//! Other programs' positions: the FEN of Edax, Sanmill and `baghchal`, and the board of GGF.

use qiju_core::game::{Cell, Family, Position, Side, Spec};
use qiju_core::notation::write_position;
use qiju_core::variant::Variant;

use super::games::board_of;
use super::{Error, bagh_chal, mill};

/// Sanmill's White, `O`, moves first.
const MILL_CELLS: [(char, Cell); 4] =
    [('O', Cell::Man(Side::Black)), ('@', Cell::Man(Side::White)), ('*', Cell::Empty), ('X', Cell::Closed)];

fn is_edaxs(board: &str) -> bool {
    board.split('/').count() == 8 && board.chars().all(|c| matches!(c, 'p' | 'P' | '1'..='8' | '/'))
}

fn is_edaxs_board(spec: &Spec) -> bool {
    spec.family == Family::Othello && spec.layout.size() == 8 && spec.layout.points().count() == 64
}

/// qiju's own positions may have these symbols too, but no phase after the side to move.
fn is_sanmills(fields: &[&str]) -> bool {
    let is_ring = |ring: &str| ring.len() == 8 && ring.chars().all(|c| "O@*X".contains(c));
    matches!(fields, [board, "w" | "b", "r" | "p" | "m" | "o" | "n", ..]
        if board.split('/').count() == 3 && board.split('/').all(is_ring))
}

/// `None` if `text` is not FEN.
pub fn read(variant: &Variant, text: &str) -> Option<Result<Position, Error>> {
    let (spec, fields) = (variant.spec(), Vec::from_iter(text.split_whitespace()));
    let own = match fields[..] {
        [board, turn @ ("b" | "w"), ..] if is_edaxs(board) => from_edax(spec, board, turn),
        _ if is_sanmills(&fields) => from_sanmill(spec, &fields),
        [board, turn @ ("G" | "B"), goat_moves] if bagh_chal::is_fen(board) => {
            bagh_chal::from_fen(spec, board, turn, goat_moves)
        }
        _ => from_ggf(variant, text.trim())?,
    };
    Some(own.and_then(|own| Ok(variant.parse_position(&own)?)))
}

/// GGF's `BO[8 … *]`, with or without its name.
fn from_ggf(variant: &Variant, text: &str) -> Option<Result<String, Error>> {
    let value = text.strip_prefix("BO").unwrap_or(text).strip_prefix('[')?.strip_suffix(']')?;
    let (size, cells) = value.trim().split_once(char::is_whitespace)?;
    size.parse::<u8>().ok()?;
    Some(match board_of(variant) {
        Some(board) if board.size == size => Ok(cells.to_owned()),
        _ => Err(Error::OtherBoard(variant.spec().id.clone())),
    })
}

/// The rows run from 8 to 1, and `p` is Black.
fn from_edax(spec: &Spec, board: &str, turn: &str) -> Result<String, Error> {
    if !is_edaxs_board(spec) {
        return Err(Error::OtherBoard(spec.id.clone()));
    }
    let cells = |symbol| match symbol {
        'p' => "X",
        'P' => "O",
        _ => &"--------"[..symbol as usize - '0' as usize],
    };
    let rows: Vec<String> = board.rsplit('/').map(|row| row.chars().map(cells).collect()).collect();
    Ok(format!("{} {turn}", rows.join("/")))
}

fn from_sanmill(spec: &Spec, fields: &[&str]) -> Result<String, Error> {
    let points = mill::rings(spec).ok_or_else(|| Error::OtherBoard(spec.id.clone()))?;
    let [board, turn, _phase, action, _, first_hand, _, second_hand, ..] = *fields else {
        return Err(Error::expected("each side's men on the board and in hand", &fields[3..].join(" ")));
    };
    if action == "r" {
        return Err(Error::HalfMove);
    }
    let count = |hand: &str| hand.parse().map_err(|_| Error::expected("a number of men in hand", hand));
    let mut position = Position {
        turn: if turn == "w" { Side::Black } else { Side::White },
        hands: [count(first_hand)?, count(second_hand)?],
        ..Position::default()
    };
    let cells = board.chars().filter_map(|symbol| MILL_CELLS.into_iter().find(|&(known, _)| known == symbol));
    points.into_iter().zip(cells).for_each(|(point, (_, cell))| position.put(point, cell));
    Ok(write_position(spec, &position))
}

/// In qiju's own notation, where a game has no FEN.
pub fn write(spec: &Spec, position: &Position) -> String {
    let fen = match spec.family {
        Family::Othello => (is_edaxs_board(spec) && position.closed == 0).then(|| for_edax(spec, position)),
        Family::Folk => for_sanmill(spec, position),
    };
    fen.unwrap_or_else(|| write_position(spec, position))
}

fn for_edax(spec: &Spec, position: &Position) -> String {
    let symbol = |point| position.cell(point).owner().map_or('1', |side| ['p', 'P'][side.index()]);
    let mut rows: Vec<String> = spec.layout.rows().map(|row| row.map(symbol).collect()).collect();
    rows.reverse();
    let board =
        (2..=8).rev().fold(rows.join("/"), |board, run| board.replace(&"1".repeat(run), &run.to_string()));
    format!("{board} {} - - 0 1", ['b', 'w'][position.turn.index()])
}

fn for_sanmill(spec: &Spec, position: &Position) -> Option<String> {
    let symbol = |&point| Some(MILL_CELLS.into_iter().find(|&(_, cell)| cell == position.cell(point))?.0);
    let points = mill::rings(spec).filter(|_| position.quiet_plies == 0)?;
    let rings: Vec<String> =
        points.chunks(8).map(|ring| ring.iter().map(symbol).collect()).collect::<Option<_>>()?;
    let [first, second] =
        Side::BOTH.map(|side| format!("{} {}", position.count(side), position.hands[side.index()]));
    let (turn, phase) =
        (['w', 'b'][position.turn.index()], if position.hands == [0, 0] { "m s" } else { "p p" });
    Some(format!("{} {turn} {phase} {first} {second} 0 0 0 0 0 0 0 0 1", rings.join("/")))
}
