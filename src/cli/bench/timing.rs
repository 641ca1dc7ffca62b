//! Timing this build, on one number of threads or on several.

use qiju_core::cpu::InstructionSet;
use qiju_core::search::Limits;
use qiju_core::variant::GameLine;
use qiju_engine::Options;
use qiju_engine::bench::{Effort, Passes, time_suite, time_to_depth};
use serde_json::json;

use super::{Arguments, Suite, time_chart};
use crate::chart::{Chart, Curve};
use crate::cli::output::{say, seconds};

pub fn mean_depth(searches: &[Passes]) -> f64 {
    searches.iter().map(|passes| f64::from(passes.depth())).sum::<f64>() / searches.len() as f64
}

/// The time of all `searches` to each depth that at least half of them reached.
fn against_depth(name: String, searches: &[Passes]) -> Curve {
    let mut reached: Vec<_> = searches.iter().map(Passes::depth).collect();
    reached.sort_unstable();
    let time_to =
        |depth| searches.iter().map(|passes| passes.effort_to(depth)).sum::<Effort>().time.as_secs_f64();
    let is_passed = |depth: &u32| searches.iter().any(|passes| passes.0.iter().any(|(own, _)| own == depth));
    Curve {
        name,
        points: (1..=reached[reached.len() / 2])
            .filter(is_passed)
            .map(|depth| (depth.into(), time_to(depth)))
            .collect(),
    }
}

pub fn time(arguments: &Arguments, suites: &[Suite], options: Options) -> anyhow::Result<Vec<Chart>> {
    let fewer =
        (0..).map(|power| 1 << power).take_while(|&count| arguments.scaling && count < options.threads);
    let thread_counts: Vec<usize> = fewer.chain([options.threads]).collect();
    if !arguments.json {
        say(format_args!("{:<16} threads  depth   seconds        nodes   nodes/s  speed-up", "game"))?;
    }
    let (mut total, mut by_depth, mut by_threads) = (Effort::default(), Vec::new(), Vec::new());
    for suite in suites {
        let (id, mut engine) =
            (suite.id(), suite.flags.engine(suite.lines[0].clone(), Options { threads: 1, ..options })?);
        let alone = time_suite(&mut engine, &suite.lines, options.limits);
        let (depth, effort_alone) = (mean_depth(&alone), alone.iter().map(Passes::effort).sum::<Effort>());
        total = [total, effort_alone].into_iter().sum();
        let mut points = Vec::new();
        for &threads in &thread_counts {
            engine.set_option("threads", &threads.to_string())?;
            let again = |(line, passes): (&GameLine, &Passes)| {
                time_to_depth(&mut engine, line, Limits { depth: Some(passes.depth()), ..Limits::default() })
            };
            let shared: Option<Vec<_>> =
                (threads > 1).then(|| suite.lines.iter().zip(&alone).map(again).collect());
            let searches = shared.as_ref().unwrap_or(&alone);
            let effort: Effort = searches.iter().map(Passes::effort).sum();
            let (nodes, time, speed) = (effort.nodes, seconds(effort.time), effort.speed());
            let gain = effort_alone.time.as_secs_f64() / effort.time.as_secs_f64().max(1e-9);
            say(match arguments.json {
                true => json!({ "game": id, "threads": threads, "depth": depth, "seconds": time, "nodes": nodes, "nodes_per_second": speed, "speed_up": gain }).to_string(),
                false => format!("{id:<16} {threads:>7} {depth:>6.1} {time:>9.3} {nodes:>12} {:>8.1}M {gain:>9.2}", speed as f64 / 1e6),
            })?;
            by_depth.push(against_depth(
                if arguments.scaling { format!("{id} on {threads}") } else { id.to_owned() },
                searches,
            ));
            points.push((threads as f64, time));
        }
        by_threads.push(Curve { name: id.to_owned(), points });
    }
    let (cpu, time) = (InstructionSet::chosen().name(), seconds(total.time));
    say(match arguments.json {
        true => json!({ "signature": total.nodes, "seconds": time, "nodes_per_second": total.speed(), "cpu": cpu }).to_string(),
        false => format!("signature: {} nodes on one thread, in {time:.3} s ({cpu})", total.nodes),
    })?;
    Ok([time_chart("depth", by_depth)]
        .into_iter()
        .chain(arguments.scaling.then(|| time_chart("threads", by_threads)))
        .collect())
}
