//! Tournaments between engines: their processes, the referee, pairings, records and statistics.

mod adjudication;
mod build;
mod driver;
mod entrant;
mod folder;
mod game_log;
mod introduction;
mod ledger;
mod names;
mod openings;
mod record;
mod referee;
mod schedule;
mod settings;
mod standings;
mod stats;
mod system;
mod thought;
mod tournament;
mod venue;

pub use adjudication::{Adjudication, Agreement};
pub use build::{Build, content_hash};
pub use driver::Offer;
pub use entrant::{Entrant, Protocol, Terms, read_entrants};
pub use folder::{JournalReader, Manifest, merge};
pub use game_log::Logs;
pub use introduction::meet;
pub use names::Aliases;
pub use openings::Openings;
pub use record::Record;
pub use settings::{MAX_GAMES, MAX_PLIES, Settings};
pub use standings::{Results, Standings};
pub use stats::{Estimate, Rating, Sprt, Verdict, ratings};
pub use tournament::Tournament;
pub use venue::Venue;

/// Why a tournament cannot start or go on. An engine's fault during a game is not one of these.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Settings(String),
    #[error("engine '{name}' cannot play: {cause}")]
    Engine { name: String, cause: String },
    #[error("{place}: {cause}")]
    File { place: String, cause: String },
    #[error(transparent)]
    Rules(#[from] qiju_core::variant::RulesError),
    #[error(transparent)]
    Search(#[from] qiju_engine::Error),
}

impl Error {
    fn in_file(path: &std::path::Path, cause: impl ToString) -> Self {
        Self::File { place: path.display().to_string(), cause: cause.to_string() }
    }

    fn at_line(path: &std::path::Path, line: u64, cause: impl ToString) -> Self {
        Self::File { place: format!("{}:{line}", path.display()), cause: cause.to_string() }
    }
}

/// Told of each game in the order of their numbers, with the standings that include it.
/// It ends the tournament by returning `Break`.
pub type Observer<'a> = &'a mut dyn FnMut(&Record, &Standings) -> std::ops::ControlFlow<()>;
