//! One position or a file of them, for `analyze` and `solve`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::Args;
use serde_json::{Value, json};

use super::flags::{PositionFlags, SearchFlags};
use super::output::{say, seconds};
use crate::engine::{Engine, GameLine, Options, Shard, TableSource};
use crate::notation::{Items, decoded, write_move, write_moves, write_position};
use crate::search::Report;

#[derive(Args)]
pub struct BatchFlags {
    /// A file with one position a line, or - for stdin; text after ; is ignored
    #[arg(conflicts_with_all = ["position", "moves"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    pub start: PositionFlags,
    #[command(flatten)]
    search: SearchFlags,
    /// Do only the K-th of N parts of the file
    #[arg(long, value_name = "K/N", requires = "file")]
    shard: Option<Shard>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

/// What is printed for one position, in both forms.
pub struct Answer {
    pub text: String,
    pub json: Value,
}

impl Answer {
    /// Adds what every answer has to a subcommand's own `text` and `fields`.
    pub fn new(line: &GameLine, report: &Report, text: &str, fields: Value) -> Self {
        let (position, layout) = (write_position(line.spec(), line.position()), &line.spec().layout);
        let text =
            format!("{position}; {} nodes in {:.3} s{text}", report.nodes, report.elapsed.as_secs_f64());
        let mut json =
            json!({ "position": position, "best": report.best().map(|best| write_move(layout, &best)) });
        json.as_object_mut().expect("just built").extend(fields.as_object().cloned().unwrap_or_default());
        json["pv"] = write_moves(layout, &report.lines[0].moves).into();
        json["nodes"] = report.nodes.into();
        json["seconds"] = seconds(report.elapsed).into();
        Self { text, json }
    }
}

impl BatchFlags {
    /// Prints the answer for each position. A bad line is reported and the others are still done.
    pub fn run(&self, answer: impl Fn(&mut Engine) -> Answer) -> anyhow::Result<()> {
        let options =
            self.search.applied_to(Options { tables: TableSource::named(""), ..Options::default() })?;
        let mut engine = Engine::new(self.start.line()?, options)?;
        let Some(path) = &self.file else { return Ok(self.print(answer(&mut engine))?) };
        let name = if path == Path::new("-") { "stdin".into() } else { path.display().to_string() };
        let mut items = Items::new(decoded(open(path).context(name.clone())?));
        let variant = engine.line().variant().clone();
        let (mut count, mut failures) = (0, 0);
        for item in &mut items {
            let (line_number, text) = item.with_context(|| name.clone())?;
            count += 1;
            if !self.shard.unwrap_or(Shard::WHOLE).holds(count - 1) {
                continue;
            }
            let text = text.map_err(|error| error.to_string());
            match text.and_then(|text| variant.parse_position(&text).map_err(|error| error.to_string())) {
                Ok(position) => {
                    engine.set_line(GameLine::starting_at(variant.clone(), position));
                    let mut answer = answer(&mut engine);
                    answer.json["line"] = line_number.into();
                    self.print(answer)?;
                }
                Err(cause) => {
                    failures += 1;
                    let _ = writeln!(io::stderr(), "qiju: {name}:{line_number}: {cause}");
                }
            }
        }
        ensure!(count > 0 || !items.has_content(), "{name}: there is no position in it");
        ensure!(failures == 0, "{name}: {failures} of its lines could not be read");
        Ok(())
    }

    fn print(&self, answer: Answer) -> io::Result<()> {
        if self.json { say(answer.json) } else { say(answer.text) }
    }
}

fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}
