//! Which of GTP's optional commands an engine knows, and how to word things for it.

use std::time::Duration;

use super::Fault;
use super::connection::Connection;
use crate::game::{Position, Spec};
use crate::notation::write_position;

const OPTIONAL: [&str; 7] = [
    "boardsize",
    "set_game",
    "set_option",
    "set_position",
    "grhino-setup_board",
    "time_settings",
    "time_left",
];

pub struct Dialect {
    known: Vec<&'static str>,
}

impl Dialect {
    pub fn learn(connection: &mut Connection) -> Result<Self, Fault> {
        let listed = connection.ask("list_commands")?.unwrap_or_default();
        let mut known = Vec::new();
        for command in OPTIONAL {
            let is_known = if listed.is_empty() {
                connection.ask(&format!("known_command {command}"))?.is_ok_and(|answer| answer == "true")
            } else {
                listed.split_whitespace().any(|word| word == command)
            };
            known.extend(is_known.then_some(command));
        }
        Ok(Self { known })
    }

    pub fn knows(&self, command: &str) -> bool {
        debug_assert!(OPTIONAL.contains(&command));
        self.known.contains(&command)
    }

    /// GTP counts whole seconds. Asking is no use, since many engines would accept 0.5 and read 0.
    pub fn takes_fractions(&self) -> bool {
        self.knows("set_option")
    }

    /// Rounds down, so that an engine never believes that it has more time than it does.
    pub fn seconds(&self, time: Duration) -> String {
        if self.takes_fractions() {
            (time.as_millis() as f64 / 1e3).to_string()
        } else {
            time.as_secs().to_string()
        }
    }

    pub fn set_position(&self, spec: &Spec, position: &Position) -> Option<String> {
        let text = write_position(spec, position);
        if self.knows("set_position") {
            Some(format!("set_position {text}"))
        } else {
            self.knows("grhino-setup_board").then(|| format!("grhino-setup_board {}", text.replace('/', "")))
        }
    }
}
