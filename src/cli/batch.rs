//! One position or a file of them, for `analyze` and `solve`.

use std::io::{self, BufReader};
use std::path::PathBuf;

use clap::{ArgGroup, Args};
use qiju_core::language::{Language, message};
use qiju_core::notation::{write_move, write_moves, write_position};
use qiju_core::search::Report;
use qiju_core::variant::GameLine;
use qiju_engine::{Engine, Options};
use qiju_records::Lines;
use serde_json::{Value, json};

use super::flags::{LanguageFlag, PositionFlags};
use super::output::{say, seconds};
use super::sources::{RecordFlags, Sources};
use super::spread::{SpreadFlags, spread, spread_entries};
use crate::batch::{Item, LargeItems, each_line};

const SELECTING: [&str; 6] = ["player", "black", "white", "event", "year", "opening"];

#[derive(Args)]
#[command(group(ArgGroup::new("selecting").args(SELECTING).multiple(true).requires("file")))]
pub struct BatchFlags {
    /// A file with one position a line, or - for stdin; text after ; is ignored
    #[arg(conflicts_with_all = ["position", "moves"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    pub start: PositionFlags,
    #[command(flatten)]
    records: RecordFlags,
    #[command(flatten)]
    pub spread: SpreadFlags,
    /// With --json, answer a bad item with an object too. Each line of stdin is then one item, in UTF-8
    #[arg(long, requires_all = ["json", "file"], conflicts_with_all = ["selecting", "encoding"])]
    json_errors: bool,
    #[command(flatten)]
    pub language: LanguageFlag,
}

/// What is printed for one position, in both forms.
pub struct Answer {
    text: String,
    json: Value,
}

impl Answer {
    /// Adds what every answer has to a subcommand's own `text` and `fields`.
    pub fn new(line: &GameLine, report: &Report, text: &str, fields: Value, language: Language) -> Self {
        let (position, layout) = (write_position(line.spec(), line.position()), &line.spec().layout);
        let time = format!("{:.3}", report.elapsed.as_secs_f64());
        let text = format!(
            "{position}; {}{text}",
            language.say(message!("solve-effort", nodes = report.nodes, time))
        );
        let mut json =
            json!({ "position": position, "best": report.best().map(|best| write_move(layout, &best)) });
        if let (Value::Object(all), Value::Object(own)) = (&mut json, fields) {
            all.extend(own);
        }
        json["pv"] = write_moves(layout, &report.lines[0].moves).into();
        json["nodes"] = report.nodes.into();
        json["seconds"] = seconds(report.elapsed).into();
        Self { text, json }
    }

    fn printed(self, as_json: bool) -> String {
        if as_json { self.json.to_string() } else { self.text }
    }
}

impl BatchFlags {
    /// Prints the answer for each position. A bad line is reported and the others are still done.
    /// A position that `is_large` gets all the threads and all the hash, while the other jobs wait.
    ///
    /// `answer` gets what the file says after the position, and may refuse that. It tells its answer, or several
    /// in turn; those for a single position are printed as they come. It hears whether anybody still reads.
    pub fn run(
        &self,
        is_large: Option<fn(&GameLine) -> bool>,
        answer: impl Fn(&mut Engine, &str, &mut dyn FnMut(Answer) -> bool) -> Result<(), String>
        + Send
        + Sync
        + 'static,
    ) -> anyhow::Result<()> {
        let options = Options { language: self.language.for_stdout(), ..self.spread.search.options()? };
        let as_json = self.spread.json;
        let line = self.start.line()?;
        let Some(path) = &self.file else {
            let mut printed = Ok(());
            let mut print = |answer: Answer| {
                printed = say(answer.printed(as_json));
                printed.is_ok()
            };
            answer(&mut self.start.game.engine(line, options)?, "", &mut print)
                .map_err(anyhow::Error::msg)?;
            return Ok(printed?);
        };
        let sources = Sources::find(
            std::slice::from_ref(path),
            line.variant().clone(),
            Lines::StandAlone,
            self.spread.shard,
        )?
        .read_with(&self.records)?;
        let knowledge = self.start.game.knowledge(line.variant())?;
        let mut plan = self.spread.share(&sources)?;
        plan.jobs.each.language = options.language;
        let large_items = match is_large.filter(|_| plan.jobs.count > 1) {
            Some(is_large) => {
                plan.jobs = plan.jobs.for_small_items();
                Some(LargeItems::new(Engine::new(line, options)?, is_large))
            }
            None => None,
        };
        let work = move |engine: &mut Engine, Item { origin, number, record }| {
            let mut answers = Vec::new();
            let mut keep = |mut answer: Answer| {
                (answer.json["line"], answer.json["item"]) = (origin.number.into(), number.into());
                answers.push(answer.printed(as_json));
                true
            };
            let mut answer_with = |engine: &mut Engine, line| {
                engine.set_knowledge(knowledge.clone());
                engine.set_line(line);
                answer(engine, &record.about.comment, &mut keep)
            };
            match &large_items {
                Some(large_items) => large_items.route(engine, record.line, answer_with),
                None => answer_with(engine, record.line),
            }?;
            Ok(answers.join("\n"))
        };
        plan.prints_errors = self.json_errors;
        let progress = if self.json_errors && path.as_os_str() == "-" {
            let (lines, shard) =
                (each_line(BufReader::new(io::stdin()), sources.variant.clone()), self.spread.shard);
            let lines =
                (1..).zip(lines).filter(move |(number, _)| shard.is_none_or(|shard| shard.holds(number - 1)));
            spread_entries(&sources, lines, plan, work, Ok)
        } else {
            spread(&sources, plan, work, Ok)
        };
        progress?.finish()
    }
}
