//! The six built-in games.

use super::shape::Standard;

pub struct Definition {
    id: &'static str,
    /// The board that its file draws.
    pub shape: Standard,
}

impl Definition {
    pub fn text(&self) -> &'static str {
        qiju_assets::othello_game(self.id).expect("each has a file")
    }
}

pub const DEFINITIONS: [Definition; 6] = [
    Definition { id: "othello", shape: Standard::plain(8) },
    Definition { id: "othello-10", shape: Standard::plain(10) },
    Definition { id: "othello-octagon", shape: Standard::OCTAGON },
    Definition { id: "anti-othello", shape: Standard::plain(8) },
    Definition { id: "othello-6", shape: Standard::plain(6) },
    Definition { id: "othello-4", shape: Standard::plain(4) },
];
