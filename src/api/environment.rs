use std::fmt;

use qiju_core::game::{Family, Move, Position};
use qiju_core::variant::GameLine;
use qiju_engine::{Options, fresh_seed};
use qiju_environment::{Batch, Conduct, Encoding, Observations, Status, Transition, sign};
use rand::SeedableRng;
use rand_pcg::Pcg64;

use super::history::replayed;
use super::{Board, Error, Game, Positions};

const MAX_GAMES: usize = 1 << 20;
/// As in a match.
const USUAL_MAX_MOVES: usize = 400;

/// Many games of one kind that an agent plays at once, by numbered actions.
///
/// A move is one action, but for the further jumps of a chain and the victims that it names, which are one
/// each. The side to move then acts again. The last action is a pass, which also ends a move that could go on.
///
/// ```
/// use qiju::{Environment, Game};
///
/// let mut games = Environment::new(&Game::find("othello")?, 2)?;
/// let f5 = games.action_names().iter().position(|name| name == "f5");
/// games.step(&[f5, None])?;
/// assert_eq!((f5, games.observe().turns), (Some(37), vec![-1, 1]));
/// # Ok::<(), qiju::Error>(())
/// ```
pub struct Environment {
    game: Game,
    encoding: Encoding,
    conduct: Conduct,
    pub(super) batch: Box<dyn Batch>,
    /// For each game, the move that an engine last chose, which may take several actions, and where.
    pub(super) plans: Vec<Option<(Position, Move)>>,
    random: Pcg64,
}

/// What the side to move sees, in one game after another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Observation {
    /// Each of [`Environment::plane_names`] over the grid of [`Game::shape`].
    pub planes: Vec<u8>,
    /// For each action, whether it is legal.
    pub masks: Vec<bool>,
    /// 1 where Black is to move, and -1 where White is.
    pub turns: Vec<i8>,
}

/// What a step did to each game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// For the side that acted: 1 if that won the game, -1 if it lost it, and otherwise 0.
    pub rewards: Vec<f32>,
    /// The rules have ended the game.
    pub terminated: Vec<bool>,
    /// It has reached the limit of moves.
    pub truncated: Vec<bool>,
}

/// A map of the board onto itself that leaves the rules as they are.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symmetry {
    /// Where each cell of the grid goes.
    pub cells: Vec<usize>,
    /// What each action becomes.
    pub actions: Vec<usize>,
}

impl Environment {
    /// From 1 to 1,048,576 games at their start. They are stepped on one thread, and start again as they end.
    pub fn new(game: &Game, count: usize) -> Result<Self, Error> {
        if !(1..=MAX_GAMES).contains(&count) {
            return Err(Error(format!("expected 1 to {MAX_GAMES} games, found {count}")));
        }
        let encoding = Encoding::new(&game.0);
        Ok(Self {
            game: game.clone(),
            batch: encoding.batch(&game.0, count),
            encoding,
            conduct: Conduct { max_moves: USUAL_MAX_MOVES, restarts: true, pool: None },
            plans: vec![None; count],
            random: Pcg64::seed_from_u64(fresh_seed()),
        })
    }

    /// `None` is one for each core. A thread takes 256 games at a time.
    pub fn set_threads(&mut self, threads: Option<usize>) -> Result<(), Error> {
        let mut options = Options::default();
        threads.iter().try_for_each(|count| options.set("threads", &count.to_string())).map_err(Error::of)?;
        self.conduct.set_threads(options.threads, self.size()).map_err(Error::of)
    }

    /// A game is truncated after this many moves, counting both sides'. At first it is 400.
    pub fn set_max_moves(&mut self, moves: usize) {
        self.conduct.max_moves = moves;
    }

    /// Whether a game that ends starts again in the same step. If not, it stays over until it is reset.
    pub fn set_auto_reset(&mut self, is_on: bool) {
        self.conduct.restarts = is_on;
    }

    /// Makes [`Environment::random_actions`] repeat.
    pub fn set_seed(&mut self, seed: u64) {
        self.random = Pcg64::seed_from_u64(seed);
    }

    /// The game that is played.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How many games there are.
    pub fn size(&self) -> usize {
        self.plans.len()
    }

    /// How many actions the game has.
    pub fn action_count(&self) -> usize {
        self.encoding.actions.count()
    }

    /// By number, such as `d3`, `a1-b2`, `xd6` and `pass`.
    pub fn action_names(&self) -> Vec<String> {
        (0..self.action_count())
            .map(|action| self.encoding.actions.name(&self.game.0.spec().layout, action))
            .collect()
    }

