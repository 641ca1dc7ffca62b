//! `qiju match`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::value_parser;
use qiju_core::notation::excerpt;
use qiju_core::variant::{GameLine, Variant};
use qiju_engine::{Options, Shard, find_game, parse_seconds};

use super::flags::{game_file, set_flag};
use super::match_records::MatchRecords;
use super::match_report::Reporter;
use super::overwrite::ForceFlag;
use super::sources::EncodingFlag;
use super::{UsageError, interrupt};
use crate::arena::{
    Entrant, MAX_GAMES, MAX_PLIES, Manifest, Openings, Protocol, Settings, Sprt, Terms, Tournament,
    read_entrants,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// An id, a Chinese name or the path of a game file
    #[arg(long, value_name = "ID", default_value = "othello")]
    game: String,
    /// Games for each pairing [default: 100, or at most 100000 with --sprt]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_GAMES))]
    games: Option<u64>,
    /// The first engine meets each of the others, instead of a round robin
    #[arg(long)]
    gauntlet: bool,
    /// Games played at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Decides the openings, and the chance in engines that take a seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// A game is drawn after this many moves, counting both sides'
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = value_parser!(u64).range(1..=MAX_PLIES))]
    max_moves: u64,
    /// Keep each game in this folder; the same command resumes from it, and a larger --games extends it
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Also write the games to this .sgf or .ggf file when the match ends
    #[arg(long, value_name = "FILE")]
    records: Option<PathBuf>,
    #[command(flatten)]
    force: ForceFlag,
    /// Play only the K-th of N parts; `qiju merge` joins their folders
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Print one JSON object for each game, then one for the match
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engines: EngineFlags,
    #[command(flatten)]
    time: TimeFlags,
    #[command(flatten)]
    openings: OpeningFlags,
    #[command(flatten)]
    test: TestFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Engines")]
struct EngineFlags {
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
    engines: Option<PathBuf>,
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
struct TimeFlags {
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
    margin: Duration,
    /// How long to wait where no clock runs [default: 60 for a move, 10 for anything else]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Openings")]
struct OpeningFlags {
    /// A file of positions, lists of moves or game records [default: generated openings]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["opening_plies", "position", "moves"])]
    openings: Option<PathBuf>,
    /// Play the file's openings in its order, not shuffled by the seed
    #[arg(long, requires = "openings", conflicts_with_all = ["opening_plies", "position", "moves"])]
    in_order: bool,
    #[command(flatten)]
    encoding: EncodingFlag,
    /// Random moves in a generated opening [default: 8 in Othello, 6 in a folk game, 0 after --position or --moves]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=100))]
    opening_plies: Option<u32>,
    /// Start every game from this position
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    position: Option<String>,
    /// Start every game with these moves
    #[arg(long, value_name = "TEXT")]
    moves: Option<String>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Early stop")]
struct TestFlags {
    /// Stop once it is clear whether the first engine leads by ELO0 or by ELO1, such as 0,10
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<String>,
    /// The chance of accepting ELO1 when ELO0 is true
    #[arg(long, value_name = "P", default_value_t = 0.05, requires = "sprt")]
    alpha: f64,
    /// The chance of accepting ELO0 when ELO1 is true
    #[arg(long, value_name = "P", default_value_t = 0.05, requires = "sprt")]
    beta: f64,
}

impl EngineFlags {
    fn entrants(&self, time: &TimeFlags) -> anyhow::Result<Vec<Entrant>> {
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
        for (name, value) in flags.into_iter().filter_map(|(name, value)| Some((name, value?))) {
            set_flag(&mut Options::default(), name, value)?;
            terms.set_option(name, value).map_err(UsageError::of)?;
        }
        for option in &self.option {
            let misuse = || UsageError(format!("--option: expected NAME=VALUE, found {}", excerpt(option)));
            let (name, value) = option.split_once('=').ok_or_else(misuse)?;
            terms.set_option(name.trim(), value.trim()).map_err(UsageError::of)?;
        }
        Ok(terms)
    }
}

impl OpeningFlags {
    fn openings(&self, variant: Arc<Variant>, seed: u64) -> anyhow::Result<Openings> {
        if let Some(path) = &self.openings {
            let seed = (!self.in_order).then_some(seed);
            return Ok(Openings::from_file(variant, path, self.encoding.encoding, seed)?);
        }
        let text = self.position.as_deref().unwrap_or("start");
        let start = variant.parse_position(text).context("--position")?;
        let mut root = GameLine::starting_at(variant, start);
        root.play_text(self.moves.as_deref().unwrap_or("")).context("--moves")?;
        let is_given = self.position.is_some() || self.moves.is_some();
        Ok(Openings::generated(root, self.opening_plies.or(is_given.then_some(0)), seed)?)
    }
}

impl Arguments {
    fn records_file(&self, path: &Path, variant: Arc<Variant>) -> anyhow::Result<MatchRecords> {
        let inputs = self.openings.openings.iter().chain(&self.engines.engines).map(PathBuf::as_path);
        let file = MatchRecords::create(path, variant, inputs.chain([Path::new(&self.game)]), self.force)?;
        // The games that a folder holds come first, and are compared with the file before any is played.
        let resumes = self.out.as_deref().is_some_and(Manifest::is_in);
        self.force.check(path, "from the match that --out holds", |_| resumes)?;
        Ok(file)
    }

    fn tournament(&self, variant: &Arc<Variant>) -> anyhow::Result<Tournament> {
        let TestFlags { sprt, alpha, beta } = &self.test;
        let sprt = sprt
            .as_ref()
            .map(|bounds| Sprt::new(bounds, *alpha, *beta).map_err(UsageError::of))
            .transpose()?;
        let engines = self.engines.entrants(&self.time)?;
        let spec = variant.spec();
        let openings = self.openings.openings(variant.clone(), self.seed)?;
        let settings = Settings {
            game: spec.id.clone(),
            rules_hash: format!("{:016x}", spec.rules_hash),
            game_file: game_file(spec, &self.game)?,
            engines,
            gauntlet: self.gauntlet,
            games: self.games.unwrap_or(if sprt.is_some() { 100_000 } else { 100 }),
            seed: self.seed,
            openings: openings.identity().to_owned(),
            max_moves: self.max_moves,
            margin: self.time.margin,
            timeout: self.time.timeout,
            sprt,
        };
        Ok(Tournament {
            settings: settings.checked().map_err(UsageError::of)?,
            openings,
            shard: self.shard.unwrap_or(Shard::WHOLE),
            folder: self.out.clone(),
            concurrency: self.concurrency.into(),
        })
    }
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let variant = Arc::new(find_game(&arguments.game)?);
    let tournament = arguments.tournament(&variant)?;
    let records = arguments.records.as_ref().map(|path| arguments.records_file(path, variant)).transpose()?;
    interrupt::catch()?;
    let mut reporter = Reporter::new(arguments.json, records);
    let standings = tournament.run(&interrupt::has_arrived, &mut |record, now| reporter.game(record, now))?;
    reporter.finish(&standings)?;
    let advice = if arguments.out.is_some() { "; the same command resumes the match" } else { "" };
    ensure!(standings.is_complete(), "interrupted after {} games{advice}", standings.games);
    Ok(())
}
