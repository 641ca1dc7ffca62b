//! Lines of untrusted text, read in bounded memory.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// The longest line that is read. Whole games fit many times over.
pub const MAX_LINE_BYTES: usize = 64 << 10;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LineError {
    #[error("line longer than the limit of {MAX_LINE_BYTES} bytes")]
    TooLong,
    #[error("invalid UTF-8 at byte {0}")]
    NotUtf8(usize),
}

/// A line that cannot be read, and as much of its start as can.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadLine {
    pub start: String,
    pub error: LineError,
}

/// The input as UTF-8 without a byte-order mark, also if that mark says UTF-16.
pub fn decoded<R: Read>(input: R) -> impl BufRead + use<R> {
    BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input))
}

/// The next line without its ending or a byte-order mark, or `None` at the end of the input.
pub fn read_line(input: &mut impl BufRead) -> io::Result<Option<Result<String, BadLine>>> {
    let mut bytes = Vec::new();
    if input.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    let bad = |bytes: &[u8], error| BadLine { start: String::from_utf8_lossy(bytes).into_owned(), error };
    if bytes.pop_if(|byte| *byte == b'\n').is_none() && bytes.len() > MAX_LINE_BYTES {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(bad(&bytes, LineError::TooLong))));
    }
    Ok(Some(match std::str::from_utf8(&bytes) {
        Ok(line) => Ok(line.trim_start_matches('\u{feff}').trim_end_matches('\r').to_owned()),
        Err(error) => Err(bad(&bytes, LineError::NotUtf8(error.valid_up_to() + 1))),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_line_costs_only_itself() {
        let longest = "x".repeat(MAX_LINE_BYTES);
        let bytes = [b"\xef\xbb\xbfa\r\nb\xff\n", longest.as_bytes(), b"\n", longest.as_bytes(), b"xx\nlast"]
            .concat();
        let mut input = &bytes[..];
        let lines: Vec<_> = std::iter::from_fn(|| read_line(&mut input).unwrap())
            .map(|line| line.map_err(|bad| bad.error))
            .collect();
        assert_eq!(
            lines,
            [
                Ok("a".into()),
                Err(LineError::NotUtf8(2)),
                Ok(longest),
                Err(LineError::TooLong),
                Ok("last".into())
            ]
        );
    }
}
