//! The settings of a session, under the names that every protocol and the command line share.

use std::ops::RangeInclusive;
use std::time::Duration;

use qiju_core::language::Language;
use qiju_core::notation::{MAX_SECONDS, excerpt, seconds};
use qiju_core::search::{Limits, MAX_DEPTH, Parameter, Selectivity, Tuning};

use super::level::Level;
use super::{Error, TableSource};

const MAX_THREADS: u64 = 256;
const DEFAULT_HASH_MIB: usize = 256;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub threads: usize,
    pub hash_mib: usize,
    pub limits: Limits,
    pub selectivity: Selectivity,
    pub tuning: Tuning,
    pub level: Level,
    pub book: bool,
    pub ponder: bool,
    pub tables: TableSource,
    /// Without one, every session varies its play differently.
    pub seed: Option<u64>,
    /// Of its advice.
    pub language: Language,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            threads: std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS as usize),
            hash_mib: DEFAULT_HASH_MIB,
            limits: Limits::default(),
            selectivity: Selectivity::default(),
            tuning: Tuning::default(),
            level: Level::STRONGEST,
            book: true,
            ponder: false,
            tables: TableSource::Nowhere,
            seed: None,
            language: Language::ENGLISH,
        }
    }
}

/// What an option's value should have been.
#[derive(Debug, thiserror::Error)]
pub enum Expected {
    #[error("expected a whole number from {0} up")]
    AtLeast(u64),
    #[error("expected a whole number from {} to {}", .0.start(), .0.end())]
    Within(RangeInclusive<u64>),
    #[error("expected a whole number from 1 to {0} (MiB that this machine can spare)")]
    Memory(u64),
    #[error("expected seconds from 0 to {MAX_SECONDS}")]
    Seconds,
    #[error("expected true or false")]
    Switch,
    #[error("expected 73, 87, 95, 99 or 100")]
    Selectivity,
}

type Setter = fn(&mut Options, &str) -> Result<(), Expected>;

const SETTERS: &[(&str, Setter)] = &[
    ("threads", |options, text| whole(text, 1..=MAX_THREADS).map(|count| options.threads = count as usize)),
    ("hash", |options, text| hash_size(text).map(|mib| options.hash_mib = mib)),
    ("depth", |options, text| {
        limit(text, |text| whole(text, 1..=MAX_DEPTH.into()))
            .map(|depth| options.limits.depth = depth.map(|depth| depth as u32))
    }),
    ("time", |options, text| limit(text, parse_seconds).map(|time| options.limits.time = time)),
    ("nodes", |options, text| {
        limit(text, |text| whole(text, 1..=u64::MAX)).map(|nodes| options.limits.nodes = nodes)
    }),
    ("selectivity", |options, text| {
        Selectivity::from_percent(text).map(|level| options.selectivity = level).ok_or(Expected::Selectivity)
    }),
    ("level", |options, text| {
        whole(text, 1..=10).map(|number| options.level = Level::numbered(number as usize))
    }),
    ("book", |options, text| switch(text).map(|on| options.book = on)),
    ("ponder", |options, text| switch(text).map(|on| options.ponder = on)),
    ("tables", |options, text| {
        options.tables = TableSource::named(text);
        Ok(())
    }),
    ("seed", |options, text| whole(text, 0..=u64::MAX).map(|seed| options.seed = Some(seed))),
];

impl Options {
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let refuse = |name, cause| Error::BadOption(format!("{name}: {cause}, found {}", excerpt(value)));
        if let Some(parameter @ Parameter { range, .. }) = Parameter::named(name) {
            let number = whole(value, *range.start() as u64..=*range.end() as u64);
            parameter.set(&mut self.tuning, number.map_err(|cause| refuse(parameter.name, cause))? as i32);
            return Ok(());
        }
        let Some((name, set)) = SETTERS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) else {
            let known: Vec<_> = SETTERS.iter().map(|&(known, _)| known).collect();
            return Err(Error::BadOption(format!(
                "unknown option {}; there are {}",
                excerpt(name),
                known.join(", ")
            )));
        };
        set(self, value).map_err(|cause| refuse(name, cause))
    }
}

fn whole(text: &str, range: RangeInclusive<u64>) -> Result<u64, Expected> {
    text.parse().ok().filter(|number| range.contains(number)).ok_or(match *range.end() {
        u64::MAX => Expected::AtLeast(*range.start()),
        _ => Expected::Within(range),
    })
}

pub fn parse_seconds(text: &str) -> Result<Duration, Expected> {
    seconds(text).ok_or(Expected::Seconds)
}

/// `0` and `none` lift a limit.
fn limit<T>(text: &str, parse: impl Fn(&str) -> Result<T, Expected>) -> Result<Option<T>, Expected> {
    if text == "0" || text.eq_ignore_ascii_case("none") { Ok(None) } else { parse(text).map(Some) }
}

fn switch(text: &str) -> Result<bool, Expected> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "on" | "yes" | "1" => Ok(true),
        "false" | "off" | "no" | "0" => Ok(false),
        _ => Err(Expected::Switch),
    }
}

/// The system would grant a table larger than the memory, and kill the process as it filled.
fn hash_size(text: &str) -> Result<usize, Expected> {
    #[cfg(feature = "files")]
    let [memory, _] = qiju_files::memory::total_and_free();
    // WebAssembly allows no larger allocation.
    #[cfg(not(feature = "files"))]
    let memory = Some(2_u64 << 30);
    let most = memory.map_or(u32::MAX.into(), |bytes| (bytes >> 20) * 7 / 8);
    whole(text, 1..=most).map(|mib| mib as usize).map_err(|_| Expected::Memory(most))
}
