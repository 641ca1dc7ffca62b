//! Finds the end of a record that may take many lines, without parsing it.

use super::Error;
use super::error::MAX_NESTING;
use super::movetext::{self, Fit};

/// PGN is wrapped at about 80 columns.
const WRAPPED_WIDTH: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Sgf,
    /// As SGF, without escapes.
    Ggf,
    Pgn,
    /// PGN without tags.
    Movetext,
    Json,
}

/// How far into a record the scanner is.
pub struct Extent {
    syntax: Syntax,
    /// Open brackets. A PGN game counts as one until its result.
    depth: usize,
    /// In a property's value, a PGN comment or a JSON string.
    is_in_value: bool,
    is_escaped: bool,
    has_moves: bool,
    has_event: bool,
    /// How well a line must fit to go on with a game without tags.
    least_fit: Fit,
    has_several_lines: bool,
}

/// Servers put the number of games before the first on a line, and Othello Quest that of its message.
pub fn without_count(text: &str) -> &str {
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || c.is_ascii_digit());
    text.strip_prefix(":::").unwrap_or(text)
}

fn starts_with(text: &str, start: &str) -> bool {
    text.get(..start.len()).is_some_and(|found| found.eq_ignore_ascii_case(start))
}

/// Whether `text` starts with `bracket`, and goes on with `next` or on another line.
pub fn opens(text: &str, bracket: char, next: char) -> bool {
    text.strip_prefix(bracket)
        .map(str::trim_start)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with(next))
}

fn starts_tag(text: &str) -> bool {
    let Some(name) = text.trim_start().strip_prefix('[').map(str::trim_start) else { return false };
    let rest = name.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
    rest.len() < name.len() && rest.trim_start().starts_with('"')
}

/// PlayOK's moves are pairs of numbers too, from 1 to 24.
pub fn is_termination(word: &str) -> bool {
    let counts = word.split_once('-').and_then(|(one, other)| Some([one.parse().ok()?, other.parse().ok()?]));
    matches!(word, "*" | "1/2-1/2")
        || counts.is_some_and(|counts: [u8; 2]| counts.iter().any(|count| !(1..=24).contains(count)))
}

impl Syntax {
    /// Of the record that starts `text`, if one does.
    pub fn of(text: &str) -> Option<Self> {
        match text.as_bytes().first()? {
            b'(' if starts_with(text, "(;GM[Othello]") => Some(Self::Ggf),
            b'(' => opens(text, '(', ';').then_some(Self::Sgf),
            b'[' => starts_tag(text).then_some(Self::Pgn),
            b'{' => Some(if opens(text, '{', '"') || text.starts_with("{}") {
                Self::Json
            } else {
                Self::Movetext
            }),
            _ => None,
        }
    }
}

impl Extent {
    pub fn new(syntax: Syntax) -> Self {
        Self {
            syntax,
            depth: usize::from(matches!(syntax, Syntax::Pgn | Syntax::Movetext)),
            is_in_value: false,
            is_escaped: false,
            has_moves: false,
            has_event: false,
            least_fit: Fit::Surely,
            has_several_lines: false,
        }
    }

    pub fn is_open(&self) -> bool {
        self.depth > 0
    }

    pub fn is_too_deep(&self) -> bool {
        self.depth > MAX_NESTING
    }

    /// What is wrong with the record if it stops here. PGN games often lack their result.
    pub fn lack(&self) -> Option<Error> {
        let missing = match (self.syntax, self.is_in_value) {
            (Syntax::Pgn | Syntax::Movetext, false) => return None,
            (Syntax::Pgn | Syntax::Movetext, true) | (Syntax::Json, false) => '}',
            (Syntax::Json, true) => '"',
            (_, true) => ']',
            (_, false) => ')',
        };
        Some(Error::CutShort(missing))
    }

    /// Whether `line` belongs to another record.
    pub fn stops_before(&self, line: &str) -> bool {
        let starts_tree = || ["(;GM[", "(;FF["].iter().any(|start| starts_with(without_count(line), start));
        match self.syntax {
            Syntax::Sgf | Syntax::Ggf => starts_tree(),
            Syntax::Json => self.is_in_value,
            Syntax::Movetext if self.is_in_value || line.trim().is_empty() => false,
            Syntax::Movetext => starts_tree() || movetext::fit(line, self.has_moves) < self.least_fit,
            Syntax::Pgn if self.has_event && starts_with(line, "[Event \"") => true,
            Syntax::Pgn => !self.is_in_value && (self.has_moves && starts_tag(line) || starts_tree()),
        }
    }

    /// Follows `text` until the record ends or is nested too deeply, and returns how far that is.
    pub fn follow(&mut self, text: &str, ends_line: bool) -> Option<usize> {
        let end = match self.syntax {
            Syntax::Sgf | Syntax::Ggf => self.follow_brackets(text, *b"()", *b"[]"),
            Syntax::Json => self.follow_brackets(text, *b"{}", *b"\"\""),
            Syntax::Pgn => self.follow_pgn(text).then_some(text.len()),
            Syntax::Movetext => {
                // Bare moves go on with a game that is wrapped over lines, but not after a gap.
                let is_wrapped =
                    self.has_several_lines || text.trim_end().ends_with('.') || text.len() >= WRAPPED_WIDTH;
                self.least_fit = if is_wrapped && !text.trim().is_empty() { Fit::Loose } else { Fit::Surely };
                self.has_several_lines = true;
                self.follow_pgn(text).then_some(text.len())
            }
        };
        self.is_escaped &= !ends_line;
        end
    }

    fn follow_brackets(&mut self, text: &str, [open, close]: [u8; 2], value: [u8; 2]) -> Option<usize> {
        let end = text.bytes().position(|byte| {
            match self.is_in_value {
                _ if std::mem::take(&mut self.is_escaped) => {}
                true if byte == b'\\' => self.is_escaped = self.syntax != Syntax::Ggf,
                true => self.is_in_value = byte != value[1],
                false if byte == open => {
                    self.depth += 1;
                    return self.depth == MAX_NESTING + 1;
                }
                false if byte == close => self.depth = self.depth.saturating_sub(1),
                false => self.is_in_value = byte == value[0],
            }
            self.depth == 0
        });
        end.map(|last| last + 1)
    }

    fn follow_pgn(&mut self, mut text: &str) -> bool {
        if !self.is_in_value && starts_tag(text) {
            self.has_event |= starts_with(text, "[Event \"");
            text = text.rsplit_once("\"]").map_or("", |(_, moves)| moves);
        }
        let mut last_word = None;
        loop {
            let marks: &[char] = if self.is_in_value { &['}'] } else { &['{', ';', '%'] };
            let (before, after) = text.split_at(text.find(marks).unwrap_or(text.len()));
            if !self.is_in_value {
                last_word = before.split_whitespace().next_back().or(last_word);
            }
            let Some(rest) = after.strip_prefix(['{', '}']) else { break };
            (self.is_in_value, text) = (!self.is_in_value, rest);
        }
        self.has_moves |= last_word.is_some();
        self.depth = usize::from(self.is_in_value || !last_word.is_some_and(is_termination));
        self.depth == 0
    }
}
