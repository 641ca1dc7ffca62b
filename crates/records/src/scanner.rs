//! Cuts a text into plain lines and whole records of GGF, SGF, PGN and JSON, without parsing any.

use std::io::{self, Read};

use qiju_core::notation::{LineError, MAX_LINE_BYTES, narrowed};

use super::error::MAX_RECORD_BYTES;
use super::extent::{Extent, Syntax, opens, without_count};
use super::{Error, movetext};
use crate::{Stretch, Text};

pub type Input = Text<Box<dyn Read + Send>>;

pub enum Piece {
    /// What stands before any `;` or `%`, and the annotation from that mark on.
    Line {
        text: String,
        annotation: String,
    },
    Whole(Syntax, String),
    Bad(Error),
}

impl Piece {
    fn of_line(line: &str, is_whole: bool) -> Self {
        let (text, annotation) = line.split_at(line.find([';', '；', '%']).unwrap_or(line.len()));
        let text = narrowed(text);
        let is_empty =
            text.trim_start().starts_with('#') || text.chars().all(|c| c.is_whitespace() || c == ',');
        let is_too_long = text.len() > MAX_LINE_BYTES || !is_whole && annotation.is_empty();
        match text {
            _ if is_empty => Self::Line { text: String::new(), annotation: String::new() },
            _ if is_too_long => Self::Bad(LineError::TooLong.into()),
            _ => Self::Line { text: text.into_owned(), annotation: annotation.to_owned() },
        }
    }

    /// One line without tags is a transcript or a title, unless it has numbered moves and PGN's marks.
    fn of_whole(syntax: Syntax, whole: String) -> Self {
        let moves = whole.split(';').next().unwrap_or_default();
        let is_pgn = moves.contains(movetext::MARKS) && moves.contains("1.");
        match syntax == Syntax::Movetext && !whole.trim_end().contains('\n') && !is_pgn {
            true => Self::of_line(whole.trim_end(), true),
            false => Self::Whole(syntax, whole),
        }
    }
}

pub struct Scanner {
    pub text: Input,
    stretch: Stretch,
    /// How much of `stretch` is used, and whether that includes its end.
    at: usize,
    is_spent: bool,
    /// What was refused before its end, and is skipped when more is asked for.
    refused: Option<Refused>,
    /// In a JSON list, whose items are taken one by one so that it may be of any length.
    is_in_list: bool,
}

enum Refused {
    Line,
    Whole(Extent),
}

impl Scanner {
    pub fn new(text: Input) -> Self {
        let stretch = Stretch { ends_line: true, ..Stretch::default() };
        Self { text, stretch, at: 0, is_spent: true, refused: None, is_in_list: false }
    }

    /// Gives up the lines that are still to come.
    pub fn hand_over(&mut self) -> Input {
        std::mem::replace(&mut self.text, Text::new(Box::new(io::empty())))
    }

    /// Makes sure that something of `stretch` is left, unless the text has ended.
    fn refill(&mut self) -> io::Result<bool> {
        if self.is_spent {
            let Some(stretch) = self.text.next_stretch()? else { return Ok(false) };
            (self.stretch, self.at, self.is_spent) = (stretch, 0, false);
        }
        Ok(true)
    }

    fn skip_refused(&mut self) -> io::Result<()> {
        match self.refused.take() {
            Some(Refused::Line) => {
                while !self.stretch.ends_line && self.refill()? {
                    self.is_spent = true;
                }
            }
            Some(Refused::Whole(mut extent)) => {
                while self.step(&mut extent)?.is_some() && extent.is_open() {}
            }
            None => {}
        }
        Ok(())
    }

    fn skip_list_marks(&mut self) {
        let mut rest = self.stretch.text[self.at..].trim_start();
        if opens(rest, '[', '{') {
            (self.is_in_list, rest) = (true, &rest[1..]);
        }
        if self.is_in_list {
            rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
            self.is_in_list = !rest.starts_with(']');
            self.at = self.stretch.text.len() - rest.len() + usize::from(!self.is_in_list);
        }
    }

    /// The next piece and the line where it starts. A comment is an empty line.
    pub fn next_piece(&mut self) -> io::Result<Option<(u64, Piece)>> {
        self.skip_refused()?;
        if !self.refill()? {
            return Ok(None);
        }
        self.skip_list_marks();
        let (line, rest) = (self.stretch.line, &self.stretch.text[self.at..]);
        if let Some(syntax) = Syntax::of(without_count(rest)) {
            self.at += rest.len() - without_count(rest).len();
            return Ok(Some((line, self.whole(syntax)?)));
        } else if movetext::starts(rest) {
            return Ok(Some((line, self.whole(Syntax::Movetext)?)));
        }
        self.is_spent = true;
        // A long line of records may be cut between two of them.
        self.refused = (!rest.is_empty()).then_some(Refused::Line);
        Ok(Some((line, Piece::of_line(rest, self.stretch.ends_line))))
    }

    /// The next part of a record. `None` if the text ends or another record starts.
    fn step(&mut self, extent: &mut Extent) -> io::Result<Option<(&str, bool)>> {
        let starts_line = self.is_spent && self.stretch.ends_line;
        if !self.refill()? {
            return Ok(None);
        }
        let rest = &self.stretch.text[self.at..];
        if starts_line && extent.stops_before(rest) {
            return Ok(None);
        }
        let end = extent.follow(rest, self.stretch.ends_line);
        (self.at, self.is_spent) = (self.at + end.unwrap_or(rest.len()), end.is_none());
        if end.is_some_and(|end| rest[end..].trim_start().is_empty()) {
            self.text.end_declaration();
        }
        Ok(Some((&rest[..end.unwrap_or(rest.len())], end.is_none() && self.stretch.ends_line)))
    }

    fn whole(&mut self, syntax: Syntax) -> io::Result<Piece> {
        let (mut extent, mut whole) = (Extent::new(syntax), String::new());
        while let Some((part, ends_line)) = self.step(&mut extent)? {
            whole += part;
            whole.extend(ends_line.then_some('\n'));
            let excess = match () {
                () if whole.len() > MAX_RECORD_BYTES => Error::TooLarge,
                () if extent.is_too_deep() => Error::TooDeep,
                () if extent.is_open() => continue,
                () => return Ok(Piece::of_whole(syntax, whole)),
            };
            self.refused = extent.is_open().then_some(Refused::Whole(extent));
            return Ok(Piece::Bad(excess));
        }
        Ok(extent.lack().map_or_else(|| Piece::of_whole(syntax, whole), Piece::Bad))
    }
}
