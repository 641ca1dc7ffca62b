//! `qiju learn`.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::bail;
use qiju_core::variant::Variant;
use qiju_engine::TableSource;
use qiju_tablebase::{Metric, Scope};
use qiju_train::{Course, Milestone, Player, Tally};
use serde_json::{Value, json};

use super::flags::{GameFlags, ThreadFlag};
use super::output::say;

const MAX_MINUTES: f64 = 7.0 * 24.0 * 60.0;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    game: GameFlags,
    /// About how long to take
    #[arg(long, value_name = "N", default_value = "5", value_parser = minutes)]
    minutes: Duration,
    /// The folder for games and weights; a second run goes on from what it holds [default: learn-ID]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Where solved tables live, or `none` [default: $QIJU_TABLES, or the user's data folder]
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// Decides the games of self-play
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    threads: ThreadFlag,
    /// Print one JSON object for each step
    #[arg(long)]
    json: bool,
}

fn minutes(text: &str) -> Result<Duration, String> {
    let minutes = text.parse().ok().filter(|&minutes: &f64| minutes > 0.0 && minutes <= MAX_MINUTES);
    minutes
        .map(|minutes| Duration::from_secs_f64(60.0 * minutes))
        .ok_or(format!("expected a number above 0, up to {MAX_MINUTES}"))
}

fn name(player: Player) -> &'static str {
    match player {
        Player::Given => "given weights",
        Player::Sum => "fitted sum",
        Player::Network => "network",
    }
}

/// As text and as JSON.
fn told(milestone: Milestone) -> (String, Value) {
    match milestone {
        Milestone::Tables { scope, metric } => {
            let men = if let Scope::Pieces(men) = scope { Some(men) } else { None };
            let extent = men
                .map_or("the whole game".to_owned(), |[black, white]| format!("up to {black},{white} men"));
            let results = metric == Metric::Wdl;
            (
                format!("tables: {extent}{}", if results { ", results alone" } else { "" }),
                json!({ "step": "tables", "max_pieces": men, "results": results }),
            )
        }
        Milestone::Generation { player, number, games } => (
            format!("{}: generation {number}, of {games} games", name(player)),
            json!({ "step": "generation", "player": name(player), "generation": number, "games": games }),
        ),
        Milestone::Match { challenger, champion, tally: Tally { wins, draws, losses }, is_won } => {
            let [challenger, champion] = [challenger, champion].map(name);
            let kept = if is_won { challenger } else { champion };
            (
                format!(
                    "{challenger} against {champion} at equal time: +{wins} ={draws} -{losses}; keeping the {kept}"
                ),
                json!({ "step": "match", "player": challenger, "against": champion, "wins": wins, "draws": draws, "losses": losses, "kept": kept }),
            )
        }
        Milestone::Digest(path) => (
            format!("digest: {}", path.display()),
            json!({ "step": "digest", "file": path.display().to_string() }),
        ),
    }
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let (pool, variant) = (arguments.threads.pool()?, arguments.game.variant()?);
    let Variant::Folk(game) = &variant else {
        bail!("learn is for a folk game, in --game; `qiju train` makes Othello's weights")
    };
    let print = |(text, fields): (String, Value)| if arguments.json { say(fields) } else { say(text) };
    // The weights are the result, so learning goes on even if nothing can be printed.
    let unprinted = OnceLock::new();
    let course = Course {
        folder: arguments.out.clone().unwrap_or_else(|| format!("learn-{}", variant.spec().id).into()),
        tables: TableSource::named(arguments.tables.clone().unwrap_or_default()).folder(),
        weights: arguments.game.weights(),
        time: arguments.minutes,
        seed: arguments.seed,
        tell: &|milestone| print(told(milestone)).unwrap_or_else(|error| drop(unprinted.set(error))),
    };
    let (best, file) = (name(pool.install(|| course.run(game))?), course.best_path().display().to_string());
    print((
        format!("best: the {best}; play with --weights {file}"),
        json!({ "step": "best", "player": best, "weights": file }),
    ))?;
    unprinted.into_inner().map_or(Ok(()), |error| Err(error.into()))
}
