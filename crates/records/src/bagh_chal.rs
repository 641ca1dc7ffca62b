//! The moves and the FEN of the Python package `baghchal`, which names a point by its row and its column.

use std::borrow::Cow;

use qiju_core::game::{Family, Spec};

use super::Error;

pub fn is_its_board(spec: &Spec) -> bool {
    let layout = &spec.layout;
    spec.family == Family::Folk && spec.has_hands && layout.size() == 5 && layout.points().count() == 25
}

/// `G54`, `B1524` or `Bx5553` in our notation.
pub fn own_move(word: &str) -> Option<String> {
    let digits = word.strip_prefix(['G', 'B'])?.trim_start_matches('x').as_bytes();
    let name = |&[row, column]: &[u8; 2]| String::from_iter([column - b'1' + b'a', row].map(char::from));
    (matches!(digits.len(), 2 | 4) && digits.iter().all(|digit| (b'1'..=b'5').contains(digit)))
        .then(|| digits.as_chunks().0.iter().map(name).collect::<Vec<_>>().join("-"))
}

pub fn with_own_moves(text: &str) -> Cow<'_, str> {
    let part = |part: &str| {
        let word = part.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
        own_move(word).map_or(part.to_owned(), |own| own + &part[word.len()..])
    };
    text.split_inclusive(|c: char| !c.is_ascii_alphanumeric()).map(part).collect()
}

pub fn is_fen(board: &str) -> bool {
    board.split('/').count() == 5 && board.chars().all(|c| matches!(c, 'B' | 'G' | '1'..='5' | '/'))
}

/// `B` is a tiger, and `goat_moves` counts the goats' moves, of which the first are placements.
pub fn from_fen(spec: &Spec, board: &str, turn: &str, goat_moves: &str) -> Result<String, Error> {
    if !is_its_board(spec) {
        return Err(Error::OtherBoard(spec.id.clone()));
    }
    let cells = |text: &str| -> String {
        let cell = |symbol| match symbol {
            'G' => "X",
            'B' => "O",
            '/' => "/",
            _ => &"-----"[..symbol as usize - '0' as usize],
        };
        text.chars().map(cell).collect()
    };
    let moves: u32 =
        goat_moves.parse().map_err(|_| Error::expected("the number of the goats' moves", goat_moves))?;
    Ok(format!("{} {} {} 0", cells(board), cells(turn), u32::from(spec.start.hands[0]).saturating_sub(moves)))
}
