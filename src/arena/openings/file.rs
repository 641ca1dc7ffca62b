//! A file of openings: a position or a list of moves on each line.

use std::path::Path;
use std::sync::Arc;

use super::Opening;
use crate::arena::{Error, open_text};
use crate::engine::{GameLine, Variant};
use crate::notation::read_line;

const MAX_OPENINGS: usize = 1_000_000;

pub fn read(variant: &Arc<Variant>, path: &Path) -> Result<Vec<Opening>, Error> {
    let (mut input, mut openings) = (open_text(path)?, Vec::new());
    let (mut number, mut may_be_title) = (0, true);
    while let Some(line) = read_line(&mut input).map_err(|cause| Error::in_file(path, cause))? {
        number += 1;
        // A title or a comment may be in any encoding.
        let whole = line.as_ref().unwrap_or_else(|bad| &bad.start);
        let text = whole.split(';').next().unwrap_or_default();
        if text.trim().is_empty() || text.trim_start().starts_with(['#', '%']) {
            continue;
        }
        let is_first = std::mem::take(&mut may_be_title);
        match (parse(variant, text), &line) {
            (Err(_), _) if is_first && !looks_like_moves(text) && !looks_like_board(text) => {}
            (_, Err(bad)) if text.len() == whole.len() => {
                return Err(Error::at_line(path, number, &bad.error));
            }
            (Err(cause), _) => return Err(Error::at_line(path, number, cause)),
            (Ok(_), _) if openings.len() == MAX_OPENINGS => {
                return Err(Error::in_file(path, format!("more than the limit of {MAX_OPENINGS} openings")));
            }
            (Ok(opening), _) => openings.push(Opening::of(&opening)),
        }
    }
    if openings.is_empty() { Err(Error::in_file(path, "there is no opening in it")) } else { Ok(openings) }
}

fn looks_like_moves(text: &str) -> bool {
    matches!(text.trim_start().as_bytes(), [column, row, ..] if column.is_ascii_alphabetic() && row.is_ascii_digit())
}

fn looks_like_board(text: &str) -> bool {
    let symbols: Vec<char> = text.chars().filter(|c| !c.is_whitespace()).take(6).collect();
    symbols.iter().all(|&symbol| "-./+*234xXoObBwW".contains(symbol))
}

fn parse(variant: &Arc<Variant>, text: &str) -> Result<GameLine, String> {
    let line = match variant.parse_position(text) {
        Ok(position) => GameLine::starting_at(variant.clone(), position),
        Err(error) if !looks_like_moves(text) => return Err(error.to_string()),
        Err(_) => {
            let mut line = GameLine::new(variant.clone());
            line.play_text(text).map_err(|error| error.to_string())?;
            line
        }
    };
    if line.outcome().is_some() { Err("the game is already over".into()) } else { Ok(line) }
}
