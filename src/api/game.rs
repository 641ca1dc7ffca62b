use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use qiju_core::variant::{Variant, all_games, users_game};
use qiju_engine::find_game;

use super::Error;

/// The rules of a game. Finding them takes milliseconds, and cloning them no time.
///
/// ```
/// use qiju::Game;
///
/// let game = Game::find("田棋")?;
/// assert_eq!((game.id(), game.points().len()), ("field", 9));
/// assert!(Game::built_in().any(|other| other == game));
/// # Ok::<(), qiju::Error>(())
/// ```
#[derive(Clone)]
pub struct Game(pub(super) Arc<Variant>);

impl Game {
    /// By its id, its English or Chinese name, or the path of a game file.
    pub fn find(name: &str) -> Result<Self, Error> {
        Ok(Self(Arc::new(find_game(name).map_err(Error::of)?)))
    }

    /// From the text of a game file.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        Ok(Self(Arc::new(users_game(text).map_err(Error::of)?)))
    }

    /// The text of its game file.
    pub fn to_toml(&self) -> &str {
        &self.0.spec().text
    }

    /// Every game that needs no file.
    pub fn built_in() -> impl Iterator<Item = Self> {
        all_games().map(|variant| Self(Arc::new(variant)))
    }

    /// Such as `othello` or `tiger`.
    pub fn id(&self) -> &str {
        &self.0.spec().id
    }

    /// The rows and the columns of the grid that holds its points.
    pub fn shape(&self) -> (usize, usize) {
        let layout = &self.0.spec().layout;
        (layout.height().into(), layout.width().into())
    }

    /// Refuses `other` where this one is expected by `whom`.
    pub(super) fn expect(&self, other: &Self, whom: &str) -> Result<(), Error> {
        let rules = if self.id() == other.id() { " with other rules" } else { "" };
        if self == other {
            Ok(())
        } else {
            Err(Error(format!("{whom} {}, not {}{rules}", self.id(), other.id())))
        }
    }

    /// The row and the column of each point, in the order that a position lists them. `a1` is `(0, 0)`.
    pub fn points(&self) -> Vec<(usize, usize)> {
        let layout = &self.0.spec().layout;
        let places = layout.points().map(|point| layout.place(point));
        places.map(|place| (place.row.into(), place.column.into())).collect()
    }
}

/// The same id and the same rules, wherever they came from.
impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.0.spec().is_same_game(other.0.spec())
    }
}

impl Eq for Game {}

impl Hash for Game {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.spec().rules_hash.hash(state);
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Game").field(&self.id()).finish()
    }
}
