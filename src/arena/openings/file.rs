//! A file of openings: a position or a list of moves on each line.

use std::path::Path;
use std::sync::Arc;

use super::Opening;
use crate::arena::{Error, open_text};
use crate::engine::{GameLine, Variant};
use crate::notation::{Items, looks_like_moves};

const MAX_OPENINGS: usize = 1_000_000;

pub fn read(variant: &Arc<Variant>, path: &Path) -> Result<Vec<Opening>, Error> {
    let mut openings = Vec::new();
    for item in Items::new(open_text(path)?) {
        let (number, text) = item.map_err(|cause| Error::in_file(path, cause))?;
        let opening = text.map_err(|error| error.to_string()).and_then(|text| parse(variant, &text));
        let opening = opening.map_err(|cause| Error::at_line(path, number, cause))?;
        if openings.len() == MAX_OPENINGS {
            return Err(Error::in_file(path, format!("more than the limit of {MAX_OPENINGS} openings")));
        }
        openings.push(Opening::of(&opening));
    }
    if openings.is_empty() { Err(Error::in_file(path, "there is no opening in it")) } else { Ok(openings) }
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
