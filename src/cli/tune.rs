use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{bail, ensure};
use clap::{ArgGroup, value_parser};
use qiju_core::game::Family;
use qiju_core::search::PARAMETERS;
use qiju_engine::Shard;
use serde_json::{Map, json};

use super::flags::{GameFlags, ThreadFlag, game_file};
use super::match_engines::set_options;
use super::output::say;
use super::{UsageError, interrupt};
use crate::arena::{Entrant, Protocol, Terms, content_hash, read_entrants};
use crate::tune::{Parameter, Plan, Wish};

#[derive(clap::Args)]
#[command(group(ArgGroup::new("outside").requires("parameter").conflicts_with("weights")))]
pub struct Arguments {
    #[command(flatten)]
    game: GameFlags,
    /// A parameter to fit; give any number. Its numbers are whole unless one has a point [default: all of qiju's]
    #[arg(long, value_name = "NAME[=START[,MIN,MAX[,STEP]]]")]
    parameter: Vec<Wish>,
    /// The command of another engine to tune; {NAME} in it stands for that parameter's value
    #[arg(long, value_name = "CMD", group = "outside")]
    engine: Option<String>,
    /// gtp, nboard or ugi [default: gtp]
    #[arg(long, value_name = "NAME", requires = "engine")]
    protocol: Option<Protocol>,
    /// A TOML file with that one engine, as for `qiju match`
    #[arg(long, value_name = "FILE", group = "outside")]
    engines: Option<PathBuf>,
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
    /// Time for each side's whole game, and an increment for each move [default: 0.5 for qiju without a limit]
    #[arg(long, value_name = "MAIN[+INC]")]
    clock: Option<String>,
    /// Time for each move
    #[arg(long, value_name = "SECONDS")]
    time: Option<String>,
    /// Search at most this many plies deep
    #[arg(long, value_name = "N")]
    depth: Option<String>,
    /// Search at most about this many nodes a move
    #[arg(long, value_name = "N")]
    nodes: Option<String>,
    /// Any other option, which stays as it is
    #[arg(long, value_name = "NAME=VALUE")]
    option: Vec<String>,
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

impl Arguments {
    fn is_outside(&self) -> bool {
        self.engine.is_some() || self.engines.is_some()
    }

    fn terms(&self) -> Result<Terms, UsageError> {
        let (time, depth, nodes) = (self.time.as_deref(), self.depth.as_deref(), self.nodes.as_deref());
        let usual = |value| (!self.is_outside()).then_some(value);
        let clock = self.clock.as_deref().or(usual("0.5").filter(|_| time.or(depth).or(nodes).is_none()));
        let mut terms = Terms::new(time, clock, None).map_err(UsageError::of)?;
        let flags = [("book", usual("off")), ("hash", usual("16")), ("depth", depth), ("nodes", nodes)];
        set_options(&mut terms, flags, &self.option)?;
        Ok(terms)
    }

    fn own_parameters(&self) -> Result<Vec<Parameter>, UsageError> {
        if self.parameter.is_empty() {
            return Ok(PARAMETERS.iter().map(Parameter::built_in).collect());
        }
        self.parameter
            .iter()
            .map(|wish| wish.built_in().map_err(|cause| UsageError(format!("--parameter: {cause}"))))
            .collect()
    }

    fn engine(&self) -> anyhow::Result<Entrant> {
        let terms = self.terms()?;
        if let Some(command) = &self.engine {
            let engine = Entrant::new(command, None, &terms).map_err(UsageError::of)?;
            return Ok(Entrant { protocol: self.protocol.unwrap_or_default(), ..engine });
        } else if let Some(path) = &self.engines {
            match <[_; 1]>::try_from(read_entrants(path, &terms)?) {
                Ok([engine]) => return Ok(engine),
                Err(all) => bail!("{}: expected one engine to tune, found {}", path.display(), all.len()),
            }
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
    let is_outside = arguments.is_outside();
    ensure!(
        is_outside || variant.spec().family == Family::Othello,
        "only the Othello games have parameters to tune, unless --engine names another program"
    );
    for (index, wish) in arguments.parameter.iter().enumerate() {
        let is_new =
            arguments.parameter[..index].iter().all(|other| !other.name.eq_ignore_ascii_case(&wish.name));
        ensure!(is_new, UsageError(format!("--parameter: {} is there twice", wish.name)));
    }
    arguments.game.knowledge(&variant)?;
    let mut plan = Plan {
        folder: arguments.out.clone().unwrap_or_else(|| format!("tune-{}", variant.spec().id).into()),
        game_file: game_file(variant.spec(), &arguments.game.game)?,
        files: arguments.game.weights.as_deref().and_then(|path| content_hash(path).ok()).unwrap_or(0),
        variant,
        engine: arguments.engine()?,
        parameters: if is_outside { Vec::new() } else { arguments.own_parameters()? },
        rounds: arguments.rounds,
        trials: arguments.trials,
        games: arguments.games,
        rate: f64::from(arguments.rate) / 1000.0,
        seed: arguments.seed,
        shard: arguments.shard,
    };
    interrupt::catch()?;
    if is_outside {
        plan.consult_engine(&arguments.parameter, &interrupt::has_arrived)?;
    }
    let mut printed = Ok(());
    let mut report = |round, values: &[f64]| {
        let named = plan.parameters.iter().zip(values.iter().copied());
        let text = if arguments.json {
            let values: Map<_, _> =
                named.map(|(parameter, value)| (parameter.name.clone(), value.into())).collect();
            json!({ "round": round, "parameters": values }).to_string()
        } else {
            let flag = if is_outside { "" } else { " --set" };
            let settings = named
                .map(|(parameter, value)| format!("{flag} {}={}", parameter.name, parameter.write(value)));
            format!("round {round}:{}", String::from_iter(settings))
        };
        if printed.is_ok() {
            printed = say(text);
        }
    };
    arguments.threads.pool()?.install(|| plan.run(&interrupt::has_arrived, &mut report))?;
    Ok(printed?)
}
