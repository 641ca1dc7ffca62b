//! Games of self-play as a table of labelled positions, for other people's networks.

mod file;
mod first_moves;
mod rows;

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use file::GameFile;
pub use file::progress_path;
use first_moves::FirstMoves;
use qiju_core::container::stable_hash;
use qiju_core::variant::Variant;
use qiju_engine::{Shard, Weights};
use rand::SeedableRng;
use rand_pcg::Pcg64;
use rayon::prelude::*;
use rows::Rows;

use crate::Effort;
use crate::self_play::{Manner, SelfPlay, searcher};

/// These share a seed and a hash table, so the games depend neither on the threads nor on interruptions.
const GAMES_IN_BATCH: u64 = 8;
/// Each thread plays so many batches between two writes.
const BATCHES_IN_ROUND: u64 = 16;
/// After so many repeated games in a row, a game is taken to have no others.
const MOST_REPEATS: u64 = 2_000;

pub struct Export {
    pub path: PathBuf,
    /// In all shards together.
    pub games: u64,
    pub effort: Effort,
    pub random_rate: Option<f64>,
    pub seed: u64,
    pub shard: Shard,
    pub weights: Weights,
    /// A file that cannot be resumed is begun afresh.
    pub replaces: bool,
}

/// What a file holds.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub games: u64,
    pub positions: u64,
    /// The games that were left out, since they or their mirror images were there already.
    pub repeats: u64,
}

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error(transparent)]
    Weights(#[from] qiju_engine::Error),
}

impl Export {
    /// This shard's part of the games.
    pub fn quota(&self) -> u64 {
        self.games.saturating_sub(self.shard.number - 1).div_ceil(self.shard.count)
    }

    /// Plays what the file lacks, on the threads of the present pool, and tells `progress` after each write.
    pub fn run(
        &self,
        variant: &Arc<Variant>,
        progress: &(dyn Fn(Totals) + Sync),
    ) -> Result<Totals, ExportError> {
        match &**variant {
            Variant::Othello(game) => self.run_for(&**game, variant, progress),
            Variant::WideOthello(game) => self.run_for(&**game, variant, progress),
            Variant::Folk(game) => self.run_for(&**game, variant, progress),
        }
    }

    fn run_for<R: SelfPlay>(
        &self,
        game: &R,
        variant: &Arc<Variant>,
        progress: &dyn Fn(Totals),
    ) -> Result<Totals, ExportError> {
        let evaluator: R::Evaluator = self.weights.evaluator(game)?;
        let first_moves = FirstMoves::new(variant, self.shard);
        let play_batch = |batch: u64| -> io::Result<Vec<Option<Rows>>> {
            let Shard { number, count } = self.shard;
            let seed = stable_hash(format!("{} {number}/{count} {batch}", self.seed).as_bytes());
            let (mut searcher, random) = (searcher()?, &mut Pcg64::seed_from_u64(seed));
            let play = |_| {
                let first_moves = first_moves.draw(game, random)?;
                let manner = Manner {
                    effort: self.effort,
                    first_moves,
                    random_rate: self.random_rate,
                    is_played_out: true,
                };
                Some(Rows::of(game, variant, &game.play_game(&evaluator, &mut searcher, &manner, random)))
            };
            Ok((0..GAMES_IN_BATCH).map(play).collect())
        };
        self.write(variant, &play_batch, progress)
            .map_err(|cause| ExportError::File { path: self.path.clone(), cause })
    }

    fn write(
        &self,
        variant: &Variant,
        play_batch: &(dyn Fn(u64) -> io::Result<Vec<Option<Rows>>> + Sync),
        progress: &dyn Fn(Totals),
    ) -> io::Result<Totals> {
        let mut file = GameFile::open(
            &self.path,
            &self.settings(variant)?,
            rows::heading(variant.spec()),
            self.replaces,
        )?;
        let (mut tried, most) = (file.tries(), BATCHES_IN_ROUND * rayon::current_num_threads() as u64);
        while file.totals().games < self.quota() && tried - file.tries() < MOST_REPEATS {
            progress(file.totals());
            let first = tried / GAMES_IN_BATCH;
            let wanted = (self.quota() - file.totals().games).div_ceil(GAMES_IN_BATCH).min(most);
            let batches = Vec::from_iter(first..first + wanted)
                .into_par_iter()
                .with_max_len(1)
                .map(play_batch)
                .collect::<io::Result<Vec<_>>>()?;
            for rows in batches.into_iter().flatten().skip((tried % GAMES_IN_BATCH) as usize) {
                let done = file.totals().games;
                if done < self.quota() && tried - file.tries() < MOST_REPEATS {
                    tried += 1;
                    rows.iter()
                        .for_each(|rows| file.add(rows, done * self.shard.count + self.shard.number, tried));
                }
            }
            file.save()?;
        }
        Ok(file.totals())
    }

    /// All that decides the games, by the names that a user knows.
    fn settings(&self, variant: &Variant) -> io::Result<Vec<(&'static str, String)>> {
        let weights = match &self.weights {
            Weights::BuiltIn => "built in".to_owned(),
            Weights::None => "none".to_owned(),
            Weights::File(path) => format!("{:016x}", stable_hash(&std::fs::read(path)?)),
        };
        Ok(vec![
            ("--game", format!("{} {:016x}", variant.spec().id, variant.spec().rules_hash)),
            ("--weights", weights),
            ("--depth", self.effort.depth.to_string()),
            ("--opening-depth", self.effort.opening_depth.to_string()),
            ("--solve-from", self.effort.solve_from.to_string()),
            (
                "--random-moves",
                self.random_rate.map_or("unset".into(), |rate| format!("{:.2}", 100.0 * rate)),
            ),
            ("--seed", self.seed.to_string()),
            ("--shard", format!("{}/{}", self.shard.number, self.shard.count)),
        ])
    }
}
