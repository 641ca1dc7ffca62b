//! `qiju merge`: the parts that `--shard` made, joined into what one run would have given.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fs::File;
use std::io::{self, BufRead, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};

use super::UsageError;
use super::match_report::Reporter;
use crate::arena;
use crate::notation::{decoded, read_line};

#[derive(clap::Args)]
pub struct Arguments {
    /// The --out folders of a match, or files with the --json output of analyze, solve or review
    #[arg(value_name = "PART", required = true)]
    parts: Vec<PathBuf>,
    /// Also write the whole match to this new folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print a match as JSON; merged files always are
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { parts, out, json }: Arguments) -> anyhow::Result<()> {
    for part in &parts {
        part.metadata().with_context(|| part.display().to_string())?;
    }
    match parts.iter().filter(|part| part.is_dir()).count() {
        0 if out.is_none() => merge_answers(&parts),
        0 => Err(UsageError("--out is for match folders; merged files go to stdout".into()).into()),
        folders if folders == parts.len() => {
            let mut reporter = Reporter::new(json);
            let standings =
                arena::merge(&parts, out.as_deref(), &mut |record, now| reporter.game(record, now))?;
            Ok(reporter.finish(&standings)?)
        }
        _ => Err(UsageError("the parts must be all folders or all files".into()).into()),
    }
}

/// One shard's output, in which each answer names its place in the input.
struct Answers<'a> {
    path: &'a Path,
    input: Box<dyn BufRead>,
    line_number: u64,
}

#[derive(serde::Deserialize)]
struct Origin {
    line: u64,
    /// Older output has only lines.
    item: Option<u64>,
}

impl<'a> Answers<'a> {
    fn open(path: &'a Path) -> anyhow::Result<Self> {
        let input = File::open(path).and_then(decoded).with_context(|| path.display().to_string())?;
        // PowerShell's `>` writes UTF-16.
        Ok(Self { path, input: Box::new(input), line_number: 0 })
    }

    fn place(&self) -> String {
        format!("{}:{}", self.path.display(), self.line_number)
    }

    /// The next answer, after that place.
    fn next(&mut self) -> anyhow::Result<Option<(u64, String)>> {
        while let Some(line) = read_line(&mut self.input).with_context(|| self.place())? {
            self.line_number += 1;
            let text = line.map_err(|bad| anyhow!("{}: {}", self.place(), bad.error))?;
            if !text.trim().is_empty() {
                let Origin { line, item } = serde_json::from_str(&text).with_context(|| {
                    format!(
                        "{}: expected the --json output of analyze, solve or review on a file",
                        self.place()
                    )
                })?;
                return Ok(Some((item.unwrap_or(line), text)));
            }
        }
        Ok(None)
    }
}

fn merge_answers(paths: &[PathBuf]) -> anyhow::Result<()> {
    let mut parts = paths.iter().map(|path| Answers::open(path)).collect::<Result<Vec<_>, _>>()?;
    let mut heads = BinaryHeap::new();
    for (index, part) in parts.iter_mut().enumerate() {
        heads.extend(part.next()?.map(|answer| Reverse((answer, index))));
    }
    let (mut output, mut last) = (BufWriter::new(io::stdout().lock()), None);
    while let Some(Reverse(((line, text), index))) = heads.pop() {
        let part = &mut parts[index];
        ensure!(last < Some(line), "{}: this answer is there twice or out of order", part.place());
        last = Some(line);
        writeln!(output, "{text}")?;
        heads.extend(part.next()?.map(|answer| Reverse((answer, index))));
    }
    Ok(output.flush()?)
}
