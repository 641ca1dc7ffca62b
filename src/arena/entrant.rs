//! Who takes part: each engine's command, protocol, name, options and limits.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::Path;
use std::process::Command;
use std::str::FromStr;

use qiju_core::game_file::explain_toml_error;
use qiju_core::notation::{TimeControlError, excerpt};
use qiju_core::search::TimeControl;
use serde::{Deserialize, Serialize};

use super::Error;
use super::build::Build;
use super::system::split_command;

const MAX_FILE_BYTES: u64 = 1 << 20;

#[derive(Debug, thiserror::Error)]
pub enum EntrantError {
    #[error("an engine's command is empty")]
    EmptyCommand,
    #[error("{} has an open quote", excerpt(.0))]
    OpenQuote(String),
    #[error("an option has no name")]
    OptionName,
    #[error("an engine cannot be sent {}: it needs one line without #", excerpt(.0))]
    NotOneLine(String),
    #[error("expected the protocol gtp, nboard or ugi, found {}", excerpt(.0))]
    Protocol(String),
    #[error(transparent)]
    TimeControl(#[from] TimeControlError),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    #[default]
    Gtp,
    NBoard,
    Ugi,
}

impl Protocol {
    pub fn name(self) -> &'static str {
        match self {
            Self::Gtp => "GTP",
            Self::NBoard => "NBoard",
            Self::Ugi => "UGI",
        }
    }
}

impl FromStr for Protocol {
    type Err = EntrantError;

    fn from_str(text: &str) -> Result<Self, EntrantError> {
        let is_named = |protocol: &Self| protocol.name().eq_ignore_ascii_case(text.trim());
        let named = [Self::Gtp, Self::NBoard, Self::Ugi].into_iter().find(is_named);
        named.ok_or_else(|| EntrantError::Protocol(text.to_owned()))
    }
}

/// What an engine plays under: the tournament's terms, unless it has its own.
#[derive(Clone, Debug, Default)]
pub struct Terms {
    time_control: TimeControl,
    options: BTreeMap<String, String>,
}

impl Terms {
    pub fn new(
        time: Option<&str>,
        clock: Option<&str>,
        byo_yomi: Option<&str>,
    ) -> Result<Self, EntrantError> {
        Ok(Self { time_control: TimeControl::parse(time, clock, byo_yomi)?, options: BTreeMap::new() })
    }

    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), EntrantError> {
        if name.trim().is_empty() {
            return Err(EntrantError::OptionName);
        }
        check_command(&format!("{name} {value}"))?;
        self.options.insert(name.split_whitespace().collect::<Vec<_>>().join(" "), value.to_owned());
        Ok(())
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entrant {
    /// Empty until the engine has said what it is called, unless the user named it.
    pub name: String,
    /// The program, then its arguments.
    pub command: Vec<String>,
    /// Where it runs, if not where the match does.
    #[serde(default)]
    pub folder: Option<String>,
    #[serde(default)]
    pub protocol: Protocol,
    pub options: BTreeMap<String, String>,
    /// Commands of its protocol that are sent after each start.
    pub setup: Vec<String>,
    #[serde(rename = "pace")]
    pub time_control: TimeControl,
    /// What it is given in its place, if it cannot be told that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rounded_time_control: Option<TimeControl>,
    /// As it was at the first game.
    #[serde(default, skip_serializing_if = "Build::is_empty")]
    pub build: Build,
}

/// A line break or a comment would put the replies out of step with the commands.
fn check_command(text: &str) -> Result<(), EntrantError> {
    if text.trim().is_empty() || text.contains(|c: char| c.is_control() || c == '#') {
        return Err(EntrantError::NotOneLine(text.to_owned()));
    }
    Ok(())
}

/// What follows `--name` or `--name=` in `command`, which is nothing at its end.
fn flag<'a>(command: &'a [String], name: &str) -> Option<&'a str> {
    command.iter().enumerate().find_map(|(index, word)| {
        match word.strip_prefix("--")?.strip_prefix(name)? {
            "" => Some(command.get(index + 1).map_or("", String::as_str)),
            rest => rest.strip_prefix('='),
        }
    })
}

impl Entrant {
    /// `command` is split into words as a shell would, but nothing in it is expanded or run by one.
    pub fn new(command: &str, name: Option<&str>, terms: &Terms) -> Result<Self, EntrantError> {
        let words = split_command(command).ok_or_else(|| EntrantError::OpenQuote(command.to_owned()))?;
        words.first().ok_or(EntrantError::EmptyCommand)?;
        let mut options = terms.options.clone();
        // What the command says of this one engine outranks what is said of all.
        options.retain(|option, _| flag(&words, option).is_none());
        let name = name.unwrap_or_default().replace(char::is_control, " ").trim().to_owned();
        Ok(Self {
            name,
            command: words,
            folder: None,
            protocol: Protocol::Gtp,
            options,
            setup: Vec::new(),
            time_control: terms.time_control,
            rounded_time_control: None,
            build: Build::default(),
        })
    }

