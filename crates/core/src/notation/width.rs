//! What a Chinese keyboard types in place of ASCII.

use std::borrow::Cow;

/// Character for character, so that columns in messages stay true.
pub fn narrowed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.chars().map(narrow).collect() }
}

fn narrow(wide: char) -> char {
    match wide {
        '！'..='～' => char::from((u32::from(wide) - u32::from('！')) as u8 + b'!'),
        '—' | '–' | '−' | '―' => '-',
        '。' | '·' | '・' => '.',
        '、' => ',',
        '×' => 'x',
        '●' => 'X',
        '○' | '〇' => 'O',
        _ if wide.is_whitespace() && !wide.is_ascii() => ' ',
        _ => wide,
    }
}
