//! The engine on stdin and stdout, in any of its protocols.

use qiju_engine::{Engine, Knowledge, Options};

use super::flags::{PositionFlags, SearchFlags, set_flag};
use crate::protocol::{Protocol, Session};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    start: PositionFlags,
    #[command(flatten)]
    search: SearchFlags,
    /// Playing strength, from 1 (a child can win) to 10 [default: 10]
    #[arg(long, value_name = "N")]
    level: Option<String>,
    /// An opening book from `qiju book`, in place of the built-in one; NBoard's `learn` adds to it
    #[arg(long, value_name = "FILE")]
    book: Option<std::path::PathBuf>,
    /// Think on the opponent's time, in GTP
    #[arg(long)]
    ponder: bool,
}

#[derive(clap::Args)]
pub struct GtpArguments {
    /// Speak as GoGui and gogui-twogtp expect: their coordinates, a click for a move, and the rules
    #[arg(long)]
    gogui: bool,
    #[command(flatten)]
    engine: Arguments,
}

impl GtpArguments {
    /// `otherwise` is the protocol without `--gogui`.
    pub fn run(self, otherwise: Option<Protocol>) -> anyhow::Result<()> {
        run(self.engine, if self.gogui { Some(Protocol::GoGui) } else { otherwise })
    }
}

pub fn run(arguments: Arguments, protocol: Option<Protocol>) -> anyhow::Result<()> {
    let mut options = Options { ponder: arguments.ponder, ..Options::default() };
    for (name, value) in
        arguments.search.settings().chain(arguments.level.as_deref().map(|level| ("level", level)))
    {
        match set_flag(&mut options, name, value) {
            // A GUI's settings may come from another machine; an engine that plays is better than none.
            Err(error) if matches!(name, "threads" | "hash") && value.parse::<u64>().is_ok() => {
                log::warn!("{error}; using the default");
            }
            outcome => outcome?,
        }
    }
    let line = arguments.start.line()?;
    let knowledge =
        Knowledge::new(line.variant(), arguments.start.game.weights(), arguments.book.as_deref())?;
    let mut engine = Engine::new(line, options)?;
    engine.set_knowledge(knowledge);
    Ok(Session { engine, protocol }.serve(std::io::stdin(), std::io::stdout())?)
}
