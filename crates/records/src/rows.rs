//! Hands a CSV parser one row at a time, so that its line is known and a stray quote swallows no other row.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::Error;
use super::error::MAX_RECORD_BYTES;
use super::headings::Headings;
use super::scanner::Input;

/// How a line leaves the quotes.
enum Quotes {
    Closed,
    /// By the quote at that place, unless it came before the line.
    Open(Option<usize>),
    /// A cell from an earlier line goes on after its closing quote.
    Misplaced,
}

fn follow_quotes(line: &str, delimiter: u8, starts_inside: bool) -> Quotes {
    let (mut state, mut starts_cell) =
        (if starts_inside { Quotes::Open(None) } else { Quotes::Closed }, true);
    let mut bytes = line.bytes().enumerate().peekable();
    while let Some((place, byte)) = bytes.next() {
        state = match (state, byte) {
            (Quotes::Closed, b'"') if starts_cell => Quotes::Open(Some(place)),
            (Quotes::Open(start), b'"') => match bytes.peek().map(|&(_, next)| next) {
                Some(b'"') => bytes.next().map_or(Quotes::Closed, |_| Quotes::Open(start)),
                Some(next) if next != delimiter && start.is_none() => return Quotes::Misplaced,
                _ => Quotes::Closed,
            },
            (state, _) => state,
        };
        starts_cell = byte == delimiter;
    }
    state
}

pub struct Rows {
    pub text: Input,
    pub headings: Headings,
    /// The lines that were read in vain for a closing quote, with their numbers.
    ahead: VecDeque<(u64, String)>,
    pending: VecDeque<u8>,
    /// Where the last row starts.
    pub line: u64,
    /// The last row had a quote that nothing closes, which was taken out.
    pub had_stray_quote: bool,
}

impl Rows {
    pub fn new(text: Input, headings: Headings) -> Self {
        Self {
            text,
            headings,
            ahead: VecDeque::new(),
            pending: VecDeque::new(),
            line: 0,
            had_stray_quote: false,
        }
    }

    fn read_line(&mut self) -> io::Result<Option<(u64, String)>> {
        let Some(mut line) = self.text.next_stretch()? else { return Ok(None) };
        while !line.ends_line {
            let Some(more) = self.text.next_stretch()? else { break };
            (line.text, line.ends_line) = (line.text + &more.text, more.ends_line);
            if line.text.len() > MAX_RECORD_BYTES {
                return Err(io::Error::other(Error::TooLarge.at(format_args!("line {}", line.line))));
            }
        }
        Ok(Some((line.line, line.text)))
    }

    /// Reads ahead, and says whether the lines there end a cell that is open. If its own line `may_be_whole`,
    /// another whole row is no part of it.
    fn closes_ahead(&mut self, may_be_whole: bool) -> io::Result<bool> {
        let mut bytes = 0;
        while let Some((number, line)) = self.read_line()? {
            bytes += line.len() + 1;
            let quotes = follow_quotes(&line, self.headings.delimiter, true);
            let is_apart = bytes > MAX_RECORD_BYTES || self.headings.fits(&line) && may_be_whole;
            self.ahead.push_back((number, line));
            match quotes {
                Quotes::Open(_) if !is_apart => {}
                Quotes::Closed => return Ok(!is_apart),
                _ => break,
            }
        }
        Ok(false)
    }

    fn next_row(&mut self) -> io::Result<Option<String>> {
        let next = self.ahead.pop_front().map_or_else(|| self.read_line(), |line| Ok(Some(line)))?;
        let Some((number, mut row)) = next else { return Ok(None) };
        (self.line, self.had_stray_quote) = (number, false);
        if let Quotes::Open(Some(place)) = follow_quotes(&row, self.headings.delimiter, false) {
            if self.ahead.is_empty() && self.closes_ahead(self.headings.fits(&row))? {
                self.ahead.drain(..).for_each(|(_, line)| row.extend(["\n", &line]));
            } else {
                row = format!("{}{}", &row[..place], row[place..].replace('"', ""));
                self.had_stray_quote = true;
            }
        }
        Ok(Some(row))
    }
}

impl Read for Rows {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.pending.is_empty()
            && let Some(row) = self.next_row()?
        {
            self.pending.extend(row.bytes().chain(*b"\n"));
        }
        self.pending.read(buffer)
    }
}
