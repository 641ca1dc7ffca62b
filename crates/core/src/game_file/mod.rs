//! What the game files of every family share. `docs/game-files.md` describes the format.

mod fault;
mod header;
pub mod places;
mod sides;
mod toml_error;

pub use fault::{Checked, Fault, GameFileError, number, require};
pub use header::Header;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, Deserializer};
pub use toml_error::explain_toml_error;

use crate::game::{Family, Layout, Position, Spec};
use crate::language::message;

/// The most that a game file may hold.
pub const MAX_KIB: usize = 64;

/// Values keep their place in the text, for error messages.
pub type Text = Spanned<String>;
pub type Number = Spanned<i64>;

/// A file whose header has been read. The other keys are its family's.
pub struct GameFile<'a> {
    text: &'a str,
    pub header: Header,
    body: DeTable<'a>,
}

impl<'a> GameFile<'a> {
    pub fn parse(text: &'a str) -> Checked<Self> {
        let fault = |error| Fault::in_toml(text, &error, &[]);
        let keys = DeTable::parse(text).map_err(fault)?.into_inner().into_iter();
        let (header, body): (Vec<_>, Vec<_>) = keys.partition(|(key, _)| header::has(key.get_ref()));
        let header = Header::deserialize(deserializer(header.into_iter().collect())).map_err(fault)?;
        let body: DeTable = body.into_iter().collect();
        if let Some(board) = body.get("board").filter(|board| board.get_ref().is_str()) {
            require(header.family == Family::Othello, board.span(), || message!("file-board-as-text"))?;
        }
        Ok(Self { text, header, body })
    }

    pub fn body<T: DeserializeOwned>(&self) -> Checked<T> {
        T::deserialize(deserializer(self.body.clone())).map_err(|error| {
            let is_outermost = self.body.keys().any(|key| Some(key.span()) == error.span());
            Fault::in_toml(self.text, &error, if is_outermost { &header::KEYS } else { &[] })
        })
    }

    /// For the family to finish: it has no drawing, no hands and, unless the file gives them, no rules in words.
    pub fn spec(&self, layout: Layout, start: Position, rules_hash: u64) -> Checked<Spec> {
        self.header.spec(self.text, layout, start, rules_hash)
    }
}

fn deserializer(table: DeTable) -> Deserializer {
    Spanned::new(0..0, table).into()
}
