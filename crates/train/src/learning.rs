//! From a folk game's rules to its best player, within a time: the tables that fit, fitted weights, a network, and
//! matches between them.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use qiju_core::container::Trained;
use qiju_core::folk::{self, Folk};
use qiju_core::game::{Evaluator, Rules};
use qiju_engine::Weights;
use qiju_files::OnDisk;
use qiju_tablebase::{Digest, Job, Keep, Metric, Recipe, Room, Scope, Tables};

use crate::folk::duel::{Tally, duel};
use crate::{Design, Effort, Plan, TrainError, at, generations};

/// Of the whole time.
const SHARE_FOR_TABLES: f64 = 0.3;
const SHARE_FOR_EACH_MATCH: f64 = 0.12;
/// The network's generations have this many games times the square of their number, so the last leaves little time unused.
const FIRST_GAMES: u64 = 500;
const MOST_GENERATIONS: u32 = 100;
const OPENINGS: u64 = 100;
/// About the moves of both games from one opening.
const MOVES_FROM_AN_OPENING: u64 = 200;
/// In standard deviations.
const CLEAR_LEAD: f64 = 1.0;

/// What a player's weights are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// Those that the run began with.
    Given,
    Sum,
    Network,
}

pub enum Milestone<'a> {
    Tables { scope: Scope, metric: Metric },
    Generation { player: Player, number: u32, games: u64 },
    Match { challenger: Player, champion: Player, tally: Tally, is_won: bool },
    Digest(&'a Path),
}

pub struct Course<'a> {
    pub folder: PathBuf,
    /// The folder of all games' tables. Without one, none are built or read.
    pub tables: Option<PathBuf>,
    pub weights: Weights,
    pub time: Duration,
    pub seed: u64,
    pub tell: &'a (dyn Fn(Milestone) + Sync),
}

