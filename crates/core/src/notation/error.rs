/// Why and where a text could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause} (column {column})")]
pub struct ParseError {
    /// Counted in characters, from 1.
    pub column: usize,
    pub cause: String,
}

impl ParseError {
    /// An error at the start of `part`, which is a slice of `text`.
    pub fn at(text: &str, part: &str, cause: impl Into<String>) -> Self {
        let offset = nom::Offset::offset(text, part);
        Self { column: text[..offset].chars().count() + 1, cause: cause.into() }
    }
}

/// A user's text, quoted and made short and printable enough for a one-line message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let shown: String = text.chars().take(LONGEST).collect();
    let more = if shown.len() < text.len() { "…" } else { "" };
    format!("'{}{more}'", shown.escape_debug())
}
