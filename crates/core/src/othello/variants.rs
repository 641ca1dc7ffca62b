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

#[cfg(test)]
impl<B: super::Bits> super::Othello<B> {
    /// The board must fit `B`.
    pub fn new(definition: &Definition) -> Self {
        let file = crate::game_file::GameFile::parse(definition.text()).unwrap();
        Self::compile(&file, &super::Setup::read(&file, definition.text()).unwrap()).unwrap()
    }
}
