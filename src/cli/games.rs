use serde_json::json;

use super::output::say;
use crate::engine::{all_games, solution};

#[derive(clap::Args)]
pub struct Arguments {
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    for game in all_games() {
        let (spec, solution) = (game.spec(), solution(game.spec()));
        if arguments.json {
            say(json!({
                "id": spec.id,
                "name": spec.name,
                "chinese": spec.chinese,
                "footing": spec.footing,
                "aliases": spec.aliases,
                "solved": solution,
            }))?;
        } else {
            let (footing, value) =
                (spec.footing.name(), solution.map(ToString::to_string).unwrap_or_default());
            say(format_args!("{:<17}{:<26}{footing:<15}{value:<19}{}", spec.id, spec.name, spec.chinese))?;
        }
    }
    Ok(())
}
