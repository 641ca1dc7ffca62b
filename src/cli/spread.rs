//! The flags of a batch, and printing its results as they come.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;

use qiju_core::variant::GameLine;
use qiju_engine::{Engine, Jobs, Shard};
use qiju_records::Entry;
use serde_json::json;

use super::flags::SearchFlags;
use super::sources::{EntryProgress, Sources};
pub use crate::batch::Item;
use crate::batch::{marked, parallel_map};

#[derive(clap::Args)]
pub struct SpreadFlags {
    #[command(flatten)]
    pub search: SearchFlags,
    /// Items of a file to work on at once; they share the threads and the hash [default: one for each thread]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Do only the K-th of N parts of the file
    #[arg(long, value_name = "K/N", requires = "file")]
    pub shard: Option<Shard>,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
}

/// How a batch is run.
pub struct Plan {
    pub jobs: Jobs,
    /// The shard that each answer names, if they are JSON.
    mark: Option<Shard>,
    /// A bad item is answered with a JSON object too.
    pub prints_errors: bool,
}

impl SpreadFlags {
    /// Fewer items than threads get several each.
    pub fn share(&self, sources: &Sources) -> anyhow::Result<Plan> {
        let options = self.search.options()?;
        let most = self.jobs.map_or(options.threads, usize::from).min(options.threads);
        let count = sources.count(most).unwrap_or(most).max(1);
        Ok(Plan {
            jobs: Jobs::sharing(options, count),
            mark: self.shard.filter(|_| self.json),
            prints_errors: false,
        })
    }
}

/// Does `work` for each record, on an engine for each job. `take` gets the results in order, and gives
/// the text to print.
pub fn spread<T: Send + 'static>(
    sources: &Sources,
    plan: Plan,
    work: impl Fn(&mut Engine, Item) -> T + Send + Sync + 'static,
    take: impl FnMut(T) -> anyhow::Result<Result<String, String>>,
) -> anyhow::Result<EntryProgress> {
    spread_entries(sources, sources.entries(), plan, work, take)
}

/// The same for `entries` that were read from `sources` in another way.
pub fn spread_entries<T: Send + 'static>(
    sources: &Sources,
    entries: impl Iterator<Item = (u64, Entry)> + Send + 'static,
    Plan { jobs, mark, prints_errors }: Plan,
    work: impl Fn(&mut Engine, Item) -> T + Send + Sync + 'static,
    mut take: impl FnMut(T) -> anyhow::Result<Result<String, String>>,
) -> anyhow::Result<EntryProgress> {
    let engines = jobs.engines(&GameLine::new(sources.variant.clone()))?;
    let results = parallel_map(entries, engines, move |engine, (number, entry)| {
        let Entry { origin, record, warnings } = entry;
        let done = record.map_err(|cause| cause.to_string()).and_then(|record| {
            let item = Item { origin: origin.clone(), number, record };
            Engine::contain_panic(|| work(engine, item)).map_err(|panicked| panicked.to_string())
        });
        (origin, number, warnings, done)
    })?;
    let (mut progress, mut output) = (EntryProgress::new(sources), BufWriter::new(io::stdout()));
    while let Some((origin, number, warnings, done)) = results.next(|| output.flush())? {
        let text = match done {
            Ok(done) => take(done)?,
            Err(cause) => Err(cause),
        };
        if text.is_err() {
            output.flush()?;
        }
        let error = text.as_ref().err().filter(|_| prints_errors);
        let error =
            error.map(|cause| json!({ "error": cause, "line": origin.number, "item": number }).to_string());
        let text = progress.enter(&origin, &warnings, text).or(error);
        match text.map(|text| mark.map(|shard| marked(&text, shard)).unwrap_or(text)) {
            Some(text) if progress.shares_terminal => {
                progress.bar.suspend(|| writeln!(io::stdout(), "{text}"))?
            }
            Some(text) => writeln!(output, "{text}")?,
            None => {}
        }
    }
    output.flush()?;
    Ok(progress)
}
