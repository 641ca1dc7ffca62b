use serde_json::json;

use super::output::say;
use crate::engine::all_games;

#[derive(clap::Args)]
pub struct Arguments {
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    for game in all_games() {
        let spec = game.spec();
        if arguments.json {
            say(
                json!({ "id": spec.id, "name": spec.name, "chinese": spec.chinese, "footing": spec.footing, "aliases": spec.aliases }),
            )?;
        } else {
            say(format_args!("{:<17}{:<26}{:<15}{}", spec.id, spec.name, spec.footing.name(), spec.chinese))?;
        }
    }
    Ok(())
}
