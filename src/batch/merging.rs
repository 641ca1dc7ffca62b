//! Joins the JSON answers of a batch's shards into what one run would have printed.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::fs::File;
use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};

use qiju_core::notation::{decoded, read_line};
use qiju_engine::Shard;
use serde::Deserialize;

#[derive(Debug, thiserror::Error)]
pub enum MergeError {
    #[error("{place}: {cause}")]
    Unreadable { place: String, cause: String },
    #[error("{place}: expected the --json output of analyze, solve or review on a file: {cause}")]
    NoAnswer { place: String, cause: serde_json::Error },
    #[error("{place}: this answer is there twice or out of order")]
    OutOfOrder { place: String },
    #[error("{place}: this is one of {found} shards, and an earlier part one of {expected}")]
    OtherSplit { place: String, found: u64, expected: u64 },
    #[error("no part has shard {}/{}", .0.number, .0.count)]
    MissingShard(Shard),
    #[error(
        "no part answers item {first} ({count} unanswered in all): a part is missing or unfinished, or the item was bad"
    )]
    Unanswered { first: u64, count: u64 },
    #[error(transparent)]
    Output(#[from] io::Error),
}

fn mark(shard: Shard) -> String {
    format!(r#","shard":"{}/{}"}}"#, shard.number, shard.count)
}

/// `answers`, a JSON object on each line, with a last field by which [`merge`] knows how many parts there are.
pub fn marked(answers: &str, shard: Shard) -> String {
    let marked = answers
        .lines()
        .map(|answer| answer.strip_suffix('}').expect("it is an object").to_owned() + &mark(shard));
    Vec::from_iter(marked).join("\n")
}

/// What an answer says of its place in the input.
#[derive(Deserialize)]
struct Numbers {
    line: u64,
    /// Older output has only lines.
    item: Option<u64>,
    /// Among the several answers of `--each-depth`.
    #[serde(default)]
    pass: u32,
    shard: Option<String>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Answer {
    number: u64,
    pass: u32,
    /// Items are numbered without gaps, and lines are not.
    is_item: bool,
    text: String,
}

/// One shard's output.
struct Part<'a> {
    path: &'a Path,
    input: Box<dyn BufRead>,
    line_number: u64,
    /// As the last answer named it.
    shard: Option<Shard>,
}

impl<'a> Part<'a> {
    fn open(path: &'a Path) -> Result<Self, MergeError> {
        // PowerShell's `>` writes UTF-16.
        match File::open(path).map(decoded) {
            Ok(input) => Ok(Self { path, input: Box::new(input), line_number: 0, shard: None }),
            Err(cause) => {
                Err(MergeError::Unreadable { place: path.display().to_string(), cause: cause.to_string() })
            }
        }
    }

    fn place(&self) -> String {
        format!("{}:{}", self.path.display(), self.line_number)
    }

    fn unreadable(&self, cause: impl ToString) -> MergeError {
        MergeError::Unreadable { place: self.place(), cause: cause.to_string() }
    }

    fn next(&mut self) -> Result<Option<Answer>, MergeError> {
        while let Some(line) = read_line(&mut self.input).map_err(|cause| self.unreadable(cause))? {
            self.line_number += 1;
            let text = line.map_err(|bad| self.unreadable(bad.error))?;
            if text.trim().is_empty() {
                continue;
            }
            let Numbers { line, item, pass, shard } = serde_json::from_str(&text)
                .map_err(|cause| MergeError::NoAnswer { place: self.place(), cause })?;
            self.shard = shard.and_then(|shard| shard.parse().ok());
            let unmarked = self
                .shard
                .and_then(|shard| Some(text.trim_end().strip_suffix(&mark(shard))?.to_owned() + "}"));
            return Ok(Some(Answer {
                number: item.unwrap_or(line),
                pass,
                is_item: item.is_some(),
                text: unmarked.unwrap_or(text),
            }));
        }
        Ok(None)
    }
}

/// A part that names no shard, because it is empty or from an older qiju, may be any one.
fn check_shards(parts: &[Part]) -> Result<(), MergeError> {
    let Some(Shard { count, .. }) = parts.iter().find_map(|part| part.shard) else { return Ok(()) };
    let (mut present, mut unnamed) = (BTreeSet::new(), 0);
    for part in parts {
        match part.shard {
            Some(shard) if shard.count != count => {
                return Err(MergeError::OtherSplit {
                    place: part.place(),
                    found: shard.count,
                    expected: count,
                });
            }
            Some(shard) => drop(present.insert(shard.number)),
            None => unnamed += 1,
        }
    }
    let mut absent = (1..=count).filter(|number| !present.contains(number));
    match absent.clone().nth(unnamed).and(absent.next()) {
        Some(number) => Err(MergeError::MissingShard(Shard { number, count })),
        None => Ok(()),
    }
}

/// Writes nothing if a shard is missing. Where single answers are, it writes the others and then fails.
pub fn merge(paths: &[PathBuf], mut output: impl Write) -> Result<(), MergeError> {
    let mut parts = paths.iter().map(|path| Part::open(path)).collect::<Result<Vec<_>, _>>()?;
    let mut heads = BinaryHeap::new();
    for (index, part) in parts.iter_mut().enumerate() {
        heads.extend(part.next()?.map(|answer| Reverse((answer, index))));
    }
    check_shards(&parts)?;
    let (mut last, mut last_pass, mut first_gap, mut count) = (0, 0, None, 0);
    while let Some(Reverse((answer, index))) = heads.pop() {
        let part = &mut parts[index];
        if (answer.number, answer.pass) <= (last, last_pass) {
            return Err(MergeError::OutOfOrder { place: part.place() });
        } else if answer.is_item && answer.number > last + 1 {
            first_gap.get_or_insert(last + 1);
            count += answer.number - last - 1;
        }
        (last, last_pass) = (answer.number, answer.pass);
        writeln!(output, "{}", answer.text)?;
        heads.extend(part.next()?.map(|answer| Reverse((answer, index))));
    }
    output.flush()?;
    first_gap.map_or(Ok(()), |first| Err(MergeError::Unanswered { first, count }))
}
