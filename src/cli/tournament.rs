//! `qiju match`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use clap::value_parser;
use qiju_core::variant::{GameLine, Variant};
use qiju_engine::{Shard, TableSource, find_game};
use qiju_tablebase::Tables;

use super::flags::game_file;
use super::match_engines::{EngineFlags, TimeFlags};
use super::match_page::MatchPage;
use super::match_records::MatchRecords;
use super::match_report::{Reporter, game_line};
use super::output::say;
use super::overwrite::ForceFlag;
use super::sources::EncodingFlag;
use super::{UsageError, interrupt};
use crate::arena::{
    Adjudication, Agreement, Logs, MAX_GAMES, MAX_PLIES, Manifest, Openings, Settings, Sprt, Tournament,
    Venue,
};

/// The solver takes seconds for more, in every game.
const MAX_SOLVED_EMPTIES: u32 = 26;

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
    /// Keep each game in this folder; the same command resumes from it, and more --games or engines extend it
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Also write the games to this .sgf or .ggf file when the match ends
    #[arg(long, value_name = "FILE")]
    records: Option<PathBuf>,
    /// Keep this page up to date with the cross table, and the course of Elo and LLR
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write a log of each game to this folder: all that the engines hear and say, their stderr, and the times
    #[arg(long, value_name = "DIR")]
    logs: Option<PathBuf>,
    /// Play only game N, from its opening or after these moves, with its log on stderr; nothing is stored
    #[arg(long, value_name = "N [MOVES]", value_parser = parse_replay)]
    replay: Option<(u64, String)>,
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
    #[command(flatten)]
    adjudication: AdjudicationFlags,
}

fn parse_replay(text: &str) -> Result<(u64, String), &'static str> {
    let (number, moves) = text.trim().split_once(' ').unwrap_or((text.trim(), ""));
    Ok((
        number.parse().map_err(|_| "expected a game's number, and perhaps moves after it")?,
        moves.trim().to_owned(),
    ))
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

#[derive(clap::Args)]
#[command(next_help_heading = "Adjudication")]
struct AdjudicationFlags {
    /// A side has won once both engines give it this lead, for 3 MOVES each, and AFTER so many have been played
    #[arg(long, value_name = "SCORE[,MOVES[,AFTER]]")]
    adjudicate_win: Option<Agreement>,
    /// The same for a draw, with both scores this near zero
    #[arg(long, value_name = "SCORE[,MOVES[,AFTER]]")]
    adjudicate_draw: Option<Agreement>,
    /// The proven value ends a game: the solver's at N empty squares, or the tables' at N men or fewer
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    adjudicate_solved: Option<u32>,
    /// Where the tables for that live [default: $QIJU_TABLES, or the user's data folder]
    #[arg(long, value_name = "DIR", requires = "adjudicate_solved")]
    tables: Option<PathBuf>,
}

impl AdjudicationFlags {
    /// The tables that it needs, if it can be done at all.
    fn tables(&self, variant: &Variant) -> anyhow::Result<Option<Tables>> {
        let Some(most) = self.adjudicate_solved else { return Ok(None) };
        let Variant::Folk(game) = variant else {
            let cause = format!(
                "--adjudicate-solved: expected at most {MAX_SOLVED_EMPTIES} empty squares, found {most}"
            );
            ensure!(most <= MAX_SOLVED_EMPTIES, UsageError(cause));
            return Ok(None);
        };
        let root = TableSource::named(self.tables.clone().unwrap_or_default()).folder();
        let tables = Tables::new((**game).clone(), root.as_deref());
        if tables.is_empty() {
            bail!(
                "--adjudicate-solved: there are no tables of {}; `qiju table build` makes them",
                variant.spec().id
            );
        }
        Ok(Some(tables))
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
    fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.openings
            .openings
            .iter()
            .chain(&self.engines.engines)
            .map(PathBuf::as_path)
            .chain([Path::new(&self.game)])
    }

    fn records_file(&self, path: &Path, variant: Arc<Variant>) -> anyhow::Result<MatchRecords> {
        let file = MatchRecords::create(path, variant, self.inputs(), self.force)?;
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
            adjudication: Adjudication {
                win: self.adjudication.adjudicate_win,
                draw: self.adjudication.adjudicate_draw,
                solved: self.adjudication.adjudicate_solved,
            },
            earlier: Vec::new(),
        };
        let logs = if self.replay.is_some() {
            Logs::Stderr
        } else {
            self.logs.clone().map_or(Logs::Nowhere, Logs::Folder)
        };
        Ok(Tournament {
            settings: settings.checked().map_err(UsageError::of)?,
            openings,
            shard: self.shard.unwrap_or(Shard::WHOLE),
            folder: self.out.clone(),
            venue: Venue {
                concurrency: self.concurrency.into(),
                logs,
                tables: self.adjudication.tables(variant)?,
            },
        })
    }
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let variant = Arc::new(find_game(&arguments.game)?);
    let tournament = arguments.tournament(&variant)?;
    interrupt::catch()?;
    if let Some((number, moves)) = &arguments.replay {
        let record = tournament.replay(*number, moves, &interrupt::has_arrived)?.context("interrupted")?;
        return Ok(say(game_line(&record, None, arguments.json))?);
    }
    let (id, inputs) = (&tournament.settings.game, arguments.inputs());
    let page = arguments
        .html
        .as_ref()
        .map(|path| MatchPage::create(path, id, inputs, arguments.force))
        .transpose()?;
    let records = arguments.records.as_ref().map(|path| arguments.records_file(path, variant)).transpose()?;
    let mut reporter = Reporter::new(arguments.json, records, page);
    let standings = tournament.run(&interrupt::has_arrived, &mut |record, now| reporter.game(record, now))?;
    reporter.finish(&standings)?;
    let advice = if arguments.out.is_some() { "; the same command resumes the match" } else { "" };
    ensure!(standings.is_complete(), "interrupted after {} games{advice}", standings.games);
    Ok(())
}
