//! The built-in benchmark. Its total node count changes exactly when the search's behaviour does.

use std::sync::Arc;
use std::time::Duration;

use qiju_core::cpu::InstructionSet;
use qiju_core::search::{Goal, Limits};
use qiju_core::variant::{GameLine, Variant, all_games};
use qiju_engine::{Engine, Options};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;
use serde_json::json;

use super::flags::{GameFlags, SearchFlags};
use super::output::{say, seconds};

/// The suite of a game: the positions after this many random plies.
const PLIES: [usize; 4] = [0, 6, 12, 20];
/// Without a limit, each position is searched as deep as one thread gets with this many nodes.
const DEFAULT_NODES: u64 = 2_000_000;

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

#[derive(Clone, Copy, Default)]
struct Effort {
    nodes: u64,
    time: Duration,
}

impl Effort {
    fn speed(self) -> u64 {
        (self.nodes as f64 / self.time.as_secs_f64().max(1e-6)) as u64
    }
}

impl std::iter::Sum for Effort {
    fn sum<I: Iterator<Item = Self>>(efforts: I) -> Self {
        efforts.fold(Self::default(), |sum, effort| Self {
            nodes: sum.nodes + effort.nodes,
            time: sum.time + effort.time,
        })
    }
}

fn suite(variant: Variant) -> Vec<GameLine> {
    let mut line = GameLine::new(Arc::new(variant));
    let mut random = Pcg64::seed_from_u64(1);
    let mut suite = Vec::new();
    for ply in 0..=PLIES[PLIES.len() - 1] {
        let Some(&chosen) = line.legal_moves().choose(&mut random) else { break };
        if PLIES.contains(&ply) {
            suite.push(line.clone());
        }
        line.play(chosen).expect("the move is from the legal ones");
    }
    suite
}

/// The deepest iteration that finished within `limits`, and what it took to get there.
fn time_to_depth(engine: &mut Engine, line: &GameLine, limits: Limits) -> (u32, Effort) {
    engine.set_line(line.clone());
    let mut reached = (0, Effort::default());
    engine.search(Goal::Best, limits, 1, &|| false, &mut |report| {
        reached = (report.depth.max(reached.0), Effort { nodes: report.nodes, time: report.elapsed });
    });
    reached
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let defaults = Options { hash_mib: 64, ..Options::default() };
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
        let (id, start) = (variant.spec().id.clone(), suite(variant));
        let Some(first) = start.first() else { continue };
        let mut engine = flags.engine(first.clone(), Options { threads: 1, ..options })?;
        // Weights are unpacked and memory is first touched here, off the clock.
        time_to_depth(&mut engine, first, Limits { nodes: Some(DEFAULT_NODES / 10), ..Limits::default() });
        let alone: Vec<_> = start.iter().map(|line| time_to_depth(&mut engine, line, limits)).collect();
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
