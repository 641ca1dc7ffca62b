//! Finding a game's digest.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use qiju_core::folk::Folk;
use qiju_core::variant::Variant;
use qiju_tablebase::Digest;

use crate::knowledge::PerGame;

/// The one in the `folder` of the game's tables, or else the built-in one, which all sessions share.
pub fn find(variant: &Variant, game: &Folk, folder: Option<&Path>) -> Option<Arc<Digest>> {
    static BUILT_IN: LazyLock<PerGame<Option<Arc<Digest>>>> = LazyLock::new(PerGame::default);
    let read = |path: &Path| {
        Digest::read(game, path)
            .inspect_err(|error| log::warn!("{}: {error}; not using it", path.display()))
            .ok()
    };
    let own = folder.map(Digest::path).filter(|path| path.is_file()).and_then(|path| read(&path));
    let built_in = || Digest::among(game, qiju_digests::FILES.iter().copied()).map(Arc::new);
    own.map(Arc::new).or_else(|| Option::clone(&BUILT_IN.get_or_make(variant, built_in)))
}
