//! A text file as people save it, read line by line in bounded memory.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use qiju_core::notation::MAX_LINE_BYTES;

use super::encoding::Decoder;

/// Also as much as the detector is shown.
const BUFFER_BYTES: usize = 64 << 10;

/// A line without its ending, or part of one that is longer than [`MAX_LINE_BYTES`].
#[derive(Default)]
pub struct Stretch {
    pub text: String,
    /// From 1.
    pub line: u64,
    pub ends_line: bool,
}

pub struct Text<R> {
    input: BufReader<R>,
    lines_ended: u64,
    follows_return: bool,
    decoder: Decoder,
}

/// Whether a stretch of that length ends before `byte`. No encoding has one below `0` inside a character.
fn is_cut(length: usize, byte: u8) -> bool {
    let starts_character = byte & 0xc0 != 0x80;
    length > MAX_LINE_BYTES
        && (byte < b'0' || (length > 2 * MAX_LINE_BYTES && starts_character) || length > 3 * MAX_LINE_BYTES)
}

impl Text<Box<dyn Read + Send>> {
    /// A byte-order mark decides the encoding, or else `given`, or else SGF's `CA`, or else the detector.
    pub fn of_file(input: impl Read + Send + 'static, given: Option<&'static Encoding>) -> io::Result<Self> {
        let mut input = BufReader::with_capacity(BUFFER_BYTES, input);
        let is_transcoded = given.is_some() || Encoding::for_bom(input.fill_buf()?).is_some();
        let mut builder = DecodeReaderBytesBuilder::new();
        builder.encoding(given).bom_override(true).utf8_passthru(true).strip_bom(true);
        let mut text = Self::new(Box::new(builder.build(input)));
        text.decoder.is_transcoded = is_transcoded;
        Ok(text)
    }
}

impl<R: Read> Text<R> {
    pub fn new(input: R) -> Self {
        let input = BufReader::with_capacity(BUFFER_BYTES, input);
        Self { input, lines_ended: 0, follows_return: false, decoder: Decoder::default() }
    }

    /// What had to be assumed of the encoding.
    pub fn caveat(&self) -> Option<String> {
        self.decoder.caveat()
    }

    /// A `CA` holds for its own game only.
    pub fn end_declaration(&mut self) {
        self.decoder.declared = None;
    }

    /// Lines may end in LF, CRLF or CR.
    pub fn next_stretch(&mut self) -> io::Result<Option<Stretch>> {
        let (mut bytes, line) = (Vec::new(), self.lines_ended + 1);
        let ends_line = loop {
            let buffer = self.input.fill_buf()?;
            if buffer.is_empty() && bytes.is_empty() {
                return Ok(None);
            }
            if std::mem::take(&mut self.follows_return) && buffer.first() == Some(&b'\n') {
                self.input.consume(1);
                continue;
            }
            let is_end =
                |(at, &byte): (usize, &u8)| matches!(byte, b'\n' | b'\r') || is_cut(bytes.len() + at, byte);
            let length = buffer.iter().enumerate().position(is_end).unwrap_or(buffer.len());
            let (ending, is_exhausted) = (buffer.get(length).copied(), buffer.is_empty());
            bytes.extend_from_slice(&buffer[..length]);
            self.input.consume(length + usize::from(matches!(ending, Some(b'\n' | b'\r'))));
            self.follows_return = ending == Some(b'\r');
            if ending.is_some() || is_exhausted {
                break matches!(ending, None | Some(b'\n' | b'\r'));
            }
        };
        if bytes.contains(&0) {
            return Err(io::Error::other(format!(
                "line {line} is not text; UTF-16 without a byte-order mark needs --encoding"
            )));
        }
        self.lines_ended += u64::from(ends_line);
        Ok(Some(Stretch { text: self.decoder.decode(line, &bytes, self.input.buffer()), line, ends_line }))
    }
}
