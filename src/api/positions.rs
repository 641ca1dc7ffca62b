use std::fmt;

use qiju_core::game::Position;
use qiju_core::notation::write_position;
use qiju_environment::{Grid, sign};

use super::history::History;
use super::{Board, Error, Game};

/// Many positions of one game, without the moves that led to them.
///
/// ```
/// use qiju::{Game, Positions};
///
/// let game = Game::find("othello-4")?;
/// let arrays = Positions::parse(&game, ["start", "XO--/----/----/---- O"])?.to_arrays();
/// assert_eq!((&arrays.cells[16..19], &arrays.turns[..]), (&[1, -1, 0][..], &[1, -1][..]));
/// assert_eq!(Positions::from_arrays(&game, &arrays.cells, &arrays.turns, None)?.len(), 2);
/// # Ok::<(), qiju::Error>(())
/// ```
#[derive(Clone)]
pub struct Positions {
    pub(super) game: Game,
    pub(super) list: Vec<Position>,
}

/// [`Positions`] as numbers, one position after another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Arrays {
    /// Each row of [`Game::shape`]: 1 for Black, -1 for White, 0 for an empty point or none, -2 to -4 for a
    /// stack, and 2 for a closed point.
    pub cells: Vec<i8>,
    /// 1 where Black is to move, and -1 where White is.
    pub turns: Vec<i8>,
    /// Black's and White's men in hand, the plies since a capture, and 1 for a pass that is due after the
    /// last placement.
    pub counts: Vec<[i32; 4]>,
}

impl Positions {
    fn collect<E: fmt::Display>(
        game: &Game,
        read: impl Iterator<Item = Result<Position, E>>,
    ) -> Result<Self, Error> {
        let mut list = Vec::with_capacity(read.size_hint().0);
        for position in read {
            list.push(position.map_err(|cause| Error(format!("position {}: {cause}", list.len())))?);
        }
        Ok(Self { game: game.clone(), list })
    }

    /// From texts such as [`Board::set_position`] takes.
    pub fn parse(game: &Game, texts: impl IntoIterator<Item: AsRef<str>>) -> Result<Self, Error> {
        Self::collect(game, texts.into_iter().map(|text| game.0.parse_position(text.as_ref())))
    }

    /// The present positions of boards of `game`.
    pub fn of_boards<'a>(game: &Game, boards: impl IntoIterator<Item = &'a Board>) -> Result<Self, Error> {
        let position = |board: &Board| match board.spec() {
            spec if spec.is_same_game(game.0.spec()) => Ok(*board.history.position()),
            spec => Err(format!("expected boards of one game, found {} and {}", game.id(), spec.id)),
        };
        Self::collect(game, boards.into_iter().map(position))
    }

    /// From what [`Arrays`] holds. Only a game with men in hand needs `counts`.
    pub fn from_arrays(
        game: &Game,
        cells: &[i8],
        turns: &[i8],
        counts: Option<&[[i32; 4]]>,
    ) -> Result<Self, Error> {
        let (spec, count) = (game.0.spec(), turns.len());
        let grid = Grid::new(&spec.layout);
        if cells.len() != count * grid.size() || counts.is_some_and(|counts| counts.len() != count) {
            return Err(Error(format!(
                "expected {} cells and 4 counts for each of {count} turns",
                grid.size()
            )));
        } else if counts.is_none() && spec.has_hands {
            return Err(Error(format!("counts: {} needs them, for its men in hand", spec.id)));
        }
        let read = |(index, (cells, &turn)): (usize, (&[i8], &i8))| {
            grid.read(&game.0, cells, turn, counts.map_or([0; 4], |counts| counts[index]))
        };
        Self::collect(game, cells.chunks_exact(grid.size()).zip(turns).enumerate().map(read))
    }

    /// As [`Positions::from_arrays`] takes them.
    pub fn to_arrays(&self) -> Arrays {
        let grid = Grid::new(&self.game.0.spec().layout);
        let mut cells = vec![0; self.len() * grid.size()];
        let written = self.list.iter().zip(cells.chunks_exact_mut(grid.size()));
        let counts = written.map(|(position, cells)| grid.write(position, cells)).collect();
        Arrays { cells, turns: self.list.iter().map(|position| sign(position.turn)).collect(), counts }
    }

    /// Each as text.
    pub fn texts(&self) -> impl Iterator<Item = String> {
        self.list.iter().map(|position| write_position(self.game.0.spec(), position))
    }

    /// Each as the start of a game.
    pub fn boards(&self) -> impl Iterator<Item = Board> {
        self.list
            .iter()
            .map(|&start| Board { variant: self.game.0.clone(), history: History::starting_at(start) })
    }

    /// The game that they are of.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }
}

impl fmt::Debug for Positions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Positions").field(&self.game.id()).field(&self.len()).finish()
    }
}
