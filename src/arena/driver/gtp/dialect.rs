//! Which of GTP's optional commands an engine knows, and how to word things for it.

use qiju_core::game::{Position, Spec};
use qiju_core::notation::write_position;

use super::connection::Connection;
use super::timing::Timing;
use crate::arena::driver::Fault;

const OPTIONAL: [&str; 8] = [
    "boardsize",
    "set_game",
    "set_option",
    "set_position",
    "grhino-setup_board",
    "time_settings",
    "time_left",
    "last_search",
];

pub struct Dialect {
    known: Vec<&'static str>,
    pub name: String,
    pub timing: Timing,
}

impl Dialect {
    /// `words` are those that started the engine.
    pub fn learn(connection: &mut Connection, words: &[String]) -> Result<Self, Fault> {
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
        let name = connection.ask("name")?.unwrap_or_default();
        Ok(Self { timing: Timing::of(&name, words, known.contains(&"set_option")), known, name })
    }

    pub fn knows(&self, command: &str) -> bool {
        debug_assert!(OPTIONAL.contains(&command));
        self.known.contains(&command)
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
