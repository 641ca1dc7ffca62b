use std::cmp::Ordering;
use std::fmt;
use std::path::Path;

use qiju_core::game::{Position, Score, before_move, plies_to_end};
use qiju_core::variant::Variant;
use qiju_engine::{Options, TableSource, fresh_seed};
use qiju_tablebase as tablebase;
use qiju_tablebase::{Job, Keep, Plan, Recipe, Room, Sampler, Scope};
use rand::SeedableRng;
use rand_pcg::Pcg64;

use super::{Environment, Error, Game, Positions};

const MAX_SAMPLES: usize = 100_000_000;

/// A folk game's solved tables, as ground truth. They know nothing of repetition.
///
/// ```
/// use std::cmp::Ordering;
/// use qiju::{Game, Positions, Tables};
///
/// let (game, folder) = (Game::find("field")?, tempfile::tempdir()?);
/// let mut tables = Tables::open(&game, Some(folder.path()))?;
/// tables.build(|| false)?;
/// let start = tables.probe(&Positions::parse(&game, ["start"])?, || false)?[0].unwrap();
/// assert_eq!((start.result, start.plies), (Ordering::Greater, Some(5)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Tables {
    game: Game,
    tables: tablebase::Tables,
}

/// What perfect play makes of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Value {
    /// `Greater` if the side to move wins.
    pub result: Ordering,
    /// To the end of the game; `None` in a draw, and from tables of results alone.
    pub plies: Option<u32>,
}

impl Value {
    fn of(score: Score) -> Self {
        Self { result: score.cmp(&0), plies: plies_to_end(score) }
    }
}

fn go_on(stop: &impl Fn() -> bool) -> Result<(), Error> {
    if stop() { Err(Error::of("stopped")) } else { Ok(()) }
}

/// Each long job gives up with an error once its `stop` returns true.
impl Tables {
    /// Those that `folder` has now, if any. `None` is `$QIJU_TABLES`, or the user's data folder.
    pub fn open(game: &Game, folder: Option<&Path>) -> Result<Self, Error> {
        let Variant::Folk(rules) = &*game.0 else {
            return Err(Error(format!("only the folk games have tables, and {} is none", game.id())));
        };
        let folder = folder.map(Path::to_owned).or_else(|| TableSource::named("").folder());
        let folder = folder.map(std::path::absolute).transpose().map_err(Error::of)?;
        Ok(Self { game: game.clone(), tables: tablebase::Tables::new((**rules).clone(), folder.as_deref()) })
    }

    /// Solves the whole game on every core and stores it, as `qiju table build` does. What is there is kept.
    pub fn build(&mut self, stop: impl Fn() -> bool + Sync) -> Result<(), Error> {
        let (threads, room) = (Options::default().threads, Room::free(self.tables.folder()));
        let recipe = Recipe { memory: room.memory, threads, ..Recipe::default() };
        let plan = Plan::unless_stopped(&self.tables, recipe, Scope::Whole, f64::INFINITY, &stop)
            .map_err(Error::of)?;
        if !plan.fits(room) {
            return Err(Error::of(
                "the tables need more memory or disk than is free; `qiju table build` says what fits",
            ));
        }
        let keep = if self.tables.folder().is_some() { Keep::InFolder } else { Keep::InMemory };
        plan.build(&mut self.tables, keep, &Job { threads, stop: &stop, report: &|_| {} }).map_err(Error::of)
    }

    /// The game that they are of.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The value of each position; `None` where no table holds it.
    pub fn probe(&self, positions: &Positions, stop: impl Fn() -> bool) -> Result<Vec<Option<Value>>, Error> {
        self.game.expect(&positions.game, "these tables are of")?;
        let mut values = Vec::with_capacity(positions.len());
        for batch in positions.list.chunks(tablebase::Tables::BATCH) {
            let scores = self.tables.scores_or_endings(batch, &stop).ok_or_else(|| Error::of("stopped"))?;
            values.extend(scores.into_iter().map(|score| score.map(Value::of)));
        }
        Ok(values)
    }

    /// For each game and each action, the value of the best move that it leads to, for the side that plays it.
    /// An illegal action has none.
    pub fn probe_actions(
        &self,
        games: &Environment,
        stop: impl Fn() -> bool,
    ) -> Result<Vec<Option<Value>>, Error> {
        self.game.expect(games.game(), "these tables are of")?;
        let mut values = Vec::with_capacity(games.size() * games.action_count());
        for index in 0..games.size() {
            go_on(&stop)?;
            let successors = self.game.0.successors(&games.batch.position(index));
            let after = |whole| successors.iter().find(|&&(legal, _)| legal == whole).map(|(_, after)| after);
            let best = games
                .best_by_action(index, |whole| self.tables.score_or_ending(after(whole)?).map(before_move));
            values.extend(best.into_iter().map(|score| score.map(Value::of)));
        }
        Ok(values)
    }

    /// Up to 100 million positions in which the game goes on, each of the tables' as likely as any other. Play need
    /// not be able to reach them.
    pub fn sample(
        &self,
        count: usize,
        seed: Option<u64>,
        stop: impl Fn() -> bool,
    ) -> Result<Positions, Error> {
        if count > MAX_SAMPLES {
            return Err(Error(format!("expected at most {MAX_SAMPLES} positions, found {count}")));
        }
        let nothing =
            || Error(format!("there are no tables of {} to draw from; build them first", self.game.id()));
        let sampler = Sampler::new(&self.tables).ok_or_else(nothing)?;
        let random = &mut Pcg64::seed_from_u64(seed.unwrap_or_else(fresh_seed));
        let draw = |_| -> Result<Position, Error> {
            go_on(&stop)?;
            sampler.draw(random).map_err(Error::of)?.ok_or_else(nothing)
        };
        Ok(Positions { game: self.game.clone(), list: (0..count).map(draw).collect::<Result<_, _>>()? })
    }
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Tables").field(&self.game.id()).field(&self.tables.folder()).finish()
    }
}
