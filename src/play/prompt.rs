//! The player's terminal: line editing and completion where there is one, plain lines where not.

use std::fmt::Display;
use std::io::{self, IsTerminal, Read, Write};

use qiju_records::Text;
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor};

use super::commands::COMMANDS;

pub enum Prompt {
    Terminal(Box<Editor<Completion, DefaultHistory>>),
    /// Opened at the first question, since that waits for input.
    Piped(Option<Text<Box<dyn Read + Send>>>),
}

impl Prompt {
    pub fn open() -> io::Result<Self> {
        if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
            return Ok(Self::Piped(None));
        }
        let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
        Ok(Self::Terminal(Box::new(Editor::with_config(config).map_err(io::Error::other)?)))
    }

    pub fn is_interactive(&self) -> bool {
        matches!(self, Self::Terminal(_))
    }

    /// Colours are left out for a pipe, and under `NO_COLOR`.
    pub fn say(&self, text: impl Display) -> io::Result<()> {
        anstream::stdout().write_all(format!("{text}\n").as_bytes())
    }

    /// `None` at the end of the input. Tab completes the commands and `moves`.
    pub fn ask(&mut self, label: &str, moves: Vec<String>) -> io::Result<Option<String>> {
        match self {
            Self::Terminal(editor) => {
                editor.set_helper(Some(Completion { moves }));
                match editor.readline(label) {
                    Ok(typed) => Ok(Some(typed)),
                    Err(ReadlineError::Interrupted) => Ok(Some(String::new())),
                    Err(ReadlineError::Eof) => Ok(None),
                    Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                        Ok(Some(String::new()))
                    }
                    Err(error) => Err(io::Error::other(error)),
                }
            }
            Self::Piped(text) => {
                write!(io::stdout(), "{label}").and_then(|()| io::stdout().flush())?;
                let text = match text {
                    Some(text) => text,
                    None => text.insert(Text::of_file(io::stdin(), None)?),
                };
                let typed = text.next_stretch()?.map(|stretch| stretch.text.replace(char::is_control, " "));
                // A person's terminal has already echoed it.
                self.say(typed.as_deref().filter(|_| !io::stdin().is_terminal()).unwrap_or_default())?;
                Ok(typed)
            }
        }
    }
}

pub struct Completion {
    moves: Vec<String>,
}

impl Completer for Completion {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        context: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let typed = line[..cursor].to_lowercase();
        if typed.starts_with("save ") || typed.starts_with("load ") {
            return FilenameCompleter::new().complete(line, cursor, context);
        }
        let words = self.moves.iter().map(String::as_str).chain(COMMANDS.iter().map(|command| command.name));
        let pair = |word: &str| Pair { display: word.to_owned(), replacement: word.to_owned() };
        Ok((0, words.filter(|word| word.starts_with(&typed)).map(pair).collect()))
    }
}

impl rustyline::hint::Hinter for Completion {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Completion {}
impl rustyline::validate::Validator for Completion {}
impl rustyline::Helper for Completion {}
