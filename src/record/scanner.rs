//! Cuts a text into plain lines and the bracketed games of GGF and SGF, without parsing either.

use std::io::{self, BufRead};

use crate::notation::{LineError, MAX_LINE_BYTES, Stretch, Text, narrowed};

pub const MAX_RECORD_BYTES: usize = 1 << 20;
/// Some servers nest every move inside the one before.
pub const MAX_NESTING: usize = 10_000;

pub enum Piece {
    /// What stands before any `;`, and the annotation after it.
    Line {
        text: String,
        annotation: String,
    },
    /// From `(` to its `)`.
    Tree(String),
    Bad(String),
}

pub struct Scanner<R> {
    pub text: Text<R>,
    stretch: Stretch,
    /// How much of `stretch` is used, and whether that includes its end.
    at: usize,
    is_spent: bool,
    /// What was refused before its end, and is skipped when more is asked for.
    refused: Option<Refused>,
}

enum Refused {
    Line,
    Tree(Brackets),
}

/// How far into a game the scanner is.
#[derive(Default)]
struct Brackets {
    depth: usize,
    is_in_value: bool,
    is_escaped: bool,
    /// GGF has no escapes.
    is_ggf: bool,
}

impl Brackets {
    /// Follows `text` until the game ends or is nested too deeply, and returns how far that is.
    fn follow(&mut self, text: &str) -> Option<usize> {
        let end = text.bytes().position(|byte| {
            match (self.is_in_value, byte) {
                _ if std::mem::take(&mut self.is_escaped) => {}
                (true, b'\\') => self.is_escaped = !self.is_ggf,
                (true, b']') | (false, b'[') => self.is_in_value = !self.is_in_value,
                (false, b'(') => {
                    self.depth += 1;
                    return self.depth == MAX_NESTING + 1;
                }
                (false, b')') => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
            self.depth == 0
        });
        end.map(|last| last + 1)
    }
}

/// Servers put the number of games before the first on a line.
fn without_count(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_whitespace() || c.is_ascii_digit())
}

fn starts_tree(text: &str) -> bool {
    text.strip_prefix('(').map(str::trim_start).is_some_and(|rest| rest.is_empty() || rest.starts_with(';'))
}

fn starts_with(text: &str, start: &str) -> bool {
    text.get(..start.len()).is_some_and(|found| found.eq_ignore_ascii_case(start))
}

impl<R: BufRead> Scanner<R> {
    pub fn new(input: R) -> Self {
        let stretch = Stretch { ends_line: true, ..Stretch::default() };
        Self { text: Text::new(input), stretch, at: 0, is_spent: true, refused: None }
    }

    /// Makes sure that something of `stretch` is left, unless the text has ended.
    fn refill(&mut self) -> io::Result<bool> {
        if self.is_spent {
            let Some(stretch) = self.text.next_stretch()? else { return Ok(false) };
            (self.stretch, self.at, self.is_spent) = (stretch, 0, false);
        }
        Ok(true)
    }

    /// The next piece and the line where it starts. A comment is an empty line.
    pub fn next_piece(&mut self) -> io::Result<Option<(u64, Piece)>> {
        match self.refused.take() {
            Some(Refused::Line) => {
                while !self.stretch.ends_line && self.refill()? {
                    self.is_spent = true;
                }
            }
            Some(Refused::Tree(mut brackets)) => {
                while self.step(&mut brackets)?.is_some() && brackets.depth > 0 {}
            }
            None => {}
        }
        if !self.refill()? {
            return Ok(None);
        }
        let (line, rest) = (self.stretch.line, &self.stretch.text[self.at..]);
        if starts_tree(without_count(rest)) {
            self.at += rest.len() - without_count(rest).len();
            return Ok(Some((line, self.tree()?)));
        }
        self.is_spent = true;
        self.refused = Some(Refused::Line);
        let (text, annotation) = match rest.split_once([';', '；']) {
            Some((text, annotation)) => (narrowed(text), Some(annotation)),
            None => (narrowed(rest), None),
        };
        let is_comment = text.trim_start().starts_with(['#', '%']);
        let is_too_long = text.len() > MAX_LINE_BYTES || !(self.stretch.ends_line || annotation.is_some());
        let piece = match text {
            _ if is_comment || text.trim().is_empty() => {
                Piece::Line { text: String::new(), annotation: String::new() }
            }
            _ if is_too_long => Piece::Bad(LineError::TooLong.to_string()),
            _ => Piece::Line {
                text: text.into_owned(),
                annotation: annotation.unwrap_or_default().trim().to_owned(),
            },
        };
        Ok(Some((line, piece)))
    }

    /// The next part of a game. `None` if the text ends or another game starts, either too soon.
    fn step(&mut self, brackets: &mut Brackets) -> io::Result<Option<(&str, bool)>> {
        let starts_line = self.is_spent && self.stretch.ends_line;
        if !self.refill()? {
            return Ok(None);
        }
        let rest = &self.stretch.text[self.at..];
        if starts_line && ["(;GM[", "(;FF["].iter().any(|start| starts_with(without_count(rest), start)) {
            return Ok(None);
        }
        let end = brackets.follow(rest);
        let ends_line = end.is_none() && self.stretch.ends_line;
        brackets.is_escaped &= !ends_line;
        (self.at, self.is_spent) = (self.at + end.unwrap_or(rest.len()), end.is_none());
        Ok(Some((&rest[..end.unwrap_or(rest.len())], ends_line)))
    }

    fn tree(&mut self) -> io::Result<Piece> {
        let is_ggf = starts_with(&self.stretch.text[self.at..], "(;GM[Othello]");
        let (mut brackets, mut tree) = (Brackets { is_ggf, ..Brackets::default() }, String::new());
        while let Some((part, ends_line)) = self.step(&mut brackets)? {
            tree += part;
            tree.extend(ends_line.then_some('\n'));
            let excess = match brackets.depth {
                _ if tree.len() > MAX_RECORD_BYTES => {
                    format!("the record is larger than the limit of {} MiB", MAX_RECORD_BYTES >> 20)
                }
                0 => return Ok(Piece::Tree(tree)),
                depth if depth > MAX_NESTING => {
                    format!("variations are nested deeper than the limit of {MAX_NESTING}")
                }
                _ => continue,
            };
            self.refused = (brackets.depth > 0).then_some(Refused::Tree(brackets));
            return Ok(Piece::Bad(excess));
        }
        let missing = if brackets.is_in_value { ']' } else { ')' };
        Ok(Piece::Bad(format!("the record is cut short: a '{missing}' is missing")))
    }
}
