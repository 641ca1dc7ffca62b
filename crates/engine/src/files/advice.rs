//! The command that would prove the value of a position on this machine.

use qiju_core::game::{Position, Rules};
use qiju_core::language::{Message, message};
use qiju_core::notation::write_position;
use qiju_core::variant::is_built_in;
use qiju_tablebase::{Metric, Plan, Recipe, Room, Scope, Slice, Tables};

use crate::TableSource;

/// Nobody waits longer, and planning stops here.
const MOST_CORE_SECONDS: f64 = 24.0 * 3600.0;

/// A build of tables with distances if that fits, else of results alone, and else a proof.
pub fn advice(tables: &Tables, source: TableSource, position: &Position, threads: usize) -> Message {
    let (spec, slice, room) = (tables.game().spec(), Slice::of(position), Room::free(tables.folder()));
    let mut flags = format!("--game {}", if is_built_in(spec) { &spec.id } else { "FILE" });
    let from_here = if *position == spec.start {
        String::new()
    } else {
        format!(" --position '{}'", write_position(spec, position))
    };
    let (scope, extent) = match slice.men() {
        [black, white] if slice.is_plain() && !tables.game().has_conversions() => {
            (Scope::Pieces([black, white]), format!(" --max-pieces {black},{white}"))
        }
        _ => (Scope::From(*position), from_here.clone()),
    };
    let fitting = [(Metric::Dtm, ""), (Metric::Wdl, " --results")].into_iter().find_map(|(metric, flag)| {
        let recipe = Recipe { metric, memory: room.memory, threads, ..Recipe::default() };
        let plan = Plan::new(tables, recipe, scope, MOST_CORE_SECONDS).ok().filter(|plan| plan.fits(room))?;
        Some((flag, (plan.core_seconds / threads as f64 / 60.0).ceil().max(1.0) as u64))
    });
    flags += &fitting.map_or(from_here, |(flag, _)| extent + flag);
    if let TableSource::Folder(folder) = source {
        flags += &format!(" --tables {}", shlex::try_quote(&folder.to_string_lossy()).unwrap_or_default());
    }
    match fitting {
        Some((_, minutes)) => {
            message!("advice-build", minutes, command = format!("qiju table build {flags}"))
        }
        None => message!("advice-proof", command = format!("qiju proof build {flags}")),
    }
}
