//! Two settings or two builds, timed in turns. Each runs as `analyze`, so that neither has an advantage.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};
use clap::{ArgGroup, value_parser};
use qiju_core::notation::write_position;
use qiju_core::search::Limits;
use qiju_engine::Options;
use qiju_engine::bench::time_suite;
use serde::Deserialize;
use serde_json::json;

use super::timing::mean_depth;
use super::{Arguments, Suite, time_chart};
use crate::chart::{Chart, Curve};
use crate::cli::flags::name_and_value;
use crate::cli::output::{rounded, say};

#[derive(clap::Args)]
#[command(next_help_heading = "Comparing", group(ArgGroup::new("rival").multiple(true)))]
pub struct VersusFlags {
    /// Compare with a search in which this option differs, such as hash=16, threads=2 or weights=FILE
    #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value, group = "rival")]
    versus: Vec<(String, String)>,
    /// Compare with this other build of qiju
    #[arg(long, value_name = "PATH", group = "rival")]
    versus_build: Option<PathBuf>,
    /// How often each is timed
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u32).range(1..=1000), requires = "rival")]
    rounds: u32,
}

impl VersusFlags {
    pub fn is_asked(&self) -> bool {
        !self.versus.is_empty() || self.versus_build.is_some()
    }

    fn name(&self) -> String {
        let settings = self.versus.iter().map(|(name, value)| format!("{name}={value}"));
        Vec::from_iter(self.versus_build.iter().map(|path| path.display().to_string()).chain(settings))
            .join(" ")
    }
}

/// What `analyze` says of a position.
#[derive(Deserialize)]
struct Found {
    best: Option<String>,
    depth: u32,
    nodes: u64,
    seconds: f64,
}

fn total(run: &[Found], of: fn(&Found) -> f64) -> f64 {
    run.iter().map(of).sum()
}

fn time_of(run: &[Found]) -> f64 {
    total(run, |found| found.seconds).max(1e-6)
}

struct Side<'a> {
    name: String,
    program: PathBuf,
    suite: &'a Suite,
    /// A later one overrides an earlier one.
    settings: Vec<(&'a str, &'a str)>,
}

impl Side<'_> {
    fn run(&self, positions: &Path, depth: Option<u32>) -> anyhow::Result<Vec<Found>> {
        let mut command = Command::new(&self.program);
        command
            .args(["analyze", "--json", "--jobs=1", &format!("--game={}", self.suite.flags.game)])
            .arg(positions);
        let (weights, options): (Vec<_>, Vec<_>) =
            self.settings.iter().partition(|(name, _)| *name == "weights");
        let weights =
            weights.last().map(|&&(_, path)| Path::new(path)).or(self.suite.flags.weights.as_deref());
        command.args(weights.into_iter().flat_map(|path| [Path::new("--weights"), path]));
        command.args(options.iter().map(|(name, value)| format!("--set={name}={value}")));
        command.args(depth.map(|depth| format!("--set=depth={depth}")));
        let output =
            command.stdin(Stdio::null()).output().with_context(|| self.program.display().to_string())?;
        ensure!(output.status.success(), "{}: {}", self.name, String::from_utf8_lossy(&output.stderr).trim());
        let found = serde_json::Deserializer::from_slice(&output.stdout)
            .into_iter()
            .collect::<Result<Vec<_>, _>>()
            .ok();
        found
            .filter(|found| found.len() == self.suite.lines.len())
            .with_context(|| format!("{}: it does not answer as qiju does", self.name))
    }

    fn against_depth(&self, positions: &Path, deepest: u32) -> anyhow::Result<Curve> {
        let points =
            (1..=deepest).map(|depth| Ok((depth.into(), time_of(&self.run(positions, Some(depth))?))));
        Ok(Curve {
            name: format!("{}: {}", self.suite.id(), self.name),
            points: points.collect::<anyhow::Result<_>>()?,
        })
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2].midpoint(values[(values.len() - 1) / 2])
}

