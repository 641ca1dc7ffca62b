//! The flags that several subcommands share.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use clap::Args;
use qiju_core::game::Spec;
use qiju_core::language::Language;
use qiju_core::variant::{GameLine, Variant, is_built_in};
use qiju_engine as engine;
use qiju_engine::{Engine, Knowledge, Options, TableSource, Weights, find_game};

use super::UsageError;

#[derive(Args)]
pub struct GameFlags {
    /// An id, a Chinese name or the path of a game file
    #[arg(long, value_name = "ID", default_value = "othello")]
    pub game: String,
    /// Evaluation weights from `qiju train`, or `none` for the untrained evaluation
    #[arg(long, value_name = "FILE")]
    pub weights: Option<PathBuf>,
}

impl GameFlags {
    /// The files that these flags may name.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        [Path::new(&self.game)].into_iter().chain(self.weights.as_deref())
    }

    pub fn variant(&self) -> Result<Variant, engine::Error> {
        find_game(&self.game)
    }

    pub fn weights(&self) -> Weights {
        match &self.weights {
            None => Weights::BuiltIn,
            Some(path) if path.as_os_str() == "none" => Weights::None,
            Some(path) => Weights::File(path.clone()),
        }
    }

    pub fn knowledge(&self, variant: &Variant) -> Result<Knowledge, engine::Error> {
        Knowledge::new(variant, self.weights(), None)
    }

    /// An engine for `line` that evaluates with these weights.
    pub fn engine(&self, line: GameLine, options: Options) -> Result<Engine, engine::Error> {
        let knowledge = self.knowledge(line.variant())?;
        let mut engine = Engine::new(line, options)?;
        engine.set_knowledge(knowledge);
        Ok(engine)
    }
}

/// Where other processes find the game of `spec`, which `--game` named so, unless it is built in.
pub fn game_file(spec: &Spec, named: &str) -> std::io::Result<Option<String>> {
    (!is_built_in(spec)).then(|| Ok(std::path::absolute(named)?.display().to_string())).transpose()
}

#[derive(Args)]
pub struct PositionFlags {
    #[command(flatten)]
    pub game: GameFlags,
    /// The position to start from, such as "----/-OX-/-XO-/---- X" [default: the game's start]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    position: Option<String>,
    /// Moves to play from there, such as "f5 d6 c3", or an opening's name
    #[arg(long, value_name = "TEXT")]
    moves: Option<String>,
}

impl PositionFlags {
    pub fn line(&self) -> anyhow::Result<GameLine> {
        let variant = Arc::new(self.game.variant()?);
        let text = self.position.as_deref().unwrap_or("start");
        let start = variant.parse_position(text).context("--position")?;
        let mut line = GameLine::starting_at(variant, start);
        line.play_named(self.moves.as_deref().unwrap_or("")).context("--moves")?;
        Ok(line)
    }
}

/// Values stay text here, so that [`Options::set`] alone decides what is valid.
#[derive(Args)]
pub struct SearchFlags {
    /// Search at most this many plies deep
    #[arg(long, value_name = "N")]
    depth: Option<String>,
    /// Search at most this long
    #[arg(long, value_name = "SECONDS")]
    time: Option<String>,
    /// Search at most about this many nodes
    #[arg(long, value_name = "N")]
    nodes: Option<String>,
    /// How sure the search must be to skip a line: 73, 87, 95, 99, or 100 to skip none [default: 73]
    #[arg(long, value_name = "PERCENT")]
    selectivity: Option<String>,
    /// Search threads [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<String>,
    /// Size of the transposition table [default: 256]
    #[arg(long, value_name = "MIB")]
    hash: Option<String>,
    /// Where solved tables live, or `none` [default: $QIJU_TABLES, or the user's data folder]
    #[arg(long, value_name = "DIR")]
    tables: Option<String>,
    /// Seed for every choice that is left to chance
    #[arg(long, value_name = "N")]
    seed: Option<String>,
    /// Any option by its name, the search's hidden parameters included
    #[arg(long, hide = true, value_name = "NAME=VALUE", value_parser = name_and_value)]
    set: Vec<(String, String)>,
    /// Search from the first move; only playing ever uses the opening book
    #[arg(long)]
    no_book: bool,
}

pub fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(name, value)| (name.into(), value.into())).ok_or("expected NAME=VALUE")
}

impl SearchFlags {
    /// The options for an engine that answers a user, by name: it has tables unless told otherwise.
    pub fn settings(&self) -> impl Iterator<Item = (&str, &str)> {
        [("tables", "")].into_iter().chain(self.given())
    }

    pub fn given(&self) -> impl Iterator<Item = (&str, &str)> {
        let flags = [
            ("depth", &self.depth),
            ("time", &self.time),
            ("nodes", &self.nodes),
            ("selectivity", &self.selectivity),
            ("threads", &self.threads),
            ("hash", &self.hash),
            ("tables", &self.tables),
            ("seed", &self.seed),
        ];
        let given = flags.into_iter().filter_map(|(name, value)| Some((name, value.as_deref()?)));
        given
            .chain(self.set.iter().map(|(name, value)| (&name[..], &value[..])))
            .chain(self.no_book.then_some(("book", "off")))
    }

    pub fn options(&self) -> Result<Options, UsageError> {
        self.applied_to(Options { tables: TableSource::named(""), ..Options::default() })
    }

    /// `options` as changed by these flags.
    pub fn applied_to(&self, mut options: Options) -> Result<Options, UsageError> {
        self.given().try_for_each(|(name, value)| set_flag(&mut options, name, value))?;
        Ok(options)
    }
}

#[derive(Args)]
pub struct ThreadFlag {
    /// Threads to work on [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<String>,
}

impl ThreadFlag {
    pub fn count(&self) -> anyhow::Result<usize> {
        let mut options = Options::default();
        self.threads.iter().try_for_each(|threads| set_flag(&mut options, "threads", threads))?;
        Ok(options.threads)
    }

    pub fn pool(&self) -> anyhow::Result<rayon::ThreadPool> {
        Ok(qiju_core::threads::pool(self.count()?)?)
    }
}

#[derive(Args)]
pub struct LanguageFlag {
    /// The language of rules, prompts, reviews and mistakes in a game file [default: the locale's]
    #[arg(long, global = true, value_name = "LANG", value_parser = Vec::from_iter(Language::all().map(Language::code)), ignore_case = true)]
    lang: Option<String>,
}

impl LanguageFlag {
    pub fn language(&self) -> Language {
        Language::of_locale(&self.lang.clone().or_else(sys_locale::get_locale).unwrap_or_default())
    }

    /// For text that people read on a terminal, and scripts from a pipe.
    pub fn for_stdout(&self) -> Language {
        if std::io::stdout().is_terminal() { self.language() } else { self.for_scripts() }
    }

    /// What a script reads must not change with the locale.
    pub fn for_scripts(&self) -> Language {
        Language::of_locale(self.lang.as_deref().unwrap_or_default())
    }
}

pub fn set_flag(options: &mut Options, name: &str, value: &str) -> Result<(), UsageError> {
    options.set(name, value).map_err(|error| UsageError(format!("--{error}")))
}
