use std::time::Instant;

use qiju_core::search::{MAX_DEPTH, Perft};
use serde_json::json;

use super::flags::PositionFlags;
use super::output::{say, seconds};

#[derive(clap::Args)]
pub struct Arguments {
    /// Count for each depth from 1 to this
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: u32,
    #[command(flatten)]
    start: PositionFlags,
    /// Count a finished game once at every greater depth, as some published tables do
    #[arg(long)]
    count_finished: bool,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let line = arguments.start.line()?;
    let perft = Perft { count_finished: arguments.count_finished, stop: &|| false };
    for depth in 1..=arguments.depth {
        let started = Instant::now();
        let nodes = line.variant().perft(line.position(), depth, perft).expect("nothing stops it");
        let seconds = seconds(started.elapsed());
        if arguments.json {
            say(json!({ "depth": depth, "nodes": nodes, "seconds": seconds }))?;
        } else {
            say(format_args!("{depth:>3} {nodes:>16} {seconds:>10.3} s"))?;
        }
    }
    Ok(())
}
