//! Files with one position or list of moves on each line, as people save them.

use std::io::{self, BufRead, BufReader, Read};

use super::lines::{LineError, read_line};

/// The input as UTF-8 without a byte-order mark, also if such a mark says that it is UTF-16.
pub fn decoded<R: Read>(input: R) -> impl BufRead + use<R> {
    BufReader::new(
        encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input),
    )
}

pub fn looks_like_moves(text: &str) -> bool {
    matches!(text.trim_start().as_bytes(), [column, row, ..] if column.is_ascii_alphabetic() && row.is_ascii_digit())
}

/// A position with a few typing mistakes is not a title, so that it is reported and not skipped.
fn looks_like_title(text: &str) -> bool {
    let visible = || text.chars().filter(|c| !c.is_whitespace());
    let symbols = visible().filter(|&c| "-./+*xXoObBwW".contains(c)).count();
    2 * symbols < visible().count() && !looks_like_moves(text) && !text.trim().eq_ignore_ascii_case("start")
}

/// Each line's number and text, without annotations after `;`, blank lines, comments and a title.
pub struct Items<R> {
    input: R,
    number: u64,
    may_be_title: bool,
}

impl<R: BufRead> Items<R> {
    pub fn new(input: R) -> Self {
        Self { input, number: 0, may_be_title: true }
    }

    /// Whether any line so far was more than a blank or a comment.
    pub fn has_content(&self) -> bool {
        !self.may_be_title
    }
}

impl<R: BufRead> Iterator for Items<R> {
    type Item = io::Result<(u64, Result<String, LineError>)>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let line = match read_line(&mut self.input).transpose()? {
                Ok(line) => line,
                Err(error) => return Some(Err(error)),
            };
            self.number += 1;
            // What is skipped may be in any encoding.
            let whole = line.as_ref().unwrap_or_else(|bad| &bad.start);
            // A comment or an annotation would otherwise swallow the rest of such a file.
            if whole.trim().contains('\r') {
                return Some(Ok((self.number, Err(LineError::LoneReturn))));
            }
            let text = whole.split(';').next().unwrap_or_default();
            if text.trim().is_empty() || text.trim_start().starts_with(['#', '%']) {
                continue;
            }
            if std::mem::take(&mut self.may_be_title) && looks_like_title(text) {
                log::info!("line {} is taken for a title", self.number);
                continue;
            }
            let item = match &line {
                Err(bad) if text.len() == whole.len() => Err(bad.error.clone()),
                _ => Ok(text.to_owned()),
            };
            return Some(Ok((self.number, item)));
        }
    }
}
