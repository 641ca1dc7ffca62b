use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use qiju_core::game::{Move, Score};
use qiju_core::notation::{score_number, write_move, write_moves, write_position};
use qiju_core::render;
use qiju_core::render::terminal::Marks;
use qiju_core::render::{prose, svg, terminal};
use qiju_core::variant::GameLine;
use qiju_files::{Existing, Output};
use qiju_review::Words;
use serde_json::json;

use super::flags::{LanguageFlag, PositionFlags, SearchFlags};
use super::output::say;
use super::overwrite::{FOREIGN_PICTURES, ForceFlag, check_ending};
use super::sources::keep_apart;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    start: PositionFlags,
    /// Print the game's rules too
    #[arg(long)]
    rules: bool,
    /// Print the game's file and nothing else, to start a variant from
    #[arg(long, conflicts_with_all = ["rules", "svg", "json"])]
    toml: bool,
    #[command(flatten)]
    language: LanguageFlag,
    /// Draw the board as a picture into this file, or - for stdout
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    force: ForceFlag,
    /// Put each legal move's score on the board
    #[arg(long)]
    scores: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "Search, for --scores")]
    search: SearchFlags,
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let line = arguments.start.line()?;
    if arguments.toml {
        return Ok(say(line.spec().text.trim_end())?);
    }
    let scores = if arguments.scores { scores(&arguments, &line)? } else { Vec::new() };
    if let Some(path) = &arguments.svg {
        keep_apart(path, arguments.start.game.files())?;
        check_ending(path, "SVG", &FOREIGN_PICTURES)?;
        arguments.force.check_text(path, "a picture of qiju's", svg::is_start)?;
        let mut output =
            Output::create(path, Existing::Replace).with_context(|| path.display().to_string())?;
        let picture = svg::draw(line.spec(), line.position(), line.moves().last(), &scores);
        let written = output.write(&picture).and_then(|()| output.finish());
        written.with_context(|| path.display().to_string())?;
        if path.as_os_str() == "-" {
            return Ok(());
        }
    }
    let spec = line.spec();
    let (position, moves) =
        (write_position(spec, line.position()), write_moves(&spec.layout, &line.legal_moves()));
    if arguments.json {
        let result = line.outcome().map(|outcome| outcome.to_string());
        let mut fields =
            json!({ "game": spec.id, "position": position, "legal_moves": moves, "result": result });
        if arguments.rules {
            fields["rules"] = spec.rules_in(arguments.language.for_scripts()).into();
            fields["source"] = spec.source.as_str().into();
        }
        if arguments.scores {
            let scored = |&(legal, score): &(Move, Score)| {
                let text = write_move(&spec.layout, &legal);
                json!({ "move": text, "score": score_number(score) })
            };
            fields["scores"] = scores.iter().map(scored).collect();
        }
        return Ok(say(fields)?);
    }
    if arguments.rules {
        say(prose::rules(spec, arguments.language.language()))?;
    }
    if !scores.is_empty() {
        let board = terminal::draw(spec, line.position(), &Marks { last: None, legal: &[], scores: &scores });
        let words = Words(arguments.language.language());
        let list = prose::scored_moves(&spec.layout, &scores, |score| words.score(score));
        let turn = line.position().turn;
        return Ok(writeln!(anstream::stdout(), "{board}\n\n{position}\n{turn} to move:\n{list}")?);
    }
    say(format_args!("{}\n\n{position}", render::draw(spec, line.position())))?;
    match line.outcome() {
        Some(outcome) => say(format_args!("result: {outcome}"))?,
        None => say(format_args!("{} to move: {}", line.position().turn, moves.join(" ")))?,
    }
    Ok(())
}

/// The best first.
fn scores(arguments: &Arguments, line: &GameLine) -> anyhow::Result<Vec<(Move, Score)>> {
    let mut engine = arguments.start.game.engine(line.clone(), arguments.search.options()?)?;
    engine.prepare();
    Ok(engine.score_moves(&|| false).first_moves().collect())
}
