//! Which encoding a file is in: the one that its mark or the user names, or SGF's `CA`, or else the detector's.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

const ROOT_NODE_BYTES: usize = 1 << 10;

/// ASCII reads alike in all that it may choose, so it settles nothing until a line has more.
#[derive(Default)]
pub struct Decoder {
    /// The lines have been made UTF-8 already, whatever they declare.
    pub is_transcoded: bool,
    /// By the present SGF game, for itself alone.
    pub declared: Option<&'static Encoding>,
    detected: Option<&'static Encoding>,
    /// The first line with bytes that are no text in its encoding.
    flaw: Option<(u64, &'static Encoding)>,
}

impl Decoder {
    /// `ahead` is as much of what follows the line as is at hand.
    pub fn decode(&mut self, number: u64, line: &[u8], ahead: &[u8]) -> String {
        self.declared = self.declared.or_else(|| declared(line));
        let encoding = if self.is_transcoded || line.is_ascii() { UTF_8 } else { self.settle(line, ahead) };
        let (text, is_malformed) = encoding.decode_without_bom_handling(line);
        self.flaw = self.flaw.or(is_malformed.then_some((number, encoding)));
        // Files that were joined keep their marks.
        text.trim_start_matches('\u{feff}').to_owned()
    }

    fn settle(&mut self, line: &[u8], ahead: &[u8]) -> &'static Encoding {
        // `CA` may come on a later line of the first node.
        let rest_of_node = ahead[..ahead.len().min(ROOT_NODE_BYTES)].split(|&byte| byte == b';').next();
        let declared_later =
            || rest_of_node.filter(|_| line.trim_ascii_end().ends_with(b"]")).and_then(declared);
        self.declared.or_else(declared_later).unwrap_or_else(|| {
            self.detected.get_or_insert_with(|| {
                let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
                detector.feed(&[line, b"\n", ahead].concat(), false);
                detector.guess(None, Utf8Detection::Allow)
            })
        })
    }

    /// What the user should know of how the file was read.
    pub fn caveat(&self) -> Option<String> {
        let flawed = self.flaw.map(|(line, encoding)| {
            format!("line {line} has bytes that are not {}; --encoding names another", encoding.name())
        });
        let guessed = self.detected.filter(|&encoding| encoding != UTF_8).map(Encoding::name);
        flawed.or(guessed.map(|name| format!("not UTF-8; read as {name}, unless --encoding names another")))
    }
}

/// The encoding that SGF's `CA[…]` names in `bytes`, if it is one in which ASCII is itself.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).position(|window| window == b"CA[")?;
    let is_property = matches!(bytes[..start].trim_ascii_end().last(), None | Some(b';' | b']'));
    Encoding::for_label(bytes[start + 3..].split(|&byte| byte == b']').next()?)
        .filter(|found| is_property && found.is_ascii_compatible())
}
