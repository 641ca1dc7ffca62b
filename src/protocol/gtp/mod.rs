//! The Go Text Protocol, version 2, as Othello programs use it.

mod analysis;
mod command;
mod commands;
pub mod gogui;
mod playing;
mod request;

use qiju_core::notation::{ParseError, excerpt};
use qiju_core::search::TimeControl;
use qiju_core::variant::RulesError;
use qiju_engine as engine;
use qiju_engine::{Choice, Engine};

use super::{Input, Output, Since};

/// The text after `?`.
struct Refusal(String);

type Reply = Result<String, Refusal>;

impl From<engine::Error> for Refusal {
    fn from(error: engine::Error) -> Self {
        Self(error.to_string())
    }
}

impl From<RulesError> for Refusal {
    fn from(error: RulesError) -> Self {
        Self(error.to_string())
    }
}

impl From<ParseError> for Refusal {
    fn from(error: ParseError) -> Self {
        Self(format!("syntax error: {error}"))
    }
}

/// What happens once the reply is out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Then {
    Wait,
    Ponder,
    Quit,
}

/// One command being carried out.
struct Call<'a> {
    engine: &'a mut Engine,
    id: &'a str,
    arguments: &'a str,
    usage: &'a str,
    since: &'a Since<'a>,
    output: &'a Output,
    /// `Some` exactly when the client is GoGui.
    clicking: &'a mut Option<gogui::Clicking>,
    /// What a period of no stones means if `time_left` shows that a clock runs after all. Neural
    /// Reversi's runner words a time for each move so, and an increment.
    implied_control: &'a mut Option<TimeControl>,
    /// The move that was last generated, with what its search found.
    last_choice: &'a mut Option<Choice>,
    /// Whether part of the reply is already written.
    is_streaming: bool,
    then: Then,
}

impl<'a> Call<'a> {
    fn misuse(&self, cause: impl std::fmt::Display) -> Refusal {
        Refusal(format!("syntax error: {cause}; usage: {}", self.usage))
    }

    /// The arguments, if there are exactly `N`.
    fn words<const N: usize>(&self) -> Result<[&'a str; N], Refusal> {
        let words: Vec<_> = self.arguments.split_whitespace().collect();
        <[&str; N]>::try_from(words)
            .map_err(|words| self.misuse(format_args!("expected {N} arguments, found {}", words.len())))
    }

    fn number<T: std::str::FromStr>(&self, word: &str) -> Result<T, Refusal> {
        word.parse().map_err(|_| self.misuse(format_args!("expected a number, found {}", excerpt(word))))
    }
}

pub fn is_stop(line: &str) -> bool {
    request::parse(line).is_some_and(|request| request.name == "stop")
}

fn carry_out(name: &str, call: &mut Call) -> Reply {
    let plies = call.engine.line().moves().len();
    Engine::contain_panic(|| commands::carry_out(name, call)).unwrap_or_else(|panicked| {
        // `genmove` may have made the other side's pass.
        call.engine.line_mut().truncate(plies);
        Err(Refusal(panicked.to_string()))
    })
}

pub fn serve(mut engine: Engine, mut clicking: Option<gogui::Clicking>, input: &Input, output: &Output) {
    let (mut then, mut implied_control, mut last_choice) = (Then::Wait, None, None);
    while let Some((line, since)) = input.next_line().filter(|_| !output.is_closed()) {
        let text = line.as_ref().unwrap_or_else(|bad| &bad.start);
        if let Some(request) = request::parse(text) {
            let (id, arguments) = (&request.id, &request.arguments);
            let mut call = Call {
                engine: &mut engine,
                id,
                arguments,
                usage: "",
                since: &since,
                output,
                clicking: &mut clicking,
                implied_control: &mut implied_control,
                last_choice: &mut last_choice,
                is_streaming: false,
                then,
            };
            let reply = match &line {
                Ok(_) => carry_out(&request.name, &mut call),
                Err(bad) => Err(Refusal(bad.error.to_string())),
            };
            then = call.then;
            output.say(match reply {
                Ok(_) if call.is_streaming => String::new(),
                Ok(text) if text.starts_with('\n') => format!("={id}{text}\n"),
                Ok(text) => format!("={id} {text}\n"),
                Err(Refusal(cause)) => {
                    let start = if call.is_streaming { "error:".to_owned() } else { format!("?{id}") };
                    format!("{start} {}\n", cause.replace(char::is_control, " "))
                }
            });
        }
        match then {
            Then::Wait => {}
            Then::Ponder => Engine::contain_panic(|| engine.ponder(&|| since.anything_arrived()))
                .unwrap_or_else(|panicked| log::error!("pondering: {panicked}")),
            Then::Quit => break,
        }
    }
}
