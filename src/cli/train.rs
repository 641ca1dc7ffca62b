use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, bail, ensure};
use clap::builder::PossibleValue;
use qiju_core::variant::Variant;
use qiju_engine::{Shard, Weights};
use qiju_tablebase::Tables;
use qiju_train as train;
use qiju_train::{Design, Event, Plan};
use serde_json::json;

use super::effort::EffortFlags;
use super::flags::{GameFlags, ThreadFlag};
use super::output::{progress_bar, say};

const MAX_SHAPE_BYTES: u64 = 64 << 10;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    game: GameFlags,
    /// The folder for games and weights; a run resumes from what it holds [default: train-ID]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Stop when this generation is fitted
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..=1000))]
    generations: u32,
    /// Games in each generation [default: 100000 in Othello, 300 in a folk game]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=100_000_000))]
    games: Option<u64>,
    #[command(flatten)]
    effort: EffortFlags,
    /// Folk games: learn from the solved tables in this folder, wherever they reach [default: none]
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// The kind of evaluation, or `order` to teach the Othello network in --weights what is cheap to prove [default: that of the weights that play, else network in Othello and sum in a folk game]
    #[arg(long, value_parser = [PossibleValue::new("network"), PossibleValue::new("sum").alias("patterns"), PossibleValue::new("order")])]
    design: Option<String>,
    /// Othello: a TOML file with the width and the patterns of the network, or `usual`. One of another shape starts afresh
    #[arg(long, value_name = "FILE")]
    shape: Option<PathBuf>,
    /// The size of a fit's steps, in percent of the usual; smaller ones suit a network that has learned much
    #[arg(long, value_name = "PERCENT", default_value_t = 100, value_parser = clap::value_parser!(u16).range(1..=1000))]
    rate: u16,
    /// Passes over the samples, but for a folk game's sum; 0 keeps a network, and only measures its errors
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(0..=1000))]
    epochs: u32,
    /// Fit to the games of this many generations
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u32).range(1..))]
    window: u32,
    /// The same seed gives the same weights, on any number of threads
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    threads: ThreadFlag,
    /// Only play the K-th of N parts of the first unfinished generation
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Print one JSON object for each generation
    #[arg(long)]
    json: bool,
}

fn open_tables(variant: &Variant, root: &Path) -> anyhow::Result<Tables> {
    let Variant::Folk(game) = variant else { bail!("--tables: only the folk games have tables") };
    let tables = Tables::new((**game).clone(), Some(root));
    ensure!(
        !tables.is_empty(),
        "--tables: {} has no tables of this game; `qiju table build` makes them",
        root.display()
    );
    Ok(tables)
}

fn read_shape(path: &Path) -> anyhow::Result<String> {
    if path.as_os_str() == "usual" {
        return Ok(String::new());
    }
    let text = File::open(path).and_then(|file| std::io::read_to_string(file.take(MAX_SHAPE_BYTES + 1)));
    let text = text.with_context(|| format!("--shape: {}", path.display()))?;
    ensure!(
        text.len() as u64 <= MAX_SHAPE_BYTES,
        "--shape: {} is larger than the limit of 64 KiB",
        path.display()
    );
    Ok(text)
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let (pool, variant) = (arguments.threads.pool()?, arguments.game.variant()?);
    let family = variant.spec().family;
    let plan = Plan {
        folder: arguments.out.unwrap_or_else(|| format!("train-{}", variant.spec().id).into()),
        generations: arguments.generations,
        games: arguments.games.unwrap_or(train::default_effort(family).0),
        effort: arguments.effort.effort(family),
        design: arguments.design.map(|name| match name.as_str() {
            "network" => Design::Network,
            "order" => Design::Order,
            _ => Design::Sum,
        }),
        shape: arguments.shape.map(|path| read_shape(&path)).transpose()?,
        rate: f32::from(arguments.rate) / 100.0,
        epochs: arguments.epochs,
        window: arguments.window,
        seed: arguments.seed,
        shard: arguments.shard,
        weights: if arguments.game.weights.is_some() { arguments.game.weights() } else { Weights::None },
        tables: arguments
            .tables
            .filter(|root| root.as_os_str() != "none")
            .map(|root| open_tables(&variant, &root).map(Into::into))
            .transpose()?,
    };
    let (bar, unprinted) = (progress_bar(0), OnceLock::new());
    let tell = |event: Event| match event {
        Event::Playing { generation, games } => {
            bar.reset();
            bar.set_length(games);
            bar.set_message(format!("generation {generation}"));
        }
        Event::Played { games } => bar.inc(games),
        Event::Fitted { generation, weights, errors } => {
            let text = if arguments.json {
                let errors = errors
                    .iter()
                    .map(|held| json!({ "phase": held.phase, "samples": held.samples, "error": held.error }));
                json!({ "generation": generation, "weights": weights.display().to_string(), "held_out": errors.collect::<Vec<_>>() }).to_string()
            } else {
                let rows = errors.iter().map(|held| {
                    format!(
                        "\n{:>16}: error {:.3} on {} held-out positions",
                        held.phase, held.error, held.samples
                    )
                });
                format!("generation {generation}: {}{}", weights.display(), rows.collect::<String>())
            };
            // The weights are the result, so training goes on even if this cannot be printed.
            if let Err(error) = bar.suspend(|| say(text)) {
                unprinted.get_or_init(|| error);
            }
        }
    };
    let trained = pool.install(|| train::train(variant, &plan, &tell));
    bar.finish_and_clear();
    trained?;
    unprinted.into_inner().map_or(Ok(()), |error| Err(error.into()))
}