    /// `own`, `other` and `black`, and in a folk game some more.
    pub fn plane_names(&self) -> Vec<&'static str> {
        self.encoding.planes.iter().map(|plane| plane.name()).collect()
    }

    /// The identity comes first.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        let Encoding { actions, grid, .. } = &self.encoding;
        let of = |map: &Vec<_>| Symmetry {
            cells: grid.images(&self.game.0.spec().layout, map),
            actions: actions.images(map),
        };
        self.game.0.symmetries().iter().map(of).collect()
    }

    /// Starts the games with these indices again: from the game's start, or each from its own position.
    pub fn reset(&mut self, indices: &[usize], starts: Option<&Positions>) -> Result<(), Error> {
        self.check_indices(indices)?;
        starts.iter().try_for_each(|starts| self.check_starts(starts, indices.len()))?;
        for (place, &index) in indices.iter().enumerate() {
            let start = starts.map_or(&self.game.0.spec().start, |starts| &starts.list[place]);
            self.batch.restart(&self.encoding, index, start);
        }
        Ok(())
    }

    pub(super) fn check_indices(&self, indices: &[usize]) -> Result<(), Error> {
        match indices.iter().find(|&&index| index >= self.size()) {
            Some(index) => Err(Error(format!("there is no game {index} among {}", self.size()))),
            None => Ok(()),
        }
    }

    fn check_starts(&self, starts: &Positions, count: usize) -> Result<(), Error> {
        self.game.expect(&starts.game, "this environment plays")?;
        let is_othello = self.game.0.spec().family == Family::Othello;
        match starts.list.iter().position(|start| is_othello && start.closed != 0) {
            Some(index) => {
                Err(Error(format!("position {index}: blocked squares must be holes in a game file")))
            }
            None if starts.len() != count => {
                Err(Error(format!("expected {count} positions, found {}", starts.len())))
            }
            None => Ok(()),
        }
    }

    /// Takes an action in each game. One that gets `None` waits, and one that is over ignores its action.
    pub fn step(&mut self, actions: &[Option<usize>]) -> Result<Step, Error> {
        if actions.len() != self.size() {
            return Err(Error(format!("expected {} actions, found {}", self.size(), actions.len())));
        } else if let Some(index) = self.batch.first_refusal(actions) {
            let action = actions[index].expect("it was refused");
            return Err(Error(match self.action_names().get(action) {
                Some(name) => format!(
                    "game {index}: action {action}, {name}, is illegal in {}",
                    self.board(index)?.position()
                ),
                None => {
                    format!("game {index}: expected an action below {}, found {action}", self.action_count())
                }
            }));
        }
        let transitions = self.batch.step(&self.encoding, &self.conduct, actions);
        let reward = |&Transition { mover, status, was_idle }: &Transition| match status {
            Status::Ended(Some(winner)) if !was_idle => f32::from(sign(winner) * sign(mover)),
            _ => 0.0,
        };
        Ok(Step {
            rewards: transitions.iter().map(reward).collect(),
            terminated: transitions.iter().map(|done| matches!(done.status, Status::Ended(_))).collect(),
            truncated: transitions.iter().map(|done| done.status == Status::CutOff).collect(),
        })
    }

    /// While a move is begun, the men stand as they did before it.
    pub fn observe(&self) -> Observation {
        let Observations { planes, masks, turns } = self.batch.observe(&self.encoding, &self.conduct);
        Observation { planes, masks, turns: turns.into_iter().map(sign).collect() }
    }

    /// For each game one of its legal actions, all equally likely; `None` if it is over.
    pub fn random_actions(&mut self) -> Vec<Option<usize>> {
        self.batch.random_actions(&mut self.random)
    }

    /// The present position of each game.
    pub fn positions(&self) -> Positions {
        Positions {
            game: self.game.clone(),
            list: (0..self.size()).map(|index| self.batch.position(index)).collect(),
        }
    }

    /// One game, with its whole moves so far.
    pub fn board(&self, index: usize) -> Result<Board, Error> {
        self.check_indices(&[index])?;
        Ok(Board::of(&replayed(&self.game.0, self.batch.history(index, true))))
    }

    pub(super) fn recent_line(&self, index: usize) -> GameLine {
        replayed(&self.game.0, self.batch.history(index, false))
    }

    /// For each action of a game, the best `value` among the moves that it leads to. One that is unknown
    /// leaves the best unknown.
    pub(super) fn best_by_action<V: Ord + Copy>(
        &self,
        index: usize,
        value: impl Fn(Move) -> Option<V>,
    ) -> Vec<Option<V>> {
        let mut best = vec![None; self.action_count()];
        for same in self.batch.open_moves(index).chunk_by(|one, other| one.0 == other.0) {
            let values = same.iter().map(|&(_, whole)| value(whole));
            best[same[0].0] = values.reduce(|one, other| Some(one?.max(other?))).flatten();
        }
        best
    }
}

impl fmt::Debug for Environment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Environment").field(&self.game.id()).field(&self.size()).finish()
    }
}
