//! Line protocols: text in, engine calls, text out. `protocol.md` is the manual.

mod gtp;
mod input;
mod nboard;
mod output;
#[cfg(test)]
mod tests;
mod ugi;

use std::io::{self, BufReader, Read, Write};

use input::{Input, Since};
use output::Output;
use qiju_core::notation::read_line;
use qiju_engine::Engine;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Gtp,
    /// GTP as GoGui and its tools speak it.
    GoGui,
    NBoard,
    Ugi,
}

pub struct Session {
    pub engine: Engine,
    /// `None` leaves it to the first line.
    pub protocol: Option<Protocol>,
}

/// The first word of a line in lower case, and the rest.
fn split_command(line: &str) -> (String, &str) {
    let (name, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
    (name.to_ascii_lowercase(), rest.trim_start())
}

impl Session {
    /// Answers commands until `quit` or the end of the input.
    pub fn serve(
        self,
        source: impl Read + Send + 'static,
        output: impl Write + Send + 'static,
    ) -> io::Result<()> {
        let mut source = BufReader::new(source);
        let next = move || read_line(&mut source).inspect_err(|error| log::error!("stdin: {error}")).ok()?;
        let mut lines = std::iter::from_fn(next)
            .filter(|line| !line.as_ref().is_ok_and(|text| text.trim().is_empty()))
            .peekable();
        let protocol = self.protocol.unwrap_or_else(|| match lines.peek() {
            Some(Ok(first)) if split_command(first).0 == "nboard" => Protocol::NBoard,
            Some(Ok(first)) if split_command(first).0 == "ugi" => Protocol::Ugi,
            _ => Protocol::Gtp,
        });
        let output = Output::new(output);
        match protocol {
            Protocol::Gtp => gtp::serve(self.engine, None, &Input::listen(lines, gtp::is_stop), &output),
            Protocol::GoGui => {
                gtp::gogui::serve(self.engine, &Input::listen(lines, gtp::gogui::is_stop), &output)
            }
            Protocol::NBoard => nboard::serve(self.engine, &Input::listen(lines, nboard::is_stop), &output),
            Protocol::Ugi => ugi::serve(self.engine, &Input::listen(lines, ugi::is_stop), &output),
        }
        output.finish()
    }
}
