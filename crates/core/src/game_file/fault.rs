//! Mistakes in a game file.

use std::ops::{Range, RangeInclusive};

use super::{Number, explain_toml_error};
use crate::language::{Language, Message, ToArgument, message};

/// What is wrong with a game file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.text(Language::ENGLISH))]
pub struct GameFileError {
    /// Counted from 1.
    pub line: usize,
    pub cause: Message,
}

impl GameFileError {
    pub fn text(&self, language: Language) -> String {
        language.say(message!("file-line", line = self.line, cause = one_line(&self.cause.text(language))))
    }
}

/// A mistake whose place is still a range of bytes.
#[derive(Debug)]
pub struct Fault {
    span: Range<usize>,
    cause: Message,
}

pub type Checked<T> = Result<T, Fault>;

impl Fault {
    pub fn new(span: Range<usize>, cause: Message) -> Self {
        Self { span, cause }
    }

    pub(super) fn in_toml(text: &str, error: &toml::de::Error, other_keys: &[&str]) -> Self {
        Self::new(error.span().unwrap_or(0..0), explain_toml_error(text, error, other_keys))
    }

    pub fn locate(self, text: &str) -> GameFileError {
        let line = 1 + text.bytes().take(self.span.start).filter(|&byte| byte == b'\n').count();
        GameFileError { line, cause: self.cause }
    }
}

/// A cause quotes the file, and must still fit one line of a protocol's reply.
fn one_line(cause: &str) -> String {
    const LONGEST: usize = 700;
    let printable = cause.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    printable.clone().take(LONGEST).chain(printable.skip(LONGEST).take(1).map(|_| '…')).collect()
}

/// Fails with `cause` unless `holds`.
pub fn require(holds: bool, span: Range<usize>, cause: impl FnOnce() -> Message) -> Checked<()> {
    if holds { Ok(()) } else { Err(Fault::new(span, cause())) }
}

/// The value of the key `name`, if it is given.
pub fn number<T>(name: &str, value: Option<&Number>, range: RangeInclusive<T>) -> Checked<Option<T>>
where
    T: TryFrom<i64> + PartialOrd + ToArgument,
{
    let Some(value) = value else { return Ok(None) };
    let (low, high, found) = (range.start(), range.end(), *value.get_ref());
    match T::try_from(found) {
        Ok(number) if range.contains(&number) => Ok(Some(number)),
        _ => Err(Fault::new(value.span(), message!("file-range", name, low, high, found))),
    }
}
