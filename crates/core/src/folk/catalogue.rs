//! The folk games in the binary.

pub use qiju_assets::folk_games as built_in_texts;

use super::Folk;

/// The built-in games, each compiled when the iterator reaches it.
pub fn built_in() -> impl Iterator<Item = Folk> {
    built_in_texts().map(|text| Folk::from_toml(text).expect("built-in games are valid"))
}
