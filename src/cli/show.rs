use serde_json::json;

use super::flags::PositionFlags;
use super::output::say;
use crate::notation::{write_moves, write_position};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    start: PositionFlags,
    /// Print the game's rules too
    #[arg(long)]
    rules: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let line = arguments.start.line()?;
    let spec = line.spec();
    let (position, moves) =
        (write_position(spec, line.position()), write_moves(&spec.layout, &line.legal_moves()));
    if arguments.json {
        let result = line.outcome().map(|outcome| outcome.to_string());
        let mut fields =
            json!({ "game": spec.id, "position": position, "legal_moves": moves, "result": result });
        if arguments.rules {
            fields["rules"] = spec.rules.trim().into();
        }
        return Ok(say(fields)?);
    }
    if arguments.rules {
        let rules = textwrap::refill(spec.rules.trim(), 80);
        say(format_args!("{} {} ({})\n\n{rules}\n", spec.name, spec.chinese, spec.footing.name()))?;
    }
    say(format_args!("{}\n\n{position}", line.variant().draw(line.position())))?;
    match line.outcome() {
        Some(outcome) => say(format_args!("result: {outcome}"))?,
        None => say(format_args!("{} to move: {}", line.position().turn, moves.join(" ")))?,
    }
    Ok(())
}
