use std::path::PathBuf;
use std::sync::Arc;

use anyhow::ensure;
use clap::value_parser;
use qiju_core::game::Family;
use qiju_core::notation::excerpt;
use qiju_core::search::{PARAMETERS, Parameter};
use qiju_engine::{Options, Shard};
use serde_json::{Map, json};

use super::flags::{GameFlags, ThreadFlag, game_file, set_flag};
use super::output::say;
use super::{UsageError, interrupt};
use crate::arena::{Entrant, Terms, content_hash};
use crate::tune::Plan;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    game: GameFlags,
    /// A parameter to fit, perhaps with its first value; give any number [default: all]
    #[arg(long, value_name = "NAME[=VALUE]")]
    parameter: Vec<String>,
    /// The folder for results; a run resumes from what it holds [default: tune-ID]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How often the parameters move
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u64).range(1..=1_000_000))]
    rounds: u64,
    /// Short matches in each round, each with its own random change
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u64).range(1..=100_000))]
    trials: u64,
    /// Games in each of those
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u64).range(2..=10_000))]
    games: u64,
    /// How far a parameter moves at first for each game that a trial is won by, in thousandths of its step
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u32).range(1..=1000))]
    rate: u32,
    /// Time for each side's whole game, and an increment for each move [default: 0.5, without --nodes]
    #[arg(long, value_name = "MAIN[+INC]")]
    clock: Option<String>,
    /// Search at most about this many nodes a move
    #[arg(long, value_name = "N")]
    nodes: Option<String>,
    /// Decides the changes and the openings
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    threads: ThreadFlag,
    /// Only play the K-th of N parts of the first unfinished round
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Print one JSON object for each round
    #[arg(long)]
    json: bool,
}

fn parameter(text: &str) -> Result<(&'static Parameter, i32), UsageError> {
    let (name, start) = text.split_once('=').map_or((text, None), |(name, start)| (name, Some(start)));
    let parameter = Parameter::named(name).ok_or_else(|| {
        let known: Vec<_> = PARAMETERS.iter().map(|parameter| parameter.name).collect();
        UsageError(format!("--parameter: unknown {}; there are {}", excerpt(name), known.join(", ")))
    })?;
    let mut options = Options::default();
    start.iter().try_for_each(|start| options.set(name, start)).map_err(UsageError::of)?;
    Ok((parameter, parameter.get(options.tuning)))
}

impl Arguments {
    fn engine(&self) -> anyhow::Result<Entrant> {
        let clock = self.clock.as_deref().or(self.nodes.is_none().then_some("0.5"));
        let mut terms = Terms::new(None, clock, None).map_err(UsageError::of)?;
        let nodes = self.nodes.as_deref().map(|nodes| ("nodes", nodes));
        for (name, value) in [("book", "off"), ("hash", "16")].into_iter().chain(nodes) {
            set_flag(&mut Options::default(), name, value)?;
            terms.set_option(name, value)?;
        }
        let mut engine = Entrant::new("qiju", Some("qiju"), &terms)?;
        engine.command = vec![std::env::current_exe()?.display().to_string()];
        if let Some(weights) = &self.game.weights {
            engine.command.extend([
                "--game".into(),
                self.game.game.clone(),
                "--weights".into(),
                weights.display().to_string(),
            ]);
        }
        Ok(engine)
    }
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let variant = Arc::new(arguments.game.variant()?);
    ensure!(variant.spec().family == Family::Othello, "only the Othello games have parameters to tune");
    arguments.game.knowledge(&variant)?;
    let parameters = match &arguments.parameter[..] {
        [] => PARAMETERS.iter().map(|known| parameter(known.name)).collect::<Result<_, _>>()?,
        named => named.iter().map(|text| parameter(text)).collect::<Result<_, _>>()?,
    };
    let plan = Plan {
        folder: arguments.out.clone().unwrap_or_else(|| format!("tune-{}", variant.spec().id).into()),
        game_file: game_file(variant.spec(), &arguments.game.game)?,
        weights: arguments.game.weights.as_deref().and_then(|path| content_hash(path).ok()).unwrap_or(0),
        variant,
        engine: arguments.engine()?,
        parameters,
        rounds: arguments.rounds,
        trials: arguments.trials,
        games: arguments.games,
        rate: f64::from(arguments.rate) / 1000.0,
        seed: arguments.seed,
        shard: arguments.shard,
    };
    interrupt::catch()?;
    let mut printed = Ok(());
    let mut report = |round, values: &[f64]| {
        let named =
            plan.parameters.iter().zip(values).map(|((parameter, _), &value)| (parameter.name, value));
        let text = if arguments.json {
            let values: Map<_, _> = named.map(|(name, value)| (name.into(), value.into())).collect();
            json!({ "round": round, "parameters": values }).to_string()
        } else {
            format!(
                "round {round}:{}",
                named.map(|(name, value)| format!(" --set {name}={value:.0}")).collect::<String>()
            )
        };
        if printed.is_ok() {
            printed = say(text);
        }
    };
    arguments.threads.pool()?.install(|| plan.run(&interrupt::has_arrived, &mut report))?;
    Ok(printed?)
}
