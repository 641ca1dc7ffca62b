//! Making weights from self-play and from tables.

mod adam;
mod batches;
mod descent;
mod export;
mod folk;
mod generations;
mod layers;
mod learning;
mod order;
mod othello;
mod self_play;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use export::{Export, Totals, progress_path};
pub use folk::duel::Tally;
pub use learning::{Course, Milestone, Player};
use qiju_core::container::StoreError;
use qiju_core::game::Family;
use qiju_core::othello::network::ShapeError;
use qiju_core::variant::Variant;
use qiju_engine::{Shard, Weights};
use qiju_tablebase::{TableError, Tables};

#[derive(Clone)]
pub struct Plan {
    pub folder: PathBuf,
    pub generations: u32,
    /// In each generation.
    pub games: u64,
    pub effort: Effort,
    /// Weights are fitted to the games of this many generations, the newest included.
    pub window: u32,
    /// `None` keeps that of the weights that play. Othello starts with a network, and a folk game with a sum.
    pub design: Option<Design>,
    /// The TOML of a shape. Othello's network starts afresh in it, unless it has that shape already.
    pub shape: Option<String>,
    /// What the usual learning rates are multiplied by.
    pub rate: f32,
    /// Passes over the samples. With none a network keeps its weights, and Othello's gets a new error model.
    pub epochs: u32,
    pub seed: u64,
    /// A part plays its batches of the first unfinished generation, and fits nothing.
    pub shard: Option<Shard>,
    /// What the first generation plays with.
    pub weights: Weights,
    /// They label the positions that they hold.
    pub tables: Option<Arc<Tables>>,
}

/// How hard positions are searched for their labels.
#[derive(Clone, Copy)]
pub struct Effort {
    pub depth: u32,
    /// In the first third of a game of Othello, which is furthest from any exact score.
    pub opening_depth: u32,
    /// The empty squares from which Othello is solved.
    pub solve_from: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Design {
    /// Over patterns in Othello, and over features in a folk game.
    Sum,
    Network,
    /// Not an evaluation, but the order in which Othello's network has the solver try moves.
    Order,
}

pub enum Event<'a> {
    Playing { generation: u32, games: u64 },
    Played { games: u64 },
    Fitted { generation: u32, weights: &'a Path, errors: &'a [HeldOut] },
}

/// The error of new weights on samples that they were not fitted to.
pub struct HeldOut {
    /// Which part of the game the samples are from, or what they are compared with.
    pub phase: String,
    pub samples: usize,
    /// The root of the mean squared error.
    pub error: f64,
}

impl HeldOut {
    fn of(phase: String, misses: impl Iterator<Item = f64>) -> Self {
        let (samples, sum) = misses.fold((0, 0.0), |(count, sum), miss| (count + 1, sum + miss * miss));
        Self { phase, samples, error: (sum / samples.max(1) as f64).sqrt() }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: StoreError },
    #[error(
        "{}: it was played with other settings: {}; give the same, or remove that generation's batches",
        path.display(),
        differences.join("; ")
    )]
    OtherSettings { path: PathBuf, differences: Vec<String> },
    #[error("{} is missing; put it back, or leave its generation out with a smaller --window", .0.display())]
    MissingBatch(PathBuf),
    #[error("--epochs 0 keeps a network as it is, so it needs one in --weights")]
    NothingToKeep,
    #[error("--design order adds to an Othello network, so it needs one in --weights")]
    NothingToOrder,
    #[error("--shape is for the network that evaluates Othello")]
    NothingToShape,
    #[error("--shape: {0}")]
    Shape(ShapeError),
    #[error(transparent)]
    Weights(#[from] qiju_engine::Error),
    #[error(transparent)]
    Tables(#[from] TableError),
}

fn at<E: Into<StoreError>>(path: &Path) -> impl FnOnce(E) -> TrainError {
    move |cause| TrainError::File { path: path.to_owned(), cause: cause.into() }
}

/// The games in each generation and the depth of their searches, if the user names none.
pub fn default_effort(family: Family) -> (u64, u32) {
    match family {
        Family::Othello => (100_000, 4),
        Family::Folk => (300, 3),
    }
}

/// Carries out `plan`, or what an earlier run left of it.
pub fn train(variant: Variant, plan: &Plan, tell: &(dyn Fn(Event) + Sync)) -> Result<(), TrainError> {
    match variant {
        _ if plan.design == Some(Design::Order) => order::train(variant, plan, tell),
        Variant::Othello(game) => generations::run(&*game, plan, tell),
        Variant::WideOthello(game) => generations::run(&*game, plan, tell),
        Variant::Folk(game) => generations::run(&*game, plan, tell),
    }
}
