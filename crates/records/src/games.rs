//! The games that records name, each set up once.

use std::sync::Arc;

use qiju_core::game::Spec;
use qiju_core::othello::Standard;
use qiju_core::variant::{Variant, built_in_game};

use super::Error;

/// The first is the user's choice, which also has the user's weights.
pub struct Games(Vec<Arc<Variant>>);

impl Games {
    pub fn new(chosen: Arc<Variant>) -> Self {
        Self(vec![chosen])
    }

    /// The game of records that name none.
    pub fn chosen(&self) -> &Arc<Variant> {
        &self.0[0]
    }

    /// A name in a file is never taken for a path.
    pub fn named(&mut self, id: &str) -> Result<Arc<Variant>, Error> {
        if let Some(known) = self.0.iter().find(|known| is_called(known.spec(), id)) {
            return Ok(known.clone());
        }
        self.built_in(id)
    }

    fn built_in(&mut self, id: &str) -> Result<Arc<Variant>, Error> {
        let found = built_in_game(id).ok_or_else(|| Error::UnknownGame(id.to_owned()))?;
        let place =
            self.0.iter().position(|known| known.spec().is_same_game(found.spec())).unwrap_or_else(|| {
                self.0.push(Arc::new(found));
                self.0.len() - 1
            });
        Ok(self.0[place].clone())
    }

    /// Othello as GGS names its boards: by their size, or 88 for the octagon.
    pub fn othello(&mut self, board: &str, is_anti: bool) -> Result<Arc<Variant>, Error> {
        let wanted = BOARDS.iter().find(|known| (known.size, known.is_anti) == (board.trim(), is_anti));
        let wanted = wanted.ok_or_else(|| Error::UnknownBoard { size: board.to_owned(), is_anti })?;
        // The user's file may have kept the id of the game that it was made from.
        let known = self.0.iter().find(|known| known.spec().id == wanted.id && is_built_in_othello(known));
        known.cloned().map_or_else(|| self.built_in(wanted.id), Ok)
    }
}

pub fn is_called(spec: &Spec, name: &str) -> bool {
    [&spec.id, &spec.name].iter().any(|own| own.eq_ignore_ascii_case(name.trim()))
}

/// What a record says of its rules. The built-in Othello games need nothing, since other programs have them too.
pub fn rules_of(variant: &Variant) -> String {
    if is_built_in_othello(variant) { String::new() } else { format!("{:016x}", variant.spec().rules_hash) }
}

/// `hash` is what a record says of its rules, if anything.
pub fn check_rules(spec: &Spec, hash: Option<&str>) -> Result<(), Error> {
    match hash.map(|hash| u64::from_str_radix(hash.trim(), 16)) {
        Some(hash) if hash != Ok(spec.rules_hash) => Err(Error::OtherRules(spec.id.clone())),
        _ => Ok(()),
    }
}

/// A built-in Othello game, and how GGS names it.
pub struct Board {
    id: &'static str,
    pub shape: Standard,
    pub size: &'static str,
    pub is_anti: bool,
}

const BOARDS: [Board; 6] = [
    Board { id: "othello", shape: Standard::plain(8), size: "8", is_anti: false },
    Board { id: "othello-10", shape: Standard::plain(10), size: "10", is_anti: false },
    Board { id: "othello-octagon", shape: Standard::OCTAGON, size: "88", is_anti: false },
    Board { id: "anti-othello", shape: Standard::plain(8), size: "8", is_anti: true },
    Board { id: "othello-6", shape: Standard::plain(6), size: "6", is_anti: false },
    Board { id: "othello-4", shape: Standard::plain(4), size: "4", is_anti: false },
];

/// The built-in game that `variant` is, but for its names and its start.
pub fn board_of(variant: &Variant) -> Option<&'static Board> {
    let wanted = (variant.standard_board()?, variant.is_misere());
    BOARDS.iter().find(|board| (board.shape, board.is_anti) == wanted)
}

pub fn is_built_in_othello(variant: &Variant) -> bool {
    let spec = variant.spec();
    board_of(variant)
        .is_some_and(|board| board.id == spec.id && board.shape.rules_hash(board.is_anti) == spec.rules_hash)
}
