use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use clap::value_parser;
use qiju_engine::Shard;
use qiju_train::{Export, Totals, progress_path};
use serde_json::json;

use super::UsageError;
use super::effort::EffortFlags;
use super::flags::{GameFlags, ThreadFlag};
use super::output::{progress_bar, say, seconds};
use super::overwrite::{ForceFlag, check_ending};
use super::sources::keep_apart;

const MAX_SHARDS: u64 = 10_000;
const OTHER_TABLES: [&str; 13] =
    ["npy", "npz", "parquet", "feather", "h5", "pkl", "json", "jsonl", "tsv", "xlsx", "gz", "zip", "zst"];

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    game: GameFlags,
    /// The CSV file, with a row for each position; the same command resumes, and a larger --games extends it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Different games, in all shards together
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..=100_000_000))]
    games: u64,
    #[command(flatten)]
    effort: EffortFlags,
    /// The share of random moves after the opening [default: as in training, from 0 to 30 for each side of a game]
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    random_moves: Option<f64>,
    /// The same seed gives the same games, on any number of threads
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    threads: ThreadFlag,
    /// Play only the K-th of N parts, which have no game in common
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    force: ForceFlag,
    /// Print the totals as JSON
    #[arg(long)]
    json: bool,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let percent = text.trim_end_matches('%').parse().ok().filter(|percent| (0.0..=100.0).contains(percent));
    percent.map(|percent: f64| percent / 100.0).ok_or("expected a number from 0 to 100")
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let (started, variant, out) = (Instant::now(), Arc::new(arguments.game.variant()?), arguments.out);
    let shard = arguments.shard.unwrap_or(Shard::WHOLE);
    if shard.count > MAX_SHARDS {
        return Err(UsageError(format!("--shard: there are at most {MAX_SHARDS} parts")).into());
    } else if out.as_os_str() == "-" {
        return Err(UsageError::of("--out: it must be a file, so that a run can resume").into());
    }
    check_ending(&out, "CSV", &OTHER_TABLES)?;
    [&out, &progress_path(&out)]
        .iter()
        .try_for_each(|written| keep_apart(written, arguments.game.files()))?;
    let export = Export {
        path: out,
        games: arguments.games,
        effort: arguments.effort.effort(variant.spec().family),
        random_rate: arguments.random_moves,
        seed: arguments.seed,
        shard,
        weights: arguments.game.weights(),
        replaces: arguments.force.force,
    };
    let bar = progress_bar(export.quota());
    let done =
        arguments.threads.pool()?.install(|| export.run(&variant, &|so_far| bar.set_position(so_far.games)));
    bar.finish_and_clear();
    let (Totals { games, positions, repeats }, file) = (done?, export.path.display());
    if games < export.quota() {
        log::warn!("only {games} different games were found; more --random-moves may find others");
    }
    let time = seconds(started.elapsed());
    Ok(match arguments.json {
        true => say(
            json!({ "file": file.to_string(), "games": games, "positions": positions, "repeats": repeats, "seconds": time }),
        ),
        false => say(format_args!(
            "{file}: {games} games and {positions} positions; {repeats} repeated games were left out"
        )),
    }?)
}
