use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail, ensure};
use clap::{Args, Subcommand};
use indicatif::{HumanCount, ProgressBar};
use qiju_core::folk::Folk;
use qiju_core::game::{Side, Spec};
use qiju_core::notation::write_position;
use qiju_core::variant::{GameLine, Variant};
use qiju_engine::{TableSource, parse_seconds};
use qiju_files::memory::total_and_free;
use qiju_tablebase::proof::{Adviser, Claim, Extent, Ground, Job, Progress, ProofError, ProofFiles};
use qiju_tablebase::{Tables, proof};
use serde_json::{Value, json};

use super::flags::{PositionFlags, ThreadFlag};
use super::interrupt;
use super::output::{say, seconds};

#[derive(Args)]
pub struct Arguments {
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Find a strategy that proves the value of a position; run it again to resume
    Build(BuildFlags),
    /// Follow the stored strategies through every reply, with the move generator and the tables alone
    Check(ProofFlags),
}

#[derive(Args)]
struct ProofFlags {
    #[command(flatten)]
    start: PositionFlags,
    /// Where solved tables and proofs live [default: $QIJU_TABLES, or the user's data folder]
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// Keep the positions in at most this much memory [default: what is free]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..))]
    memory: Option<u32>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
struct BuildFlags {
    #[command(flatten)]
    common: ProofFlags,
    /// The result to try for first; a wrong one costs only time [default: the engine's guess]
    #[arg(long, value_name = "RESULT", value_parser = ["black", "white", "draw"])]
    expect: Option<String>,
    /// The nodes of the search that suggests each move; 0 leaves it to the evaluation
    #[arg(long, value_name = "N", default_value_t = 2000)]
    nodes: u32,
    /// Save the work and stop after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time: Option<Duration>,
    #[command(flatten)]
    threads: ThreadFlag,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    match arguments.task {
        Task::Build(flags) => {
            flags.common.with_ground(|line, ground, files| build(&flags, line, ground, files))
        }
        Task::Check(flags) => {
            flags.with_ground(|line, ground, files| check(&flags, line.spec(), ground, files))
        }
    }
}

impl ProofFlags {
    fn with_ground(
        &self,
        work: impl FnOnce(&GameLine, &Ground, &ProofFiles) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let line = self.start.line()?;
        let Variant::Folk(game) = &**line.variant() else {
            bail!("{}: only folk games have proofs; `qiju solve` solves Othello", self.start.game.game)
        };
        let root = TableSource::named(self.tables.clone().unwrap_or_default()).folder();
        let tables = Tables::new(Folk::clone(game), root.as_deref());
        let folder = tables.folder().context("there is no folder for proofs: name one with --tables")?;
        let ground = Ground { rules: game, tables: &|position| tables.score(position) };
        work(&line, &ground, &ProofFiles::new(game, folder, *line.position()))
    }

    fn memory(&self) -> usize {
        let [_, free] = total_and_free();
        let bytes = self.memory.map(|mib| u64::from(mib) << 20).or(free);
        bytes.and_then(|bytes| bytes.try_into().ok()).unwrap_or(usize::MAX)
    }

    fn print(&self, text: String, json: Value) -> anyhow::Result<()> {
        Ok(if self.json { say(json) } else { say(text) }?)
    }

    fn print_claim(&self, claim: Claim, extent: &Extent) -> anyhow::Result<()> {
        let Extent { positions, in_tables, longest, .. } = *extent;
        let mut text = format!(
            "{claim}: {} positions, {} of them in tables",
            HumanCount(positions),
            HumanCount(in_tables)
        );
        text.extend(longest.map(|plies| format!("; the longest line has {plies} plies")));
        let kind = if let Claim::Wins(_) = claim { "wins" } else { "holds" };
        let side = claim.side().name();
        self.print(
            text,
            json!({ "side": side, "claim": kind, "positions": positions, "in_tables": in_tables, "longest": longest }),
        )
    }

    fn print_value(&self, winner: Option<Side>, started: Instant) -> anyhow::Result<()> {
        let (value, time) =
            (winner.map_or("draw".to_owned(), |side| format!("{side} wins")), started.elapsed());
        self.print(
            format!("value: {value}; {:.1} s", time.as_secs_f64()),
            json!({ "result": winner.map_or("draw", Side::name), "seconds": seconds(time) }),
        )
    }
}

fn explain(spec: &Spec, error: ProofError) -> anyhow::Error {
    match error {
        ProofError::Flawed { position, flaw } => anyhow!("{flaw}, at {}", write_position(spec, &position)),
        other => other.into(),
    }
}

fn build(flags: &BuildFlags, line: &GameLine, ground: &Ground, files: &ProofFiles) -> anyhow::Result<()> {
    let (started, common, spinner) = (Instant::now(), &flags.common, ProgressBar::new_spinner());
    let game = common.start.game.knowledge(line.variant())?.evaluated(line.variant());
    let mut advisers =
        (0..flags.threads.count()?).map(|_| Adviser::new(game.clone())).collect::<Result<Vec<_>, _>>()?;
    interrupt::catch()?;
    let report = |progress| match progress {
        Progress::Searching { claim, positions, plies } => {
            let said =
                format!("whether {claim}: {} positions, {plies} plies deep", HumanCount(positions as u64));
            spinner.suspend(|| log::info!("{said}"));
            spinner.set_message(said);
        }
        Progress::Proven { claim, extent, searched } => spinner.suspend(|| {
            log::info!("searched {} positions", HumanCount(searched as u64));
            // If the output is closed, printing the value says so.
            let _ = common.print_claim(claim, &extent);
        }),
    };
    let job = Job {
        expected: flags.expect.as_ref().map(|name| Side::BOTH.into_iter().find(|side| side.name() == name)),
        effort: flags.nodes.into(),
        memory: common.memory(),
        stop: &|| {
            interrupt::has_arrived()
                || flags.time.is_some_and(|time| !time.is_zero() && started.elapsed() >= time)
        },
        report: &report,
    };
    let built = proof::build(ground, files, &mut advisers, &job);
    spinner.finish_and_clear();
    match built {
        Ok(winner) => common.print_value(winner, started),
        Err(error @ (ProofError::Stopped | ProofError::OutOfMemory)) => {
            bail!(
                "{error}; the work is saved in {}, and a new build goes on from it",
                files.folder().display()
            )
        }
        Err(error) => Err(explain(line.spec(), error)),
    }
}

fn check(flags: &ProofFlags, spec: &Spec, ground: &Ground, files: &ProofFiles) -> anyhow::Result<()> {
    let (started, mut claims) = (Instant::now(), Vec::new());
    for side in Side::BOTH {
        let Some(proof) = files.read(side)? else { continue };
        let checked = proof.check(ground, flags.memory()).map_err(|error| explain(spec, error));
        flags.print_claim(proof.claim, &checked.with_context(|| files.path(side).display().to_string())?)?;
        claims.push(proof.claim);
    }
    let folder = files.folder().display();
    ensure!(!claims.is_empty(), "{folder}: no proof from this position; `qiju proof build` makes one");
    let winner = proof::winner(claims).context("that leaves the value open; `qiju proof build` goes on")?;
    flags.print_value(winner, started)
}