/// Prints what the `rounds` show, each of which has a run of both sides, and returns the rival's speed-up.
fn report(sides: &[Side; 2], rounds: &[[Vec<Found>; 2]], as_json: bool) -> std::io::Result<f64> {
    let (id, count) = (sides[0].suite.id(), sides[0].suite.lines.len());
    let figures = [0, 1].map(|side| {
        let typical = |of| median(rounds.iter().map(|runs| total(&runs[side], of)).collect());
        let (depth, nodes) =
            (typical(|found| found.depth.into()) / count as f64, typical(|found| found.nodes as f64));
        let time = rounded(typical(|found| found.seconds), 6);
        (depth, time, nodes as u64, (nodes / time.max(1e-6)) as u64)
    });
    let gains: Vec<_> = rounds.iter().map(|[own, rival]| time_of(own) / time_of(rival)).collect();
    let [least, most] = [f64::min, f64::max].map(|pick| gains.iter().copied().fold(gains[0], pick));
    let (gain, [own, rival]) = (median(gains), &rounds[0]);
    let same = own.iter().zip(rival).filter(|(own, rival)| own.best == rival.best).count();
    if as_json {
        let [own, rival] = figures.map(|(depth, time, nodes, speed)| json!({ "depth": depth, "seconds": time, "nodes": nodes, "nodes_per_second": speed }));
        say(
            json!({ "game": id, "own": own, "versus": rival, "speed_up": gain, "speed_up_range": [least, most], "positions": count, "same_best": same }),
        )?;
        return Ok(gain);
    }
    let verdicts = [
        String::new(),
        format!("  {gain:.2} times as fast ({least:.2} to {most:.2}); the same move in {same} of {count}"),
    ];
    for ((side, (depth, time, nodes, speed)), verdict) in
        ["own", "versus"].into_iter().zip(figures).zip(verdicts)
    {
        say(format_args!(
            "{id:<16} {side:<6} {depth:>6.1} {time:>9.3} {nodes:>12} {:>8.1}M{verdict}",
            speed as f64 / 1e6
        ))?;
    }
    Ok(gain)
}

/// Without a limit of the user's, both search as deep as this build gets with the usual one.
fn usual_depth(arguments: &Arguments, suite: &Suite, options: Options) -> anyhow::Result<Option<u32>> {
    if arguments.search.options()?.limits != Limits::default() {
        return Ok(None);
    }
    let mut engine = suite.flags.engine(suite.lines[0].clone(), Options { threads: 1, ..options })?;
    let searches = time_suite(&mut engine, &suite.lines[..suite.lines.len().min(8)], options.limits);
    // One that ends in a proof says little of how deep the others can go.
    Ok(Some(
        (median(searches.iter().map(|passes| passes.depth().into()).collect()).min(mean_depth(&searches))
            as u32)
            .max(1),
    ))
}

pub fn compare(arguments: &Arguments, suites: &[Suite], options: Options) -> anyhow::Result<Vec<Chart>> {
    let (flags, program, hash) = (&arguments.versus, std::env::current_exe()?, options.hash_mib.to_string());
    let settings: Vec<_> = [("threads", "1"), ("hash", &hash), ("tables", "none")]
        .into_iter()
        .chain(arguments.search.given())
        .collect();
    let changed: Vec<_> = settings
        .iter()
        .copied()
        .chain(flags.versus.iter().map(|(name, value)| (&name[..], &value[..])))
        .collect();
    if !arguments.json {
        say(format_args!("{:<16} side    depth   seconds        nodes   nodes/s", "game"))?;
    }
    let (mut gains, mut curves) = (Vec::new(), Vec::new());
    for suite in suites {
        let mut positions = tempfile::NamedTempFile::new()?;
        positions.write_all(
            String::from_iter(
                suite.lines.iter().map(|line| write_position(line.spec(), line.position()) + "\n"),
            )
            .as_bytes(),
        )?;
        let rival = flags.versus_build.as_ref().unwrap_or(&program).clone();
        let sides = [
            Side { name: "this build".into(), program: program.clone(), suite, settings: settings.clone() },
            Side { name: flags.name(), program: rival, suite, settings: changed.clone() },
        ];
        let depth = usual_depth(arguments, suite, options)?;
        let sets_depth = flags.versus.iter().any(|(name, _)| name == "depth");
        let run = |side: usize| sides[side].run(positions.path(), depth.filter(|_| side == 0 || !sets_depth));
        // Each goes first in turn, since a machine may warm up or slow down.
        let round = |round: u32| match round % 2 {
            0 => run(1).and_then(|rival| Ok([run(0)?, rival])),
            _ => run(0).and_then(|own| Ok([own, run(1)?])),
        };
        let rounds = (0..flags.rounds).map(round).collect::<anyhow::Result<Vec<_>>>()?;
        gains.push(report(&sides, &rounds, arguments.json)?);
        for (side, run) in sides.iter().zip(&rounds[0]).filter(|_| arguments.svg.is_some()) {
            curves.push(side.against_depth(
                positions.path(),
                median(run.iter().map(|found| found.depth.into()).collect()) as u32,
            )?);
        }
    }
    let gain = (gains.iter().map(|gain| gain.ln()).sum::<f64>() / gains.len().max(1) as f64).exp();
    say(match arguments.json {
        true => json!({ "versus": flags.name(), "speed_up": gain }).to_string(),
        false => format!("{} is {gain:.2} times as fast", flags.name()),
    })?;
    Ok(vec![time_chart("depth", curves)])
}