impl Course<'_> {
    pub fn best_path(&self) -> PathBuf {
        self.folder.join("best.weights")
    }

    /// Works on the threads of the present pool, and leaves the winner in [`Self::best_path`]. The generations that
    /// the folder has are kept, so a second run gets further.
    pub fn run(&self, game: &Folk) -> Result<Player, TrainError> {
        let deadline = Instant::now() + self.time.mul_f64(1.0 - SHARE_FOR_EACH_MATCH);
        std::fs::create_dir_all(&self.folder).map_err(at(&self.folder))?;
        let mut champion = (Player::Given, self.weights.evaluator(game)?);
        let tables = self.build_tables(game)?;
        let is_solved = tables.result(&game.spec().start).is_some();

        let sum = self.train(game, Player::Sum, &self.plan(game, Player::Sum, Weights::None), 3)?;
        champion = self.challenge(game, champion, (Player::Sum, &sum), false)?;

        let start = if champion.0 == Player::Sum { Weights::File(sum) } else { self.weights.clone() };
        let (plan, mut network) = (self.plan(game, Player::Network, start), PathBuf::new());
        for number in 1..=MOST_GENERATIONS {
            let started = Instant::now();
            network = self.train(game, Player::Network, &plan, number)?;
            if Instant::now() + started.elapsed().mul_f64((1.0 + 1.0 / f64::from(number)).powi(2)) > deadline
            {
                break;
            }
        }
        // A network that is true to the tables is worth a match that shows no difference.
        let (winner, weights) = self.challenge(game, champion, (Player::Network, &network), is_solved)?;

        let path = self.best_path();
        folk::Weights::FORMAT.write(&path, game.spec().rules_hash, &weights.encode()).map_err(at(&path))?;
        if let Some(path) =
            tables.folder().filter(|_| is_solved).map(Digest::path).filter(|path| !path.exists())
        {
            let judge = |position: &_| weights.static_eval(game, &game.state(position));
            Digest::of(&tables, &judge, Digest::USUAL_POSITIONS, &|_| {})?
                .write(game, &path)
                .map_err(at(&path))?;
            (self.tell)(Milestone::Digest(&path));
        }
        Ok(winner)
    }

    /// The whole game with distances, or with results alone, or else the largest endgames that there is time for.
    fn build_tables(&self, game: &Folk) -> Result<Tables, TrainError> {
        let mut tables = Tables::new(game.clone(), self.tables.as_deref());
        let (room, threads) = (Room::free(tables.folder()), rayon::current_num_threads());
        let core_seconds = SHARE_FOR_TABLES * self.time.as_secs_f64() * threads as f64;
        let planned = |scope, metric| {
            let recipe = Recipe { metric, memory: room.memory, threads, ..Recipe::default() };
            let plan = qiju_tablebase::Plan::new(&tables, recipe, scope, core_seconds).ok()?;
            plan.fits(room).then_some((scope, plan))
        };
        let endgames = || {
            Scope::endgames(game, [u8::MAX; 2])
                .map_while(|men| planned(Scope::Pieces(men), Metric::Dtm))
                .last()
        };
        let largest = || {
            planned(Scope::Whole, Metric::Dtm)
                .or_else(|| planned(Scope::Whole, Metric::Wdl))
                .or_else(endgames)
        };
        // Other tables would not fit the generations that an earlier run left unfinished.
        let is_fresh = self.tables.is_some() && !self.folder.join("sum").exists();
        if let Some((scope, plan)) = is_fresh.then(largest).flatten() {
            plan.build(&mut tables, Keep::InFolder, &Job { threads, stop: &|| false, report: &|_| {} })?;
            (self.tell)(Milestone::Tables { scope, metric: plan.recipe.metric });
        }
        Ok(tables)
    }

    fn plan(&self, game: &Folk, player: Player, weights: Weights) -> Plan {
        let is_network = player == Player::Network;
        // A sum cannot follow the tables, and plays worse for trying. So does a network that learns mostly endgames.
        let tables = is_network.then(|| Tables::new(game.clone(), self.tables.as_deref()));
        let depth = if is_network { 2 } else { 3 };
        Plan {
            folder: self.folder.join(if is_network { "network" } else { "sum" }),
            generations: 0,
            games: if is_network { FIRST_GAMES } else { 300 },
            effort: Effort { depth, opening_depth: depth, solve_from: 0 },
            window: 2,
            design: Some(if is_network { Design::Network } else { Design::Sum }),
            shape: None,
            rate: 1.0,
            epochs: 2,
            seed: self.seed,
            shard: None,
            weights,
            tables: tables.filter(|tables| tables.result(&game.spec().start).is_some()).map(Into::into),
        }
    }

    /// The file of that generation.
    fn train(&self, game: &Folk, player: Player, plan: &Plan, number: u32) -> Result<PathBuf, TrainError> {
        let games =
            if player == Player::Network { plan.games * u64::from(number).pow(2) } else { plan.games };
        generations::run(game, &Plan { generations: number, games, ..plan.clone() }, &|_| {})?;
        (self.tell)(Milestone::Generation { player, number, games });
        Ok(generations::weights_path(&plan.folder, number))
    }

    /// The winner. A challenger needs a clear lead, unless it `is_favoured`; then the champion does.
    fn challenge(
        &self,
        game: &Folk,
        champion: (Player, folk::Weights),
        (challenger, path): (Player, &Path),
        is_favoured: bool,
    ) -> Result<(Player, folk::Weights), TrainError> {
        let weights = Weights::File(path.to_owned()).evaluator(game)?;
        let moves = (OPENINGS * MOVES_FROM_AN_OPENING) as f64 / rayon::current_num_threads() as f64;
        let move_time = self.time.mul_f64(SHARE_FOR_EACH_MATCH / moves);
        let tally = duel(game, [&weights, &champion.1], OPENINGS, move_time).map_err(at(path))?;
        let is_won = tally.lead() > if is_favoured { -CLEAR_LEAD } else { CLEAR_LEAD };
        (self.tell)(Milestone::Match { challenger, champion: champion.0, tally, is_won });
        Ok(if is_won { (challenger, weights) } else { champion })
    }
}
