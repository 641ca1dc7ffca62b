use qiju_core::cpu::InstructionSet;
use qiju_core::search::Limits;
use qiju_core::variant::{GameLine, all_games};
use qiju_engine::Options;
use qiju_engine::bench::{DEFAULT_HASH_MIB, DEFAULT_NODES, Effort, suite, time_suite, time_to_depth};
use serde_json::json;

use super::flags::{GameFlags, SearchFlags};
use super::output::{say, seconds};

#[derive(clap::Args)]
pub struct Arguments {
    /// Only this game [default: every game]
    #[arg(long, value_name = "ID")]
    game: Option<String>,
    /// Evaluation weights for that game
    #[arg(long, value_name = "FILE", requires = "game")]
    weights: Option<std::path::PathBuf>,
    #[command(flatten)]
    search: SearchFlags,
    /// Time the same depths on 1, 2, 4… threads, up to --threads or the number of cores
    #[arg(long)]
    scaling: bool,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let defaults = Options { hash_mib: DEFAULT_HASH_MIB, ..Options::default() };
    let options = arguments.search.applied_to(if arguments.scaling {
        defaults
    } else {
        Options { threads: 1, ..defaults }
    })?;
    let mut limits = options.limits;
    if limits == Limits::default() {
        limits.nodes = Some(DEFAULT_NODES);
    }
    let mut thread_counts: Vec<usize> = (0..)
        .map(|power| 1 << power)
        .take_while(|&count| arguments.scaling && count < options.threads)
        .collect();
    thread_counts.push(options.threads);
    let flags = GameFlags { game: arguments.game.clone().unwrap_or_default(), weights: arguments.weights };
    let variants: Vec<_> = match arguments.game {
        Some(_) => vec![flags.variant()?],
        None => all_games().collect(),
    };
    if !arguments.json {
        say(format_args!("{:<16} threads  depth   seconds        nodes   nodes/s  speed-up", "game"))?;
    }
    let mut total = Effort::default();
    for variant in variants {
        let (id, start) = (variant.spec().id.clone(), suite(variant.into()));
        let Some(first) = start.first() else { continue };
        let mut engine = flags.engine(first.clone(), Options { threads: 1, ..options })?;
        let alone = time_suite(&mut engine, &start, limits);
        let depth = f64::from(alone.iter().map(|&(depth, _)| depth).sum::<u32>()) / alone.len() as f64;
        let effort_alone: Effort = alone.iter().map(|&(_, effort)| effort).sum();
        total = [total, effort_alone].into_iter().sum();
        for &threads in &thread_counts {
            engine.set_option("threads", &threads.to_string())?;
            let again = |(line, &(depth, _)): (&GameLine, &(u32, Effort))| {
                time_to_depth(&mut engine, line, Limits { depth: Some(depth), ..Limits::default() }).1
            };
            let effort = if threads == 1 { effort_alone } else { start.iter().zip(&alone).map(again).sum() };
            let (nodes, time, speed) = (effort.nodes, seconds(effort.time), effort.speed());
            let gain = effort_alone.time.as_secs_f64() / effort.time.as_secs_f64().max(1e-9);
            if arguments.json {
                say(
                    json!({ "game": id, "threads": threads, "depth": depth, "seconds": time, "nodes": nodes, "nodes_per_second": speed, "speed_up": gain }),
                )?;
            } else {
                say(format_args!(
                    "{id:<16} {threads:>7} {depth:>6.1} {time:>9.3} {nodes:>12} {:>8.1}M {gain:>9.2}",
                    speed as f64 / 1e6
                ))?;
            }
        }
    }
    let cpu = InstructionSet::chosen().name();
    if arguments.json {
        say(
            json!({ "signature": total.nodes, "seconds": seconds(total.time), "nodes_per_second": total.speed(), "cpu": cpu }),
        )?;
    } else {
        say(format_args!(
            "signature: {} nodes on one thread, in {:.3} s ({cpu})",
            total.nodes,
            seconds(total.time)
        ))?;
    }
    Ok(())
}
