//! Text in whatever encoding it was saved in.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Encoding, GBK, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The input as UTF-8 without a byte-order mark, also if it is UTF-16.
pub fn decoded<R: Read>(input: R) -> io::Result<impl BufRead + use<R>> {
    let mut input = BufReader::new(input);
    let unmarked = match input.fill_buf()? {
        [1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
        [0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    };
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(unmarked).bom_override(true).utf8_passthru(true).strip_bom(true);
    Ok(BufReader::new(builder.build(input)))
}

/// The encoding that SGF's `CA[…]` names in `bytes`, if it is one in which ASCII is itself.
pub fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).position(|window| window == b"CA[")? + 3;
    Encoding::for_label(bytes[start..].split(|&byte| byte == b']').next()?)
        .filter(|found| found.is_ascii_compatible())
}

/// GBK or Latin-1, for bytes that are not UTF-8.
///
/// An accented letter and the byte after it often spell a rare Chinese character, so what counts is
/// company: Chinese comes in runs of common characters, and is not glued to Latin letters.
pub fn guess(bytes: &[u8]) -> &'static Encoding {
    if GBK.decode_without_bom_handling_and_without_replacement(bytes).is_none() {
        return WINDOWS_1252;
    }
    let mut at = 0;
    while let Some(skipped) = bytes.get(at..).and_then(|rest| rest.iter().position(|byte| !byte.is_ascii())) {
        let start = at + skipped;
        let run: Vec<_> = bytes[start..].chunks(2).take_while(|pair| !pair[0].is_ascii()).collect();
        at = start + 2 * run.len();
        let has_common = run.iter().any(|pair| pair.iter().all(|byte| !byte.is_ascii()));
        let neighbours = [bytes[..start].last(), bytes.get(at)];
        let is_glued = neighbours.into_iter().flatten().any(u8::is_ascii_alphabetic);
        if has_common && (run.len() > 1 || !is_glued) {
            return GBK;
        }
    }
    WINDOWS_1252
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_tell_their_encoding() {
        let latin =
            ["René", "Müller", "Amédée", "Conceição", "Jääskeläinen", "Éric", "Østergård", "à l'école"];
        let chinese = ["王", "李明", "朱镕基", "陶喆", "AI张三", "刘玥"];
        for (names, encoding) in [(&latin[..], WINDOWS_1252), (&chinese[..], GBK)] {
            for name in names {
                let text = format!("PB[{name}]PW[x]");
                assert_eq!(guess(&encoding.encode(&text).0), encoding, "{name}");
            }
        }
    }
}
