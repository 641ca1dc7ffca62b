//! Everything that decides a tournament's games. Two runs with equal settings are the same tournament.

use std::time::Duration;

use qiju_core::notation::excerpt;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Adjudication, Entrant, Error, Sprt};

/// For each pairing.
pub const MAX_GAMES: u64 = 100_000_000;
/// In one game, after its opening.
pub const MAX_PLIES: u64 = 10_000;
const MAX_ENGINES: usize = 64;

const COMMAND_TIMEOUT: Duration = Duration::from_secs(10);
const MOVE_TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    pub game: String,
    pub rules_hash: String,
    /// Where engines find a game that is not built in. Its rules are what counts, not its path.
    #[serde(skip)]
    pub game_file: Option<String>,
    pub engines: Vec<Entrant>,
    /// The first engine meets each of the others, and they do not meet.
    pub gauntlet: bool,
    /// For each pairing.
    pub games: u64,
    pub seed: u64,
    /// See [`super::Openings::identity`].
    pub openings: String,
    pub max_moves: u64,
    pub margin: Duration,
    pub timeout: Option<Duration>,
    pub sprt: Option<Sprt>,
    #[serde(default, skip_serializing_if = "Adjudication::is_off")]
    pub adjudication: Adjudication,
    /// What it was before each time that engines joined it, or that it was extended after that.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier: Vec<Size>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Size {
    pub engines: usize,
    /// For each pairing.
    pub games: u64,
}

fn unless_unset(setting: Option<impl ToString>) -> String {
    setting.map_or("unset".into(), |setting| setting.to_string())
}

impl Settings {
    pub fn size(&self) -> Size {
        Size { engines: self.engines.len(), games: self.games }
    }

    /// Goes on from a `stored` match, which may have had fewer engines or games.
    pub fn grow_from(&mut self, stored: &Self) -> Result<(), Error> {
        let (old, new) = (stored.size(), self.size());
        self.earlier.clone_from(&stored.earlier);
        if new.engines > old.engines || new.games > old.games && !self.earlier.is_empty() {
            if new.games > old.games && old.games % 2 == 1 {
                let cause = format!(
                    "a match of {} games a pairing, which is odd, cannot both be joined and extended",
                    old.games
                );
                return Err(Error::Settings(cause));
            }
            self.earlier.push(old);
        }
        Ok(())
    }

    /// Checks what no single flag can, and numbers engines that share a name.
    pub fn checked(mut self) -> Result<Self, Error> {
        let count = self.engines.len();
        if !(2..=MAX_ENGINES).contains(&count) {
            return Err(Error::Settings(format!("a match needs 2 to {MAX_ENGINES} engines, found {count}")));
        }
        let sizes = || self.earlier.iter().copied().chain([self.size()]);
        if !sizes().is_sorted_by(|old, new| old.engines <= new.engines && old.games <= new.games) {
            return Err(Error::Settings("a match cannot have fewer engines or games than it had".into()));
        }
        if self.sprt.is_some() && count > 2 {
            return Err(Error::Settings(format!("an SPRT compares two engines, found {count}")));
        }
        for index in 1..count {
            while self.engines[..index]
                .iter()
                .any(|earlier| !earlier.name.is_empty() && earlier.name == self.engines[index].name)
            {
                self.engines[index].name += &format!(" #{}", index + 1);
            }
        }
        Ok(self)
    }

    /// For starting up, and for any command but a move.
    pub fn command_timeout(&self) -> Duration {
        self.timeout.unwrap_or(COMMAND_TIMEOUT)
    }

    /// For a move that no clock covers.
    pub fn move_timeout(&self) -> Duration {
        self.timeout.unwrap_or(MOVE_TIMEOUT)
    }

    /// Each setting that is not the same here as `there`, in words.
    pub fn differences(&self, there: &Self) -> Vec<String> {
        let (here, there) = (self.described(), there.described());
        let pairs = here.iter().filter_map(|(name, ours)| {
            let (_, theirs) = there.iter().find(|(other, _)| other == name)?;
            (ours != theirs).then(|| format!("{name} is {theirs} there and {ours} here"))
        });
        pairs.collect()
    }

    /// Each file of an engine that is not the same here as `there`, in words.
    pub fn changed_files(&self, there: &Self) -> Vec<String> {
        let pairs = (1..).zip(self.engines.iter().zip(&there.engines));
        let changed = pairs.flat_map(|(number, (here, there))| {
            there
                .build
                .changed_in(&here.build)
                .map(move |file| format!("engine {number}'s {}", excerpt(file)))
        });
        changed.collect()
    }

    fn described(&self) -> Vec<(String, String)> {
        let mut described = Vec::from(
            [
                ("--game", self.game.clone()),
                ("the hash of the rules", self.rules_hash.clone()),
                ("the number of engines", self.engines.len().to_string()),
                ("--gauntlet", self.gauntlet.to_string()),
                ("--games", self.games.to_string()),
                ("--seed", self.seed.to_string()),
                ("the set of openings", self.openings.clone()),
                ("--max-moves", self.max_moves.to_string()),
                ("--margin", format!("{:?}", self.margin)),
                ("--timeout", self.timeout.map_or("unset".into(), |timeout| format!("{timeout:?}"))),
                ("--sprt", unless_unset(self.sprt)),
                ("--adjudicate-win", unless_unset(self.adjudication.win)),
                ("--adjudicate-draw", unless_unset(self.adjudication.draw)),
                ("--adjudicate-solved", unless_unset(self.adjudication.solved)),
                (
                    "the order in which engines joined",
                    format!(
                        "{:?}",
                        Vec::from_iter(self.earlier.iter().map(|size| (size.engines, size.games)))
                    ),
                ),
            ]
            .map(|(name, value)| (name.to_owned(), value)),
        );
        for (number, engine) in (1..).zip(&self.engines) {
            let parts = [
                ("command", Value::from(engine.command.clone()).to_string()),
                ("folder", engine.folder.as_ref().map_or("unset".into(), |folder| format!("'{folder}'"))),
                ("protocol", engine.protocol.name().to_owned()),
                ("name", format!("'{}'", engine.name)),
                ("set of options", Value::from_iter(engine.options.clone()).to_string()),
                ("setup", Value::from(engine.setup.clone()).to_string()),
                ("time control", engine.time_control.to_string()),
            ];
            described.extend(parts.map(|(name, value)| (format!("engine {number}'s {name}"), value)));
        }
        described
    }
}
