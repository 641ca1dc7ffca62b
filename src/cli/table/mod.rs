//! `qiju table`.

mod build;
mod digest;
mod probe;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, bail, ensure};
use clap::{Args, Subcommand};
use indicatif::{HumanBytes, HumanCount, ProgressBar, ProgressStyle};
use qiju_core::game::{Position, Side};
use qiju_core::language::{Language, Message, message};
use qiju_core::notation::write_position;
use qiju_core::variant::Variant;
use qiju_engine::{Options, TableSource, find_game};
use qiju_tablebase::{
    Counts, Event, Job, Method, Metric, Recipe, Room, Scope, Slice, TableError, Tables, Unit, Verifier,
};
use serde_json::{Value, json};

use super::flags::{LanguageFlag, set_flag};
use super::output::{say, seconds};

#[derive(Args)]
pub struct Arguments {
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Solve a folk game or its endgames; run it again to resume
    Build(build::BuildFlags),
    /// Check every stored value against the values of its successors
    Verify(VerifyFlags),
    /// Count wins and draws for each pair of piece counts, with no reduction by symmetry
    Stats(TableFlags),
    /// Look up the value of each position of a file, without a search or a line of play
    Probe(probe::ProbeFlags),
    /// Keep the values that games from the start need in a small file, which serves without the tables
    Digest(digest::DigestFlags),
}

#[derive(Args)]
struct TableFlags {
    /// A folk game's id or Chinese name, or the path of a game file
    #[arg(long, value_name = "ID")]
    game: String,
    /// Where solved tables live [default: $QIJU_TABLES, or the user's data folder]
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// Only positions with at most that many Black and White men
    #[arg(long, value_name = "B,W", value_parser = parse_pieces)]
    max_pieces: Option<[u8; 2]>,
    /// Only the unit of work that holds this slice, as `build --list` names it
    #[arg(long, value_name = "SLICE", value_parser = parse_slice, conflicts_with = "max_pieces")]
    unit: Option<Slice>,
    /// Threads [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<String>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    language: LanguageFlag,
}

#[derive(Args)]
struct WorkFlags {
    /// Use no more memory than this: keep the rest on disk, or refuse [default: what is free]
    #[arg(long, value_name = "MIB")]
    memory: Option<u32>,
    /// Go position by position with the move generator, and not by whole rows
    #[arg(long)]
    plain: bool,
}

#[derive(Args)]
struct VerifyFlags {
    #[command(flatten)]
    common: TableFlags,
    #[command(flatten)]
    work: WorkFlags,
    /// In WDL tables, leave each loss's DTZ to the spot checks; that still proves every draw
    #[arg(long, conflicts_with = "plain")]
    skip_rounds: bool,
}

fn parse_slice(text: &str) -> Result<Slice, &'static str> {
    Slice::parse(text).ok_or("expected the name of a slice, as in b3-w5-x")
}

fn parse_pieces(text: &str) -> Result<[u8; 2], &'static str> {
    let parse = |(black, white): (&str, &str)| Some([black.trim().parse().ok()?, white.trim().parse().ok()?]);
    text.split_once(',').and_then(parse).ok_or("expected Black's and White's men, as in 3,5")
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    match arguments.task {
        Task::Build(flags) => build::run(&flags),
        Task::Digest(flags) => digest::run(&flags),
        Task::Probe(flags) => probe::run(&flags),
        Task::Verify(flags) => verify(&flags),
        Task::Stats(flags) => stats(&flags),
    }
}

/// `root` is that of `--tables`.
fn open(name: &str, root: Option<&Path>, language: Language) -> anyhow::Result<(Variant, Tables)> {
    let variant = find_game(name)?;
    let Variant::Folk(game) = &variant else { bail!(language.say(message!("table-only-folk", game = name))) };
    let root = TableSource::named(root.unwrap_or(Path::new(""))).folder();
    let tables = Tables::new(
        (**game).clone(),
        Some(&root.context("there is no folder for tables: name one with --tables")?),
    );
    Ok((variant, tables))
}

impl TableFlags {
    fn open(&self) -> anyhow::Result<(Variant, Tables)> {
        let (variant, tables) = open(&self.game, self.tables.as_deref(), self.language.for_stdout())?;
        let game = tables.game();
        let [fewest, _] = Scope::limits(game);
        ensure!(
            self.max_pieces.is_none_or(|most| most[0] >= fewest[0] && most[1] >= fewest[1]),
            "--max-pieces: this game is played with at least {},{} men",
            fewest[0],
            fewest[1]
        );
        if let Some(slice) = self.unit {
            ensure!(Scope::may_hold(game, slice), "--unit: this game has no table {slice}");
        }
        Ok((variant, tables))
    }

    fn threads(&self) -> anyhow::Result<usize> {
        let mut options = Options::default();
        self.threads.iter().try_for_each(|count| set_flag(&mut options, "threads", count))?;
        Ok(options.threads)
    }

    fn allows(&self, men: [u8; 2]) -> bool {
        self.max_pieces.is_none_or(|most| men[0] <= most[0] && men[1] <= most[1])
    }

