use qiju_core::game::Spec;
use qiju_core::language::Language;
use qiju_core::render::prose::columns;
use qiju_core::variant::{all_games, solution};
use serde_json::json;

use super::flags::LanguageFlag;
use super::output::say;

#[derive(clap::Args)]
pub struct Arguments {
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    language: LanguageFlag,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let specs: Vec<_> = all_games().map(|game| game.spec().clone()).collect();
    if !arguments.json {
        return Ok(say(listing(specs, arguments.language.language()))?);
    }
    for spec in specs {
        say(json!({
            "id": spec.id,
            "name": spec.name,
            "chinese": spec.chinese,
            "footing": spec.footing,
            "aliases": spec.aliases,
            "solved": solution(&spec),
            "group": spec.group,
            "source": spec.source,
        }))?;
    }
    Ok(())
}

/// A row for each game, under the heading of its group.
fn listing(mut specs: Vec<Spec>, language: Language) -> String {
    specs.sort_by_key(|spec| spec.group);
    let cells = |spec: &Spec| {
        let value = solution(spec).map(|solution| solution.in_words().text(language));
        let footing = spec.footing.name_in(language);
        vec![spec.id.clone(), spec.name.clone(), footing, value.unwrap_or_default(), spec.chinese.clone()]
    };
    let table = columns(&specs.iter().map(cells).collect::<Vec<_>>(), |_| true);
    let mut rows = table.lines();
    let groups = specs.chunk_by(|one, next| one.group == next.group).map(|group| {
        let heading = group[0].group.map(|group| format!("# {}\n", group.heading().text(language)));
        heading.unwrap_or_default() + &rows.by_ref().take(group.len()).collect::<Vec<_>>().join("\n")
    });
    groups.collect::<Vec<_>>().join("\n\n")
}
