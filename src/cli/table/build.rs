//! `qiju table build`.

use std::cmp::Ordering;
use std::time::Instant;

use anyhow::Context;
use clap::Args;
use indicatif::HumanBytes;
use qiju_core::game::{Rules, Score};
use qiju_core::language::{Language, Message, message};
use qiju_review::Words;
use qiju_tablebase::{Keep, Metric, Plan, Recipe, Room, Scope, Slice, Step, TableError, Tables};
use serde_json::{Value, json};

use super::{TableFlags, WorkFlags, amount, folder, with_progress};
use crate::cli::output::seconds;

#[derive(Args)]
pub struct BuildFlags {
    #[command(flatten)]
    common: TableFlags,
    #[command(flatten)]
    work: WorkFlags,
    /// Store who wins and a way to make progress, but no distances: quicker, in less memory
    #[arg(long, conflicts_with = "plain")]
    results: bool,
    /// Only what can follow from this position
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with_all = ["max_pieces", "unit"])]
    position: Option<String>,
    /// Print what the build needs, and stop
    #[arg(long)]
    dry_run: bool,
    /// List the units of work, each with its files and those that it reads, and stop
    #[arg(long)]
    list: bool,
}

pub fn run(flags: &BuildFlags) -> anyhow::Result<()> {
    let (started, common) = (Instant::now(), &flags.common);
    let (threads, (variant, mut tables)) = (common.threads()?, common.open()?);
    let position = flags.position.as_ref().map(|text| variant.parse_position(text)).transpose();
    let position = position.context("--position")?;
    let scope = position.map(Scope::From).or(common.max_pieces.map(Scope::Pieces));
    let scope = scope.or(common.unit.map(Scope::Unit)).unwrap_or(Scope::Whole);
    let (room, metric) = (flags.work.room(&tables), if flags.results { Metric::Wdl } else { Metric::Dtm });
    let recipe = flags.work.recipe(room, threads, metric);
    tables.check_files();
    if flags.list {
        return list(common, &tables, recipe, scope);
    }
    let plan = plan_that_fits(flags, &tables, recipe, scope, room)?;
    if flags.dry_run {
        return Ok(());
    }
    with_progress(common, threads, plan.values(), |job| plan.build(&mut tables, Keep::InFolder, job))?;
    let (bytes, time) = (tables.size(), started.elapsed());
    let position = position.unwrap_or(variant.spec().start);
    let value = |language| {
        let words = Words(language);
        tables.result(&position).map(|result| match (result, tables.probe(&position)) {
            (Ordering::Greater | Ordering::Less, Some(score)) => words.score(score),
            _ => words.outcome(result as Score),
        })
    };
    let built = message!(
        "table-built",
        time = format!("{:.1}", time.as_secs_f64()),
        size = size(bytes as f64),
        folder = folder(&tables)
    );
    let mut text = common.say(built);
    text.extend(
        value(common.language.for_stdout())
            .map(|value| format!("\n{}", common.say(message!("table-value", value)))),
    );
    common.print(
        text,
        json!({ "seconds": seconds(time), "bytes": bytes, "folder": folder(&tables), "value": value(Language::ENGLISH) }),
    )
}

/// Every unit comes after those that it needs, unless they are built.
fn list(flags: &TableFlags, tables: &Tables, recipe: Recipe, scope: Scope) -> anyhow::Result<()> {
    let Plan { built, steps, .. } = Plan::new(tables, recipe, scope, f64::INFINITY)?;
    let built = built.into_iter().map(|unit| (Step::new(tables, recipe, unit), true));
    let files =
        |slices: &[Slice]| -> Vec<_> { slices.iter().map(|&slice| tables.relative_path(slice)).collect() };
    built.chain(steps.into_iter().map(|step| (step, false))).try_for_each(|(step, is_built)| {
        let Step { unit, values, memory, disk, core_seconds, .. } = step;
        let needs: String = unit.needs.iter().map(|need| format!(" {need}")).collect();
        let state = if is_built { "built" } else { "to build" };
        flags.print(
            format!("{unit}: {state}; {} values; reads{}", amount(values), if needs.is_empty() { " nothing" } else { &needs }),
            json!({
                "unit": unit.to_string(), "built": is_built, "files": files(&unit.slices), "needs": files(&unit.needs),
                "values": whole(values), "memory": whole(memory), "disk": whole(disk), "seconds": core_seconds,
            }),
        )
    })
}

/// Prints what the build needs, and refuses it if the machine has less.
fn plan_that_fits(
    flags: &BuildFlags,
    tables: &Tables,
    recipe: Recipe,
    scope: Scope,
    room: Room,
) -> anyhow::Result<Plan> {
    let refusal = |cause: String| {
        let most = flags.common.max_pieces.unwrap_or([u8::MAX; 2]);
        match Plan::pieces_that_fit(tables, recipe, most, room) {
            Some([black, white]) => {
                anyhow::anyhow!(flags.common.say(message!("table-fewer-fit", cause, black, white)))
            }
            None => anyhow::anyhow!(flags.common.say(message!("table-none-fits", cause))),
        }
    };
    let plan = Plan::new(tables, recipe, scope, f64::INFINITY).map_err(|error| match error {
        TableError::NoSweep(_) => anyhow::anyhow!("--results: {error}; leave the flag out"),
        _ => refusal(error.to_string()),
    })?;
    let Plan { positions, memory, disk, .. } = plan;
    let (slices, time) = (plan.steps.len(), (plan.core_seconds / recipe.threads as f64).ceil());
    let (needs, id) = (room_in_words(memory, disk), &tables.game().spec().id);
    flags.common.print(
        flags.common.say(message!("table-plan", id, positions = amount(positions), slices, time = amount(time), needs)),
        json!({ "positions": whole(positions), "slices": slices, "memory": whole(memory), "disk": whole(disk), "core_seconds": plan.core_seconds }),
    )?;
    if plan.fits(room) {
        return Ok(plan);
    }
    Err(refusal(flags.common.say(message!("table-too-large", room = room_in_words(room.memory, room.disk)))))
}

fn room_in_words(memory: f64, disk: f64) -> Message {
    message!("table-room", memory = size(memory), disk = size(disk))
}

/// An integer, where one can hold it.
fn whole(number: f64) -> Value {
    if number < u64::MAX as f64 { (number as u64).into() } else { number.into() }
}

fn size(bytes: f64) -> String {
    if bytes < 1e18 { HumanBytes(bytes as u64).to_string() } else { format!("{bytes:.1e} B") }
}