    /// The slices in the folder that `--max-pieces` allows, in their own colours or exchanged.
    fn slices(&self, tables: &Tables) -> anyhow::Result<Vec<Slice>> {
        if let Some(slice) = self.unit {
            return Ok(Unit::of(tables.game(), slice).slices);
        }
        let mut slices = tables.slices();
        let is_mirrored = tables.game().treats_sides_alike();
        slices
            .retain(|slice| self.allows(slice.men()) || is_mirrored && self.allows(slice.recoloured().men()));
        ensure!(!slices.is_empty(), "{}: no tables; `qiju table build` makes them", folder(tables));
        Ok(slices)
    }

    fn say(&self, message: Message) -> String {
        message.text(self.language.for_stdout())
    }

    fn print(&self, text: String, json: Value) -> anyhow::Result<()> {
        Ok(if self.json { say(json) } else { say(text) }?)
    }
}

impl WorkFlags {
    fn room(&self, tables: &Tables) -> Room {
        let room = Room::free(tables.folder());
        Room {
            memory: self
                .memory
                .map_or(room.memory, |mib| room.memory.min(f64::from(mib) * f64::from(1 << 20))),
            ..room
        }
    }

    fn recipe(&self, room: Room, threads: usize, metric: Metric) -> Recipe {
        let method = if self.plain { Method::Plain } else { Method::Quickest };
        Recipe { metric, method, memory: room.memory, threads }
    }
}

fn folder(tables: &Tables) -> String {
    tables.folder().map(|folder| folder.display().to_string()).unwrap_or_default()
}

fn amount(count: f64) -> String {
    if count < 1e15 { HumanCount(count as u64).to_string() } else { format!("{count:.1e}") }
}

/// Runs `work` under a progress bar of that many values, which shows only on a terminal.
fn with_progress(
    flags: &TableFlags,
    threads: usize,
    values: f64,
    work: impl FnOnce(&Job) -> Result<(), TableError>,
) -> Result<(), TableError> {
    let style = ProgressStyle::with_template(&format!(
        "{{msg:12}} {{wide_bar}} {{percent}}%, {}",
        flags.say(message!("time-left", time = "{eta}"))
    ));
    let bar = ProgressBar::new(values as u64).with_style(style.expect("the template is valid"));
    let begun = parking_lot::Mutex::new(0);
    let report = |event| match event {
        Event::Began(slice, values) => {
            let mut begun = begun.lock();
            bar.set_position(*begun);
            bar.set_message(slice.to_string());
            *begun += values as u64;
        }
        Event::Advanced(values) => bar.inc(values as u64),
        Event::Done(slice, bytes) => {
            let elapsed = bar.elapsed();
            bar.suspend(|| log::info!("{slice}: {} after {elapsed:.1?}", HumanBytes(bytes)));
        }
    };
    let done = work(&Job { threads, stop: &|| false, report: &report });
    bar.finish_and_clear();
    done
}

fn verify(VerifyFlags { common: flags, work, skip_rounds }: &VerifyFlags) -> anyhow::Result<()> {
    let (started, threads, (variant, tables)) = (Instant::now(), flags.threads()?, flags.open()?);
    let recipe = work.recipe(work.room(&tables), threads, Metric::Dtm);
    let slices = flags.slices(&tables)?;
    let values = tables.count_values(&slices)?;
    let describe = |position: &Position| write_position(variant.spec(), position);
    with_progress(flags, threads, values as f64, |job| {
        Verifier { tables: &tables, recipe, describe: &describe, job }.verify(&slices)
    })?;
    if !skip_rounds {
        with_progress(flags, threads, values as f64, |job| {
            Verifier { tables: &tables, recipe, describe: &describe, job }.verify_dtz(&slices)
        })?;
    }
    let (files, time) = (slices.len(), started.elapsed());
    flags.print(
        flags.say(message!(
            "table-verified",
            values = amount(values as f64),
            files,
            time = format!("{:.1}", time.as_secs_f64())
        )),
        json!({ "files": files, "values": values, "seconds": seconds(time) }),
    )
}

fn stats(flags: &TableFlags) -> anyhow::Result<()> {
    let (_, tables) = flags.open()?;
    let mut pairs = Counts::of(&tables, &flags.slices(&tables)?)?;
    pairs.retain(|counts| flags.allows([counts.black, counts.white]));
    if !flags.json {
        let [black, white] = Side::BOTH;
        say(format_args!("{black} {white} {black:>12} wins {white:>12} wins {:>17} longest", "draws"))?;
    }
    pairs.into_iter().try_for_each(|counts| {
        let Counts { black, white, black_wins, white_wins, draws, longest } = counts;
        let [black_wins, white_wins, draws] =
            [black_wins, white_wins, draws].map(|count| HumanCount(count).to_string());
        let longest = longest.map_or("-".to_owned(), |plies| plies.to_string());
        let text =
            format!("{black:>5} {white:>5} {black_wins:>17} {white_wins:>17} {draws:>17} {longest:>7}");
        flags.print(text, json!(counts))
    })
}
