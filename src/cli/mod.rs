//! The command line: one file for each subcommand.

mod analyze;
mod batch;
mod bench;
mod board;
mod book;
mod convert;
mod effort;
mod explore;
mod flags;
mod games;
mod interrupt;
mod learn;
mod manual;
mod match_engines;
mod match_games;
mod match_page;
mod match_records;
mod match_report;
mod match_summary;
mod merge;
mod output;
mod overwrite;
mod perft;
mod play;
mod proof;
mod rate;
mod review;
mod selection;
mod selfplay;
mod serve;
mod show;
mod solve;
mod solve_bar;
mod sources;
mod spread;
mod table;
mod tournament;
mod train;
mod tune;

use std::io::{IsTerminal, Write};
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use qiju_core::language::Language;
use qiju_engine as engine;

use crate::protocol::Protocol;

/// An engine for Othello and Chinese folk board games. With no command, it speaks GTP on stdin and stdout,
/// or NBoard or UGI if the first line says so.
#[derive(Parser)]
#[command(name = "qiju", version)]
#[group(skip)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    engine: serve::GtpArguments,
    /// Log more to stderr; twice for every iteration of the search
    #[arg(short, long, global = true, action = clap::ArgAction::Count)]
    verbose: u8,
    #[command(flatten)]
    language: flags::LanguageFlag,
}

#[derive(Subcommand)]
enum Command {
    /// Speak GTP on stdin and stdout
    Gtp(serve::GtpArguments),
    /// Speak NBoard's protocol on stdin and stdout
    Nboard(serve::Arguments),
    /// Speak UGI on stdin and stdout
    Ugi(serve::Arguments),
    /// Play against the engine, or against another person, in the terminal
    Play(play::Arguments),
    /// Play, study and practise on a board in the browser
    Board(board::Arguments),
    /// List the built-in games
    Games(games::Arguments),
    /// Draw a position, or print a game's rules
    Show(show::Arguments),
    /// Count the move sequences of each length
    Perft(perft::Arguments),
    /// Find the best moves of a position or a file of them
    Analyze(analyze::Arguments),
    /// Prove the value of a position or a file of them
    Solve(solve::Arguments),
    /// Find what each move of recorded games lost, and where each game turned
    Review(review::Arguments),
    /// Count what was played from a position in recorded games, and how it scored
    Explore(explore::Arguments),
    /// Write games or positions in another format
    Convert(convert::Arguments),
    /// Time the search, or compare two settings or builds
    Bench(bench::Arguments),
    /// Play a tournament between engines
    Match(Box<tournament::Arguments>),
    /// Make one rating list from records and matches
    Rate(rate::Arguments),
    /// Join the parts that --shard made
    Merge(merge::Arguments),
    /// Build, check, count, probe and digest tables of solved positions
    Table(table::Arguments),
    /// Prove a value that is too large for tables, and check the proof
    Proof(proof::Arguments),
    /// Learn evaluation weights from self-play
    Train(train::Arguments),
    /// Make a folk game's best player: tables, weights and the matches between them
    Learn(learn::Arguments),
    /// Write labelled positions from self-play, for networks of your own
    Selfplay(selfplay::Arguments),
    /// Fit an engine's parameters by playing
    Tune(tune::Arguments),
    /// Grow, show, merge and export opening books
    Book(book::Arguments),
    /// Print the completions for a shell
    Completions(manual::CompletionArguments),
    /// Print the man page
    Man(manual::ManArguments),
}

/// A flag's value is wrong, as opposed to the input that it names.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct UsageError(String);

impl UsageError {
    fn of(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

/// For someone who types `qiju` to see what it does.
const WAITING: &str = "qiju: waiting for GTP commands, such as `help` or `quit`. \
    For a game, run `qiju play`; for the other commands, `qiju --help`.";

/// Before a subcommand, the engine's own flags would be accepted and then ignored.
fn parse() -> Arguments {
    let mut command = Arguments::command();
    let matches = command.get_matches_mut();
    let is_misplaced = |flag: &&clap::Arg| {
        !flag.is_global_set()
            && matches.ids().any(|id| id == flag.get_id())
            && matches.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine)
    };
    let misplaced =
        command.get_arguments().find(is_misplaced).and_then(|flag| flag.get_long()).map(str::to_owned);
    if let (Some(flag), Some(subcommand)) = (misplaced, matches.subcommand_name()) {
        command.error(ErrorKind::ArgumentConflict, format!("--{flag} must come after '{subcommand}'")).exit();
    }
    Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
}

/// The whole program.
pub fn run() -> ExitCode {
    let arguments = parse();
    let level = ["warn", "info", "debug"][usize::from(arguments.verbose).min(2)];
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or(level))
        .format_timestamp(None)
        .format_target(false)
        .init();
    if arguments.command.is_none() && std::io::stdin().is_terminal() {
        let _ = writeln!(std::io::stderr(), "{WAITING}");
    }
    let language = arguments.language.language();
    let done = arguments.command.map_or_else(|| arguments.engine.run(None), carry_out);
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(std::io::stderr(), "qiju: {}", explain(&error, language));
            ExitCode::from(if error.is::<UsageError>() { 2 } else { 1 })
        }
    }
}

/// A game file's mistakes are told in its writer's language.
fn explain(error: &anyhow::Error, language: Language) -> String {
    let told = error.chain().map(|cause| match cause.downcast_ref() {
        Some(engine::Error::GameFile(mistake)) => mistake.message(language),
        _ => cause.to_string(),
    });
    told.collect::<Vec<_>>().join(": ")
}

fn carry_out(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Gtp(arguments) => arguments.run(Some(Protocol::Gtp)),
        Command::Nboard(arguments) => serve::run(arguments, Some(Protocol::NBoard)),
        Command::Ugi(arguments) => serve::run(arguments, Some(Protocol::Ugi)),
        Command::Play(arguments) => play::run(arguments),
        Command::Board(arguments) => board::run(arguments),
        Command::Review(arguments) => review::run(arguments),
        Command::Explore(arguments) => explore::run(arguments),
        Command::Convert(arguments) => convert::run(arguments),
        Command::Completions(arguments) => manual::completions(arguments, Arguments::command()),
        Command::Man(arguments) => manual::man(arguments, Arguments::command()),
        Command::Games(arguments) => games::run(arguments),
        Command::Show(arguments) => show::run(arguments),
        Command::Perft(arguments) => perft::run(arguments),
        Command::Analyze(arguments) => analyze::run(arguments),
        Command::Solve(arguments) => solve::run(arguments),
        Command::Bench(arguments) => bench::run(arguments),
        Command::Match(arguments) => tournament::run(*arguments),
        Command::Rate(arguments) => rate::run(arguments),
        Command::Merge(arguments) => merge::run(arguments),
        Command::Table(arguments) => table::run(arguments),
        Command::Proof(arguments) => proof::run(arguments),
        Command::Train(arguments) => train::run(arguments),
        Command::Learn(arguments) => learn::run(arguments),
        Command::Selfplay(arguments) => selfplay::run(arguments),
        Command::Tune(arguments) => tune::run(arguments),
        Command::Book(arguments) => book::run(arguments),
    }
}