    /// For messages, which may come before it has a name.
    pub fn label(&self) -> &str {
        if self.name.is_empty() { &self.command[0] } else { &self.name }
    }

    /// A program that is named by a relative path is found from its `folder`, as after a `cd`.
    pub fn to_command(&self) -> io::Result<Command> {
        let program = Path::new(&self.command[0]);
        let mut command = match &self.folder {
            Some(folder) if program.components().count() > 1 => {
                Command::new(std::path::absolute(Path::new(folder).join(program))?)
            }
            _ => Command::new(program),
        };
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command.args(&self.command[1..]);
        Ok(command)
    }

    pub fn option(&self, name: &str) -> Option<&str> {
        self.options.iter().find(|(other, _)| other.eq_ignore_ascii_case(name)).map(|(_, value)| &**value)
    }

    /// The value of `option`, or else the number after the command's flag of that name.
    pub fn value_of(&self, option: &str) -> Option<&str> {
        self.option(option).or(flag(&self.command, option).filter(|value| value.parse::<i64>().is_ok()))
    }

    /// Whether the user chose a value for `option`.
    pub fn sets(&self, option: &str) -> bool {
        let place = if self.protocol == Protocol::Ugi { 2 } else { 1 };
        let is_named = |word: &str| word.eq_ignore_ascii_case(option);
        self.option(option).or(flag(&self.command, option)).is_some()
            || self.setup.iter().any(|command| command.split_whitespace().nth(place).is_some_and(is_named))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EngineFile {
    engine: Vec<toml::Spanned<EngineEntry>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct EngineEntry {
    command: String,
    folder: Option<String>,
    protocol: Option<String>,
    name: Option<String>,
    depth: Option<u32>,
    nodes: Option<u64>,
    time: Option<toml::Value>,
    clock: Option<toml::Value>,
    byo_yomi: Option<toml::Value>,
    #[serde(default)]
    options: toml::Table,
    #[serde(default)]
    setup: Vec<String>,
}

/// Numbers and switches may be written with quotes or without.
fn plain(value: &toml::Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

impl EngineEntry {
    fn entrant(self, shared: &Terms) -> Result<Entrant, EntrantError> {
        let [time, clock, byo_yomi] = [self.time, self.clock, self.byo_yomi].map(|v| v.as_ref().map(plain));
        let mut own = Terms::new(time.as_deref(), clock.as_deref(), byo_yomi.as_deref())?;
        for (name, limit) in [("depth", self.depth.map(u64::from)), ("nodes", self.nodes)] {
            limit.iter().try_for_each(|limit| own.set_option(name, &limit.to_string()))?;
        }
        self.options.iter().try_for_each(|(name, value)| own.set_option(name, &plain(value)))?;
        self.setup.iter().try_for_each(|command| check_command(command))?;
        let mut entrant = Entrant::new(&self.command, self.name.as_deref(), shared)?;
        entrant.options.extend(own.options);
        (entrant.setup, entrant.folder) = (self.setup, self.folder);
        entrant.protocol = self.protocol.as_deref().map_or(Ok(Protocol::Gtp), str::parse)?;
        if !own.time_control.is_unlimited() {
            entrant.time_control = own.time_control;
        }
        Ok(entrant)
    }
}

/// Reads a TOML file with an `[[engine]]` table for each entrant.
pub fn read_entrants(path: &Path, shared: &Terms) -> Result<Vec<Entrant>, Error> {
    let mut text = String::new();
    let input = std::fs::File::open(path).map(qiju_core::notation::decoded);
    let read = input.and_then(|input| input.take(MAX_FILE_BYTES + 1).read_to_string(&mut text));
    if read.map_err(|cause| Error::in_file(path, cause))? as u64 > MAX_FILE_BYTES {
        return Err(Error::in_file(path, format!("larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)));
    }
    let at = |offset: usize, cause: &str| {
        let line = text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        Error::at_line(path, line as u64, cause)
    };
    let file: EngineFile = toml::from_str(&text).map_err(|error| {
        at(error.span().map_or(0, |span| span.start), &explain_toml_error(&text, &error, &[]).to_string())
    })?;
    let read_entry = |entry: toml::Spanned<EngineEntry>| {
        let start = entry.span().start;
        entry.into_inner().entrant(shared).map_err(|cause| at(start, &cause.to_string()))
    };
    file.engine.into_iter().map(read_entry).collect()
}
