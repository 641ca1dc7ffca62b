//! The games that records name, each set up once.

use std::sync::Arc;

use crate::engine::{Variant, built_in_game};
use crate::notation::excerpt;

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
    pub fn named(&mut self, id: &str) -> Result<Arc<Variant>, String> {
        if let Some(known) = self.0.iter().find(|known| known.spec().id.eq_ignore_ascii_case(id.trim())) {
            return Ok(known.clone());
        }
        let unknown = || format!("unknown game {}; give its file with --game", excerpt(id));
        let found = built_in_game(id).ok_or_else(unknown)?;
        let place =
            self.0.iter().position(|known| known.spec().is_same_game(found.spec())).unwrap_or_else(|| {
                self.0.push(Arc::new(found));
                self.0.len() - 1
            });
        Ok(self.0[place].clone())
    }

    /// Othello as GGS names its boards: by their size, or 88 for the octagon.
    pub fn othello(&mut self, board: &str, is_anti: bool) -> Result<Arc<Variant>, String> {
        let known = BOARDS.iter().find(|&&(_, size, anti)| (size, anti) == (board.trim(), is_anti));
        let kind = if is_anti { "anti-Othello" } else { "Othello" };
        self.named(
            known.ok_or_else(|| format!("there is no {kind} on a board of size {}", excerpt(board)))?.0,
        )
    }
}

/// Each Othello game's id, its board, and whether fewer discs win.
const BOARDS: [(&str, &str, bool); 6] = [
    ("othello", "8", false),
    ("othello-10", "10", false),
    ("othello-octagon", "88", false),
    ("anti-othello", "8", true),
    ("othello-6", "6", false),
    ("othello-4", "4", false),
];

/// The inverse of [`Games::othello`].
pub fn board_of(variant: &Variant) -> Option<(&'static str, bool)> {
    let is_othello = !matches!(variant, Variant::Folk(_));
    BOARDS.iter().find(|(id, ..)| is_othello && *id == variant.spec().id).map(|&(_, size, anti)| (size, anti))
}
