//! Lines of text to and from an engine.

use std::time::{Duration, Instant};

use qiju_core::notation::excerpt;

use super::Fault;
use super::process::Process;
use crate::arena::game_log::GameLog;
use crate::arena::record::Ending;

/// How long an answer may take, and what the engine loses by if none comes.
#[derive(Clone, Copy)]
pub struct Wait {
    deadline: Instant,
    length: Duration,
    if_late: Ending,
}

impl Wait {
    pub fn from_now(length: Duration, if_late: Ending) -> Self {
        Self { deadline: Instant::now() + length, length, if_late }
    }
}

pub struct Channel<'a> {
    process: Process<'a>,
    name: &'a str,
    log: GameLog,
    /// Output that is not yet a whole line.
    received: Vec<u8>,
    /// How long a command other than a move may take.
    patience: Duration,
}

impl<'a> Channel<'a> {
    pub fn new(process: Process<'a>, name: &'a str, log: GameLog, patience: Duration) -> Self {
        Self { process, name, log, received: Vec::new(), patience }
    }

    /// The wait for anything but a move.
    pub fn patience(&self) -> Wait {
        Wait::from_now(self.patience, Ending::Hang)
    }

    /// One write for several commands saves most of a fast game's cost.
    pub fn send(&mut self, commands: impl IntoIterator<Item: AsRef<str>>) -> Result<(), Fault> {
        let mut request = String::new();
        for command in commands {
            log::debug!("{} < {}", self.name, command.as_ref());
            self.log.write(format_args!("{} < {}", self.name, command.as_ref()));
            request.extend([command.as_ref(), "\n"]);
        }
        self.process.write(&request)
    }

    /// The next line, trimmed, while the answer to `command` is due.
    pub fn receive(&mut self, command: &str, wait: Wait) -> Result<String, Fault> {
        let mut searched = 0;
        loop {
            if let Some(place) = self.received[searched..].iter().position(|&byte| byte == b'\n') {
                let line = self.received.drain(..=searched + place);
                let line = String::from_utf8_lossy(line.as_slice());
                let line = line.trim_start_matches('\u{feff}').trim();
                log::debug!("{} > {}", self.name, line.escape_debug());
                if !line.is_empty() {
                    self.log.write(format_args!("{} > {line}", self.name));
                }
                return Ok(line.to_owned());
            }
            searched = self.received.len();
            if !self.process.read(&mut self.received, wait.deadline)? {
                let (command, seconds) = (excerpt(command), wait.length.as_secs_f64());
                let detail = format!("it did not answer {command} within {seconds:.3} s");
                return Err(Fault::new(wait.if_late, detail));
            }
        }
    }

    pub fn quit(self) {
        self.process.dismiss("quit\n");
    }
}
