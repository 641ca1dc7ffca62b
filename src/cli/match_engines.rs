//! The flags that say which engines play a match, and on what terms.

use std::path::PathBuf;
use std::time::Duration;

use qiju_core::notation::excerpt;
use qiju_engine::{Options, parse_seconds};

use super::UsageError;
use super::flags::set_flag;
use crate::arena::{Entrant, Protocol, Terms, read_entrants};

#[derive(clap::Args)]
#[command(next_help_heading = "Engines")]
pub struct EngineFlags {
    /// An engine's command, split into words and run without a shell; give two or more
    #[arg(long, value_name = "CMD", required_unless_present = "engines")]
    engine: Vec<String>,
    /// A name for each --engine, in the same order [default: what it calls itself]
    #[arg(long, value_name = "NAME")]
    name: Vec<String>,
    /// gtp, nboard or ugi: once for every --engine, or for each in the same order [default: gtp]
    #[arg(long, value_name = "NAME", requires = "engine")]
    protocol: Vec<Protocol>,
    /// A TOML file of engines, each with its own options and limits; they follow any --engine
    #[arg(long, value_name = "FILE")]
    pub engines: Option<PathBuf>,
    /// Search at most this many plies deep
    #[arg(long, value_name = "N")]
    depth: Option<String>,
    /// Search at most about this many nodes a move
    #[arg(long, value_name = "N")]
    nodes: Option<String>,
    /// Playing strength, from 1 to 10
    #[arg(long, value_name = "N")]
    level: Option<String>,
    /// Threads for each engine [default: 1]
    #[arg(long, value_name = "N")]
    threads: Option<String>,
    /// Size of each engine's transposition table
    #[arg(long, value_name = "MIB")]
    hash: Option<String>,
    /// Turn the engines' opening books off
    #[arg(long)]
    no_book: bool,
    /// Any other option, sent to every engine
    #[arg(long, value_name = "NAME=VALUE")]
    option: Vec<String>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Time")]
pub struct TimeFlags {
    /// Time for each move; with a range such as 5..25, an early move is held back
    #[arg(long, value_name = "SECONDS")]
    time: Option<String>,
    /// Time for each side's whole game, and an increment for each move: 60, or 10+0.1
    #[arg(long, value_name = "MAIN[+INC]")]
    clock: Option<String>,
    /// After the main time, a period for each move or for several: 30, or 60/5
    #[arg(long, value_name = "SECONDS[/MOVES]")]
    byo_yomi: Option<String>,
    /// How far an engine may overstep its time
    #[arg(long, value_name = "SECONDS", default_value = "0.5", value_parser = parse_seconds)]
    pub margin: Duration,
    /// How long to wait where no clock runs [default: 60 for a move, 10 for anything else]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub timeout: Option<Duration>,
}

impl EngineFlags {
    pub fn entrants(&self, time: &TimeFlags) -> anyhow::Result<Vec<Entrant>> {
        if self.name.len() > self.engine.len() {
            return Err(UsageError("there are more --name than --engine".into()).into());
        }
        if self.protocol.len() > 1 && self.protocol.len() != self.engine.len() {
            return Err(UsageError("give one --protocol, or one for each --engine".into()).into());
        }
        let terms = self.terms(time)?;
        let named = |(index, command): (usize, &String)| {
            Entrant::new(command, self.name.get(index).map(String::as_str), &terms).map_err(UsageError::of)
        };
        let mut entrants = self.engine.iter().enumerate().map(named).collect::<Result<Vec<_>, _>>()?;
        for (entrant, &protocol) in entrants.iter_mut().zip(self.protocol.iter().cycle()) {
            entrant.protocol = protocol;
        }
        if let Some(path) = &self.engines {
            entrants.extend(read_entrants(path, &terms)?);
        }
        Ok(entrants)
    }

    fn terms(&self, time: &TimeFlags) -> Result<Terms, UsageError> {
        let mut terms = Terms::new(time.time.as_deref(), time.clock.as_deref(), time.byo_yomi.as_deref())
            .map_err(UsageError::of)?;
        let flags = [
            ("depth", self.depth.as_deref()),
            ("nodes", self.nodes.as_deref()),
            ("level", self.level.as_deref()),
            ("threads", self.threads.as_deref()),
            ("hash", self.hash.as_deref()),
            ("book", self.no_book.then_some("off")),
        ];
        set_options(&mut terms, flags, &self.option)?;
        Ok(terms)
    }
}

/// `flags` are qiju's own options, and are checked as such. `others` are `NAME=VALUE`.
pub fn set_options<'a>(
    terms: &mut Terms,
    flags: impl IntoIterator<Item = (&'a str, Option<&'a str>)>,
    others: &[String],
) -> Result<(), UsageError> {
    for (name, value) in flags.into_iter().filter_map(|(name, value)| Some((name, value?))) {
        set_flag(&mut Options::default(), name, value)?;
        terms.set_option(name, value).map_err(UsageError::of)?;
    }
    for option in others {
        let misuse = || UsageError(format!("--option: expected NAME=VALUE, found {}", excerpt(option)));
        let (name, value) = option.split_once('=').ok_or_else(misuse)?;
        terms.set_option(name.trim(), value.trim()).map_err(UsageError::of)?;
    }
    Ok(())
}
